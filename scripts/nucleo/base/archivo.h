/* Un archivo entero en memoria: leerlo, recorrerlo, componerlo y guardarlo. */
#ifndef ARCHIVO_H
#define ARCHIVO_H

#include <stdbool.h>
#include <stdio.h>

enum { MAX_SALIDA_MIB = 128 }; /* lo más que se lee de un programa */

/* Tras los n bytes hay siempre un nulo. Se libera con free(bytes). */
struct contenido {
    char *bytes;
    size_t n;
};

/* «-» es la entrada estándar. Si no puede, o pasa de esos MiB, se queja. */
bool leer_archivo(const char *ruta, size_t max_mib, struct contenido *contenido);
struct contenido duplicar(struct contenido contenido);

/* Lo que se escriba en él queda en el contenido al cerrarlo con fclose. */
FILE *escribir_en(struct contenido *contenido);

/* Empieza en {.resto = contenido}. Las líneas se cortan en su sitio. */
struct lineas {
    struct contenido resto;
    long numero;
};

/* La siguiente, sin su salto y con «?» por cada nulo; NULL al acabar. */
char *siguiente_linea(struct lineas *lineas);

bool es_utf16(const char *primera_linea);

/* Se queja si la primera línea delata un archivo que no se puede leer por líneas. */
bool es_legible(const char *primera_linea);

/* La lista de los nombres que encajan, en orden. Si no puede leerla, termina con un error. */
char **nombres_en(const char *carpeta, const char *expresion);

/* Sin la carpeta actual por delante, si está dentro de ella. */
const char *ruta_corta(const char *ruta);

bool crear_carpeta(const char *ruta); /* y las que falten por encima; si no puede, se queja */
char *carpeta_temporal(void);         /* nueva; si no puede, se queja y devuelve NULL */

/* Sin más: para un archivo nuevo en una carpeta nuestra. Si no puede, se queja. */
bool escribir_archivo(const char *ruta, struct contenido contenido);

/* Como publicar, pero el que hubiera se pierde: solo para uno que acabamos de escribir. */
void reemplazar(struct contenido contenido, const char *destino);

/*
 * Lo escribe de una sola vez, y crea su carpeta. Si había otro distinto, lo conserva con el nombre
 * «anterior» (o, si es NULL, como DESTINO.anterior) y lo dice.
 */
void publicar(struct contenido contenido, const char *destino, const char *anterior);
void publicar_anexo(struct contenido contenido, const char *destino); /* no lo dice otra vez */
void publicar_copia(const char *ruta, const char *destino); /* de un archivo de cualquier tamaño */

#endif
