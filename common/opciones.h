/* La línea de comandos: getopt_long a partir de una tabla, con -h, --help y --ayuda incluidas. */
#ifndef OPCIONES_H
#define OPCIONES_H

#include "cifra.h"
#include "disponible.h" /* hay programas que esperan encontrar aquí exigir_memoria */

#include <stddef.h>

enum { MAX_MIB = 1024 * 1024 };

/* Cada opción usa uno de sus tres destinos. */
struct opcion {
    const char *nombre;
    cifra *numero, minimo, maximo;
    const char **texto;
    bool *bandera;
};

#define OPCIONES(...) ((const struct opcion[]){__VA_ARGS__, {0}})
#define NUMERO(larga, destino, min, max)                                                           \
    ((struct opcion){.nombre = (larga), .numero = (destino), .minimo = (min), .maximo = (max)})
#define TEXTO(larga, destino) ((struct opcion){.nombre = (larga), .texto = (destino)})
#define BANDERA(larga, destino) ((struct opcion){.nombre = (larga), .bandera = (destino)})

/* Devuelve los argumentos que no son opciones, con NULL al final. La tabla puede ser NULL. */
char **leer_opciones(int argc, char **argv, const char *ayuda, const struct opcion *tabla);

/* Termina con un error si queda algún argumento. */
void nada_mas(char **argumentos);

/* Un entero decimal dentro del intervalo, o un error que nombra lo que se pedía. */
cifra leer_numero(const char *nombre, const char *argumento, cifra minimo, cifra maximo);

#endif
