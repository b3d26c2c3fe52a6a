/* Cómo se escribe para una persona: cifras, párrafos, caminos y órdenes. */
#ifndef PALABRAS_H
#define PALABRAS_H

#include "duenos.h"

/* «250 B», «1,5 MiB»; «4 ms», «3 s». */
const char *en_tamano(entero bytes);
const char *en_tiempo(entero ms);

/* Con 0 columnas, el texto va dentro de una salida del kit, y no debe parecer una medida. */
struct pagina {
    FILE *destino;
    size_t columnas;
};

__attribute__((format(printf, 2, 3))) void parrafo(struct pagina pagina, const char *formato, ...);

/* Van sangrados. El camino solo se escribe en un terminal: fuera, ya está en las claves. */
void escribir_camino(struct pagina pagina, struct camino camino, size_t maximo);
void escribir_camino_en_una_linea(struct pagina pagina, struct camino camino);
void escribir_orden(struct pagina pagina, const char *orden);

/* El comando que se midió, listo para pegar tras ese principio, con su misma entrada. */
const char *el_mismo_comando(const struct registro *registro, const char *principio);

#endif
