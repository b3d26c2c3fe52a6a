/* Un archivo entero en memoria: leerlo, recorrerlo y componerlo. */
#ifndef ARCHIVO_H
#define ARCHIVO_H

#include "listas.h"

#include <stdio.h>

enum { MAX_SALIDA_MIB = 128 }; /* lo más que se lee de un programa */

/* Tras los n bytes hay siempre un nulo. */
struct contenido {
    char *bytes;
    size_t n;
};

/* «-» es la entrada estándar. Si no pueden, o si el archivo pasa de esos MiB, se quejan. */
FILE *abrir_archivo(const char *ruta);
bool leer_archivo(const char *ruta, size_t max_mib, struct contenido *contenido);

bool copiar_flujo(FILE *origen, FILE *destino); /* hasta su final */
struct contenido duplicar(struct contenido contenido);

/* Lo que se escriba en él queda en el contenido al cerrarlo con fclose. */
FILE *escribir_en(struct contenido *contenido);

/* Empieza en {.resto = contenido}. Las líneas se cortan en su sitio. */
struct por_lineas {
    struct contenido resto;
    long numero;
};

/* La siguiente, sin su salto y con «?» por cada nulo; NULL al acabar. */
char *siguiente_linea(struct por_lineas *lineas);

bool es_utf16(const char *primera_linea);

/* Se queja si la primera línea delata un archivo que no se puede leer por líneas. */
bool es_legible(const char *primera_linea);

/* Los nombres que la cumplen o, con NULL, todos, en orden. Si no puede, termina con un error. */
char **nombres_en(const char *carpeta, const char *expresion);

char *ruta_real(const char *ruta);        /* absoluta y sin enlaces; NULL si no existe */
const char *ruta_corta(const char *ruta); /* sin la carpeta actual por delante, si está en ella */

#endif
