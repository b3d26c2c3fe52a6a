/* El terminal: cuánto mide, cómo se redibuja, y cómo dejarlo como estaba. */
#ifndef PANTALLA_H
#define PANTALLA_H

#include <stdbool.h>

bool pantalla_disponible(void); /* no lo es una tubería, un archivo ni TERM=dumb */
bool pantalla_con_color(void);
void pantalla_medir(int *filas, int *columnas);

/* Pasa a la pantalla alternativa. Se vuelve de ella también con exit, una señal o Ctrl-Z. */
void pantalla_ocupar(void);
void pantalla_devolver(void);

/* Entre empezar y terminar un cuadro, lo que no cabe en una fila se corta. */
void pantalla_empezar(void);
void pantalla_saltar(void); /* a la fila siguiente */
void pantalla_terminar(void);

#endif
