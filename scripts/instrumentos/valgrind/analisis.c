#define _GNU_SOURCE 1 /* versionsort */

#include "analisis.h"
#include "arranque.h"
#include "base/capturar.h"
#include "vector.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { MAX_OPCIONES = 32, PRORROGA_S = 5, GRACIA_S = 10 };
enum { MAX_ARRANQUE_US = 5 * 1000 * 1000, RONDA_US = 50 * 1000 };

const char *const ANALISIS_MODOS[] = {"heap", "paginas", "pilas", "memcheck"};

void analisis_exigir(const char *programa)
{
    enum { NO_EJECUTABLE = 126, NO_ENCONTRADO = 127 };
    if (!buscar_programa("valgrind"))
        fallar(
            "falta Valgrind; instálalo con scripts/preparar.sh o con «sudo apt install "
            "valgrind»");
    if (buscar_programa(programa))
        return;
    if (strchr(programa, '/') && access(programa, F_OK) == 0) {
        avisar("«%s» no es un programa, o no tiene permiso de ejecución", programa);
        exit(NO_EJECUTABLE);
    }
    avisar("no se encuentra el programa «%s»; si está en esta carpeta, escribe ./%s", programa,
           strncmp(programa, "./", 2) == 0 ? programa + 2 : programa);
    exit(NO_ENCONTRADO);
}

/* En el nombre de un archivo, Valgrind cambia «%p» por el PID y «%%» por «%». */
static char *opcion_de_archivo(const char *opcion, const char *carpeta, const char *extension)
{
    char *texto = NULL;
    size_t bytes;
    FILE *destino = open_memstream(&texto, &bytes);
    if (!destino)
        fallar_llamada("open_memstream");
    fprintf(destino, "%s=", opcion);
    for (const char *c = carpeta; *c; c++)
        fprintf(destino, *c == '%' ? "%%%c" : "%c", *c);
    fprintf(destino, "/%%p.%s", extension);
    fclose(destino);
    return texto;
}

static void agregar(const char **opciones, const char *const *otras)
{
    size_t n = 0;
    while (opciones[n])
        n++;
    while (otras && *otras && n < MAX_OPCIONES - 1)
        opciones[n++] = *otras++;
}

static int por_pid(const void *pid, const void *proceso)
{
    return (int)(*(const long *)pid - ((const struct registro *)proceso)->pid);
}

static void agregar_registro(struct analisis *analisis, long pid)
{
    struct registro nuevo = {.pid = pid};
    nuevo = registro_leer(analisis_archivo(analisis, &nuevo, "log"));
    nuevo.pid = nuevo.origen = pid;
    analisis->registros = vector_crecer(analisis->registros, analisis->n, sizeof nuevo);

    /* El registro de un hijo de fork no dice qué programa es: es el de su padre. */
    const struct registro *padre =
        bsearch(&nuevo.padre, analisis->registros, analisis->n, sizeof nuevo, por_pid);
    if (nuevo.heredero && padre) {
        nuevo.origen = padre->origen;
        /* Un padre con otro comando hizo exec después del fork, que es lo que hace una shell. */
        nuevo.del_sistema = padre->del_sistema || strcmp(padre->comando, nuevo.comando) != 0;
        if (!nuevo.causa && padre->causa == REGISTRO_ESTATICO)
            nuevo.causa = REGISTRO_ESTATICO;
    }
    /* Si el programa muere, Valgrind da su resultado; si no lo da, es que murió él. */
    const struct lanzamiento *l = &analisis->lanzamiento;
    bool murio =
        pid == l->pid ? l->acabo && l->senal != SIGKILL : !nuevo.heredero && !nuevo.en_marcha;
    if (murio && !nuevo.terminado && !nuevo.nativo && !nuevo.fallo_valgrind) {
        nuevo.fallo_valgrind = true;
        nuevo.causa = REGISTRO_SIN_VALGRIND;
    }
    analisis->registros[analisis->n++] = nuevo;
}

static void leer_registros(struct analisis *analisis)
{
    struct dirent **archivos;
    analisis->n = 0;
    int n = scandir(analisis->carpeta, &archivos, NULL, versionsort);
    if (n == -1)
        fallar_llamada("no se puede leer %s", analisis->carpeta);
    for (int i = 0; i < n; i++) {
        char *extension;
        long pid = strtol(archivos[i]->d_name, &extension, 10);
        if (strcmp(extension, ".log") == 0)
            agregar_registro(analisis, pid);
        free(archivos[i]);
    }
    free((void *)archivos);
}

static bool alguno_arranca(struct analisis *analisis)
{
    leer_registros(analisis);
    for (const struct registro *p = analisis->registros; p < analisis->registros + analisis->n; p++)
        if (!p->en_marcha && !p->terminado && !p->nativo && (!p->heredero || !*p->comando))
            return true;
    return analisis->n == 0 && !analisis->sin_valgrind;
}

