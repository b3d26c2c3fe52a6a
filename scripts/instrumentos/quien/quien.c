/* Crea el tablón, y lo lee. Lo escribe un programa que puede estar corrupto: nada se da por bueno.
 */
#define _GNU_SOURCE 1

#include "quien.h"
#include "instrumentos/orden/orden.h"
#include "instrumentos/valgrind/arranque.h"
#include "leido.h"
#include "vector.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert((int)QUIEN_INTERVALO == (int)TABLON_INTERVALO && (int)QUIEN_MMAP == (int)TABLON_MMAP,
               "quien.h y tablon.h dicen lo mismo");

static struct tablon *tablon;
static const char *entorno[4];

/* Lo ya leído. Un sitio a medio escribir se queda vacío hasta la lectura siguiente. */
static struct quien_proceso *procesos;
static struct quien_sitio *sitios;
static size_t n_procesos, n_sitios;

/* Los índices de lo que aún puede cambiar. */
static struct pendientes {
    size_t *de, n;
} procesos_vivos, sitios_vivos;

const struct tablon *quien_tablon(void)
{
    return tablon;
}

static bool es_elf(const char *ruta)
{
    char firma[SELFMAG];
    int fd = open(ruta, O_RDONLY | O_CLOEXEC);
    bool lo_es = read(fd, firma, SELFMAG) == SELFMAG && memcmp(firma, ELFMAG, SELFMAG) == 0;
    close(fd);
    return lo_es;
}

/* Por qué no se le puede precargar nada, o NULL. De un script decide su intérprete. */
static const char *impedimento(const char *ruta)
{
    struct stat archivo;
    if (!ruta || stat(ruta, &archivo) == -1 || !es_elf(ruta))
        return NULL;
    if ((archivo.st_mode & S_ISUID && archivo.st_uid != getuid()) ||
        (archivo.st_mode & S_ISGID && archivo.st_gid != getgid()))
        return "es setuid o setgid, y el cargador no le precarga nada";
    if (!valgrind_es_dinamico(ruta))
        return "es estático, y no admite la sonda: compílalo sin -static";
    if (valgrind_con_sanitizador(ruta))
        return "lleva ASan u otro sanitizador, que trae su propio malloc: compílalo sin -fsanitize";
    if (valgrind_es_de_musl(ruta) != valgrind_es_de_musl("/proc/self/exe"))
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
    entorno[1] = anteponer("LD_PRELOAD", sonda);
    /* Sin esto, un descendiente con ASan se negaría a arrancar. */
    entorno[2] = anteponer("ASAN_OPTIONS", "verify_asan_link_order=0");
    return NULL;
}

const char *const *quien_entorno(void)
{
    return tablon ? entorno : NULL;
}

static void apuntar(struct pendientes *lista, size_t indice)
{
    lista->de = vector_crecer(lista->de, lista->n, sizeof *lista->de);
    lista->de[lista->n++] = indice;
}

/* Actualiza cada uno, y saca de la lista los que ya no cambiarán. */
static void repasar(struct pendientes *lista, bool (*actualizar)(size_t indice))
{
    size_t quedan = 0;
    for (size_t i = 0; i < lista->n; i++)
        if (actualizar(lista->de[i]))
            lista->de[quedan++] = lista->de[i];
    lista->n = quedan;
}

/* Si su PID tiene una ficha más nueva, hizo exec. */
static void terminar_a_los_anteriores(size_t nuevo)
{
    for (size_t i = 0; i < procesos_vivos.n && procesos_vivos.de[i] < nuevo; i++)
        if (procesos[procesos_vivos.de[i]].pid == procesos[nuevo].pid)
            procesos[procesos_vivos.de[i]].terminado = true;
}

static bool identificar_proceso(size_t i)
{
    if (!procesos[i].pid && tablon->procesos[i].pid > 0) {
        procesos[i].pid = tablon->procesos[i].pid;
        terminar_a_los_anteriores(i);
    }
    return true;
}

static bool actualizar_proceso(size_t i)
{
    const struct tablon_proceso *ficha = &tablon->procesos[i];
    struct quien_proceso *p = &procesos[i];
    if (p->pid && kill(p->pid, 0) == -1 && errno == ESRCH) /* la señal 0 solo pregunta */
        p->terminado = true;
    p->incompleto = ficha->incompleto;
    for (int c = 0; c < QUIEN_CLASES; c++) {
        p->vivos[c] = ficha->total[c].vivos;
        p->pico[c] = ficha->total[c].pico;
        p->heredados[c] = ficha->total[c].heredados;
    }
    return !p->terminado;
}

static bool actualizar_sitio(size_t i)
{
    const struct tablon_sitio *ficha = &tablon->sitios[i];
    size_t proceso = ficha->proceso;
    if (proceso == 0 || proceso > n_procesos)
        return true;
    enum quien_clase clase = ficha->clase == TABLON_MMAP ? QUIEN_MMAP : QUIEN_MALLOC;
    bool cambio = ficha->picos == tablon->procesos[proceso - 1].total[clase].picos;
    sitios[i] = (struct quien_sitio){.proceso = proceso - 1,
                                     .clase = clase,
                                     .vivos = ficha->vivos,
                                     .bloques = ficha->bloques,
                                     .en_el_pico = cambio ? ficha->en_el_pico : ficha->vivos};
    return !procesos[proceso - 1].terminado;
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
        apuntar(&procesos_vivos, n_procesos);
    }
    for (; n_procesos && n_sitios < hay_sitios; n_sitios++) {
        sitios = vector_crecer(sitios, n_sitios, sizeof *sitios);
        sitios[n_sitios] = (struct quien_sitio){0};
        apuntar(&sitios_vivos, n_sitios);
    }
    repasar(&procesos_vivos, identificar_proceso);
    repasar(&procesos_vivos, actualizar_proceso);
    repasar(&sitios_vivos, actualizar_sitio);
    return (struct quien_foto){procesos, sitios, n_procesos, n_sitios};
}

const char *quien_por_que_no(int pid)
{
    char programa[32];
    snprintf(programa, sizeof programa, "/proc/%d/exe", pid);
    const char *causa = impedimento(programa);
    if (causa)
        return causa;
    for (size_t i = n_procesos; i-- > 0;) {
        if (procesos[i].pid != pid)
            continue;
        if (tablon->procesos[i].malloc_propio)
            return "trae su propio malloc: la sonda solo ve lo que pide con mmap";
        return NULL;
    }
    if (n_procesos == TABLON_PROCESOS)
        return "el comando creó más procesos de los que caben en la tabla de la sonda";
    return "no cargó la sonda: es estático, lleva ASan, es de otro usuario o perdió LD_PRELOAD";
}
