/* Escribir archivos sin perder los que ya había. */
#ifndef GUARDAR_H
#define GUARDAR_H

#include "archivo.h"

bool crear_carpeta(const char *ruta); /* y las que falten por encima; si no puede, se queja */

/* Una ruta en la carpeta temporal del lanzador. Si no hay carpeta, termina con un error. */
char *ruta_temporal(const char *nombre);

/* «resultados/PREFIJO-NOMBRE», con un nombre inofensivo. Si ahí no se puede escribir, termina. */
char *destino_de(const char *prefijo, const char *nombre);
bool se_puede_guardar(void);

/* Sin más: para un archivo nuevo en una carpeta nuestra. Si no puede, se queja. */
bool escribir_archivo(const char *ruta, struct contenido contenido);

/*
 * Lo escribe de una sola vez, y crea su carpeta. Si había otro distinto, lo conserva con el nombre
 * «anterior» (o, si es NULL, como DESTINO.anterior) y lo dice. Si no puede, termina con un error.
 */
void publicar(struct contenido contenido, const char *destino, const char *anterior);
void publicar_anexo(struct contenido contenido, const char *destino); /* no lo dice otra vez */
void publicar_copia(const char *ruta, const char *destino); /* de un archivo de cualquier tamaño */

/* Como publicar, pero el que hubiera se pierde: solo para uno que acabamos de escribir. */
void reemplazar(struct contenido contenido, const char *destino);

#endif
