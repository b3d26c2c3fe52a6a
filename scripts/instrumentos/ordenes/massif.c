/*
 * El paso central de massif.sh. El núcleo ya leyó la petición, y nos arranca de una de estas
 * formas:
 *
 *     massif archivo PERFIL
 *     massif MODO LAB COMANDO...     LAB es "" si el comando es del usuario
 */
#include "instrumentos/massif/massif.h"
#include "base/orden/orden.h"
#include "instrumentos/registro/desvio.h"
#include "instrumentos/valgrind/arranque.h"
#include "instrumentos/valgrind/lectura.h"
#include "instrumentos/valgrind/memcheck.h"
#include "salida.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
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

static void guardar(const char *que_es, const char *origen, const char *destino)
{
    publicar_copia(origen, destino);
    printf("%s: %s\n", que_es, destino);
}

/* ms_print está en Perl, que no abre bien cualquier nombre: recibe el perfil por su entrada. */
static void guardar_texto(const char *perfil, const char *destino)
{
    struct stat datos;
    if (stat(perfil, &datos) == 0 && datos.st_size > (off_t)MAX_MIB_PARA_MS_PRINT * MIB) {
        avisar("el perfil pasa de %d MiB: no habrá texto de ms_print", MAX_MIB_PARA_MS_PRINT);
        return;
    }
    const char *ruta = ruta_temporal("ms_print");
    FILE *entrada = fopen(perfil, "re"), *salida = fopen(ruta, "we");
    if (!entrada || !salida)
        fallar("no se pudo escribir %s (%s)", ruta, strerror(errno));
    struct lanzamiento ms_print = {.orden = LISTA("ms_print", "/dev/stdin"),
                                   .trato = LANZADOR_AUXILIAR,
                                   .entorno = LISTA(componer("TMPDIR=%s", lanzador_temporal())),
                                   .flujo = {fileno(entrada), fileno(salida), LANZADOR_NADA}};
    if (lanzador_ejecutar(&ms_print) == 0)
        guardar("Texto de ms_print", ruta, destino);
    else
        avisar("ms_print no está instalado o no entiende este perfil: no habrá texto");
    fclose(entrada);
    fclose(salida);
}

/* Lee un perfil y deja su lectura entera en un archivo, del que sale la gráfica. */
static struct perfil leer(const char *ruta, const char *nombre, const struct registro *proceso)
{
    struct perfil perfil = perfil_leer(ruta);
    if (perfil.error[0])
        fallar("%s: no se pudo leer el perfil: %s", nombre, perfil.error);
    desviar_salida(ruta_temporal("lectura"));
    lectura_entera(&perfil, proceso);

    desviar_salida(ruta_temporal("informe"));
    putchar('\n');
    lectura_cabecera(&perfil);
    lectura_pico(&perfil, proceso);
    return perfil;
}

/* El informe se imprime cuando ya está todo guardado: así una tubería cerrada no pierde nada. */
_Noreturn static void acabar(int estado, const char *grafica)
{
    desviar_salida(NULL);
    if (estado)
        avisar("el comando %s", lanzador_como_termino(estado));
    FILE *informe = abrir_archivo(ruta_temporal("informe"));
    exigir(informe != NULL);
    copiar_flujo(informe, stdout);
    orden_seguir(NUCLEO, LISTA("acabar-massif", componer("%d", estado), grafica),
                 ruta_temporal("lectura"));
}

_Noreturn static void explicar_archivo(const char *archivo)
{
    const char *destino = componer("%s-leido", destino_de("massif", archivo));
    const char *ruta = archivo;
    struct stat datos;
    if (strcmp(archivo, "-") == 0 || (stat(archivo, &datos) == 0 && S_ISFIFO(datos.st_mode))) {
        ruta = ruta_temporal("perfil"); /* una tubería solo se puede leer una vez */
        publicar_copia(archivo, ruta);
    }
    struct perfil perfil = leer(ruta, archivo, NULL);
    putchar('\n');
    guardar_texto(ruta, componer("%s.txt", destino));
    conclusion_de_massif(&perfil, NULL, 0);
    acabar(EXIT_SUCCESS, componer("%s.svg", destino));
}

_Noreturn static void explicar_perfiles(struct analisis *analisis, const char *destino)
{
    struct pico_de_proceso *picos = picos_medir(analisis);
    analisis_explicar_fallos(analisis);
    if (!picos) {
        avisar("Valgrind %s y no dejó ningún resultado", lanzador_como_termino(analisis->estado));
        exit(analisis->estado ? analisis->estado : EXIT_FAILURE);
    }
    const struct registro *mayor = picos[0].proceso;
    const char *ruta = componer("%s", analisis_archivo(analisis, mayor, "out"));
    struct perfil perfil = leer(ruta, "Massif", mayor);
    if (analisis->n > 1)
        picos_imprimir(picos, analisis->n);
    putchar('\n');
    guardar("Perfil", ruta, componer("%s.out", destino));
    if (!mayor->causa)
        guardar_texto(ruta, componer("%s.txt", destino));
    conclusion_de_massif(&perfil, picos, analisis->n);
    acabar(analisis->estado, mayor->causa ? NULL : componer("%s.svg", destino));
}

/* El registro va aparte, porque «.txt» es lo que escribió Valgrind. */
_Noreturn static void revisar(const char *const *comando, bool es_un_lab, const char *destino)
{
    struct medicion medicion = {
        .metodo = CON_MEMCHECK, .orden = comando, .destino = componer("%s-registro", destino)};
    struct memcheck_pedido pedido = {&medicion, es_un_lab, componer("%s.txt", destino)};
    registro_preparar();
    registro_entregar(&medicion, memcheck_registrar(pedido));
}

int main(int argc, char **argv)
{
    char **argumentos = orden_iniciar(argc, argv);
    const char *modo = argumentos[0], *lab = argumentos[1];
    if (strcmp(modo, "archivo") == 0)
        explicar_archivo(argumentos[1]);

    struct analisis analisis = {.comando = (const char *const *)argumentos + 2};
    while (strcmp(ANALISIS_MODOS[analisis.modo], modo) != 0)
        analisis.modo++;
    exigir_que_se_pueda(*analisis.comando);
    /* Si no va a caber el informe, es mejor saberlo antes de ejecutar nada. */
    exigir(escribir_archivo(ruta_temporal("informe"), (struct contenido){"\n", 1}));
    const char *destino =
        componer("%s-%s", destino_de("massif", *lab ? lab : *analisis.comando), modo);
    if (analisis.modo == MEMCHECK)
        revisar(analisis.comando, *lab, destino);
    if (*lab)
        quitar_fin(&analisis.lanzamiento, NULL); /* detrás viene lo nuestro */
    analisis_ejecutar(&analisis);
    explicar_perfiles(&analisis, destino);
}
