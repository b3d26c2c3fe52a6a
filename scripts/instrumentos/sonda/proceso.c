/* Lo que hace falta para vivir en un proceso ajeno: hallar el tablón, y aguantar hilos y fork. */
#include "sonda.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Solo existe si el programa lleva un sanitizador, que no tolera a nadie en medio. */
extern size_t sanitizador(void) __asm__("__sanitizer_get_heap_size") __attribute__((weak));

struct tablon *tablon;
struct tablon_proceso *proceso;

static struct {
    EN_SUS_PAGINAS pthread_mutex_t mutex;
    _Atomic bool en_uso, atascado;
} cerrojo;

static _Thread_local bool dentro; /* un manejador de señal no debe volver a entrar */
static _Thread_local uint64_t azar;
static _Atomic uint64_t hilos;

/* Con splitmix64. */
uint64_t al_azar(uint64_t tope)
{
    if (!azar)
        azar = (uint64_t)getpid() << 40 ^ ++hilos << 20 ^ (uintptr_t)&azar;
    uint64_t x = azar += 0x9e3779b97f4a7c15U;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return (x ^ x >> 31) % tope;
}

/* Una tabla solo ocupa RAM donde se toca, y cualquier hijo, también de clone, la recibe vacía. */
void vaciar(void *tabla, size_t bytes)
{
    madvise(tabla, bytes, MADV_DONTNEED);
    madvise(tabla, bytes, MADV_NOHUGEPAGE);
    madvise(tabla, bytes, MADV_WIPEONFORK);
}

/* Abre la ficha de este proceso. Los bloques que un hijo hereda siguen siendo cosa de su padre. */
static void empezar(void)
{
    vaciar(&cerrojo, sizeof cerrojo);
    vaciar(&vivas, sizeof vivas);
    sitios_vaciar();
    uint64_t i = tablon->n_procesos++;
    if (i >= TABLON_PROCESOS)
        return;
    const struct tablon_proceso *padre = proceso;
    proceso = &tablon->procesos[i];
    for (int c = 0; padre && c < TABLON_CLASES; c++)
        proceso->total[c].heredados = padre->total[c].heredados + padre->total[c].vivos;
    proceso->malloc_propio = padre && padre->malloc_propio;
    proceso->pid = getpid();
    cerrojo.en_uso = true;
}

static void tras_fork(void)
{
    pila_tras_fork(hilos > 1);
    hilos = 0;
    azar = 0;
    sortear_de_nuevo();
    if (!dentro) /* si no, el fork es de un manejador de señal que nos interrumpió */
        empezar();
}

/* Si quien vigilaba ya no está, la ruta no existe o es de otra cosa. */
static struct tablon *abrir_tablon(const char *ruta)
{
    struct stat archivo;
    if (!ruta || stat(ruta, &archivo) == -1 || archivo.st_size != sizeof *tablon)
        return NULL;
    int fd = open(ruta, O_RDWR | O_CLOEXEC);
    long mapa = syscall(SYS_mmap, NULL, sizeof *tablon, (long)(PROT_READ | PROT_WRITE),
                        (long)MAP_SHARED, (long)fd, 0L); /* sin pasar por el mmap de nadie */
    close(fd);
    if (mapa == -1 || ((struct tablon *)mapa)->firma != TABLON_FIRMA)
        return NULL;
    madvise((void *)mapa, sizeof *tablon, MADV_DONTDUMP);
    return (struct tablon *)mapa;
}

/* Al cargarse o antes, si el constructor de otra biblioteca ya pide memoria. */
__attribute__((constructor)) void conectar(void)
{
    static bool intentado;
    if (intentado || !environ || sanitizador)
        return;
    intentado = true;
    int error = errno;
    tablon = abrir_tablon(getenv(TABLON_VARIABLE));
    if (tablon) {
        asignador = objeto_de((uintptr_t)dlsym(RTLD_NEXT, "malloc"));
        const char *primer_malloc = objeto_de((uintptr_t)dlsym(RTLD_DEFAULT, "malloc"));
        pila_tomar(&(struct pila){0}, 0); /* que el desenrollador no se inicie en un manejador */
        pthread_atfork(NULL, NULL, tras_fork);
        empezar();
        if (proceso)
            proceso->malloc_propio = primer_malloc != objeto_de((uintptr_t)empezar);
    }
    errno = error;
}

/*
 * Antes que colgar el programa, se pierde una muestra: quien tiene el cerrojo puede estar detenido,
 * como hace con los hilos un recolector de basura. Tras una espera en vano ya no se espera más.
 */
bool entrar(void)
{
    if (!cerrojo.en_uso || dentro)
        return false;
    dentro = true;
    if (pthread_mutex_trylock(&cerrojo.mutex) == 0)
        return true;
    struct timespec plazo = {.tv_sec = time(NULL) + 2};
    if (!cerrojo.atascado && pthread_mutex_timedlock(&cerrojo.mutex, &plazo) == 0)
        return true;
    cerrojo.atascado = true;
    proceso->incompleto = true;
    dentro = false;
    return false;
}

void salir(void)
{
    if (cerrojo.atascado)
        cerrojo.atascado = false;
    pthread_mutex_unlock(&cerrojo.mutex);
    dentro = false;
}
