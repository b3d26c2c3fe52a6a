/* Los errores que Memcheck vio en todos los procesos, y las señales de las que murieron. */
#ifndef ERRORES_H
#define ERRORES_H

#include "pilas.h"

struct error {
    const char *que;      /* «liberado», «nulo»…, como en docs/record.md */
    const char *tipo;     /* lo que vio Memcheck: «escritura indebida»…; NULL en una señal */
    const char *acceso;   /* «lectura», «escritura» o NULL */
    long pid, ultimo_pid; /* el primer proceso en el que pasó, y el último */
    cifra veces, bytes, bloque, distancia; /* las dos últimas pueden ser NA */
    bool mortal;
    const struct pila_de_memcheck *pila, *pedido, *liberado; /* las dos últimas pueden ser NULL */
};

struct errores {
    struct error *de; /* uno por clase y línea del usuario, en el orden en que pasaron */
    size_t n;
};

/* Añade los de un proceso. Devuelve cuántas veces falló, sin lo que heredó de su padre. */
cifra errores_leer(struct errores *errores, const struct analizado *proceso);

void errores_imprimir(const struct errores *errores); /* la fase «errores» */
void errores_imprimir_el_primero(const struct errores *errores);

#endif
