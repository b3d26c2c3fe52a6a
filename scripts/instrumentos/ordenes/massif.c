/* massif.sh: un laboratorio o un comando bajo Massif o Memcheck, o un perfil que ya existe. */
#include "instrumentos/massif/massif.h"
#include "instrumentos/orden/orden.h"
#include "instrumentos/valgrind/arranque.h"
#include "instrumentos/valgrind/lectura.h"
#include "instrumentos/valgrind/memcheck.h"
#include "salida.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_MIB_PARA_MS_PRINT = 32 };

struct peticion {
    enum modo_de_analisis modo;
    const char *archivo, *lab;
    char **comando; /* o las opciones del laboratorio */
};

static void elegir_modo(struct peticion *peticion, enum modo_de_analisis modo)
{
    if (peticion->modo != MASSIF_HEAP)
        orden_fallar("Valgrind no puede combinar --%s con --%s", ANALISIS_MODOS[peticion->modo],
                     ANALISIS_MODOS[modo]);
    peticion->modo = modo;
}

/* Lo que no es nuestro se va juntando al principio del mismo vector. */
static struct peticion leer_peticion(char **argumentos)
{
    struct peticion peticion = {.comando = argumentos};
    bool modo[MODOS_DE_ANALISIS] = {false};
    const struct opcion *opciones = OPCIONES(
        BANDERA("--paginas", &modo[MASSIF_PAGINAS]), BANDERA("--pilas", &modo[MASSIF_PILAS]),
        BANDERA("--memcheck", &modo[MEMCHECK]), TEXTO("--archivo", &peticion.archivo));
    size_t n = 0;
    for (char **a = argumentos; *(a = orden_leer_opciones(a, opciones)); a++) {
        if (strcmp(*a, "--") == 0) {
            while (a[1])
                peticion.comando[n++] = *++a;
        } else if (peticion.lab) {
            peticion.comando[n++] = *a;
        } else if (**a == '-') {
            orden_no_entiendo(*a);
        } else {
            peticion.lab = *a;
        }
    }
    peticion.comando[n] = NULL;
    for (enum modo_de_analisis m = 0; m < MODOS_DE_ANALISIS; m++)
        if (modo[m])
            elegir_modo(&peticion, m);

    if (peticion.archivo && !*peticion.archivo)
        orden_fallar("a --archivo le falta el perfil");
    if (peticion.archivo && (peticion.modo != MASSIF_HEAP || peticion.lab || n > 0))
        orden_fallar("--archivo va solo: el perfil ya trae su modo");
    if (!peticion.lab && n == 0)
        peticion.lab = "lab10";
    return peticion;
}

/* Una carpeta se llama como ella misma, aunque venga como «.» o con una barra al final. */
static const char *nombre_del_lab(const char *lab)
{
    struct stat datos;
    char ruta[PATH_MAX];
    if (stat(lab, &datos) == 0 && S_ISDIR(datos.st_mode) && realpath(lab, ruta))
        return orden_texto("%s", ruta);
    if (strncmp(lab, "lab", 3) != 0 && strncmp(lab, "reto", 4) != 0)
        orden_fallar("«%s» no es un laboratorio; un programa tuyo va detrás de «--»", lab);
    return orden_texto("%.*s", (int)strcspn(lab, "/"), lab);
}

static void exigir_que_se_pueda(const char *programa)
{
    analisis_exigir(programa);
    if (binario_examinar(programa).con_sanitizador)
        orden_fallar(
            "«%s» lleva ASan u otro sanitizador, que no se puede combinar con Valgrind: "
            "compílalo sin -fsanitize",
            programa);
}

