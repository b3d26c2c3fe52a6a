/*
 * El kernel sabe qué páginas están en RAM, pero no quién las pidió; Massif, al revés. Nadie tiene
 * residente más de lo que mapeó, y eso acota la parte directa. Entre las dos cotas, se supone que
 * quien cabe entero en lo residente tocó todo lo suyo. Lo que ni así se decide queda como dudoso.
 */
#include "reparto.h"

#include <math.h>
#include <stdbool.h>

static double entre(double minimo, double valor, double maximo)
{
    return fmax(minimo, fmin(valor, maximo));
}

struct reparto repartir(struct medido m, double margen)
{
    struct reparto r = {0};
    double mapeado = m.de_malloc + m.directo + m.de_hilos + m.sin_camino;
    if (m.dinamica > mapeado + margen)
        r.sin_explicar = m.dinamica - mapeado;
    double residente = m.dinamica - r.sin_explicar, vivos = m.pedido + m.cabeceras;

    /* Las pilas de los hilos casi no se tocan: solo cuentan si malloc no llega. */
    double suelo = fmax(0, residente - m.de_malloc);
    double techo = fmax(suelo, fmin(m.directo, residente - m.en_brk));
    bool cabe_lo_directo = m.directo <= residente + margen;
    bool cabe_malloc = m.pedido <= residente + margen;
    double segun_lo_directo = cabe_lo_directo ? techo : suelo;
    double segun_malloc = cabe_malloc ? entre(suelo, residente - vivos, techo) : techo;

    r.directa = segun_malloc;
    if (fabs(segun_lo_directo - segun_malloc) > margen) {
        r.directa = fmin(segun_lo_directo, segun_malloc);
        r.dudosa = fabs(segun_lo_directo - segun_malloc);
    }

    double de_malloc = residente - r.directa - r.dudosa;
    if (vivos == 0) { /* en un binario estático, Massif ve sus páginas pero no sus bloques */
        r.en_bloques = de_malloc;
        return r;
    }
    r.en_bloques = fmin(m.pedido, de_malloc);
    r.cabeceras = fmin(m.cabeceras, de_malloc - r.en_bloques);
    r.retenida = de_malloc - r.en_bloques - r.cabeceras;
    return r;
}
