/* El terminal: cuánto mide, cómo se redibuja, y cómo dejarlo como estaba. */
#ifndef MAPA_PANTALLA_H
#define MAPA_PANTALLA_H

#include <stdbool.h>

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

#endif
