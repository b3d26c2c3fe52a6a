/*
 * El paso central de massif.sh. El núcleo ya leyó la petición, y nos arranca de una de estas
 * formas:
 *
 *     massif archivo PERFIL
 *     massif MODO LAB COMANDO...     LAB es "" si el comando es del usuario
 */
#include "instrumentos/massif/massif.h"
#include "base/orden/orden.h"
#include "base/texto.h"
#include "instrumentos/massif/lectura.h"
#include "instrumentos/memcheck/memcheck.h"
#include "instrumentos/registro/desvio.h"
#include "instrumentos/valgrind/binario.h"
#include "salida.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_MIB_PARA_MS_PRINT = 32 };

static void exigir_que_se_pueda(const char *programa)
{
    analisis_exigir(programa);
    if (binario_examinar(programa).con_sanitizador)
        fallar(
            "«%s» lleva ASan u otro sanitizador, que no se puede combinar con Valgrind: "
            "compílalo sin -fsanitize",
            programa);
}

/* Devuelve la línea que dice dónde quedó. */
static const char *guardar(const char *que_es, const char *origen, const char *destino)
{
    publicar_copia(origen, destino);
    return componer("%s: %s\n", que_es, destino);
}

/* ms_print está en Perl, que no abre bien cualquier nombre: recibe el perfil por su entrada. */
static const char *guardar_texto(const char *perfil, const char *destino)
{
    struct stat datos;
    if (stat(perfil, &datos) == 0 && datos.st_size > (off_t)MAX_MIB_PARA_MS_PRINT * MIB) {
        avisar("el perfil pasa de %d MiB: no habrá texto de ms_print", MAX_MIB_PARA_MS_PRINT);
        return "";
    }
    const char *ruta = ruta_temporal("ms_print");
    FILE *entrada = fopen(perfil, "re"), *salida = fopen(ruta, "we");
    if (!entrada || !salida)
        fallar_llamada("no se pudo escribir %s", ruta);
    struct lanzamiento ms_print = {.orden = LISTA("ms_print", "/dev/stdin"),
                                   .trato = LANZADOR_AUXILIAR,
                                   .entorno = LISTA(componer("TMPDIR=%s", lanzador_temporal())),
                                   .flujo = {fileno(entrada), fileno(salida), LANZADOR_NADA}};
    int estado = lanzador_ejecutar(&ms_print);
    fclose(entrada);
    fclose(salida);
    if (estado == 0)
        return guardar("Texto de ms_print", ruta, componer("%s.txt", destino));
    avisar("ms_print no está instalado o no entiende este perfil: no habrá texto");
    return "";
}

/* Escribe el registro, del que el núcleo sacará la conclusión y la gráfica, y muestra el pico. */
static void registrar(const struct perfil *perfil, struct crecimientos crecimientos,
                      const struct analizado *proceso, size_t procesos)
{
    desviar_salida(ruta_temporal("registro"));
    lectura_cabecera(perfil);
    lectura_pico(perfil, proceso);
    crecimientos_imprimir(crecimientos, perfil, proceso, procesos);
    lectura_curva(perfil);
    desviar_salida(NULL);
    putchar('\n');
    lectura_cabecera(perfil);
    lectura_pico(perfil, proceso);
}

_Noreturn static void entregar(const char *archivos, int estado, const char *grafica)
{
    printf("\n%s", archivos);
    orden_seguir(NUCLEO, LISTA("acabar-massif", componer("%d", estado), grafica),
                 ruta_temporal("registro"));
}

_Noreturn static void explicar_archivo(const char *archivo)
{
    const char *destino = componer("%s-leido", destino_de("massif", archivo));
    const char *ruta = archivo;
    struct stat datos;
    if (igual(archivo, "-") || (stat(archivo, &datos) == 0 && S_ISFIFO(datos.st_mode))) {
        ruta = ruta_temporal("perfil"); /* una tubería solo se puede leer una vez */
        publicar_copia(archivo, ruta);
    }
    struct perfil perfil = perfil_leer(ruta);
    if (*perfil.error)
        fallar("%s: no se pudo leer el perfil: %s", archivo, perfil.error);
    struct crecimientos crecimientos = {0};
    crecimientos_buscar(&crecimientos, &perfil, NULL);
    const char *archivos = guardar_texto(ruta, destino);
    registrar(&perfil, crecimientos, NULL, 0);
    entregar(archivos, EXIT_SUCCESS, componer("%s.svg", destino));
}

_Noreturn static void explicar_perfiles(struct analisis *analisis, const char *destino)
{
    struct crecimientos crecimientos = {0};
    const struct pico_de_proceso *picos = picos_medir(analisis, &crecimientos);
    analisis_explicar_fallos(analisis);
    if (!picos) {
        avisar("Valgrind %s y no dejó ningún resultado", lanzador_como_termino(analisis->estado));
        exit(analisis->estado ? analisis->estado : EXIT_FAILURE);
    }
    const struct analizado *mayor = picos[0].proceso;
    const char *ruta = archivo_de(mayor, "out");
    const char *guardado = guardar("Perfil", ruta, componer("%s.out", destino));
    const char *con_texto = mayor->causa ? "" : guardar_texto(ruta, destino);
    if (analisis->estado)
        avisar("el comando %s", lanzador_como_termino(analisis->estado));

    struct perfil perfil = perfil_de(mayor);
    registrar(&perfil, crecimientos, mayor, analisis->n);
    if (analisis->n > 1)
        picos_imprimir(picos, analisis->n);
    entregar(componer("%s%s", guardado, con_texto), analisis->estado,
             mayor->causa ? NULL : componer("%s.svg", destino));
}

/* El registro va aparte, porque «.txt» es lo que escribió Valgrind. */
_Noreturn static void revisar(const char *const *comando, bool es_un_lab, const char *destino)
{
    struct ajustes ajustes = {
        .metodo = CON_MEMCHECK, .orden = comando, .destino = componer("%s-registro", destino)};
    registro_preparar();
    registro_entregar(&ajustes,
                      memcheck_registrar(&ajustes, es_un_lab, componer("%s.txt", destino)));
}

int main(int argc, char **argv)
{
    char **argumentos = orden_iniciar(argc, argv);
    const char *modo = argumentos[0], *lab = argumentos[1];
    if (igual(modo, "archivo"))
        explicar_archivo(argumentos[1]);

    struct analisis analisis = {modo_llamado(modo), .comando = (const char *const *)argumentos + 2};
    exigir_que_se_pueda(*analisis.comando);
    /* Si no va a caber el registro, es mejor saberlo antes de ejecutar nada. */
    exigir(escribir_archivo(ruta_temporal("registro"), (struct contenido){"\n", 1}));
    const char *destino =
        componer("%s-%s", destino_de("massif", *lab ? lab : *analisis.comando), modo);
    if (analisis.modo == MEMCHECK)
        revisar(analisis.comando, *lab, destino);
    if (*lab)
        quitar_fin(&analisis.lanzamiento, NULL); /* detrás viene lo nuestro */
    analisis_ejecutar(&analisis);
    explicar_perfiles(&analisis, destino);
}
