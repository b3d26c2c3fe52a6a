/*
 * El principio y el final de una orden del kit. Su script la arranca con el nombre de él, y con la
 * carpeta del kit como primer argumento.
 */
#ifndef ORDEN_H
#define ORDEN_H

#include "base/capturar.h"
#include "base/guardar.h"

/* Dónde están los programas, dentro del kit. */
#define NUCLEO ".build/anfitrion/nucleo"
#define INSTRUMENTO(nombre) (".build/instrumentos/" nombre)

extern const char *raiz;              /* la carpeta del kit */
char *ruta_del_kit(const char *ruta); /* de una como «scripts/graficas/massif.gp» */

/* Lo primero de main. Recupera el entorno de quien llamó al script, y devuelve sus argumentos. */
char **orden_iniciar(int argc, char **argv);

/*
 * Este proceso pasa a ser el siguiente paso de la orden: otro programa del kit. La carpeta temporal
 * se borra antes, así que un archivo de ella solo le llega como entrada estándar. Puede ser NULL.
 */
_Noreturn void orden_seguir(const char *programa, const char *const *argumentos,
                            const char *entrada);

#endif
