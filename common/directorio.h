/* Las entradas numéricas de /proc y de /proc/PID/task. */
#ifndef DIRECTORIO_H
#define DIRECTORIO_H

#include <dirent.h>

DIR *directorio_abrir(int dir, const char *ruta); /* NULL si falla */
int directorio_numero(DIR *directorio);           /* el siguiente; 0 al acabar */

#endif
