/*
 * Quién pide la memoria. Lee desde fuera lo que apunta la sonda (../sonda/) en cada proceso del
 * comando, así que la respuesta sobrevive a una señal y al OOM killer. Son bytes pedidos, se toquen
 * o no. De mmap no cuentan las reservas PROT_NONE.
 */
#ifndef QUIEN_H
#define QUIEN_H

#include "instrumentos/muestreo/totales.h"

/*
 * Prepara la sonda para ese programa, por su ruta o su nombre en el PATH. Devuelve NULL o, si no
 * puede tenerla, por qué: es estático, setuid, lleva ASan…
 */
const char *quien_preparar(const char *programa);
const char *const *quien_entorno(void); /* para lanzamiento.entorno; NULL si no hay sonda */

/* Por qué un descendiente vivo no tiene la sonda. Es NULL si la tiene o si aún puede cargarla. */
const char *quien_por_que_no(int pid);

struct quien_totales quien_totales(int pid); /* es barata: no lee ninguna pila de ese proceso */

/* Termina la vigilancia: copia lo que se va a imprimir, antes de que el comando reciba TERM. */
void quien_congelar(void);

/* Imprime las fases «sondas» y «pilas». La fase «marcos» queda para quien llama. */
void quien_imprimir(void);

#endif
