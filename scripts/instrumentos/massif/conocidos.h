/*
 * Massif da de un marco con fuente el archivo, sin su carpeta ni su biblioteca. Así la libc, el
 * cargador y los contenedores de C++ parecen del usuario, y hay que conocerlos por su nombre.
 */
#ifndef CONOCIDOS_H
#define CONOCIDOS_H

#include "instrumentos/valgrind/marcos.h"

#define MARCO_BAJO_UMBRAL "(por debajo del umbral de Massif)"
#define MARCO_CARGADOR "(el cargador: el programa y sus bibliotecas)"

/* Cuánto dice un marco ajeno, de menos a más. */
enum interes {
    SIN_NOMBRE,    /* «???» */
    PRIMITIVA,     /* mmap, brk, o malloc por dentro */
    DE_LA_LIBC,    /* el resto de la libc, o lo que hay antes de main */
    DEL_CARGADOR,  /* ld.so: todas sus funciones son un solo dueño */
    INTERMEDIARIO, /* pide por encargo: g_malloc, std::vector */
    BAJO_UMBRAL,   /* varios llamadores pequeños, que Massif juntó */
    SOLO_OBJETO,   /* «??? (in programa)» */
    CON_NOMBRE
};

struct marco marco_de_massif(const char *texto);

/* Quién mapeó las páginas de una pila. */
enum origen { SIN_CAMINO, DE_MALLOC, DIRECTO, DE_HILOS, CARGADOR, ORIGENES };
enum origen origen_de(struct camino pila);

#endif
