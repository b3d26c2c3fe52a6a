/* El archivo que escribe practica.sh (docs/grading.md). */
#ifndef ENTREGA_H
#define ENTREGA_H

#include "base/archivo.h"

enum { FORMATO = 2 }; /* el de las entregas que se escriben hoy */

/* La primera línea, sin su número, y la última. */
#define CABECERA_DE_ENTREGA "memlab, entrega con formato "
#define FIN_DE_ENTREGA "== fin de la entrega =="

/* El trabajo son las predicciones en un laboratorio, y las fuentes en un reto. */
enum seccion { ENTORNO, TRABAJO, SALIDA, EXPLICACION, SECCIONES };

/* Lo que no se llegó a leer es NULL. */
struct entrega {
    int formato, intento; /* el formato 1 no cuenta los intentos: todos son el primero */
    char *alumno, *lab, *fecha;
    char *ejecucion; /* un número al azar, que distingue dos prácticas iguales */
    char *opciones;  /* solo se escriben: al calificar se deducen del alumno y del intento */
    char *alumno_sin_limpiar;
    char *sello;                         /* el que le corresponde a lo leído */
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

/* Con un problema, deja una queja. */
enum problema entrega_leer(struct contenido archivo, struct entrega *entrega);

/* El archivo, con su sello. Está en redaccion.c. */
struct contenido entrega_redactar(const struct entrega *entrega);

#endif
