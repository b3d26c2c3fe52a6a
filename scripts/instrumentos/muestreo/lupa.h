/*
 * Cuándo leer smaps. Cuesta unos 10 ms por GiB, y mientras tanto el proceso no puede hacer mmap:
 * por eso se lee cerca del pico o de tarde en tarde, y con un presupuesto.
 */
#ifndef LUPA_H
#define LUPA_H

#include "detalle.h"
#include "pss.h"

enum { MAX_FALSAS_ALARMAS = 2 };

/* Empieza a ceros. */
struct lupa {
    struct detalle mejor, ultimo; /* el más cercano al pico, y el más reciente */
    struct pss pss;
    int causa;          /* de la última lectura que falló */
    int falsas_alarmas; /* seguidas: parecía que copiaban páginas, y no */
    cifra muestras_sin_fallos;
    cifra gastado_us, us_por_gib; /* de CPU */
    cifra leido_us, rss_leido, rss_anterior;
};

/* Tras cada muestra que vio a alguien. */
void lupa_mirar(struct lupa *lupa, const struct grupo *grupo, cifra us,
                const struct consumo *consumo);

#endif
