/*
 * Quién pide la memoria. Lee desde fuera lo que apunta la sonda (../sonda/) en cada proceso del
 * comando, así que la respuesta sobrevive a una señal y al OOM killer. Son bytes pedidos, se toquen
 * o no. De mmap no cuentan las reservas PROT_NONE.
 */
#ifndef QUIEN_H
#define QUIEN_H

#include "instrumentos/muestreo/totales.h"

/*
 * Devuelve el entorno que hace que ese programa cargue la sonda, para lanzamiento.entorno. Es NULL
 * si no puede tenerla, porque es estático o lleva ASan, por ejemplo: quien_imprimir dirá la causa.
 */
const char *const *quien_preparar(const char *programa);

/* Por qué un descendiente vivo no tiene la sonda. Es NULL si la tiene o si aún puede cargarla. */
const char *quien_por_que_no(int pid);

struct quien_totales quien_totales(int pid); /* es barata: no lee ninguna pila de ese proceso */

/* Termina la vigilancia: copia lo que se va a imprimir, antes de que el comando reciba TERM. */
void quien_congelar(void);

/* Imprime las fases «sondas» y «pilas». La fase «marcos» queda para quien llama. */
void quien_imprimir(void);

#endif
