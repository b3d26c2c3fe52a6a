/*
 * La libc termina fopen y opendir saltando a una función sin nombre, y su marco desaparece de la
 * pila. Estas envolturas lo reponen, porque es lo que dice que un bloque es un archivo sin cerrar.
 */
#include "sonda.h"

#include <dirent.h>
#include <stdio.h>

_Thread_local void *funcion_envuelta;

static void *terminar(void *resultado)
{
    funcion_envuelta = NULL;
    return resultado;
}

static FILE *abrir(void *funcion, const char *ruta, const char *modo)
{
    funcion_envuelta = funcion;
    return terminar(((__typeof__(fopen) *)funcion)(ruta, modo));
}

PUBLICA FILE *fopen(const char *ruta, const char *modo)
{
    static void *_Atomic guardada;
    return abrir(REAL(fopen, guardada), ruta, modo);
}

#ifdef __GLIBC__
PUBLICA FILE *fopen64(const char *ruta, const char *modo)
{
    static void *_Atomic guardada;
    return abrir(REAL(fopen64, guardada), ruta, modo);
}
#endif

PUBLICA DIR *opendir(const char *ruta)
{
    static void *_Atomic guardada;
    funcion_envuelta = REAL(opendir, guardada);
    return terminar(REAL(opendir, guardada)(ruta));
}
