/* La entrada de practica.sh, línea a línea, sin que un Ctrl-C se lleve lo escrito. */
#ifndef TECLADO_H
#define TECLADO_H

#include <stdbool.h>

enum { MAX_EXPLICACION = 20000 }; /* en caracteres; una línea más larga llega en varias */

#define SIN_MAS_ENTRADA "la entrada se acabó antes que las preguntas."
#define SIN_ENTREGA "No se guarda ninguna entrega, y el intento no cuenta."

bool en_un_terminal(void);

/*
 * La siguiente, o NULL si se acabó la entrada. Una señal de parada también la acaba, con lo que
 * hubiera a medio escribir, y espera a que quien llama lo guarde y la atienda.
 */
char *leer_linea(void);

/* Lo mismo tras una pregunta: la recorta y, fuera de un terminal, se salta las líneas en blanco. */
char *leer_contestacion(void);

bool hay_interrupcion(void);
void atender_interrupcion(const char *despedida); /* si la hay, la escribe y termina */

#endif
