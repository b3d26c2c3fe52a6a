/* Lo que comparten los archivos de la sonda. La idea está en sonda.c. */
#ifndef SONDA_H
#define SONDA_H

#include "tablon.h"

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#define PUBLICA __attribute__((visibility("default")))
#define LLAMADOR ((uintptr_t)__builtin_return_address(0))
#define EN_SUS_PAGINAS _Alignas(64 * 1024) /* para poder vaciarlo con madvise */

#pragma GCC visibility push(hidden)

struct muestra {
    uintptr_t inicio, fin;
    int64_t peso; /* los bytes que representa */
    struct tablon_sitio *sitio;
};

/* sonda.c. Devuelve el bloque. Si sustituye a una muestra vieja, la descuenta a la vez. */
void *anotar(int clase, void *bloque, size_t bytes, uintptr_t llamador,
             const struct muestra *vieja);
void sortear_de_nuevo(void);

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
void *malloc_con_muestra(size_t bytes, uintptr_t llamador);
void free_con_muestra(void *bloque);

/* proceso.c: la conexión con el tablón, los hilos y fork. */
extern struct tablon *tablon;
extern struct tablon_proceso *proceso;
void conectar(void);
bool entrar(void); /* echa el cerrojo, si se puede */
void salir(void);
uint64_t al_azar(uint64_t tope); /* de 0 a tope - 1 */
void vaciar(void *tabla, size_t bytes);

/* pila.c. Puede esperar al cargador: nunca con el cerrojo echado. */
struct pila {
    int n;
    struct marco {
        uintptr_t retorno, base;
        const uintptr_t *casilla; /* dónde estaba guardado el retorno, o NULL */
        const char *objeto;       /* "" es el programa; NULL, código generado al vuelo */
    } marcos[TABLON_MARCOS];
};
void pila_tomar(struct pila *pila, uintptr_t llamador);
const char *objeto_de(uintptr_t direccion);
void pila_tras_fork(bool habia_hilos);

/* sitios.c: las cuentas de cada pila de llamadas. Desde aquí, todo va con el cerrojo echado. */
extern const char *asignador;                                      /* el objeto que da malloc */
struct tablon_sitio *sitio_de(int clase, const struct pila *pila); /* NULL si no cuenta */
struct tablon_sitio *sitio_recordado(int clase, uintptr_t llamador, uintptr_t altura);
void sitio_contar(struct muestra muestra, int signo);
void sitios_ver_pico(int clase);
void sitios_olvidar_pilas(void);
void sitios_vaciar(void);

/* muestras.c: las que siguen vivas, por su dirección. */
void muestra_guardar(struct muestra muestra);
struct muestra bloque_quitar(uintptr_t inicio); /* no la descuenta; si no está, pesa 0 */
void region_quitar(uintptr_t inicio, uintptr_t fin);

enum { CUBOS = 1 << 16, MAX_MUESTRAS = 1 << 15 };
extern struct vivas {
    EN_SUS_PAGINAS _Atomic uint16_t cubo[CUBOS]; /* cadenas de bloques; el 0 es su final */
    _Atomic uint16_t siguiente[MAX_MUESTRAS];
    uint16_t estrenados, libre;
    int n[TABLON_CLASES];
    struct muestra bloques[MAX_MUESTRAS], regiones[MAX_MUESTRAS];
} vivas;

/* Los bloques vecinos caen en cubos vecinos, y las arenas de dos hilos, lejos en la caché. */
static inline _Atomic uint16_t *cubo_de(uintptr_t inicio)
{
    return &vivas.cubo[((inicio >> 6) + (inicio >> 22) * 40503) % CUBOS];
}

#pragma GCC visibility pop

#endif
