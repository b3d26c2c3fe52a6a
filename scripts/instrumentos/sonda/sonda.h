/* Lo que comparten los archivos de la sonda. La idea está en sonda.c. */
#ifndef SONDA_H
#define SONDA_H

#include "memoria_compartida.h"

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#define PUBLICA __attribute__((visibility("default")))
#define LLAMADOR ((uintptr_t)__builtin_return_address(0))
#define EN_SUS_PAGINAS _Alignas(64 * 1024) /* para poder vaciarlo con madvise */

#pragma GCC visibility push(hidden)

struct muestra {
    uintptr_t inicio, fin;
    int64_t peso;              /* los bytes que representa */
    struct sonda_sitio *sitio; /* NULL si no hay muestra */
};

/* sonda.c. Devuelve el bloque. Si sustituye a una muestra vieja, la descuenta a la vez. */
enum { MAX_TRAMO = 32 * 1024 };
void *anotar(int clase, void *bloque, size_t bytes, uintptr_t llamador,
             const struct muestra *vieja);
void anotar_hilo(uintptr_t clave, uintptr_t llamador);
void anotar_rechazo(size_t bytes, uintptr_t llamador); /* si errno dice que faltó memoria */
void actualizar_reloj(void);
void reiniciar_muestreo(void);

/* envolturas.c: las funciones que el programa habría usado, y el resto de las nuestras. */
extern struct reales {
    void *(*malloc)(size_t), *(*valloc)(size_t);
    void *(*calloc)(size_t, size_t), *(*realloc)(void *, size_t);
    void *(*memalign)(size_t, size_t), *(*aligned_alloc)(size_t, size_t);
    int (*posix_memalign)(void **, size_t, size_t);
    void (*free)(void *);
    void *(*mmap)(void *, size_t, int, int, int, off_t);
    void *(*mremap)(void *, size_t, size_t, int, ...);
    int (*munmap)(void *, size_t);
    int (*dlclose)(void *);
} real;
/* Las que no hacen falta en cada malloc se buscan la primera vez que se usan. */
#define REAL(nombre, guardada) ((__typeof__(nombre) *)buscar_real(#nombre, &(guardada)))
void *buscar_real(const char *nombre, void *_Atomic *guardada);
void *malloc_con_muestra(size_t bytes, uintptr_t llamador);
void free_con_muestra(void *bloque);

/* asignador.c: de quién es el malloc del programa. */
extern const char *objeto_de_la_sonda;
void asignador_reconocer(void);
void asignador_describir(struct sonda_ficha *destino);
bool es_del_asignador(uintptr_t direccion);

/* archivos.c, hilos.c y final.c */
extern _Thread_local void *funcion_envuelta; /* la de la libc en la que está el hilo, o NULL */
void hilos_tras_fork(void);
void final_preparar(void);

/* proceso.c: la conexión con la memoria compartida, los hilos y fork. */
extern struct sonda_zona *zona;
extern struct sonda_ficha *ficha; /* la de esa zona */
extern bool del_sistema;          /* el programa vino con la máquina */
bool conectar(void);              /* false si aún es pronto para intentarlo */
bool tomar_cerrojo(void);         /* si no puede, no hay que apuntar nada */
void soltar_cerrojo(void);
uint64_t al_azar(uint64_t tope); /* de 0 a tope - 1 */
void vaciar_tabla(void *tabla, size_t bytes);
void contar_paginas(const void *dato, size_t bytes); /* apunta que sus páginas ya ocupan RAM */

/* pila.c. Puede esperar al cargador: nunca con el cerrojo echado. */
enum { MAX_INTERIORES = 32, MAX_EXTERIORES = 16, MAX_MARCOS = MAX_INTERIORES + MAX_EXTERIORES };
struct pila {
    int n;
    int recorridos; /* los marcos que hubo que desenrollar */
    struct marco {
        uintptr_t retorno, direccion; /* adónde vuelve la llamada, y dónde se hizo */
        uintptr_t funcion, base;      /* dónde empiezan su función y su objeto */
        const uintptr_t *casilla;     /* dónde estaba guardado el retorno, o NULL */
        const char *objeto;           /* "" es el programa; NULL, código generado al vuelo */
    } marcos[MAX_MARCOS];
};
void pila_tomar(struct pila *pila, uintptr_t llamador);
bool pila_repite(const struct pila *pila, int n, const struct marco *marco); /* en los n primeros */
const char *objeto_de(uintptr_t direccion);
void pila_tras_fork(bool habia_hilos);

/* aparte.c: lo mismo, sin gastar la pila del programa. Después hay que soltarla. */
const struct pila *aparte_tomar(uintptr_t llamador);
void aparte_contar_paginas(const struct pila *pila); /* con el cerrojo echado */
void aparte_soltar(const struct pila *pila);
void aparte_vaciar(void);

/* sitios.c: de una pila a su sitio, o a NULL. Desde aquí, todo va con el cerrojo echado. */
struct sonda_sitio *sitio_de(int clase, const struct pila *pila, uintptr_t altura);
struct sonda_sitio *sitio_reciente(int clase, uintptr_t llamador, uintptr_t altura);
void sitios_olvidar_pilas(void);
void sitios_vaciar(void);

/* cuentas.c: lo que tiene cada sitio. */
void contar(struct muestra muestra, int signo);
void contar_pico(int clase);

/* muestras.c: las que siguen vivas, por su dirección. */
void muestra_guardar(struct muestra muestra);
struct muestra bloque_quitar(uintptr_t inicio); /* no la descuenta */
void region_quitar(uintptr_t inicio, uintptr_t fin);

enum { CUBOS = 1 << 16, MAX_BLOQUES = 1 << 15, MAX_REGIONES = 1 << 13 };
extern struct vivas {
    EN_SUS_PAGINAS _Atomic uint16_t cubo[CUBOS]; /* cadenas de bloques; el 0 es su final */
    _Atomic uint16_t siguiente[MAX_BLOQUES];
    uint16_t estrenados, libre;
    int n_bloques, n_regiones;
    struct muestra bloques[MAX_BLOQUES], regiones[MAX_REGIONES];
} vivas;

/* Los bloques vecinos caen en cubos vecinos, y las arenas de dos hilos, lejos en la caché. */
static inline _Atomic uint16_t *cubo_de(uintptr_t inicio)
{
    return &vivas.cubo[((inicio >> 6) + (inicio >> 22) * 40503) % CUBOS];
}

#pragma GCC visibility pop

#endif
