/* Compilar y arrancar un laboratorio, un reto o una carpeta. */
#ifndef PROGRAMA_H
#define PROGRAMA_H

#include "base/capturar.h"

/*
 * Compila esos laboratorios con un solo make, que trabaja en paralelo. Si algo no compila, calla:
 * ya lo dirá quien lo necesite.
 */
void compilar_juntos(const char *const *labs);

/* La ruta de su programa, recién compilado. Si no existe o no compila, termina con un error. */
const char *exigir_programa(const char *lab);

/* Desde ahora, el programa de esa carpeta es el que sale de la sección «fuente» de su entrega. */
void exigir_que_compile_lo_guardado(const char *carpeta, const char *guardadas);

/* La misma ruta; pero en vez de ese programa, el de la carpeta, que es el que el alumno edita. */
const char *como_lo_conoce(const char *ruta);

/* La ruta del juez de un reto. Si no compila, se queja y devuelve NULL. */
char *juez_de(const char *reto, FILE *mensajes);

/*
 * La única forma de medir un laboratorio: por su juez, por su medir.sh o, si no tiene, tal cual.
 * Las opciones van separadas por espacios, y pueden ser NULL. Si no compila, su estado es 2.
 */
struct captura ejecutar_lab(const char *lab, const char *opciones, bool callado);

/* Prueba el kernel y las herramientas que se nombren, entre espacios; con NULL, todas. */
struct captura ejecutar_entorno(const char *requiere);

#endif
