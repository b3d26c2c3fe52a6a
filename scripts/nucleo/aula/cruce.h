/* De quién es cada archivo, entre las personas de una hoja. En la duda, de nadie, y se dice. */
#ifndef CRUCE_H
#define CRUCE_H

#include "hoja.h"
#include "notas.h"

enum sena { POR_PARTICIPANTE, POR_ID, POR_NOMBRE };

struct persona {
    struct renglon *renglon;
    char *nombre; /* "" si la hoja no lo dice */
    size_t grupo; /* NINGUNO si no tiene */
    size_t id;    /* el número de su última seña POR_ID, que en una lista es la única */
};

/* Empieza en {clase}. El titular de una nota es una persona o, contando desde n, un grupo. */
struct cruce {
    struct clase clase;
    struct persona *personas;
    size_t n;
    struct indice senas, grupos;
    size_t *de_quien; /* por seña */
    enum sena manda;
};

void apuntar_persona(struct cruce *cruce, struct renglon *renglon, const char *nombre,
                     const char *grupo);
void apuntar_sena(struct cruce *cruce, enum sena sena, const char *texto); /* de la última */

/*
 * Pone su titular a cada nota, y marca los conflictos. En una hoja de Moodle manda la carpeta, y
 * en una lista, el identificador; lo otro no debe contradecirlo.
 */
void cruzar(struct cruce *cruce, enum sena manda);
void cruce_liberar(struct cruce *cruce);

struct eleccion {
    const struct nota *nota; /* NULL si no ha entregado */
    bool desmentida;         /* un archivo parecía suyo y no lo es: una nota anterior no vale */
};

/* Lo que cuenta de cada persona en ese laboratorio o, con NULL, en cualquiera. Se libera. */
struct eleccion *elegir(const struct cruce *cruce, const char *lab);

const char *nombre_de(const struct persona *persona); /* para un aviso */

#endif
