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

#include "lista.h"

/* Aplica las dos primeras reglas: pone su titular a cada nota, y marca los conflictos. */
void cruzar(const struct lista *lista, struct clase clase);

struct tarea {
    struct nota **de; /* lo que cuenta de cada persona, o NULL */
    bool completa;    /* cumple la tercera regla */
};

/* Las entregas de ese laboratorio o, con NULL, todas. */
struct tarea reunir_tarea(const struct lista *lista, struct clase clase, const char *lab);

#endif
