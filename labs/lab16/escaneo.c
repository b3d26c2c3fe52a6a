#include "escaneo.h"
#include "procfs.h"

#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* pm_scan_arg y page_region, de <linux/fs.h>, faltan en las cabeceras anteriores a 6.7. */
struct peticion {
    uint64_t bytes, opciones, inicio, fin, llego_hasta;
    uint64_t hallazgos, max_hallazgos, max_paginas;
    uint64_t negadas, todas_estas, alguna_de_estas, devueltas;
};
struct hallazgo {
    uint64_t inicio, fin, clases;
};
enum { BUSCAR_PRESENTES = 1 << 3, BUSCAR_EN_SWAP = 1 << 4, BUSCAR_CEROS = 1 << 5 };

/* Busca hasta «maximo» páginas de esas clases. Da cuántos hallazgos apuntó, o -1 si no sabe. */
static long escanear(int pagemap, uint64_t primera, uint64_t fin, uint64_t clases, uint64_t maximo,
                     struct hallazgo hallazgos[])
{
    struct peticion peticion = {
        .bytes = sizeof peticion,
        .inicio = primera * bytes_por_pagina(),
        .fin = fin * bytes_por_pagina(),
        .hallazgos = (uintptr_t)hallazgos,
        .max_hallazgos = maximo,
        .max_paginas = maximo,
        .alguna_de_estas = clases,
        .devueltas = clases,
    };
    return syscall(SYS_ioctl, pagemap, _IOWR('f', 16, struct peticion), &peticion);
}

bool hay_escaneo(int pagemap)
{
    return escanear(pagemap, 0, 1, BUSCAR_PRESENTES, 1, &(struct hallazgo){0}) != -1;
}

uint64_t saltar_hueco(int pagemap, uint64_t desde, uint64_t fin)
{
    if (fin - desde <= LOTE) /* cuesta menos leerlo */
        return desde;
    struct hallazgo hallazgo = {0};
    long hallados = escanear(pagemap, desde, fin, BUSCAR_PRESENTES | BUSCAR_EN_SWAP, 1, &hallazgo);
    if (hallados == -1)
        return desde;
    return hallados ? hallazgo.inicio / bytes_por_pagina() : fin;
}

void marcar_ceros(int pagemap, uint64_t entradas[], uint64_t primera, uint64_t n)
{
    struct hallazgo ceros[LOTE];
    uint64_t pagina = bytes_por_pagina();
    long hallados = escanear(pagemap, primera, primera + n, BUSCAR_CEROS, LOTE, ceros);
    for (long i = 0; i < hallados; i++)
        for (uint64_t p = ceros[i].inicio / pagina; p < ceros[i].fin / pagina; p++)
            entradas[p - primera] = ENTRADA_DE_CEROS;
}
