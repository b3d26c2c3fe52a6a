/* Las fórmulas de expected/: lo único que el kit evalúa. */
#ifndef FORMULA_H
#define FORMULA_H

#include "nucleo/formato/consulta.h"

enum operacion {
    CONSTANTE,
    PARAMETRO,
    MEDIDA,
    SUMA,
    RESTA,
    PRODUCTO,
    COCIENTE,
    MENOR,
    MAYOR,
    IGUAL,
    MINIMO,
    MAXIMO,
    ENTERO,
    TECHO,
    POTENCIA2,
    DADO,
    /* Estas reúnen todas las medidas que casan con su argumento. */
    TOTAL,
    LA_MAYOR,
    DISTINTOS,
    OPERACIONES
};

enum precedencia { DE_FUNCION, DE_COMPARACION, DE_SUMA, DE_PRODUCTO, DE_FACTOR };

/* Cómo se escribe cada operación. Solo las funciones tienen argumentos. */
extern const struct signo {
    const char *texto;
    enum precedencia precedencia;
    int argumentos;
} NOTACION[OPERACIONES];

/* De lo más general a lo más particular. */
enum dependencia { DE_NADA, DE_UN_PARAMETRO, DE_UNA_MEDIDA, DEL_SUJETO };

struct formula {
    enum operacion operacion;
    const struct formula *a, *b;
    enum dependencia depende; /* lo más particular que usa; {.clave} depende del sujeto */
    size_t nodos;             /* ella y todas sus partes */
    double constante;
    const char *nombre; /* el del parámetro, allanado, o lo que va entre las llaves */
    const char *fase;   /* la de una medida, si no es la que se está cotejando */
    struct selector selector;
};

/* Un nombre para una fórmula, que las de más abajo pueden usar. */
struct definicion {
    const char *nombre;
    const struct formula *formula;
};

/* Si está mal escrita, se queja y devuelve NULL. */
const struct formula *formula_leer(const char *texto, const struct definicion *definiciones,
                                   size_t n);

#endif
