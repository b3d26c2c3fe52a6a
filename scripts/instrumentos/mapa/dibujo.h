/* Lo que comparten los archivos que dibujan un censo. */
#ifndef MAPA_DIBUJO_H
#define MAPA_DIBUJO_H

#include "censo.h"
#include "proceso.h"

#define CORTAR_FILAS "\033[?7l"
#define DOBLAR_FILAS "\033[?7h"
#define SIN_ATRIBUTOS "\033[m"
#define A_LA_ESQUINA "\033[H"
#define BORRAR_RESTO_DE_FILA "\033[K"
#define BORRAR_HASTA_ABAJO "\033[J"

bool pantalla_disponible(void); /* no lo es una tubería, un archivo ni TERM=dumb */
bool pantalla_con_color(void);
void pantalla_medir(int *filas, int *columnas);

/* Pasa a la pantalla alternativa. Se vuelve de ella también con exit, una señal o Ctrl-Z. */
void pantalla_ocupar(void);
void pantalla_devolver(void);

struct vista {
    const struct censo *ahora, *antes; /* se marca lo que difiere */
    bool color;
};

/* Resume un trozo de un mapeo en dos columnas de texto, con color o sin él. */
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

void cuadro_pintar(const struct vista *vista, const struct proceso *proceso, bool siguiendo);

#endif
