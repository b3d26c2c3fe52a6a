/*
 * La memoria compartida es el archivo en memoria donde escribe la sonda y lee quien vigila. Es
 * enorme, pero solo ocupa lo que se toca. Cada programa de cada proceso toma un número de la
 * cabecera, y mapea solo la zona que tiene ese número: así gasta pocas direcciones, que es lo que
 * limita ulimit -v.
 */
#ifndef MEMORIA_COMPARTIDA_H
#define MEMORIA_COMPARTIDA_H

#include <limits.h>
#include <stdint.h>

#define SONDA_VARIABLE "MEMLAB_SONDA" /* su ruta */
#define SONDA_FIRMA 0x61646e6f73326c6dULL

enum { SONDA_MALLOC, SONDA_MMAP, SONDA_HILOS, SONDA_RECHAZO, SONDA_CLASES };
enum { SONDA_MARCOS = 32, SONDA_PUNTOS = 32, SONDA_SITIOS = 3072, SONDA_TEXTO = 60 << 10 };
enum { SONDA_PAGINAS = 2048, SONDA_BYTES_POR_ZONA = 2 << 20 };

/* Ocupa el lugar de la zona 0. */
struct sonda_cabecera {
    uint64_t firma;
    _Atomic uint64_t repartidas; /* puede pasar de las zonas que tiene el archivo */
};

struct sonda_ficha {
    _Atomic int32_t pid; /* 0 mientras se rellena */
    uint32_t n_sitios, n_texto;
    char nombre[64]; /* con el que se ejecutó */
    uint8_t exacta, incompleta, malloc_propio, new_ajeno;
    int32_t salio, abiertos, hilos, zombis;
    int64_t reloj;     /* las veces que ha pedido memoria */
    int64_t liberados; /* los bytes de malloc que se le vio liberar */
    int64_t sin_ver;   /* los que resultaron estar libres sin que se viera su free */
    struct sonda_total {
        int64_t vivos, bloques, pico;
        uint64_t picos; /* cuántas veces ha batido su pico */
    } total[SONDA_CLASES];
    uint8_t tocadas[SONDA_PAGINAS / CHAR_BIT]; /* un bit por cada página privada de la sonda */
};

/* Una dirección que vale fuera del proceso, y después de él. */
struct sonda_marco {
    uint32_t objeto;    /* dónde empieza, en «texto», la ruta de su programa o biblioteca; o 0 */
    uint32_t direccion; /* la que entiende addr2line */
};

/* Un sitio es una pila de llamadas que pide memoria. */
struct sonda_sitio {
    uint16_t clase, n_marcos, n_puntos;
    int64_t vivos, bloques;
    int64_t peso; /* lo más que una muestra ha representado por encima de su tamaño */
    /*
     * Copiar todos los sitios en cada pico sería carísimo. Cada uno se copia al ir a cambiar, si ha
     * habido un pico desde su cambio anterior. Mientras no cambie, en el pico tenía sus «vivos».
     */
    int64_t en_el_pico;
    uint64_t picos;
    /* La serie se rellena también al ir a cambiar: es lo menos que tuvo en cada tramo
     * del reloj, que empiezan en nace, nace + paso… */
    int64_t nace, paso, serie[SONDA_PUNTOS];
    struct sonda_marco marcos[SONDA_MARCOS];
};

enum { SONDA_PROGRAMA = 1 }; /* la primera ruta de «texto» es la del programa */

struct sonda_zona {
    struct sonda_ficha ficha;
    char texto[SONDA_TEXTO];
    struct sonda_sitio sitios[SONDA_SITIOS];
};

_Static_assert(sizeof(struct sonda_zona) <= SONDA_BYTES_POR_ZONA, "la zona no cabe");

#endif
