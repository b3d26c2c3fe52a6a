/* Buscar cosas en una salida ya leída. Los nombres que se buscan van allanados. */
#ifndef CONSULTA_H
#define CONSULTA_H

#include "lector.h"
#include "nucleo/formato/numero.h"

/* «Δsujeto.clave». El sujeto admite comodines. */
struct selector {
    bool delta;
    const char *sujeto, *clave;
};

struct selector selector_de(const char *nombre);

char *nombrar(const char *fase, const char *medida);     /* «fase > medida» */
char *con_unidad(const char *valor, const char *unidad); /* «8 KiB», o «8» si no tiene */

const struct serie *serie_de(const struct lectura *lectura, const struct medida *medida);
size_t buscar_fase(const struct lectura *lectura, const char *nombre); /* NINGUNO si no está */
const struct parametro *buscar_parametro(const struct lectura *lectura, const char *nombre);

bool selecciona(const struct lectura *lectura, const struct selector *selector,
                const struct medida *medida);

/* La siguiente medida de esa fase que casa con el selector, o NULL. La primera, tras NULL. */
const struct medida *buscar(const struct lectura *lectura, size_t fase,
                            const struct selector *selector, const struct medida *tras);

/* Como buscar, pero empieza por la línea de otra medida de esa fase. */
const struct medida *buscar_vecina(const struct lectura *lectura, size_t fase,
                                   const struct selector *selector, const struct medida *medida);

/* Su valor, o su cambio desde la fase anterior, en su propia unidad. NAN si no es un número. */
double valor_de(const struct medida *medida, bool delta);

/* Lo mismo, tal como se escribe; "" si no hay con qué comparar. Dura hasta el final del bloque. */
#define ESCRITO(medida, delta) escribir_valor((char[MAX_NUMERO]){0}, medida, delta)
const char *escribir_valor(char *sitio, const struct medida *medida, bool delta);

/* Si su causa es algo que contar: explica un NA o un 0. */
bool lleva_causa(const struct medida *medida);

#endif
