/* Lo que Memcheck dijo de todos los procesos de un comando. */
#ifndef FUGAS_H
#define FUGAS_H

#include "analisis.h"
#include "sitios.h"

struct fugas {
    bool hay_resumen;                     /* algún proceso llegó a darlo */
    cifra perdidos, alcanzables, errores; /* NA si no se pudo revisar ninguno */
    cifra dudosos, pedidos;
    const char *causa;     /* la de algún proceso que quedó sin revisar, o NULL */
    const char *veredicto; /* «fuga», «sin fuga», «ningún malloc» o «incompleto» */
    struct sitios sitios;
};

struct fugas fugas_sumar(const struct analisis *analisis);

/* La fase «memcheck» y, si hay varios procesos, su lista. Los deja ordenados de peor a mejor. */
void fugas_imprimir(struct analisis *analisis, struct fugas suma);

#endif
