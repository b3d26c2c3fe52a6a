#define _GNU_SOURCE 1 /* versionsort */

#include "analisis.h"
#include "arranque.h"
#include "fallar.h"
#include "vector.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPCIONES = 32, PRORROGA_S = 5, GRACIA_S = 10 };

const char *const ANALISIS_MODOS[] = {"heap", "paginas", "pilas", "memcheck"};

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

static void lanzar(struct analisis *analisis, const char *const *opciones)
{
    const char **orden = valgrind_orden(opciones, analisis->comando);
    struct lanzamiento *l = &analisis->lanzamiento;
    l->orden = orden;
    l->prorroga_s = PRORROGA_S;
    l->gracia_s = GRACIA_S; /* tras la señal, aún tiene que escribir su resultado */
    if (analisis->en_silencio)
        l->flujo[1] = l->flujo[2] = LANZADOR_NADA;
    l->max_s = analisis->max_segundos;
    analisis->estado = lanzador_ejecutar(l);
    l->orden = NULL;
    free((void *)orden);
}

static int por_pid(const void *pid, const void *proceso)
{
    return (int)(*(const long *)pid - ((const struct registro *)proceso)->pid);
}

static void agregar_registro(struct analisis *analisis, long pid)
{
    struct registro nuevo = {.pid = pid};
    nuevo = registro_leer(analisis_archivo(analisis, &nuevo, "log"));
    nuevo.pid = pid;
    analisis->registros = vector_crecer(analisis->registros, analisis->n, sizeof nuevo);

    /* El registro de un hijo de fork no dice qué programa es: es el de su padre. */
    const struct registro *padre =
        bsearch(&nuevo.padre, analisis->registros, analisis->n, sizeof nuevo, por_pid);
    if (nuevo.heredero && !nuevo.causa && padre && padre->causa == REGISTRO_ESTATICO)
        nuevo.causa = REGISTRO_ESTATICO;
    analisis->registros[analisis->n++] = nuevo;
}

static void leer_registros(struct analisis *analisis)
{
    struct dirent **archivos;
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

    char hilos[32];
    snprintf(hilos, sizeof hilos, "--max-threads=%d", REGISTRO_MAX_HILOS);

    const char *opciones[MAX_OPCIONES] = {
        registro,
        "-v",
        "--trace-children=yes",
        hilos,
        "--keep-debuginfo=yes", /* los nombres de un complemento, tras su dlclose */
        "--trace-signals=yes",  /* dice qué hilos seguían vivos al final */
    };
    /* Con su umbral del 1 %, Massif no vería una fuga lenta junto a una tabla. */
    if (analisis->modo == MEMCHECK)
        agregar(opciones, LANZADOR_ORDEN("--tool=memcheck", "--leak-check=full",
                                         "--show-leak-kinds=all", "--num-callers=30"));
    else
        agregar(opciones, LANZADOR_ORDEN("--tool=massif", "--time-unit=B", "--detailed-freq=1",
                                         "--threshold=0.1", "--peak-inaccuracy=0", perfil,
                                         "--xtree-memory=allocs", vivos));
    if (analisis->modo == MASSIF_PAGINAS)
        agregar(opciones, LANZADOR_ORDEN("--pages-as-heap=yes"));
    if (analisis->modo == MASSIF_PILAS)
        agregar(opciones, LANZADOR_ORDEN("--stacks=yes"));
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
        if (proceso->terminado)
            continue;
        registro_citar(analisis_archivo(analisis, proceso, "log"));
        avisar("proceso %ld (%s): %s", proceso->pid, proceso->comando, proceso->causa);
        fallos++;
    }
}
