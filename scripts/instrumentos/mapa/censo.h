/* Los mapeos de un proceso y el estado de sus páginas. Quien las lee es el laboratorio 16. */
#ifndef MAPA_CENSO_H
#define MAPA_CENSO_H

#include "cifra.h"

#include <stddef.h>
#include <stdint.h>

enum estado { EXCLUSIVA, COMPARTIDA, DE_ARCHIVO, DE_CEROS, EN_SWAP, AUSENTE, ESTADOS };

struct cuentas {
    cifra paginas, presentes, exclusivas, en[ESTADOS];
};

/* Páginas seguidas en un mismo estado. «primera» y «fin» son números de página, no direcciones. */
struct tramo {
    uint64_t primera, fin;
    enum estado estado;
};

/* Un mapeo. */
struct zona {
    uint64_t primera, fin;
    char permisos[5], *nombre;
    bool anonima;  /* privada, y sin archivo detrás */
    bool ilegible; /* enorme, y en un kernel que no deja saltar sus huecos */
    struct cuentas cuentas;
};

/* Empieza a ceros, y crece en la arena en uso. */
struct censo {
    const uint64_t *direccion; /* si no es NULL, solo interesa el mapeo que la contiene */
    bool con_escaneo, parcial;
    struct zona *zonas;
    struct tramo *tramos; /* las ausentes no tienen: un hueco no cuesta memoria */
    size_t n_zonas, n_tramos;
    struct cuentas total; /* de las zonas legibles */
};

/* Crea las zonas, con todas sus páginas ausentes. Devuelve 0, o la causa del fallo. */
int censo_leer_maps(struct censo *censo, int dir, bool con_escaneo);

/* Da su estado a n páginas seguidas, que van detrás de las ya apuntadas. */
void censo_apuntar(struct censo *censo, struct zona *zona, enum estado estado, uint64_t primera,
                   uint64_t n);

/* Tras apuntarlas todas: calcula el total, y deja en NA lo que este kernel no permite saber. */
void censo_sumar(struct censo *censo);

/* Si tienen los mismos mapeos, y cada página en el mismo estado. */
bool censo_igual(const struct censo *uno, const struct censo *otro);

/* Cuántas páginas de un intervalo hay en cada estado. */
void censo_contar(const struct censo *censo, uint64_t primera, uint64_t fin,
                  uint64_t paginas[ESTADOS]);

#endif
