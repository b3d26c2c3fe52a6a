/*
 * Los bytes que pide un hilo, puestos en fila, se parten en tramos de TABLON_INTERVALO, y de cada
 * tramo se elige un byte al azar. El bloque que lo contiene es una muestra, y pesa por todo el
 * tramo: así la suma de los pesos estima los bytes sin sesgo. Un bloque mayor que un tramo pesa lo
 * que mide.
 */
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

enum { MUESTRAS_POR_SITIO = 1024 }; /* pasado eso, un sitio se muestrea menos según crece */

/* Solo existe si el programa lleva un sanitizador, que no tolera a nadie en medio. */
extern size_t sanitizador(void) __asm__("__sanitizer_get_heap_size") __attribute__((weak));

bool sonda_activa;
_Thread_local size_t hasta_la_muestra;

static _Thread_local size_t resto_del_tramo;
static _Thread_local uint64_t azar;
static _Thread_local bool dentro; /* un manejador de señal no debe volver a entrar */

static struct tablon *tablon;
static struct objeto asignador;
static bool malloc_propio;

/* Él solo en su línea de la caché: si no, cada muestra frenaría los free de los demás hilos. */
static struct {
    _Alignas(128) pthread_mutex_t mutex;
} cerrojo;

void *sonda_memoria(void *vieja, size_t bytes)
{
    if (vieja)
        syscall(SYS_munmap, vieja, bytes);
    long nueva = syscall(SYS_mmap, NULL, bytes, (long)(PROT_READ | PROT_WRITE),
                         (long)(MAP_PRIVATE | MAP_ANONYMOUS), -1L, 0L);
    if (nueva == -1)
        return NULL;
    madvise((void *)nueva, bytes, MADV_NOHUGEPAGE);
    madvise((void *)nueva, bytes, MADV_WIPEONFORK);
    return (void *)nueva;
}

/* En un hijo de fork, nada de lo heredado vale: otro hilo pudo dejarlo a medias. */
static void empezar(void)
{
    if (dentro) { /* un fork desde un manejador de señal, que nos interrumpió */
        sonda_activa = false;
        return;
    }
    int error = errno;
    cerrojo.mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    azar = hasta_la_muestra = 0;
    sonda_activa = muestras_empezar() && sitios_empezar(tablon, malloc_propio);
    errno = error;
}

/* Si quien vigilaba ya no está, la ruta no existe o es de otra cosa. */
static struct tablon *abrir_tablon(const char *ruta)
{
    struct stat archivo;
    if (!ruta || stat(ruta, &archivo) == -1 || archivo.st_size != sizeof *tablon)
        return NULL;
    int fd = open(ruta, O_RDWR | O_CLOEXEC);
    long mapa = syscall(SYS_mmap, NULL, sizeof *tablon, (long)(PROT_READ | PROT_WRITE),
                        (long)MAP_SHARED, (long)fd, 0L);
    close(fd);
    if (mapa == -1 || ((struct tablon *)mapa)->firma != TABLON_FIRMA)
        return NULL;
    madvise((void *)mapa, sizeof *tablon, MADV_DONTDUMP);
    return (struct tablon *)mapa;
}

/* El de un programa va antes que el nuestro. */
static bool tiene_su_malloc(void)
{
    void *primero = dlsym(RTLD_DEFAULT, "malloc");
    return objeto_de((uintptr_t)primero).nombre != objeto_de((uintptr_t)empezar).nombre;
}

/* O antes, si el constructor de otra biblioteca ya pide memoria. */
__attribute__((constructor)) static void conectar(void)
{
    static bool intentado;
    if (intentado || !environ)
        return;
    intentado = true;
    int error = errno;
    tablon = sanitizador ? NULL : abrir_tablon(getenv(TABLON_VARIABLE));
    if (tablon) {
        asignador = objeto_de((uintptr_t)dlsym(RTLD_NEXT, "malloc"));
        malloc_propio = tiene_su_malloc();
        pila_iniciar();
        pthread_atfork(NULL, NULL, empezar);
        empezar();
    }
    errno = error;
}

/*
 * Antes que colgar el programa, se pierde una muestra: quien tiene el cerrojo puede estar detenido,
 * como hace con los hilos un recolector de basura. Tras una espera en vano ya no se espera más.
 */
static bool echar_cerrojo(void)
{
    static _Atomic bool atascado;
    if (pthread_mutex_trylock(&cerrojo.mutex) == 0) {
        if (atascado)
            atascado = false;
        return true;
    }
    struct timespec plazo;
    clock_gettime(CLOCK_REALTIME, &plazo);
    plazo.tv_sec++;
    if (!atascado && pthread_mutex_timedlock(&cerrojo.mutex, &plazo) == 0)
        return true;
    atascado = true;
    sitios_no_cupo();
    return false;
}

