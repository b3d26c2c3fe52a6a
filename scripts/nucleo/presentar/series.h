/*
 * Los datos que pide una receta de gnuplot. Cada comentario suyo como estos da un archivo, con una
 * fila por fase o por sujeto:
 *
 *     # datos memoria: FASES | Rss | región.Rss | Δminflt
 *     # datos procesos: FASES > SUJETOS | RSS | PSS
 *
 * Sus columnas son el nombre de la fila, el primer número de ese nombre y las medidas pedidas. Los
 * textos de una salida solo le llegan a gnuplot así, donde no ejecuta nada.
 */
#ifndef SERIES_H
#define SERIES_H

#include "nucleo/rangos/evaluar.h"

/*
 * Escribe lo que sigue a los dos puntos, con las cifras en la unidad de los rangos, y dice cuántas
 * son. En una gráfica de texto, los rótulos son más estrechos.
 */
size_t escribir_datos(FILE *destino, char *pedido, const struct contexto *contexto, bool de_texto);

char *para_gnuplot(const char *texto); /* para ir entre comillas */

/* En renglones cortos, para que quepa bajo un eje. */
void escribir_rotulo(FILE *destino, const char *nombre, bool de_texto);

/* Los parámetros, como variables de gnuplot: p_region. */
void escribir_variables(FILE *destino, const struct contexto *contexto);

#endif