/* Valgrind tarda en cargar un programa: la duración cuenta desde que acaba. Dice si se cumplió. */
static bool esperar_la_duracion(struct analisis *analisis)
{
    struct lanzamiento *l = &analisis->lanzamiento;
    long long inicio = lanzador_ahora_us(), plazo = inicio + analisis->duracion_us;
    for (long long ahora = inicio; l->quedan && !l->basta; ahora = lanzador_ahora_us()) {
        bool pronto = ahora - inicio < MAX_ARRANQUE_US;
        if (pronto && alguno_arranca(analisis))
            plazo = ahora + RONDA_US + analisis->duracion_us;
        if (ahora >= plazo)
            return true;
        lanzador_esperar(l, pronto ? MIN(plazo, ahora + RONDA_US) : plazo);
    }
    return false;
}

static void lanzar(struct analisis *analisis, const char *const *opciones)
{
    const char **orden = valgrind_orden(opciones, analisis->comando);
    struct lanzamiento *l = &analisis->lanzamiento;
    l->orden = analisis->sin_valgrind ? analisis->comando : orden;
    l->prorroga_s = PRORROGA_S;
    l->gracia_s = GRACIA_S; /* tras la señal, aún tiene que escribir su resultado */
    if (analisis->en_silencio)
        l->flujo[1] = l->flujo[2] = LANZADOR_NADA;
    bool cumplida = lanzador_arrancar(l) && analisis->duracion_us && esperar_la_duracion(analisis);
    bool lo_terminamos = cumplida && !l->acabo;
    if (cumplida)
        lanzador_detener(l);
    int estado = lanzador_terminar(l);
    analisis->estado = lo_terminamos ? 0 : estado;
    analisis->detenido = cumplida || l->parada;
    l->orden = NULL;
    free((void *)orden);
}

/* Por sí solo, Valgrind no da más de 16 MiB de pila, y toma un marco de 2 por un cambio de pila. */
static cifra limite_de_pila(void)
{
    struct rlimit limite;
    if (getrlimit(RLIMIT_STACK, &limite) == -1)
        fallar_llamada("getrlimit");
    return (cifra)MIN(limite.rlim_cur, (rlim_t)KIB * MIB);
}

void analisis_ejecutar(struct analisis *analisis)
{
    char *carpeta = analisis->carpeta;
    const char *temporal = lanzador_temporal();
    if (temporal)
        snprintf(carpeta, sizeof analisis->carpeta, "%s/valgrind.XXXXXX", temporal);
    if (!temporal || !mkdtemp(carpeta))
        fallar_llamada("no se puede crear un directorio temporal");
    char *registro = opcion_de_archivo("--log-file", carpeta, "log");
    char *perfil = opcion_de_archivo("--massif-out-file", carpeta, "out");
    char *vivos = opcion_de_archivo("--xtree-memory-file", carpeta, "ms");

    const char *opciones[MAX_OPCIONES] = {
        registro,
        "-v",
        "--trace-children=yes",
        componer("--max-threads=%d", REGISTRO_MAX_HILOS),
        componer("--main-stacksize=%lld", limite_de_pila()),
        componer("--max-stackframe=%lld", limite_de_pila()),
        "--keep-debuginfo=yes", /* los nombres de un complemento, tras su dlclose */
        "--trace-signals=yes",  /* dice qué hilos seguían vivos al final */
    };
    if (analisis->modo == MEMCHECK) /* con otro -v, dice dónde carga cada biblioteca */
        agregar(opciones, LISTA("--tool=memcheck", "-v", "--fullpath-after=", "--leak-check=full",
                                "--show-leak-kinds=all", "--errors-for-leak-kinds=definite",
                                componer("--num-callers=%d", MAX_MARCOS)));
    else /* con su umbral del 1 %, Massif no vería una fuga lenta junto a una tabla */
        agregar(opciones,
                LISTA("--tool=massif", "--time-unit=B", "--detailed-freq=1", "--threshold=0.1",
                      "--peak-inaccuracy=0", perfil, "--xtree-memory=allocs", vivos));
    if (analisis->modo == MASSIF_PAGINAS)
        agregar(opciones, LISTA("--pages-as-heap=yes"));
    if (analisis->modo == MASSIF_PILAS)
        agregar(opciones, LISTA("--stacks=yes"));
    agregar(opciones, analisis->opciones);

    lanzar(analisis, opciones);
    leer_registros(analisis);
    free(registro);
    free(perfil);
    free(vivos);
}

void analisis_liberar(struct analisis *analisis)
{
    lanzador_borrar(analisis->carpeta);
    free(analisis->registros);
}

const char *analisis_archivo(const struct analisis *analisis, const struct registro *proceso,
                             const char *extension)
{
    static char ruta[PATH_MAX + 32];
    snprintf(ruta, sizeof ruta, "%s/%ld.%s", analisis->carpeta, proceso->pid, extension);
    return ruta;
}

void analisis_explicar_fallos(const struct analisis *analisis)
{
    enum { MAX_FALLOS = 3 };
    for (size_t i = 0, fallos = 0; i < analisis->n && fallos < MAX_FALLOS; i++) {
        const struct registro *proceso = &analisis->registros[i];
        if (proceso->terminado || proceso->nativo)
            continue;
        registro_citar(analisis_archivo(analisis, proceso, "log"));
        avisar("proceso %ld (%s): %s", proceso->pid, proceso->comando, proceso->causa);
        fallos++;
    }
}
