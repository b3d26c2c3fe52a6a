#include "casillas.h"

#include <stdio.h>
#include <string.h>

/* Exclusiva y compartida son la pareja que más importa: azul y amarillo, que separa un daltónico.
 */
const struct aspecto ASPECTOS[ESTADOS] = {
    [EXCLUSIVA] = {"exclusiva", '#', 33, 39},  [COMPARTIDA] = {"compartida", '=', 220, 227},
    [DE_ARCHIVO] = {"archivo", 'a', 169, 212}, [DE_CEROS] = {"ceros", '0', 36, 43},
    [EN_SWAP] = {"swap", 's', 250, 255},       [AUSENTE] = {"ausente", '.', 237, 240},
};

static void pintar_sin_color(struct casilla casilla)
{
    char simbolo = ASPECTOS[casilla.estado].simbolo;
    putchar(simbolo);
    if (casilla.cambiada)
        putchar('*');
    else
        putchar(casilla.a_medias ? '.' : simbolo);
}

void casilla_pintar(struct casilla casilla, bool color)
{
    if (!color) {
        pintar_sin_color(casilla);
        return;
    }
    const struct aspecto *aspecto = &ASPECTOS[casilla.estado];
    int tono = casilla.cambiada ? aspecto->claro : aspecto->color;
    int derecha = casilla.a_medias ? ASPECTOS[AUSENTE].color : tono;
    /* El subrayado y la raya de la derecha, en negro, forman la cuadrícula. */
    printf("\033[4;38;5;16;48;5;%dm%s\033[48;5;%dm▕\033[m", tono, casilla.cambiada ? "●" : " ",
           derecha);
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

void casillas_pintar(const struct vista *vista, const struct zona *zona, int desde, int n,
                     int total)
{
    uint64_t paginas = zona->fin - zona->primera;
    uint64_t casillas = paginas < (uint64_t)total ? paginas : (uint64_t)total;
    for (uint64_t i = (uint64_t)desde; i < (uint64_t)desde + (uint64_t)n; i++) {
        if (i >= casillas) /* una página no se estira sobre varias casillas */
            fputs("  ", stdout);
        else if (es_na(zona->cuentas.presentes))
            fputs("??", stdout);
        else
            casilla_pintar(resumir(vista, zona->primera + paginas * i / casillas,
                                   zona->primera + paginas * (i + 1) / casillas),
                           vista->color);
    }
}
