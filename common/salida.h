/*
 * El formato de salida del kit (docs/formats.md). Esto:
 *
 *     fase("RW sin tocar");
 *     linea("región", texto("permisos", "rw-p"), con_delta(en_kib("Rss", 0)));
 *
 * imprime esto:
 *
 *     FASE: RW sin tocar
 *       región: permisos="rw-p"; Rss=0 KiB (+0)
 */
#ifndef SALIDA_H
#define SALIDA_H

#include "cifra.h"
#include "fallar.h"

#include <stddef.h>

struct medida {
    const char *clave, *unidad, *texto;
    cifra valor, divisor;
    int decimales;
    bool con_delta;
};

struct medida cuenta(const char *clave, cifra valor);
struct medida en_kib(const char *clave, cifra valor);
struct medida en_bytes(const char *clave, cifra valor);
struct medida cociente(const char *clave, cifra valor, cifra divisor, int decimales,
                       const char *unidad);
struct medida texto(const char *clave, const char *valor);
struct medida nota(const char *prosa);
struct medida con_delta(struct medida medida); /* añade el cambio desde la fase anterior */
struct medida solo_si(bool condicion, struct medida medida);

#define NADA ((struct medida){0}) /* no imprime nada */

/* Antes de imprimir nada. leer_opciones ya la llama. */
void salida_iniciar(void);

COMO_PRINTF void fase(const char *formato, ...);

/* Una línea de medidas; el sujeto puede ser NULL. Si alguna es NA, añade la causa. */
#define linea(sujeto, ...)                                                                         \
    imprimir_linea(sujeto, (struct medida[]){__VA_ARGS__},                                         \
                   sizeof((struct medida[]){__VA_ARGS__}) / sizeof(struct medida))
void imprimir_linea(const char *sujeto, const struct medida *medidas, size_t n);

/* Un sujeto con formato: linea(quien("PID %d", pid), …). Vale hasta la siguiente llamada. */
COMO_PRINTF const char *quien(const char *formato, ...);

/* Entrega lo impreso. Si alguna escritura falló, termina con un error. */
void volcar(void);

/* Imprime FIN, vuelca y devuelve el estado de éxito: «return fin();». */
int fin(void);

#endif
