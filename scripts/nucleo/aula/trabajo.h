/* La carpeta de un estudiante: llenarla y compilarla. */
#ifndef TRABAJO_H
#define TRABAJO_H

#include "fuentes.h"

/*
 * Las escribe en una carpeta que ya existe y, si no traen un Makefile, les pone el de ese
 * laboratorio. «kit» es la ruta del kit vista desde ella. Si no puede, se queja.
 */
bool copiar_fuentes(const struct fuentes *fuentes, const char *destino, const char *lab,
                    const char *kit);

/* Ejecuta make en una carpeta, y copia lo que diga en «mensajes». Si falla, se queja. */
bool llamar_a_make(const char *carpeta, const char *const *argumentos, FILE *mensajes,
                   const char *que_es);

/*
 * La ruta de su programa, hecho con sus fuentes de ahora, tengan la fecha que tengan. Hay que
 * liberarla. Si no compila, se queja y devuelve NULL.
 */
char *compilar_carpeta(const char *carpeta, FILE *mensajes);

/* Lo mismo, ya leídas. Sin Makefile, o si su carpeta es de solo lectura, lo hace bajo ./.build/. */
char *compilar_fuentes(const struct fuentes *fuentes, const char *nombre, FILE *mensajes);

#endif
