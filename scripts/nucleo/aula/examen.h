/* La nota de una entrega. De ella no se ejecuta nada, ni se cree ningún veredicto. */
#ifndef EXAMEN_H
#define EXAMEN_H

#include "notas.h"

/* Los rangos del docente, para cada laboratorio y cada formato de entrega. */
struct baremo {
    struct rangos *rangos;
    struct contenido secreto; /* el de las cajas selladas; sin bytes, si no se tiene */
    const char *solo_este;    /* el laboratorio que se está calificando; NULL si son todos */
};

struct baremo baremo_abrir(const char *solo_este);

void examinar(struct nota *nota, struct contenido archivo, const struct baremo *baremo);

/* Para --rejuzgar: cambian el resultado de un reto. */
void examinar_de_nuevo(struct nota *nota, const struct lectura *entorno, struct contenido informe);
void dejar_sin_medidas(struct nota *nota, int puntos, char *causa);

#endif
