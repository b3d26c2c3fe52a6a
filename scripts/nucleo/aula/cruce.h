/*
 * De quién es cada archivo, entre las filas de una hoja.
 *
 * 1. En una descarga de Moodle, es del participante o del grupo de su carpeta. Fuera de ella, es de
 *    la fila que tiene su identificador.
 * 2. Si dos reclaman una misma ejecución o un mismo identificador, conserva la nota aquel de quien
 *    es el identificador. Si eso no se sabe, no la tiene ninguno.
 * 3. Solo consta que alguien no entregó si todos los archivos de esa tarea tienen dueño y se leen.
 */
#ifndef CRUCE_H
#define CRUCE_H

#include "hoja.h"
#include "notas.h"

enum dato { PARTICIPANTE, ID, USUARIO_DEL_CORREO, NOMBRE };

struct persona {
    struct renglon *renglon;
    char *nombre; /* "" si la hoja no lo dice */
    size_t grupo; /* NINGUNO si no tiene */
};

/* Empieza en {clase}. El titular de una nota es una persona o, contando desde n, un grupo. */
struct cruce {
    struct clase clase;
    struct persona *personas;
    size_t n;
    struct indice datos, grupos;
    size_t *de_quien; /* la persona de cada dato */
    bool con_participantes;
};

/* Las dos últimas hablan de la persona que se acaba de apuntar. */
void apuntar_persona(struct cruce *cruce, struct renglon *renglon, const char *nombre,
                     const char *grupo);
void apuntar_participante(struct cruce *cruce, const char *numero);
void apuntar_id(struct cruce *cruce, const char *id);

/* Aplica las dos primeras reglas: pone su titular a cada nota, y marca los conflictos. */
void cruzar(struct cruce *cruce);

struct tarea {
    struct nota **de; /* lo que cuenta de cada persona, o NULL */
    bool completa;    /* cumple la tercera regla */
};

/* Las entregas de ese laboratorio o, con NULL, todas. */
struct tarea reunir_tarea(const struct cruce *cruce, const char *lab);

const char *nombre_de(const struct persona *persona); /* para un aviso */

#endif
