/* Los números del kit y sus unidades. */
#ifndef NUMERO_H
#define NUMERO_H

#include <stdbool.h>
#include <stddef.h>

enum { KIB = 1024, MIB = 1024 * 1024 };

/* Cuántos bytes mide el número como -12.5 con que empieza el texto; 0 si no empieza con uno. */
size_t medir_numero(const char *texto);
bool es_numero(const char *texto);
double leer_numero(const char *texto);   /* NAN si no lo es */
double primer_numero(const char *texto); /* el 0.5 de «t=0.5 s»; NAN si no hay */

/* Con seis decimales como mucho, y sin ceros de sobra. El texto dura hasta el final del bloque. */
enum { MAX_NUMERO = 320 }; /* lo que ocupa el mayor double */
#define NUMERO(x) escribir_numero((char[MAX_NUMERO]){0}, x)
char *escribir_numero(char texto[MAX_NUMERO], double x);
double redondear(double x); /* a esos seis decimales */

bool es_tamano(const char *unidad);

/*
 * Cuántas unidades «a» hay en una unidad «de»; 0 si no miden lo mismo. Una cuenta no tiene unidad,
 * y admite una palabra como «fallos» en su lugar.
 */
double equivale(const char *de, const char *a);

#endif
