/*
 * Nombres que siguen aquí para que los programas escritos con la versión 1.0 no cambien. No los
 * uses en uno nuevo: define tus causas con causa_definir (cifra.h).
 */
#ifndef COMPATIBLE_H
#define COMPATIBLE_H

enum {
    CAUSA_PID_INVALIDO = 1005,
    CAUSA_SIN_REPARTO = 1009,
    CAUSA_TERMINO,
    CAUSA_RETROCESO,
    CAUSA_SIN_DISCOS,
    CAUSA_SIN_INTERVALO,
    CAUSA_SIN_GLIBC,
};

/* Sus filas en la tabla de textos de cifra.c. */
#define TEXTOS_COMPATIBLES                                                                         \
    [CAUSA_PID_INVALIDO] = "no es un PID válido",                                                  \
    [CAUSA_SIN_REPARTO] = "este kernel no reparte las páginas compartidas",                        \
    [CAUSA_TERMINO] = "el proceso ya terminó", [CAUSA_RETROCESO] = "el contador retrocedió",       \
    [CAUSA_SIN_DISCOS] = "no se ve ningún disco físico",                                           \
    [CAUSA_SIN_INTERVALO] = "hacen falta dos muestras",                                            \
    [CAUSA_SIN_GLIBC] = "hace falta glibc 2.33 o posterior"

#endif
