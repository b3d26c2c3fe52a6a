/*
 * Una cifra es un número o, si no se pudo obtener, un NA que lleva dentro su causa. Sumar o
 * restar un NA da ese mismo NA: una lectura fallida nunca acaba pareciendo un cero.
 */
#ifndef CIFRA_H
#define CIFRA_H

#include <stdbool.h>

typedef long long cifra;

enum { KIB = 1024, MIB = 1024 * 1024 };

/* Una causa es un valor de errno, uno de estos o una propia. */
enum {
    CAUSA_OCULTO = 999,
    CAUSA_AUSENTE,
    CAUSA_ILEGIBLE,
    CAUSA_DESBORDE,
    CAUSA_SIN_DIVISOR,
    CAUSA_FUNDIDA,
    CAUSA_ZOMBI,
    CAUSA_HILO_DEL_KERNEL,
    CAUSA_SE_FUE,
    CAUSA_FIN,
};

/*
 * Un programa numera sus propias causas desde CAUSA_PROPIA, y les da texto al empezar main, antes
 * de medir. El texto no se copia.
 *
 *     enum { SIN_SENSOR = CAUSA_PROPIA, SENSOR_APAGADO };
 *     causa_definir(SIN_SENSOR, "no hay sensor");
 */
enum { CAUSA_PROPIA = 900, MAX_CAUSAS_PROPIAS = 32 };
void causa_definir(int causa, const char *texto);

cifra na(int causa);
bool es_na(cifra valor);
int causa_de(cifra valor); /* 0 si es un número */
const char *causa_texto(int causa);

cifra sumar(cifra a, cifra b);
cifra restar(cifra a, cifra b);
cifra multiplicar(cifra a, cifra b);

/* Para un total parcial, que empieza en NA: suma las partes que se pudieron leer. */
cifra acumular(cifra total, cifra parte);

/* Lee los dígitos decimales que hay en *texto, tras los blancos, y lo deja detrás de ellos. */
cifra cifra_leer(const char **texto);

#endif
