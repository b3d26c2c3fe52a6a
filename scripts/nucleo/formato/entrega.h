/* El archivo que escribe practica.sh (docs/grading.md). */
#ifndef ENTREGA_H
#define ENTREGA_H

#include "base/archivo.h"

enum { FORMATO = 2 }; /* el de las entregas que se escriben hoy */

/* El trabajo son las predicciones en un laboratorio, y las fuentes en un reto. */
enum seccion { ENTORNO, TRABAJO, SALIDA, EXPLICACION, SECCIONES };

/* Lo que no se llegó a leer es NULL. */
struct entrega {
    int formato, intento; /* el formato 1 no cuenta los intentos: todos son el primero */
    char *alumno, *lab, *fecha;
    char *ejecucion; /* un número al azar, que distingue dos prácticas iguales */
    char *alumno_sin_limpiar;
    struct contenido seccion[SECCIONES]; /* al leerla, la explicación queda en una sola línea */
};

/* Por qué un archivo se queda sin calificar. Su nombre es la columna «estado» de las notas. */
enum problema {
    SIN_PROBLEMA,
    AJENA,
    DANADA,
    DEMASIADO_GRANDE,
    PARAMETROS_AJENOS,
    OTRO_LABORATORIO,
    DUPLICADA,
    EN_CONFLICTO,
    SELLADA,    /* una caja que no se puede corregir sin el secreto del docente */
    OTRA_CLAVE, /* o que no salió de ese secreto */
    PROBLEMAS
};
extern const char *const NOMBRE_DEL_PROBLEMA[PROBLEMAS];

/* Si empieza como una entrega, tras unas pocas líneas de otra cosa como mucho. */
bool parece_entrega(struct contenido archivo);

/* Corta el archivo en líneas. Con un problema, deja una queja. Siempre hay que liberarla. */
enum problema entrega_leer(struct contenido archivo, struct entrega *entrega);
void entrega_escribir(FILE *destino, const struct entrega *entrega, const char *opciones);
void entrega_liberar(struct entrega *entrega);

#endif
