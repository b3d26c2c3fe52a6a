/* Cada función llama a la que el programa habría usado, y anota lo que pasó. */
#include "sonda.h"

#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define BUSCAR(nombre) (real.nombre = (__typeof__(real.nombre))dlsym(RTLD_NEXT, #nombre))

struct reales real;

/* Si dlsym pide memoria mientras las busca, se le dice que no hay: sabe seguir sin ella. */
static bool hay_reales(void)
{
    static bool buscadas;
    if (!buscadas) {
        buscadas = true;
        BUSCAR(mmap), BUSCAR(mremap), BUSCAR(munmap), BUSCAR(dlclose);
        BUSCAR(memalign), BUSCAR(aligned_alloc), BUSCAR(valloc), BUSCAR(posix_memalign);
        BUSCAR(malloc), BUSCAR(calloc), BUSCAR(realloc), BUSCAR(free);
    }
    return real.free != NULL;
}

void *buscar_real(const char *nombre, void *_Atomic *guardada)
{
    if (!*guardada)
        *guardada = dlsym(RTLD_NEXT, nombre);
    return *guardada;
}

static void *nuevo(void *bloque, size_t bytes, uintptr_t llamador)
{
    if (!bloque)
        anotar_rechazo(bytes, llamador);
    return anotar(SONDA_MALLOC, bloque, bytes, llamador, NULL);
}

void *malloc_con_muestra(size_t bytes, uintptr_t llamador)
{
    return hay_reales() ? nuevo(real.malloc(bytes), bytes, llamador) : NULL;
}

/* Primero se descuenta: una vez liberado, otro hilo puede recibir la misma dirección. */
void free_con_muestra(void *bloque)
{
    if (bloque && tomar_cerrojo()) {
        actualizar_reloj();
        contar(bloque_quitar((uintptr_t)bloque), -1);
        soltar_cerrojo();
    }
    if (hay_reales())
        real.free(bloque);
}

/* El viejo se descuenta tras contar el nuevo: visto desde fuera, lo que crece nunca baja a cero. */
PUBLICA void *realloc(void *bloque, size_t bytes)
{
    struct muestra vieja = {0};
    if (bloque && *cubo_de((uintptr_t)bloque) && tomar_cerrojo()) {
        vieja = bloque_quitar((uintptr_t)bloque);
        soltar_cerrojo();
    }
    void *movido = hay_reales() ? real.realloc(bloque, bytes) : NULL;
    if (!vieja.sitio)
        return nuevo(movido, bytes, LLAMADOR);
    if (movido || !bytes)
        return anotar(SONDA_MALLOC, movido, bytes, LLAMADOR, &vieja);
    if (tomar_cerrojo()) { /* el viejo sigue ahí */
        muestra_guardar(vieja);
        contar(vieja, -1);
        soltar_cerrojo();
    }
    return nuevo(NULL, bytes, LLAMADOR);
}

PUBLICA void *calloc(size_t n, size_t bytes)
{
    size_t total;
    if (__builtin_mul_overflow(n, bytes, &total))
        total = SIZE_MAX;
    return hay_reales() ? nuevo(real.calloc(n, bytes), total, LLAMADOR) : NULL;
}

PUBLICA void *memalign(size_t alineacion, size_t bytes)
{
    return hay_reales() ? nuevo(real.memalign(alineacion, bytes), bytes, LLAMADOR) : NULL;
}

PUBLICA void *aligned_alloc(size_t alineacion, size_t bytes)
{
    return hay_reales() ? nuevo(real.aligned_alloc(alineacion, bytes), bytes, LLAMADOR) : NULL;
}

PUBLICA void *valloc(size_t bytes)
{
    return hay_reales() ? nuevo(real.valloc(bytes), bytes, LLAMADOR) : NULL;
}

PUBLICA int posix_memalign(void **bloque, size_t alineacion, size_t bytes)
{
    hay_reales();
    int error = real.posix_memalign(bloque, alineacion, bytes);
    if (!error || error == ENOMEM)
        nuevo(error ? NULL : *bloque, bytes, LLAMADOR);
    return error;
}

static size_t en_paginas(size_t bytes)
{
    size_t pagina = (size_t)getpagesize();
    return (bytes + pagina - 1) / pagina * pagina;
}

static void desmapeada(void *region, size_t bytes)
{
    if (bytes && tomar_cerrojo()) {
        actualizar_reloj();
        region_quitar((uintptr_t)region, (uintptr_t)region + en_paginas(bytes));
        soltar_cerrojo();
    }
}

/* Lo que mapea jemalloc, por ejemplo, ya se cuenta en sus bloques. */
static void *mapeada(void *region, size_t bytes, bool accesible, uintptr_t llamador)
{
    if (region == MAP_FAILED)
        return region;
    desmapeada(region, bytes); /* con MAP_FIXED, pisa lo que hubiera */
    if (accesible && !es_del_asignador(llamador))
        anotar(SONDA_MMAP, region, en_paginas(bytes), llamador, NULL);
    return region;
}

PUBLICA void *mmap(void *donde, size_t bytes, int permisos, int modo, int fd, off_t posicion)
{
    hay_reales();
    void *region = real.mmap(donde, bytes, permisos, modo, fd, posicion);
    /* Quien reserva direcciones, o pide unas concretas o páginas enormes, cuenta con fallar. */
    bool suele_fallar = permisos == PROT_NONE || modo & (MAP_HUGETLB | MAP_FIXED);
    if (region == MAP_FAILED && !suele_fallar && !es_del_asignador(LLAMADOR))
        anotar_rechazo(bytes, LLAMADOR);
    return mapeada(region, bytes, permisos != PROT_NONE, LLAMADOR);
}

#if defined __GLIBC__ && defined __LP64__
PUBLICA __typeof__(mmap64) mmap64 __attribute__((alias("mmap")));
#endif

PUBLICA void *mremap(void *region, size_t antes, size_t bytes, int modo, ...)
{
    va_list resto;
    va_start(resto, modo);
    void *donde = modo & ~MREMAP_MAYMOVE ? va_arg(resto, void *) : NULL;
    va_end(resto);
    hay_reales();
    void *movida = real.mremap(region, antes, bytes, modo, donde);
    if (movida != MAP_FAILED)
        desmapeada(region, antes);
    else if (modo == MREMAP_MAYMOVE && !es_del_asignador(LLAMADOR))
        anotar_rechazo(bytes, LLAMADOR);
    return mapeada(movida, bytes, true, LLAMADOR);
}

PUBLICA int munmap(void *region, size_t bytes)
{
    hay_reales();
    if ((uintptr_t)region == en_paginas((uintptr_t)region)) /* si no, va a fallar */
        desmapeada(region, bytes);
    return real.munmap(region, bytes);
}

/* La siguiente biblioteca puede ocupar sus mismas direcciones. */
PUBLICA int dlclose(void *biblioteca)
{
    hay_reales();
    int error = real.dlclose(biblioteca);
    if (tomar_cerrojo()) {
        sitios_olvidar_pilas();
        soltar_cerrojo();
    }
    return error;
}
