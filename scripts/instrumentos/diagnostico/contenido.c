#include "contenido.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

static int abrir(const struct proceso *proceso, const char *archivo)
{
    return openat(proceso->dir, archivo, O_RDONLY | O_CLOEXEC);
}

/*
 * Los bloques van seguidos. La segunda palabra de cada uno es su tamaño, y su último bit dice si el
 * bloque anterior está en uso. Solo un heap bien leído acaba justo donde acaba el mapeo.
 */
static cifra recorrer_bloques(int memoria, struct direcciones heap)
{
    enum { PALABRA = sizeof(size_t), BANDERAS = 7, ANTERIOR_EN_USO = 1 };
    enum { VENTANA = 4 * KIB }; /* pequeña, para saltar los bloques grandes sin leerlos */
    size_t ventana[VENTANA / PALABRA];
    unsigned long long bloque = heap.inicio, leido_desde = 0, leido_hasta = 0;
    size_t anterior = 0, en_uso = 0;
    while (bloque < heap.fin) {
        if (bloque + 2ULL * PALABRA > leido_hasta) {
            ssize_t n = pread(memoria, ventana, VENTANA - bloque % VENTANA, (off_t)bloque);
            if (n < 2L * PALABRA)
                return na(CAUSA_ILEGIBLE);
            leido_desde = bloque;
            leido_hasta = bloque + (size_t)n;
        }
        size_t cabecera = ventana[(bloque - leido_desde) / PALABRA + 1];
        if (cabecera & ANTERIOR_EN_USO)
            en_uso += anterior;
        anterior = cabecera & ~(size_t)BANDERAS;
        if (anterior < 4UL * PALABRA || anterior > heap.fin - bloque)
            return na(CAUSA_ILEGIBLE);
        bloque += anterior;
    }
    return (cifra)((en_uso + anterior) / KIB); /* el último bloque es la reserva, y no un hueco */
}

/* Tras un fork, puede estar en varios trozos. */
static void buscar_heap(const struct mapeo *mapeo, void *datos)
{
    struct direcciones *heap = datos;
    if (mapeo_tipo(mapeo) == MAPEO_HEAP)
        *heap = (struct direcciones){heap->inicio ? heap->inicio : mapeo->inicio, mapeo->fin};
}

cifra contenido_en_uso(const struct proceso *proceso)
{
    struct direcciones heap = {0};
    if (maps_recorrer(proceso->dir, buscar_heap, &heap) || !heap.inicio)
        return na(CAUSA_AUSENTE);
    int memoria = abrir(proceso, "mem");
    if (memoria == -1)
        return na(errno);
    cifra kib = recorrer_bloques(memoria, heap);
    close(memoria);
    return kib;
}

/* Leer una página ausente la traería. */
static bool es_residente(int pagemap, unsigned long long pagina)
{
    uint64_t entrada = 0;
    return pread(pagemap, &entrada, sizeof entrada, (off_t)(pagina * sizeof entrada)) > 0 &&
           entrada >> 63;
}

cifra contenido_a_ceros(const struct proceso *proceso, struct direcciones mapeo)
{
    enum { MUESTRA = 64, INTENTOS = 1024, PRIMO = 1000003, MAYOR_PAGINA = 64 * KIB };
    static char contenido[MAYOR_PAGINA], ceros[MAYOR_PAGINA];
    size_t bytes = bytes_por_pagina();
    unsigned long long paginas = (mapeo.fin - mapeo.inicio) / bytes;
    int memoria = abrir(proceso, "mem"), pagemap = abrir(proceso, "pagemap");
    cifra vistas = 0, vacias = 0;
    for (unsigned long long i = 1;
         paginas && bytes <= MAYOR_PAGINA && i <= INTENTOS && vistas < MUESTRA; i++) {
        unsigned long long pagina = mapeo.inicio / bytes + i * i * PRIMO % paginas; /* salteadas */
        if (!es_residente(pagemap, pagina) ||
            pread(memoria, contenido, bytes, (off_t)(pagina * bytes)) <= 0)
            continue;
        vistas++;
        vacias += memcmp(contenido, ceros, bytes) == 0;
    }
    close(memoria);
    close(pagemap);
    return vistas ? 100 * vacias / vistas : na(EACCES);
}
