/*
 * Lo que vuelve al docente: su hoja y los comentarios. La hoja se lee antes de decidir
 * qué intento cuenta, porque dice de quién es cada archivo, y se rellena después.
 */
#ifndef LIBRETA_H
#define LIBRETA_H

#include "cruce.h"

struct peso {
    const char *lab;
    double valor;
};

/* Los laboratorios de la nota del curso. */
struct curso {
    struct peso *pesos;
    size_t n;
    bool incompleto; /* se han deducido de las entregas, y puede faltar alguno */
};

void leer_moodle(struct hoja *hoja, struct cruce *cruce);
void rellenar_moodle(struct hoja *hoja, const struct cruce *cruce);

/* Las tres últimas columnas que el kit añade a una lista. */
enum { LA_NOTA, EL_ESTADO, EL_COMENTARIO, NUESTRAS };

void leer_lista(struct hoja *hoja, struct cruce *cruce);
void rellenar_lista(struct hoja *hoja, const struct cruce *cruce, const char *lab);

/* Dónde empiezan las de ese laboratorio, o las del curso; NINGUNO si aún no las tiene. */
#define DEL_CURSO "Curso"
size_t buscar_las_nuestras(const struct hoja *hoja, const struct cruce *cruce, const char *lab);
size_t anadir_las_nuestras(struct hoja *hoja, const struct cruce *cruce);

/* Respeta el que haya escrito el docente. */
void poner_estado(struct renglon *renglon, size_t columna, const char *estado);

/* «lab07=2,reto05». Corta el texto, y termina con un error si está mal. */
struct curso leer_pesos(char *texto);

/* A partes iguales, los que tienen alguna entrega o una columna. */
struct curso curso_completo(const struct hoja *hoja, struct clase clase);
void rellenar_curso(struct hoja *hoja, const struct cruce *cruce, struct curso curso);

/* Una página de texto para cada alumno, en su carpeta, y resumen.txt para el docente. */
void escribir_comentarios(const char *carpeta, struct clase clase);

#endif
