/* Lo que vuelve al docente: su hoja, con las notas o con las claves, y los comentarios. */
#ifndef RELLENAR_H
#define RELLENAR_H

#include "cruce.h"

/* Las notas de una sola tarea, en una lista o en una hoja de Moodle. */
void rellenar_tarea(const struct lista *lista, struct clase clase, const char *lab);

/* Termina con un error si la hoja trae notas rejuzgadas, y la clase, algún reto. */
void exigir_que_no_se_rejuzgara(const struct hoja *hoja, struct clase clase);

/* Una página para cada alumno, en su carpeta, y resumen.txt. Está en comentarios.c. */
void escribir_comentarios(const char *carpeta, struct clase clase);

/* Añade la columna «clave» o, en Moodle, pone las claves en los comentarios. Está en reparto.c. */
void repartir_claves(struct hoja *hoja, struct contenido secreto);

/* Lo que sigue lo usan también curso.c y reparto.c. */

/* El kit añade a una lista estas tres columnas, seguidas. */
enum { LA_NOTA, EL_ESTADO, EL_COMENTARIO, NUESTRAS };
#define DEL_CURSO "Curso"

/* Las dos dan la primera de las tres. El laboratorio puede ser DEL_CURSO. */
size_t buscar_las_nuestras(const struct lista *lista, const char *lab);   /* o NINGUNO */
size_t preparar_las_nuestras(const struct lista *lista, const char *lab); /* las añade si faltan */

/* La celda de una nota, y cómo se la nombra en un aviso. */
struct casilla_de_nota {
    struct renglon *renglon;
    size_t columna;
    const char *quien;
};

bool esta_sin_nota(const char *celda);

/*
 * Escribe la nueva si la casilla está vacía o tiene la anterior, que es la que puso el kit. Apunta
 * como un asunto lo que cambia y lo que conserva. Las dos van sobre 100, y NAN es «sin nota».
 */
void rellenar_casilla(const struct lista *lista, struct casilla_de_nota casilla, double anterior,
                      double nueva);

/* Se llama con la casilla ya rellena. La nota es NULL si no tiene entrega. */
void apuntar_casilla(struct casilla_de_nota casilla, struct nota *nota, bool tarea_completa);

/* Respeta el que haya escrito el docente. */
void poner_estado(struct renglon *renglon, size_t columna, const char *estado);

/* Una nota rejuzgada deja una marca en el comentario, que solo quita el docente. Admite NULL. */
void marcar_si_se_rejuzgo(struct renglon *renglon, size_t columna, const struct nota *nota);

char *en_html(const char *texto); /* Moodle guarda así los comentarios */

#endif
