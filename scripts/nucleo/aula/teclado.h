/* La entrada de practica.sh, línea a línea, sin que un Ctrl-C se lleve lo escrito. */
#ifndef TECLADO_H
#define TECLADO_H

#include <stdbool.h>

enum { MAX_EXPLICACION = 20000 }; /* en caracteres; una línea más larga llega en varias */

/*
 * La siguiente, o NULL si se acabó la entrada. Una señal de parada también la acaba, con lo que
 * hubiera a medio escribir, y espera a que quien llama lo guarde y la atienda.
 */
char *leer_linea(void);
bool hay_interrupcion(void);
void atender_interrupcion(void); /* si la hay, no vuelve */

/* Lo que se dirá desde ahora ante un Ctrl-C. Se queda con el texto. */
void al_interrumpir(char *frase);

#endif
