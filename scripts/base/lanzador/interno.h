/* Lo que comparten los archivos del lanzador. */
#ifndef LANZADOR_INTERNO_H
#define LANZADOR_INTERNO_H

#include "lanzador.h"

enum { LANZADOR_SEGUNDO = 1000 * 1000, LANZADOR_MAX_HIJOS = 4096 };

/* Las señales de parada, menos las que llegaron ignoradas, como con nohup. */
sigset_t lanzador_paradas(void);

/* Apunta una señal de parada. Devuelve los µs desde la anterior, o 0 si solo es su eco. */
long long lanzador_anotar_parada(int senal);
void lanzador_olvidar_parada(void);

/* En el hijo: deja las señales como nos las dieron, o como las espera un programa cualquiera. */
void lanzador_devolver_senales(bool como_llegaron);

/* Nuestros hijos, sin los ajenos. Devuelve cuántos dejó en el vector. */
int lanzador_hijos(const struct lanzamiento *l, pid_t *hijos, int maximo);

void lanzador_mandar(const struct lanzamiento *l, int senal);
bool lanzador_recibir(struct lanzamiento *l, int flujo); /* devuelve si había algo */

void lanzador_borrar_temporal(void);

#endif
