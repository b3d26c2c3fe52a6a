/*
 * Lo que vuelve al docente: su hoja, el parte y los comentarios. La hoja se lee antes de decidir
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
    bool deducido; /* de las entregas, porque no hay --pesos */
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

/* Las dos respetan lo que haya escrito el docente. La anterior es la que puso el kit, o NAN. */
void poner_estado(struct renglon *renglon, size_t columna, const char *estado);
void poner_puntos(struct renglon *renglon, size_t columna, const char *quien, double anterior,
                  double nueva);

/* «lab07=2,reto05». Corta el texto, y termina con un error si está mal. */
struct curso leer_pesos(char *texto);

/* A partes iguales, los que tienen alguna entrega o una columna. */
struct curso curso_completo(const struct hoja *hoja, struct clase clase);
void rellenar_curso(struct hoja *hoja, const struct cruce *cruce, struct curso curso);

/* Por stderr: los totales, las confusiones, las copias, y toda nota que merece una mirada. */
void dar_parte(struct clase clase);

/* Quién no entrega, quién queda sin nota, y qué archivos no son de ninguna fila. */
void avisar_de_los_sueltos(const struct cruce *cruce, bool del_curso);

/* Una página de texto para cada alumno, en su carpeta, y resumen.txt para el docente. */
void escribir_comentarios(const char *carpeta, struct clase clase);

#endif
