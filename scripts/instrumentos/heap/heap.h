/* memoria.sh --heap: de qué está hecho el pico, según la sonda, y qué se pierde, según Memcheck. */
#ifndef HEAP_H
#define HEAP_H

#include "instrumentos/diagnostico/diagnostico.h"

void heap_anunciar(void); /* antes de la primera ejecución */

/* Repite el comando bajo Memcheck, y se lo cuenta al diagnóstico. Devuelve la señal que lo paró, o
 * 0. */
int heap_revisar(struct diagnostico *d);

void heap_imprimir_partes(const struct diagnostico *d); /* la fase «heap» */
void heap_imprimir_fugas(const struct diagnostico *d);  /* la fase «fugas» */

/* Los KiB del pico, en todos los procesos, que pueden ser dinámicos y no venir de malloc. */
cifra heap_fuera_de_malloc(const struct diagnostico *d);

#endif
