#ifndef RELOJ_H
#define RELOJ_H

#include "cifra.h"

#include <time.h>

/* CLOCK_MONOTONIC para el tiempo que pasa; CLOCK_PROCESS_CPUTIME_ID para el que se gasta. */
static inline cifra reloj_ns(clockid_t reloj)
{
    struct timespec ahora;
    clock_gettime(reloj, &ahora);
    return (cifra)ahora.tv_sec * 1000000000 + ahora.tv_nsec;
}

#endif