/* Un hijo de clone no pasa por «empezar», pero encuentra borradas las tablas de su padre. */
static bool entrar(void)
{
    if (!sonda_activa || dentro || !muestras_listas())
        return false;
    dentro = true;
    if (!echar_cerrojo())
        dentro = false;
    return dentro;
}

static void salir(void)
{
    pthread_mutex_unlock(&cerrojo.mutex);
    dentro = false;
}

/* De 0 a tope - 1, con splitmix64. */
static uint64_t al_azar(uint64_t tope)
{
    uint64_t x = azar += 0x9e3779b97f4a7c15U;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return (x ^ x >> 31) % tope;
}

static void elegir_en_el_tramo_siguiente(void)
{
    size_t elegido = 1 + al_azar(TABLON_INTERVALO);
    hasta_la_muestra += resto_del_tramo + elegido;
    resto_del_tramo = TABLON_INTERVALO - elegido;
}

static int64_t pesar(size_t bytes)
{
    if (!azar) {
        static _Atomic uint64_t hilos;
        azar = (uint64_t)getpid() << 40 ^ ++hilos << 20 ^ (uintptr_t)&azar;
        resto_del_tramo = 0;
        elegir_en_el_tramo_siguiente();
    }
    if (bytes >= TABLON_INTERVALO)
        return (int64_t)bytes;
    int64_t peso = 0;
    for (; hasta_la_muestra <= bytes; peso += TABLON_INTERVALO)
        elegir_en_el_tramo_siguiente();
    hasta_la_muestra -= bytes;
    return peso;
}

/* Para que las tablas no crezcan sin fin: se queda una de cada k muestras, que pesa k veces más. */
static void guardar(int clase, struct muestra muestra)
{
    int64_t minimo = sitio_vivos(muestra.sitio) / MUESTRAS_POR_SITIO;
    if (minimo < muestras_intervalo(clase))
        minimo = muestras_intervalo(clase);
    if (muestra.peso < minimo) {
        if ((int64_t)al_azar((uint64_t)minimo) >= muestra.peso)
            return;
        muestra.peso = minimo;
    }
    if (clase == TABLON_MALLOC)
        bloque_poner(muestra);
    else
        region_poner(muestra);
}

/* Suelta el cerrojo mientras desenrolla, y devuelve si lo recuperó. */
static bool atribuir(int clase, struct muestra muestra, uintptr_t llamador)
{
    struct pila pila = {0};
    muestra.sitio = sitio_recordado(clase, llamador, &pila);
    if (muestra.sitio == SIN_SITIO) {
        pthread_mutex_unlock(&cerrojo.mutex);
        pila_tomar(&pila, llamador);
        if (!echar_cerrojo())
            return false;
        /* Los mapeos de quien da malloc, como jemalloc, ya se cuentan como bloques. */
        if (clase == TABLON_MMAP && pila.n && pila.objeto[0].nombre == asignador.nombre)
            return true;
        muestra.sitio = sitio_de(clase, &pila);
    }
    if (muestra.sitio == SIN_SITIO)
        sitios_no_cupo();
    else
        guardar(clase, muestra);
    return true;
}

void anotar(int clase, void *inicio, size_t bytes, uintptr_t llamador, struct muestra anterior)
{
    conectar();
    if (!sonda_activa)
        return;
    struct muestra muestra = {(uintptr_t)inicio, (uintptr_t)inicio + bytes, pesar(bytes), 0};
    if ((!muestra.peso && !anterior.peso) || !entrar())
        return;
    int error = errno;
    if (!muestra.peso || atribuir(clase, muestra, llamador)) {
        sitio_contar(anterior, -1);
        sitios_ver_pico(clase);
        salir();
    }
    dentro = false;
    errno = error;
}

struct muestra borrar_bloque(void *bloque, bool descontar)
{
    if (!sonda_activa || !bloque_puede_estar(bloque) || !entrar())
        return NINGUNA;
    struct muestra muestra = bloque_quitar((uintptr_t)bloque);
    if (descontar)
        sitio_contar(muestra, -1);
    salir();
    return muestra;
}

void borrar_region(void *inicio, size_t bytes)
{
    if (!bytes || !entrar())
        return;
    region_quitar((uintptr_t)inicio, (uintptr_t)inicio + bytes);
    salir();
}

void olvidar_pilas(void)
{
    if (!entrar())
        return;
    sitios_olvidar_pilas();
    salir();
}
