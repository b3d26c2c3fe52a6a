/* El estado de cada página de un proceso, leído de /proc/PID/maps y /proc/PID/pagemap. */
#ifndef CENSO_H
#define CENSO_H

#include "cifra.h"

#include <stddef.h>
#include <stdint.h>

enum estado { EXCLUSIVA, COMPARTIDA, DE_ARCHIVO, DE_CEROS, EN_SWAP, AUSENTE, ESTADOS };

/* Causas de NA en un kernel sin PAGEMAP_SCAN, donde los huecos se leen entrada a entrada. */
enum { CEROS_SIN_ESCANEO = CAUSA_PROPIA, ENORME_SIN_ESCANEO };
enum { MAX_GIB_SIN_ESCANEO = 16 };

struct cuentas {
    cifra paginas, presentes, exclusivas, ceros, swap;
};

/* Un mapeo. Aquí y en los tramos, «primera» y «fin» son números de página, no direcciones. */
struct zona {
    uint64_t primera, fin;
    char permisos[5], *nombre;
    struct cuentas cuentas;
};

/* Páginas seguidas en un mismo estado. Las ausentes no se apuntan: un hueco no cuesta memoria. */
struct tramo {
    uint64_t primera, fin;
    enum estado estado;
};

struct censo {
    struct zona *zonas;
    struct tramo *tramos;
    size_t n_zonas, n_tramos;
    struct cuentas total; /* de las zonas que se pudieron leer */
    bool parcial;
};

/*
 * Censa los mapeos del /proc/PID abierto en dir: todos, o el que contiene *direccion. Devuelve 0,
 * o la causa del fallo. En ambos casos hay que liberar el censo.
 */
int censo_tomar(struct censo *censo, int dir, const uint64_t *direccion);
void censo_liberar(struct censo *censo);

/* Si tienen los mismos mapeos, y cada página en el mismo estado. */
bool censo_igual(const struct censo *uno, const struct censo *otro);

/* Cuántas páginas de un intervalo hay en cada estado. */
void censo_contar(const struct censo *censo, uint64_t primera, uint64_t fin,
                  uint64_t paginas[ESTADOS]);

#endif
