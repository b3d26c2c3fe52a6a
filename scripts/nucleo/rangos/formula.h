/* Las fórmulas de expected/: lo único que el kit evalúa. */
#ifndef FORMULA_H
#define FORMULA_H

#include "nucleo/formato/consulta.h"

enum operacion {
    CONSTANTE,
    PARAMETRO,
    MEDIDA,
    TOTAL,
    LA_MAYOR,
    DISTINTOS,
    DADO,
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
};

struct formula {
    enum operacion operacion;
    struct formula *a, *b;
    double constante;
    char *nombre; /* el del parámetro, allanado, o lo que va entre las llaves */
    char *fase;   /* la de una medida, si no es la que se está cotejando */
    struct selector selector;
    bool del_sujeto; /* {.clave}: del mismo sujeto que la medida que se está cotejando */
};

/* Un nombre para una fórmula, que las de más abajo pueden usar. */
struct definicion {
    const char *nombre, *texto;
};

/* Si está mal escrita, se queja y devuelve NULL. */
struct formula *formula_leer(const char *texto, const struct definicion *definiciones, size_t n);
bool depende_del_sujeto(const struct formula *formula);
bool depende_de_una_medida(const struct formula *formula);

#endif
