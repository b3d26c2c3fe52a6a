/* Los marcos de las pilas de llamadas de un registro. Cada uno se escribe una vez, con su número.
 */
#ifndef REGISTRO_MARCOS_H
#define REGISTRO_MARCOS_H

#include "base/sistema.h"

#include <stdbool.h>
#include <stddef.h>

/* Lo que no se sabe queda en NULL o en 0. */
struct llamada {
    const char *funcion; /* «ns::Cola::meter», sin argumentos */
    const char *archivo; /* la ruta de su fuente */
    long linea;
    const char *objeto;      /* la ruta de su programa o de su biblioteca */
    const char *alias;       /* cómo llamar a ese objeto, si no es por su archivo */
    unsigned long direccion; /* dentro de él */
};

/*
 * La única regla para saber si un código es del usuario: tiene nombre, se sabe dónde está, y no
 * es del sistema. Lo que parezca su nombre no importa.
 */
bool es_propia(const struct llamada *llamada);

/* Copia lo que necesita, y devuelve su número, que empieza en 1. */
size_t marcos_apuntar(const struct llamada *llamada);

/* La fase «marcos». A los del usuario les añade su línea de código, si encuentra el archivo. */
void marcos_imprimir(void);

#endif
