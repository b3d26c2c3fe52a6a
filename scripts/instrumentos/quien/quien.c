/* Crea el tablón y lo lee. Lo escribe un programa quizá corrupto: nada se da por bueno. */
#define _GNU_SOURCE 1

#include "quien.h"
#include "instrumentos/orden/orden.h"
#include "instrumentos/valgrind/binario.h"
#include "salida.h"
#include "vector.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIDS = 1 << 22 }; /* los que admite Linux */

#ifdef __GLIBC__
enum { KIT_DE_GLIBC = true };
#else
enum { KIT_DE_GLIBC = false };
#endif

static struct tablon *tablon;
static const char *entorno[4];

/* Lo ya leído. Un sitio a medio escribir se queda vacío hasta la lectura siguiente. */
static struct quien_proceso *procesos;
static struct quien_sitio *sitios;
static size_t n_procesos, n_sitios;

static bool *cerrado;               /* el proceso terminó, y sus sitios ya se leyeron después */
static uint32_t ficha_de_pid[PIDS]; /* la más nueva, más 1 */

const struct tablon *quien_tablon(void)
{
    return tablon;
}

/* Por qué no se le puede precargar nada, o NULL. De un script decide su intérprete. */
static const char *impedimento(const char *ruta)
{
    static struct stat anterior;
    static struct binario binario; /* el de uno grande tarda en leerse, y se pregunta a menudo */
    struct stat archivo;
    if (!ruta || stat(ruta, &archivo) == -1)
        return NULL;
    if (archivo.st_dev != anterior.st_dev || archivo.st_ino != anterior.st_ino ||
        archivo.st_size != anterior.st_size)
        binario = binario_examinar(ruta);
    anterior = archivo;
    if (!binario.es_elf)
        return NULL;
    if ((archivo.st_mode & S_ISUID && archivo.st_uid != getuid()) ||
        (archivo.st_mode & S_ISGID && archivo.st_gid != getgid()))
        return "es setuid o setgid, y el cargador no le precarga nada";
    if (!binario.dinamico)
        return "es estático, y no admite la sonda: compílalo sin -static";
    if (binario.con_sanitizador)
        return "lleva ASan u otro sanitizador, que trae su propio malloc: compílalo sin -fsanitize";
    if (binario.de_musl == KIT_DE_GLIBC)
        return "usa una libc distinta de la del kit, y no admite su sonda";
    return NULL;
}

/* Un descriptor nuestro, visto desde otro proceso. */
static const char *ruta_de(int fd)
{
    return orden_texto("/proc/%d/fd/%d", getpid(), fd);
}

/* Está junto a nuestro programa. En LD_PRELOAD, un espacio o un «:» separan dos rutas. */
static const char *buscar_sonda(void)
{
    char nuestro[PATH_MAX];
    if (!realpath("/proc/self/exe", nuestro))
        return NULL;
    const char *ruta =
        orden_texto("%.*s/sonda.so", (int)(strrchr(nuestro, '/') - nuestro), nuestro);
    if (access(ruta, R_OK) == -1)
        return NULL;
    return strpbrk(ruta, " :$") ? ruta_de(open(ruta, O_RDONLY | O_CLOEXEC)) : ruta;
}

/*
 * Un descendiente de musl no arrancaría con una sonda de glibc. Solo el cargador de glibc entiende
 * ${LIB}, que es una carpeta como /lib64: el de musl no encuentra esta ruta, y sigue sin ella.
 */
static const char *solo_para_glibc(const char *ruta)
{
    if (!KIT_DE_GLIBC || access("/lib", X_OK) == -1)
        return ruta;
    return orden_texto("/${LIB}/../../..%s", ruta);
}

/* «NOMBRE=nuestro:lo que ya valía» */
static const char *anteponer(const char *nombre, const char *nuestro)
{
    const char *suyo = getenv(nombre);
    if (!suyo || !*suyo)
        return orden_texto("%s=%s", nombre, nuestro);
    return orden_texto("%s=%s:%s", nombre, nuestro, suyo);
}

