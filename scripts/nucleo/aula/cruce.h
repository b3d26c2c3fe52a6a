/* Qué nota le toca a cada fila de una hoja, y quiénes se quedan sin pareja. */
#ifndef CRUCE_H
#define CRUCE_H

#include "notas.h"

struct cruce {
    struct clase clase;
    struct indice claves;
    const struct nota **elegidas; /* por clave */
    bool *pedidas;                /* por clave */
    size_t *clave_de;             /* por nota; NINGUNO si no tiene */
    struct contenido ausentes;
    FILE *lista_de_ausentes;
};

/* La función da la clave de una nota, que se libera, o NULL. */
void cruzar(struct cruce *cruce, struct clase clase, char *(*clave)(const struct nota *));

/* La que cuenta con esa clave. Si no hay ninguna, apunta ese nombre entre los ausentes. */
const struct nota *nota_para(struct cruce *cruce, const char *clave, const char *nombre);

void avisar_de_los_sueltos(struct cruce *cruce); /* por stderr */
void cruce_liberar(struct cruce *cruce);

/* Una frase para el alumno, que hay que liberar. Nunca empieza como una fórmula. */
char *comentario_de(const struct nota *nota);

#endif
