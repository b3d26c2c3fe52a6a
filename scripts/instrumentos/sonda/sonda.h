/*
 * La sonda se precarga en el programa (LD_PRELOAD) y apunta quién pide una muestra de su memoria.
 * Nunca llama a malloc: el asignador del programa es lo que se estudia.
 *
 *     sonda.c     envuelve malloc y mmap
 *     anotar.c    elige las muestras
 *     muestras.c  las que siguen vivas, por su dirección
 *     sitios.c    de qué pila de llamadas es cada una, y sus cuentas en el tablón
 *     pila.c      esa pila, según el compilador
 */
#ifndef SONDA_H
#define SONDA_H

#include "tablon.h"

#include <stdbool.h>
#include <stddef.h>

#pragma GCC visibility push(hidden)

struct objeto {
    const char *nombre; /* "" es el programa; NULL, código generado al vuelo */
    uintptr_t base;
};

struct pila {
    int n;
    uintptr_t retorno[TABLON_MARCOS];
    const uintptr_t *casilla[TABLON_MARCOS]; /* dónde estaba guardado cada uno, o NULL */
    struct objeto objeto[TABLON_MARCOS];
};

struct muestra {
    uintptr_t inicio, fin;
    int64_t peso;   /* los bytes que representa */
    uint32_t sitio; /* su índice en el tablón */
};

#define NINGUNA ((struct muestra){0})

/* anotar.c */
extern bool sonda_activa;
extern _Thread_local size_t hasta_la_muestra; /* en bytes */
void anotar(int clase, void *inicio, size_t bytes, uintptr_t llamador, struct muestra anterior);
struct muestra borrar_bloque(void *bloque, bool descontar); /* si no, lo descontará «anotar» */
void borrar_region(void *inicio, size_t bytes);
void olvidar_pilas(void);

/* pila.c. Puede esperar al cargador: nunca con el cerrojo echado. */
void pila_tomar(struct pila *pila, uintptr_t llamador);
struct objeto objeto_de(uintptr_t direccion);
void pila_iniciar(void);

/* Lo demás va con el cerrojo echado, salvo bloque_puede_estar. */
enum { SIN_SITIO = TABLON_SITIOS };
bool sitios_empezar(struct tablon *tablon, bool malloc_propio); /* también tras un fork */
uint32_t sitio_recordado(int clase, uintptr_t llamador, const void *altura);
uint32_t sitio_de(int clase, const struct pila *pila);
void sitios_olvidar_pilas(void);
int64_t sitio_vivos(uint32_t sitio);
void sitio_contar(struct muestra muestra, int signo);
void sitios_ver_pico(int clase);
void sitios_no_cupo(void);

bool muestras_empezar(void);
bool muestras_listas(void);
int64_t muestras_intervalo(int clase); /* crece cuando queda poco sitio */
bool bloque_puede_estar(const void *bloque);
void bloque_poner(struct muestra muestra);
struct muestra bloque_quitar(uintptr_t inicio); /* no la descuenta */
void region_poner(struct muestra muestra);
void region_quitar(uintptr_t inicio, uintptr_t fin);

/*
 * Cada free mira el suyo, que casi siempre está vacío. Los bloques vecinos caen en cubos vecinos, y
 * las arenas de dos hilos, lejos: así no se disputan una línea de la caché.
 */
enum { CUBOS = 1 << 16 };
extern _Atomic uint16_t *cubos;

static inline _Atomic uint16_t *cubo_de(uintptr_t inicio)
{
    return &cubos[((inicio >> 6) + (inicio >> 22) * 40503) % CUBOS];
}

/* Memoria privada y a cero, sin pasar por el mmap de nadie. Suelta antes la vieja, si la hay. */
void *sonda_memoria(void *vieja, size_t bytes);

#pragma GCC visibility pop

#endif
