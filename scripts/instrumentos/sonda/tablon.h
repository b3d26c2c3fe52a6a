/*
 * El tablón: la memoria compartida donde escribe la sonda de cada proceso y lee quien vigila. Es
 * uno para todo el comando. Cada ficha se reserva con un contador, y solo la escribe su proceso.
 */
#ifndef TABLON_H
#define TABLON_H

#include <stdint.h>

#define TABLON_VARIABLE "MEMLAB_SONDA" /* su ruta */
#define TABLON_FIRMA 0x61646e6f73316c6dULL

enum { TABLON_INTERVALO = 32 * 1024 }; /* los bytes pedidos entre dos muestras, de media */
enum { TABLON_MALLOC, TABLON_MMAP, TABLON_CLASES };
enum { TABLON_MARCOS = 24, TABLON_PROCESOS = 96 << 10, TABLON_SITIOS = 192 << 10 };
enum { TABLON_TEXTO = 8 << 20 };

struct tablon_proceso {
    _Atomic int32_t pid; /* 0 mientras se rellena */
    uint16_t incompleto, malloc_propio;
    struct tablon_total {
        int64_t vivos, pico, heredados;
        uint64_t picos; /* cuántas veces ha batido su pico */
    } total[TABLON_CLASES];
};

/* Una dirección que vale fuera del proceso, y después de él. */
struct tablon_marco {
    uint32_t objeto;    /* dónde empieza, en «texto», la ruta de su programa o biblioteca; o 0 */
    uint32_t direccion; /* la que entiende addr2line */
};

struct tablon_sitio {
    _Atomic uint32_t proceso; /* su índice más 1; 0 mientras se rellena */
    uint16_t clase, n_marcos;
    int64_t vivos, bloques;
    /*
     * Copiar todos los sitios en cada pico sería carísimo. Cada uno se copia al ir a cambiar, si ha
     * habido un pico desde su cambio anterior. Mientras no cambie, en el pico tenía sus «vivos».
     */
    int64_t en_el_pico;
    uint64_t picos;
    struct tablon_marco marcos[TABLON_MARCOS];
};

struct tablon {
    uint64_t firma;
    _Atomic uint64_t n_procesos, n_sitios, n_texto; /* pueden pasar del máximo: ya no cabe más */
    struct tablon_proceso procesos[TABLON_PROCESOS];
    struct tablon_sitio sitios[TABLON_SITIOS];
    char texto[TABLON_TEXTO];
};

#endif
