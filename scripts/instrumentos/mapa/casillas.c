/* Las casillas: qué estado resume cada una, y cómo se pinta. */
#include "dibujo.h"

#include <stdio.h>
#include <string.h>

/* La pareja que más importa va en azul y amarillo, que distingue también un daltónico. */
const struct aspecto ASPECTOS[ESTADOS] = {
    [EXCLUSIVA] = {"exclusiva", '#', 33, 39},  [COMPARTIDA] = {"compartida", '=', 220, 227},
    [DE_ARCHIVO] = {"archivo", 'a', 169, 212}, [DE_CEROS] = {"ceros", '0', 36, 43},
    [EN_SWAP] = {"swap", 's', 250, 255},       [AUSENTE] = {"ausente", '.', 237, 240},
};

void casilla_pintar(struct casilla casilla, bool color)
{
    const struct aspecto *aspecto = &ASPECTOS[casilla.estado];
    const struct aspecto *derecha = casilla.a_medias ? &ASPECTOS[AUSENTE] : aspecto;
    if (!color) {
        printf("%c%c", aspecto->simbolo, casilla.cambiada ? '*' : derecha->simbolo);
        return;
    }
    int tono = casilla.cambiada ? aspecto->claro : aspecto->color;
    /* El subrayado y la raya de la derecha, en negro, forman la cuadrícula. */
    printf("\033[4;38;5;16;48;5;%dm%s\033[48;5;%dm▕\033[m", tono, casilla.cambiada ? "●" : " ",
           casilla.a_medias ? derecha->color : tono);
}

static struct casilla resumir(const struct vista *vista, uint64_t primera, uint64_t fin)
{
    uint64_t ahora[ESTADOS], antes[ESTADOS], mayor = 0;
    censo_contar(vista->ahora, primera, fin, ahora);
    censo_contar(vista->antes, primera, fin, antes);
    struct casilla casilla = {AUSENTE, .cambiada = memcmp(ahora, antes, sizeof ahora) != 0};
    for (enum estado estado = 0; estado < AUSENTE; estado++)
        if (ahora[estado] > mayor) {
            mayor = ahora[estado];
            casilla.estado = estado;
        }
    casilla.a_medias = mayor > 0 && ahora[AUSENTE] > 0;
    return casilla;
}

int casillas_pintar(const struct vista *vista, const struct zona *zona, int desde, int n, int total)
{
    cifra paginas = zona->cuentas.paginas;
    if (total > paginas) /* una página no se estira sobre varias casillas */
        total = (int)paginas;
    int i = desde;
    for (; i < desde + n && i < total; i++) {
        uint64_t primera = zona->primera + (uint64_t)(paginas * i / total);
        uint64_t fin = zona->primera + (uint64_t)(paginas * (i + 1) / total);
        if (zona->ilegible)
            fputs("??", stdout);
        else
            casilla_pintar(resumir(vista, primera, fin), vista->color);
    }
    return i - desde;
}