static void guardar(const char *que_es, const char *origen, const char *destino)
{
    orden_guardar(origen, destino);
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
    const char *ruta = orden_temporal("ms_print");
    FILE *entrada = fopen(perfil, "re"), *salida = fopen(ruta, "we");
    if (!entrada || !salida)
        orden_fallar("no se pudo escribir %s (%s)", ruta, strerror(errno));
    struct lanzamiento ms_print = {
        .orden = LANZADOR_ORDEN("ms_print", "/dev/stdin"),
        .trato = LANZADOR_AUXILIAR,
        .entorno = LANZADOR_ORDEN(orden_texto("TMPDIR=%s", lanzador_temporal())),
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
        orden_fallar("%s: no se pudo leer el perfil: %s", nombre, perfil.error);
    orden_desviar(orden_temporal("lectura"));
    lectura_entera(&perfil, proceso);

    orden_desviar(orden_temporal("informe"));
    putchar('\n');
    lectura_cabecera(&perfil);
    lectura_pico(&perfil, proceso);
    return perfil;
}

static void guardar_texto_y_grafica(const char *perfil, const char *destino)
{
    guardar_texto(perfil, orden_texto("%s.txt", destino));
    const char *grafica = orden_texto("%s.svg", destino);
    if (orden_dibujar("massif.gp", orden_temporal("lectura"), grafica))
        printf("Gráfica: %s\n", grafica);
}

static void explicar_archivo(const char *archivo)
{
    const char *destino = orden_texto("%s-leido", orden_destino("massif", archivo));
    const char *ruta = archivo;
    struct stat datos;
    if (strcmp(archivo, "-") == 0 || (stat(archivo, &datos) == 0 && S_ISFIFO(datos.st_mode))) {
        ruta = orden_temporal("perfil"); /* una tubería solo se puede leer una vez */
        orden_guardar(archivo, ruta);
    }
    struct perfil perfil = leer(ruta, archivo, NULL);
    putchar('\n');
    guardar_texto_y_grafica(ruta, destino);
    conclusion_de_massif(&perfil, NULL, 0);
    perfil_liberar(&perfil);
}

static bool explicar_perfiles(struct analisis *analisis, const char *destino)
{
    struct pico_de_proceso *picos = picos_medir(analisis);
    analisis_explicar_fallos(analisis);
    if (!picos)
        return false;
    const struct registro *mayor = picos[0].proceso;
    const char *ruta = orden_texto("%s", analisis_archivo(analisis, mayor, "out"));
    struct perfil perfil = leer(ruta, "Massif", mayor);
    if (analisis->n > 1)
        picos_imprimir(picos, analisis->n);
    putchar('\n');
    guardar("Perfil", ruta, orden_texto("%s.out", destino));
    if (!mayor->causa)
        guardar_texto_y_grafica(ruta, destino);
    conclusion_de_massif(&perfil, picos, analisis->n);
    perfil_liberar(&perfil);
    free(picos);
    return true;
}

/* El registro va aparte, porque «.txt» es lo que escribió Valgrind. */
_Noreturn static void revisar(const char *const *comando, bool es_un_lab, const char *destino)
{
    struct medicion medicion = {
        .metodo = CON_MEMCHECK, .orden = comando, .destino = orden_texto("%s-registro", destino)};
    struct memcheck_pedido pedido = {&medicion, es_un_lab, orden_texto("%s.txt", destino)};
    registro_preparar();
    registro_entregar(&medicion, memcheck_registrar(pedido));
}

static int analizar(const struct peticion *peticion)
{
    struct analisis analisis = {.modo = peticion->modo,
                                .comando = (const char *const *)peticion->comando};
    const char *nombre = peticion->lab ? nombre_del_lab(peticion->lab) : peticion->comando[0];
    if (peticion->lab) {
        analisis.comando = orden_programa(peticion->lab, peticion->comando);
        orden_quitar_fin(&analisis.lanzamiento, NULL); /* detrás viene lo nuestro */
    }
    exigir_que_se_pueda(analisis.comando[0]);
    const char *destino =
        orden_texto("%s-%s", orden_destino("massif", nombre), ANALISIS_MODOS[peticion->modo]);

    if (peticion->modo == MEMCHECK)
        revisar(analisis.comando, peticion->lab != NULL, destino);
    analisis_ejecutar(&analisis);
    bool hay_resultado = explicar_perfiles(&analisis, destino);
    analisis_liberar(&analisis);
    if (!hay_resultado) {
        avisar("Valgrind %s y no dejó ningún resultado", lanzador_como_termino(analisis.estado));
        exit(analisis.estado ? analisis.estado : EXIT_FAILURE);
    }
    return analisis.estado;
}

int main(int argc, char **argv)
{
    struct peticion peticion = leer_peticion(orden_iniciar(argc, argv));
    const char *informe = orden_temporal("informe");
    int estado = 0;
    if (peticion.archivo)
        explicar_archivo(peticion.archivo);
    else
        estado = analizar(&peticion);

    if (estado == 0)
        puts("\nFIN");
    orden_desviar(NULL);
    if (estado)
        avisar("el comando %s", lanzador_como_termino(estado));
    orden_mostrar(informe);
    return orden_acabar(estado);
}
