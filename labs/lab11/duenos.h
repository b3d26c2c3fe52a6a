/* Qué le dice un marco al lector: quién es el dueño de un bloque, y quién mapeó una página. */
#ifndef DUENOS_H
#define DUENOS_H

#include "marcos.h"

/* De menos a más. El dueño es el primer marco PROPIO del camino; si no hay, el que más diga. */
enum interes {
    SIN_NOMBRE,    /* «???» */
    PRIMITIVA,     /* mmap, brk, o malloc por dentro */
    DEL_SISTEMA,   /* el resto de la libc, o lo que hay antes de main */
    DEL_CARGADOR,  /* ld.so: todas sus funciones son un solo dueño */
    INTERMEDIARIO, /* pide por encargo de otro: xmalloc, std::vector */
    BAJO_UMBRAL,   /* varios llamadores pequeños, que Massif juntó */
    SOLO_ARCHIVO,  /* «??? (in programa)» */
    PROPIO
};
enum interes interes_de(const char *marco);

#define DUENO_CARGADOR "(el cargador: el programa y sus bibliotecas)"

/* Un nodo al que aún le faltan hijos por leer. */
struct rama {
    cifra pendientes, sin_repartir;
    size_t nodo;
    enum interes interes; /* el del mejor marco desde la raíz hasta aquí */
    const char *dueno;    /* ese marco */
    char *copia;          /* su texto, si es el de este nodo */
};

/* Al cerrarse, una rama apunta a su dueño los bytes que no se han llevado sus hijos. */
struct rama abrir_rama(struct rama *padre, const char *marco, cifra hijos, cifra bytes);
void cerrar_rama(struct rama *rama, struct reparto *reparto);

/* Un camino se recorre de dentro afuera, y cada marco puede precisar el origen de sus páginas. */
enum origen { SIN_CAMINO, QUIZA_MALLOC, DE_MALLOC, DIRECTO, DE_HILOS, CARGADOR, ORIGENES };
enum origen origen_tras(enum origen hasta_aqui, const char *marco);

#endif
