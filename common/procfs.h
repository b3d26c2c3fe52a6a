/*
 * Los archivos de «clave: número» de /proc: status, meminfo, vmstat, io… Aquí nada imprime ni
 * pide memoria; lo que no se puede leer es un NA con su causa.
 */
#ifndef PROCFS_H
#define PROCFS_H

#include "cifra.h"

#include <fcntl.h>
#include <stddef.h>

/* Si la línea es la de esa clave, y no la de otra que empieza igual, guarda su valor. */
bool procfs_linea(const char *linea, const char *clave, cifra *valor);

/* Llena valores[i] con el de claves[i], en una sola lectura. La ruta es relativa a dir. */
void procfs_campos(int dir, const char *ruta, size_t n, const char *const claves[],
                   cifra valores[]);

cifra procfs_campo(int dir, const char *ruta, const char *clave);

/* De un archivo que es solo una fila de números, como statm, el de esa posición (desde 0). */
cifra procfs_numero(int dir, const char *ruta, int posicion);

/* Un campo de /proc/self/status. Allí «kB» quiere decir KiB. */
cifra procfs_status(const char *clave);

size_t bytes_por_pagina(void);

#endif
