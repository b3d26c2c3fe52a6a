/* Lo que comparten los archivos de esta carpeta. */
#ifndef QUIEN_INTERNO_H
#define QUIEN_INTERNO_H

#include "instrumentos/sonda/memoria_compartida.h"
#include "quien.h"

#include <stddef.h>

/* Un programa en un proceso: tras un exec, el mismo PID es otro. */
struct sonda {
    struct sonda_ficha ficha;
    const char *programa;
    bool del_sistema;
    bool termino;    /* antes que la vigilancia */
    bool consultada; /* salió en alguna muestra */
    bool con_pilas;  /* alguna de las suyas se imprime */
};

/* sondas.c: lee la memoria compartida. Una sonda tiene el número de su zona. */
int compartida_crear(void); /* devuelve su descriptor, o -1 con errno */
bool compartida_llena(void);
bool compartida_leer(size_t numero, size_t posicion, void *destino, size_t bytes);
extern struct sonda *sondas;
extern size_t n_sondas; /* con la 0, que no es de nadie */
struct quien_totales totales_de(size_t numero);

/* preparar.c */
extern const char *causa_sin_sonda; /* por qué el comando arrancó sin ella, o NULL */

/* pilas.c: las que merecen ir al registro. */
struct pila {
    size_t sonda;
    double importancia;
    struct sonda_sitio sitio;
    const char *objetos[SONDA_MARCOS]; /* la ruta de cada marco, o "" */
};
void pilas_recoger(size_t numero);
struct pila *pilas_elegir(size_t *n);
const char *texto_unico(const char *texto); /* dos iguales tienen la misma dirección */

/* nombres.c */
const char *nombres_buscar(const struct pila *pilas, size_t n); /* NULL, o por qué faltan */
const char *nombres_apuntar(const struct pila *pila); /* «4 7 9», según registro/marcos.h */

#endif
