/* Lo que Memcheck dijo de todos los procesos de un comando. */
#ifndef FUGAS_H
#define FUGAS_H

#include "analisis.h"
#include "marcos.h"

/* En qué línea del programa vio cada cosa. */
enum { MAYORES = 3 };

struct sitio {
    char funcion[200], lugar[100];
    char desde[200]; /* quién llamó a esa función: «main (a.c:9)», o "" */
    enum proposito proposito;
    cifra bytes, bloques;
    bool con_colgados; /* en sus bytes entran otros bloques, perdidos al perder estos */
};

struct acceso {
    const char *tipo; /* «escritura indebida»…; NULL si no hubo ninguno */
    struct sitio sitio;
    const char *donde;   /* «en un bloque que ya liberó»…; NULL si Memcheck no lo dice */
    struct sitio bloque; /* quién pidió o liberó ese bloque, si lo hay */
};

struct sitios {
    struct sitio perdido[MAYORES], alcanzable[MAYORES]; /* de mayor a menor; los que sobran, a 0 */
    struct acceso acceso;                               /* el primero */

    /* La libc pide un bloque por hilo, que Memcheck da por dudoso mientras nadie recoja el hilo. */
    cifra de_hilos_vivos;  /* bytes que no son una fuga */
    struct sitio sin_join; /* sus bloques son hilos que acabaron sin que nadie los recogiera */
};

struct sitios sitios_buscar(const struct analisis *analisis);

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
