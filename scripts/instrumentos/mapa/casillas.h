/* Una casilla resume un trozo de un mapeo en dos columnas de texto, con color o sin él. */
#ifndef MAPA_CASILLAS_H
#define MAPA_CASILLAS_H

#include "censo.h"

struct vista {
    const struct censo *ahora, *antes; /* se marca lo que difiere */
    bool color;
};

struct casilla {
    enum estado estado; /* el más frecuente; AUSENTE, solo si lo son todas sus páginas */
    bool a_medias, cambiada;
};

struct aspecto {
    const char *nombre;
    char simbolo;
    int color, claro; /* de la paleta de 256 */
};
extern const struct aspecto ASPECTOS[ESTADOS];

void casilla_pintar(struct casilla casilla, bool color);

/* Reparte la zona entre «total» casillas, y pinta hasta n a partir de «desde». Dice cuántas. */
int casillas_pintar(const struct vista *vista, const struct zona *zona, int desde, int n,
                    int total);

#endif
