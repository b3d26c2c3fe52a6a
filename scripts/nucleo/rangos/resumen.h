/* Los veredictos en un terminal, para leerlos de un vistazo. */
#ifndef RESUMEN_H
#define RESUMEN_H

#include "veredictos.h"

/*
 * Cada fallo una vez, empezando por su causa; después, cuántos están bien y por qué se omiten los
 * demás. Si no falla nada, también las cifras de la lección. Cuando es uno entre varios, cada línea
 * lleva su título, y no hay cifras; si no, el título es NULL.
 */
void escribir_resumen(const struct veredictos *veredictos, const char *titulo);

#endif
