#include "escaneo.h"

#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* El struct pm_scan_arg de <linux/fs.h>, que falta en las cabeceras anteriores a 6.7. */
struct peticion {
    uint64_t bytes, opciones, inicio, fin, llego_hasta;
    uint64_t hallazgos, max_hallazgos, max_paginas;
    uint64_t negadas, todas_estas, alguna_de_estas, devueltas;
};

int escanear(int pagemap, uint64_t inicio, uint64_t fin, uint64_t clases, uint64_t maximo,
             struct hallazgo hallazgos[])
{
    struct peticion peticion = {
        .bytes = sizeof peticion,
        .inicio = inicio,
        .fin = fin,
        .hallazgos = (uintptr_t)hallazgos,
        .max_hallazgos = maximo,
        .max_paginas = maximo,
        .alguna_de_estas = clases,
        .devueltas = clases,
    };
    return (int)syscall(SYS_ioctl, pagemap, _IOWR('f', 16, struct peticion), &peticion);
}
