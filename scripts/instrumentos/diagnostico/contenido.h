/*
 * Dos preguntas que solo responde la propia memoria de un proceso, leída por /proc/PID/mem sin
 * pararlo ni cambiarla. Piden el permiso de un depurador; sin él, la respuesta es NA.
 */
#ifndef CONTENIDO_H
#define CONTENIDO_H

#include "instrumentos/muestreo/detalle.h"

/* Los KiB en uso de un [heap] de glibc. NA si es de otro asignador, o si cambió a media lectura. */
cifra contenido_en_uso(const struct proceso *proceso);

/* De una muestra de sus páginas residentes, el porcentaje que solo tiene ceros. */
cifra contenido_a_ceros(const struct proceso *proceso, struct direcciones mapeo);

#endif
