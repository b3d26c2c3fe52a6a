/* Lo que ve el programa: cada función llama a la que él habría usado, y avisa de lo que pasó. */
#include "sonda.h"

#include <dlfcn.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define PUBLICA __attribute__((visibility("default")))
#define APARTE __attribute__((noinline)) /* para que el camino corto no guarde registros */
#define LLAMADOR ((uintptr_t)__builtin_return_address(0))
#define BUSCAR(nombre) (real.nombre = (__typeof__(real.nombre))dlsym(RTLD_NEXT, #nombre))

static struct {
    void *(*malloc)(size_t);
    void *(*calloc)(size_t, size_t);
    void *(*realloc)(void *, size_t);
    void *(*memalign)(size_t, size_t);
    void *(*aligned_alloc)(size_t, size_t);
    void *(*valloc)(size_t);
    int (*posix_memalign)(void **, size_t, size_t);
    void (*free)(void *);
    void *(*mmap)(void *, size_t, int, int, int, off_t);
    void *(*mremap)(void *, size_t, size_t, int, ...);
    int (*munmap)(void *, size_t);
    int (*dlclose)(void *);
} real;

/* Si dlsym pide memoria mientras tanto, se le dice que no hay: sabe seguir sin ella. */
APARTE static bool buscar_las_reales(void)
{
    static bool buscando;
    if (buscando)
        return false;
    buscando = true;
    BUSCAR(mmap), BUSCAR(mremap), BUSCAR(munmap), BUSCAR(dlclose);
    BUSCAR(memalign), BUSCAR(aligned_alloc), BUSCAR(valloc), BUSCAR(posix_memalign);
    BUSCAR(malloc), BUSCAR(calloc), BUSCAR(realloc), BUSCAR(free);
    return true;
}

static bool listas(void)
{
    return real.free || buscar_las_reales();
}

/* El camino de casi todos los bloques. El primero de cada hilo nunca va por él. */
static bool pasa_de_largo(size_t bytes)
{
    if (bytes >= hasta_la_muestra || bytes >= TABLON_INTERVALO)
        return false;
    hasta_la_muestra -= bytes;
    return true;
}

static void *nuevo(void *bloque, size_t bytes, uintptr_t llamador)
{
    if (bloque && !pasa_de_largo(bytes))
        anotar(TABLON_MALLOC, bloque, bytes, llamador, NINGUNA);
    return bloque;
}

APARTE static void *pedir_despacio(size_t bytes, uintptr_t llamador)
{
    return listas() ? nuevo(real.malloc(bytes), bytes, llamador) : NULL;
}

PUBLICA void *malloc(size_t bytes)
{
    if (pasa_de_largo(bytes))
        return real.malloc(bytes);
    return pedir_despacio(bytes, LLAMADOR);
}

PUBLICA void *calloc(size_t n, size_t bytes)
{
    return listas() ? nuevo(real.calloc(n, bytes), n * bytes, LLAMADOR) : NULL;
}

/* El viejo se descuenta tras contar el nuevo: visto desde fuera, lo que crece nunca baja a cero. */
PUBLICA void *realloc(void *bloque, size_t bytes)
{
    struct muestra vieja = borrar_bloque(bloque, false);
    void *movido = listas() ? real.realloc(bloque, bytes) : NULL;
    if (!vieja.peso)
        return nuevo(movido, bytes, LLAMADOR);
    if (movido || !bytes)
        anotar(TABLON_MALLOC, movido, bytes, LLAMADOR, vieja);
    else
        anotar(TABLON_MALLOC, bloque, vieja.fin - vieja.inicio, LLAMADOR, vieja);
    return movido;
}

PUBLICA void *memalign(size_t alineacion, size_t bytes)
{
    return listas() ? nuevo(real.memalign(alineacion, bytes), bytes, LLAMADOR) : NULL;
}

PUBLICA void *aligned_alloc(size_t alineacion, size_t bytes)
{
    return listas() ? nuevo(real.aligned_alloc(alineacion, bytes), bytes, LLAMADOR) : NULL;
}

PUBLICA void *valloc(size_t bytes)
{
    return listas() ? nuevo(real.valloc(bytes), bytes, LLAMADOR) : NULL;
}

PUBLICA int posix_memalign(void **bloque, size_t alineacion, size_t bytes)
{
    listas();
    int error = real.posix_memalign(bloque, alineacion, bytes);
    if (!error)
        nuevo(*bloque, bytes, LLAMADOR);
    return error;
}

APARTE static void liberar_despacio(void *bloque)
{
    borrar_bloque(bloque, true); /* antes: después, otro hilo puede recibir la misma dirección */
    if (listas())
        real.free(bloque);
}

PUBLICA void free(void *bloque)
{
    if (real.free && sonda_activa && !*cubo_de((uintptr_t)bloque))
        real.free(bloque);
    else
        liberar_despacio(bloque);
}

static size_t en_paginas(size_t bytes)
{
    size_t pagina = (size_t)getpagesize();
    return (bytes + pagina - 1) / pagina * pagina;
}

static void *mapeada(void *region, size_t bytes, bool accesible, uintptr_t llamador)
{
    if (region == MAP_FAILED)
        return region;
    borrar_region(region, en_paginas(bytes)); /* con MAP_FIXED, pisa lo que hubiera */
    if (accesible)
        anotar(TABLON_MMAP, region, en_paginas(bytes), llamador, NINGUNA);
    return region;
}

PUBLICA void *mmap(void *donde, size_t bytes, int permisos, int modo, int fd, off_t posicion)
{
    listas();
    void *region = real.mmap(donde, bytes, permisos, modo, fd, posicion);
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
    listas();
    void *movida = real.mremap(region, antes, bytes, modo, donde);
    if (movida != MAP_FAILED)
        borrar_region(region, en_paginas(antes));
    return mapeada(movida, bytes, true, LLAMADOR);
}

PUBLICA int munmap(void *region, size_t bytes)
{
    listas();
    if ((uintptr_t)region == en_paginas((uintptr_t)region)) /* si no, va a fallar */
        borrar_region(region, en_paginas(bytes));
    return real.munmap(region, bytes);
}

/* La siguiente biblioteca puede ocupar sus mismas direcciones. */
PUBLICA int dlclose(void *biblioteca)
{
    listas();
    int error = real.dlclose(biblioteca);
    olvidar_pilas();
    return error;
}
