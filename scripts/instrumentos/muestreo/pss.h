/*
 * El PSS de un árbol a lo largo del tiempo. Leerlo es caro, pero entre dos lecturas se puede
 * seguir: la memoria que un proceso gana es solo suya, y cuenta entera. Lo que no se ve sin leer
 * son las páginas que se copian tras un fork, aunque se sabe cuántas pueden ser: cada una cuesta un
 * fallo.
 */
#ifndef PSS_H
#define PSS_H

#include "consumo.h"

/* Empieza a ceros. Todo va en KiB. */
struct pss {
    bool leido;
    cifra ahora, mayor;
    cifra copiada; /* de lo que compartían por un fork, según la última lectura */
    cifra sin_ver; /* lo que puede haberse copiado desde entonces */
    cifra cota;    /* lo más que pudo ser el PSS, contando con eso */

    cifra base; /* de la última lectura: lo que no se sigue sin leer */
    cifra mayor_hasta_leer, mayor_desde_leer;
    cifra cota_perdida; /* la de las copias cuyos procesos se fueron sin que nadie las leyera */
};

void pss_estimar(struct pss *pss, const struct consumo *consumo); /* en cada muestra */
void pss_corregir(struct pss *pss, const struct consumo *consumo, cifra leido, cifra copiada);

#endif
