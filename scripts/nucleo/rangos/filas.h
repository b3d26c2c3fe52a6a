/* Cada clase de fila de expected/. Las dos funciones la añaden a la carga, o se quejan. */
#ifndef FILAS_H
#define FILAS_H

#include "rangos.h"

struct consejo {
    const char *confusion; /* allanada */
    const char *texto;
};

/* Unos rangos a medio leer, y lo que las filas anteriores dejan dicho para las siguientes. */
struct carga {
    struct rangos *rangos;
    int formato; /* solo se leen las preguntas y las opciones de esas entregas */
    long linea;
    bool con_controles, de_otro_formato, incluyendo, ha_incluido;
    struct consejo *consejos;
    struct definicion *definiciones;
    size_t n_consejos, n_definiciones;
    struct indice preguntadas;
};

bool leer_fila(struct carga *carga, const char *nombre, char *fila); /* el de su primera columna */
bool leer_consejo(struct carga *carga, char *fila);                  /* de confusiones.txt */

#endif
