/*
 * Una tabla de PUC Lua de 64 bits en la que solo se inserta. Tiene un array, para las claves de 1
 * a A, y un hash de H nodos, para las demás. Lua solo recalcula A y H (un «rehash») cuando llega
 * una clave que no va al array y el hash está lleno, y para ello solo mira cuántas claves enteras
 * hay entre cada dos potencias de dos. Con ese histograma basta para saber su tamaño exacto.
 */
#ifndef MODELO_H
#define MODELO_H

#include "cifra.h"

enum version { LUA_54, LUA_55, VERSIONES };
enum { TRAMOS = 32, NO_ENTERA = 0, MAX_NODOS = 1 << 30, MAX_CADENA_CORTA = 40 };

struct tabla {
    enum version version;
    cifra huecos, nodos;     /* A y H */
    cifra en_array, en_hash; /* cuántos están ocupados */
    cifra enteras_en_hash;   /* de las que podrían ir a un array */
    cifra tramo[TRAMOS];     /* claves mayores que 2^(i-1), hasta 2^i */
    cifra pico;              /* durante un rehash conviven las partes viejas y las nuevas */
    cifra claves_en_el_pico;
    bool desbordada; /* Lua habría dicho «table overflow» */
};

/* Como table.create, o como un constructor con esos valores sueltos y esos campos. */
struct tabla tabla_crear(enum version version, cifra huecos, cifra campos);

/* Una clave nueva. Todas las que no son enteros positivos valen igual: NO_ENTERA. */
void tabla_insertar(struct tabla *tabla, cifra clave);

/* En una tabla vacía, las claves paso, 2·paso… n·paso, saltando de rehash en rehash. */
void tabla_llenar(struct tabla *tabla, cifra paso, cifra n);

/* Cuántas más de esa serie caben antes del siguiente rehash. */
cifra tabla_margen(const struct tabla *tabla, cifra paso);

cifra bytes_de_cabecera(enum version version);
cifra bytes_de_array(enum version version, cifra huecos);
cifra bytes_de_hash(enum version version, cifra nodos);
cifra bytes_de_tabla(const struct tabla *tabla);
cifra bytes_de_cadena(enum version version, cifra longitud);

/*
 * Lo que crece la tabla de cadenas cortas del intérprete con n más. Depende de lo que ya tuviera:
 * las cotas valen si empieza con 4096 cubetas o menos, como en cualquier script pequeño.
 */
struct estimacion {
    cifra valor, minimo, maximo;
};
struct estimacion bytes_de_internado(cifra n);

cifra potencia_de_dos(cifra n); /* la menor que alcanza a n; 0 para 0 */

#endif
