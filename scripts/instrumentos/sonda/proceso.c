/* Conecta con la memoria compartida, con un cerrojo para los hilos y otra zona tras un fork. */
#include "base/sistema.h"
#include "sonda.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Solo existe si el programa lleva un sanitizador, que no tolera a nadie en medio. */
extern size_t sanitizador(void) __asm__("__sanitizer_get_heap_size") __attribute__((weak));

struct sonda_zona *zona;
struct sonda_ficha *ficha;
bool del_sistema;

static struct sonda_cabecera *cabecera;
static char ruta[64], nombre[sizeof ficha->nombre], programa[PATH_MAX];
static int bits_de_pagina;

static struct {
    EN_SUS_PAGINAS pthread_mutex_t mutex;
    _Atomic bool en_uso, atascado;
} cerrojo;

static _Thread_local bool dentro; /* un manejador de señal no debe volver a entrar */
static _Thread_local uint64_t azar;
static _Thread_local bool contado;
static _Atomic uint64_t hilos; /* los que han pasado por la sonda */

/* Con splitmix64. */
uint64_t al_azar(uint64_t tope)
{
    static _Atomic uint64_t semillas;
    if (!azar)
        azar = (uint64_t)getpid() << 40 ^ ++semillas << 20 ^ (uintptr_t)&azar;
    uint64_t x = azar += 0x9e3779b97f4a7c15U;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return (x ^ x >> 31) % tope;
}

/* Una tabla solo ocupa RAM donde se toca, y cualquier hijo, también de clone, la recibe vacía. */
void vaciar_tabla(void *tabla, size_t bytes)
{
    madvise(tabla, bytes, MADV_DONTNEED);
    madvise(tabla, bytes, MADV_NOHUGEPAGE);
    madvise(tabla, bytes, MADV_WIPEONFORK);
}

void contar_paginas(const void *dato, size_t bytes)
{
    uintptr_t ultima = ((uintptr_t)dato + bytes - 1) >> bits_de_pagina;
    for (uintptr_t pagina = (uintptr_t)dato >> bits_de_pagina; pagina <= ultima; pagina++)
        ficha->tocadas[pagina % SONDA_PAGINAS / CHAR_BIT] |= (uint8_t)(1 << pagina % CHAR_BIT);
}

/* No pasa por el mmap de nadie. Si quien vigilaba ya no está, la ruta no existe o es otra cosa. */
static void *mapear(uint64_t numero, size_t bytes)
{
    static struct stat el_de_la_cabecera; /* la primera vez, lo reconoce su firma */
    struct stat archivo;
    off_t posicion = (off_t)numero * SONDA_BYTES_POR_ZONA;
    if (stat(ruta, &archivo) == -1 || archivo.st_size < posicion + SONDA_BYTES_POR_ZONA)
        return NULL;
    if (numero == 0)
        el_de_la_cabecera = archivo;
    if (archivo.st_dev != el_de_la_cabecera.st_dev || archivo.st_ino != el_de_la_cabecera.st_ino)
        return NULL;
    int fd = open(ruta, O_RDWR | O_CLOEXEC);
    long mapa = syscall(SYS_mmap, NULL, bytes, (long)(PROT_READ | PROT_WRITE), (long)MAP_SHARED,
                        (long)fd, (long)posicion);
    close(fd);
    if (mapa == -1)
        return NULL;
    madvise((void *)mapa, bytes, MADV_NOHUGEPAGE);
    return (void *)mapa;
}

/* Abre la zona de este proceso. Los bloques que un hijo hereda siguen siendo cosa de su padre. */
static void empezar(void)
{
    vaciar_tabla(&cerrojo, sizeof cerrojo);
    vaciar_tabla(&vivas, sizeof vivas);
    sitios_vaciar();
    aparte_vaciar();
    if (zona)
        syscall(SYS_munmap, zona, sizeof *zona);
    zona = mapear(++cabecera->repartidas, sizeof *zona);
    ficha = zona ? &zona->ficha : NULL;
    if (!zona)
        return;
    memcpy(ficha->nombre, nombre, sizeof nombre);
    ficha->n_texto = (uint32_t)(stpcpy(zona->texto + SONDA_PROGRAMA, programa) + 1 - zona->texto);
    ficha->exacta = !del_sistema;
    asignador_describir(ficha);
    final_preparar();
    contar_paginas(&cerrojo, 1);
    contar_paginas(&real, 1);
    contar_paginas(programa, 1);
    ficha->pid = getpid();
    cerrojo.en_uso = true;
}

static void tras_fork(void)
{
    int error = errno;
    pila_tras_fork(hilos > contado);
    hilos_tras_fork();
    hilos = contado;
    azar = 0;
    if (!dentro) /* si no, el fork es de un manejador de señal que nos interrumpió */
        empezar();
    reiniciar_muestreo();
    errno = error;
}

/* Se copia todo ahora, porque hay programas que escriben encima de su entorno y de su nombre. */
static bool abrir_compartida(const char *variable)
{
    if (!variable || sanitizador)
        return false;
    strncpy(ruta, variable, sizeof ruta - 1);
    strncpy(nombre, program_invocation_short_name, sizeof nombre - 1);
    cabecera = mapear(0, sizeof *cabecera);
    return cabecera && cabecera->firma == SONDA_FIRMA &&
           readlink("/proc/self/exe", programa, sizeof programa - 1) > 0;
}

bool conectar(void)
{
    static bool intentado;
    if (intentado || !environ)
        return intentado;
    intentado = true;
    int error = errno;
    if (abrir_compartida(getenv(SONDA_VARIABLE))) {
        bits_de_pagina = __builtin_ctz((unsigned)getpagesize());
        del_sistema = es_del_sistema(programa);
        asignador_reconocer();
        pthread_atfork(NULL, NULL, tras_fork);
        empezar();
    }
    reiniciar_muestreo();
    errno = error;
    return true;
}

/* Puede que ya esté conectada, si el constructor de otra biblioteca pidió memoria. */
__attribute__((constructor)) static void al_cargarse(void)
{
    conectar();
}

/*
 * Antes que colgar el programa, se pierde una muestra: quien tiene el cerrojo puede estar detenido,
 * como hace con los hilos un recolector de basura. Tras una espera en vano ya no se espera más.
 */
bool tomar_cerrojo(void)
{
    if (!cerrojo.en_uso || dentro)
        return false;
    dentro = true;
    if (!contado) {
        contado = true;
        hilos++;
    }
    if (pthread_mutex_trylock(&cerrojo.mutex) == 0)
        return true;
    struct timespec plazo = {.tv_sec = time(NULL) + 2};
    if (!cerrojo.atascado && pthread_mutex_timedlock(&cerrojo.mutex, &plazo) == 0)
        return true;
    cerrojo.atascado = true;
    ficha->incompleta = true;
    dentro = false;
    return false;
}

void soltar_cerrojo(void)
{
    if (cerrojo.atascado)
        cerrojo.atascado = false;
    pthread_mutex_unlock(&cerrojo.mutex);
    dentro = false;
}