const char *quien_preparar(const char *programa)
{
    const char *causa = impedimento(orden_buscar(programa));
    if (causa)
        return causa;
    const char *sonda = buscar_sonda();
    if (!sonda)
        return "falta sonda.so: vuelve a compilar el kit";
    /* Solo ocupa lo que se toca, y desaparece con el último proceso que lo tenga. */
    int fd = memfd_create("memlab-sonda", MFD_CLOEXEC);
    void *mapa = MAP_FAILED;
    if (fd != -1 && ftruncate(fd, sizeof *tablon) == 0)
        mapa = mmap(NULL, sizeof *tablon, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (mapa == MAP_FAILED)
        return orden_texto("no se pudo crear la tabla de la sonda (%s)", strerror(errno));
    tablon = mapa;
    tablon->firma = TABLON_FIRMA;
    tablon->n_texto = 1; /* el 0 es «ningún objeto» */

    entorno[0] = orden_texto(TABLON_VARIABLE "=%s", ruta_de(fd));
    entorno[1] = anteponer("LD_PRELOAD", solo_para_glibc(sonda));
    /* Sin esto, un descendiente con ASan se negaría a arrancar. */
    entorno[2] = anteponer("ASAN_OPTIONS", "verify_asan_link_order=0");
    return NULL;
}

const char *const *quien_entorno(void)
{
    return tablon ? entorno : NULL;
}

static void leer_proceso(size_t i)
{
    const struct tablon_proceso *ficha = &tablon->procesos[i];
    struct quien_proceso *p = &procesos[i];
    int pid = ficha->pid;
    if (!p->pid && pid > 0 && pid < PIDS) {
        p->pid = pid;
        ficha_de_pid[pid] = MAX(ficha_de_pid[pid], (uint32_t)i + 1);
    }
    bool hizo_exec = ficha_de_pid[p->pid] > i + 1;
    if (p->pid && (hizo_exec || (kill(p->pid, 0) == -1 && errno == ESRCH))) /* solo pregunta */
        p->terminado = true;
    p->incompleto = ficha->incompleto;
    for (int c = 0; c < QUIEN_CLASES; c++) {
        p->vivos[c] = ficha->total[c].vivos;
        p->pico[c] = ficha->total[c].pico;
        p->heredados[c] = ficha->total[c].heredados;
    }
}

static void leer_sitio(size_t i)
{
    const struct tablon_sitio *ficha = &tablon->sitios[i];
    size_t proceso = ficha->proceso;
    if (proceso == 0 || proceso > n_procesos)
        return;
    enum quien_clase clase = ficha->clase == TABLON_MMAP ? QUIEN_MMAP : QUIEN_MALLOC;
    bool cambio = ficha->picos == tablon->procesos[proceso - 1].total[clase].picos;
    sitios[i] = (struct quien_sitio){.proceso = proceso - 1,
                                     .clase = clase,
                                     .vivos = ficha->vivos,
                                     .bloques = ficha->bloques,
                                     .en_el_pico = cambio ? ficha->en_el_pico : ficha->vivos};
}

struct quien_foto quien_leer(void)
{
    if (!tablon)
        return (struct quien_foto){0};
    size_t hay_sitios = MIN(tablon->n_sitios, TABLON_SITIOS);
    size_t hay_procesos = MIN(tablon->n_procesos, TABLON_PROCESOS);
    for (; n_procesos < hay_procesos; n_procesos++) {
        procesos = vector_crecer(procesos, n_procesos, sizeof *procesos);
        procesos[n_procesos] = (struct quien_proceso){0};
        cerrado = vector_crecer(cerrado, n_procesos, sizeof *cerrado);
        cerrado[n_procesos] = false;
    }
    for (size_t i = n_procesos; i-- > 0;) /* la ficha de un exec, antes que la que termina */
        if (!cerrado[i])
            leer_proceso(i);
    for (; n_procesos && n_sitios < hay_sitios; n_sitios++) {
        sitios = vector_crecer(sitios, n_sitios, sizeof *sitios);
        sitios[n_sitios] = (struct quien_sitio){0};
    }
    for (size_t i = 0; i < n_sitios; i++)
        if (sitios[i].proceso == 0 || !cerrado[sitios[i].proceso]) /* 0 si aún no se leyó */
            leer_sitio(i);
    for (size_t i = 0; i < n_procesos; i++)
        cerrado[i] = procesos[i].terminado;
    return (struct quien_foto){procesos, sitios, n_procesos, n_sitios};
}

const char *quien_por_que_no(int pid)
{
    char programa[32];
    snprintf(programa, sizeof programa, "/proc/%d/exe", pid);
    const char *causa = impedimento(programa);
    if (causa)
        return causa;
    if (ficha_de_pid[pid] && tablon->procesos[ficha_de_pid[pid] - 1].malloc_propio)
        return "trae su propio malloc: la sonda solo ve lo que pide con mmap";
    if (ficha_de_pid[pid])
        return NULL;
    if (n_procesos == TABLON_PROCESOS)
        return "el comando creó más procesos de los que caben en la tabla de la sonda";
    return "no cargó la sonda: es estático, lleva ASan, es de otro usuario o perdió LD_PRELOAD";
}

struct quien_totales quien_totales(int pid)
{
    quien_leer();
    if (!ficha_de_pid[pid])
        return (struct quien_totales){0};
    const struct quien_proceso *p = &procesos[ficha_de_pid[pid] - 1];
    return (struct quien_totales){.sonda = (int)ficha_de_pid[pid],
                                  .vivos = p->vivos[QUIEN_MALLOC] / KIB,
                                  .mapeados = p->vivos[QUIEN_MMAP] / KIB};
}

void quien_congelar(void)
{
    quien_leer();
}

void quien_imprimir(void)
{
    fase("sondas");
    for (size_t i = 0; i < n_procesos; i++)
        linea(quien("sonda %zu", i + 1), cuenta("PID", procesos[i].pid),
              en_bytes("malloc", procesos[i].pico[QUIEN_MALLOC]),
              en_bytes("mmap", procesos[i].pico[QUIEN_MMAP]));
    fase("pilas");
}
