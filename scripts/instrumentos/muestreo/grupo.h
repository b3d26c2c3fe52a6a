/* El censo de un árbol de procesos. Lo usan memoria.sh, el laboratorio 13 y los jueces. */
#ifndef GRUPO_H
#define GRUPO_H

#include "base/lanzador/lanzador.h"
#include "proceso.h"
#include "totales.h"

/* En KiB, según status. Las tres clases suman el RSS. */
struct memoria {
    cifra rss, anonima, archivo, compartida, swap, virtual;
    cifra tablas; /* de páginas */
};

struct memoria memoria_na(int causa);

/* En un kernel que no da el RSS por clases, todo cuenta como anónima. */
cifra memoria_anonima(const struct memoria *memoria);

/* El archivo que un proceso tiene mapeado más veces. */
struct repetido {
    cifra mapeos, kib;
    char ruta[128];
};

/* Lo llena inventariar, que es caro. Entre dos llamadas, pasa de un censo al siguiente. */
struct inventario {
    bool al_dia;
    cifra descriptores, mapeos;
    cifra pilas; /* de hilos, vivos o no */
    struct repetido repetido;
    cifra virtual; /* su VmSize cuando se leyó maps */
};

struct miembro {
    struct proceso proceso; /* ya cerrado: queda lo que decía su stat */
    cifra zombis;           /* entre sus hijos */
    cifra leidos, pss;      /* solo si el grupo los pide */
    bool con_memoria;       /* no la tiene un zombi, ni quien usa la de su padre */
    struct memoria memoria;
    cifra pico, pila;
    cifra escribible;           /* las direcciones privadas donde puede escribir, las use o no */
    cifra heredada;             /* la parte de su anónima que le llegó con fork */
    struct quien_totales sonda; /* sus páginas ya están restadas de las demás cifras */
    struct inventario inventario;
};

struct grupo {
    /* Lo pone quien mide. */
    int proc;
    struct proceso raiz;                    /* con un comando somos nosotros, que no contamos */
    const struct lanzamiento *comando;      /* NULL con --pid */
    const struct lector_de_la_sonda *sonda; /* NULL si no la hay */
    bool con_pss, sin_io;
    size_t maximo; /* de miembros; con 0 no hay límite */

    /* Los del último censo, y los del anterior. */
    struct miembro *miembros, *anteriores;
    size_t n, n_anteriores;
    bool incompleto;   /* a alguno no se le pudo leer */
    bool con_ocultos;  /* y fue porque /proc no nos deja verlo */
    cifra mayor_sonda; /* los más KiB que ha ocupado en un proceso, en cualquier censo */
};

void grupo_censar(struct grupo *grupo);

/* De su heredada, la que su padre aún puede tener. */
cifra miembro_compartida(const struct grupo *grupo, const struct miembro *miembro);

/* La carpeta de /proc donde leer su memoria, que hay que cerrar. Es -1 si él ya no existe. */
int miembro_abrir(const struct grupo *grupo, const struct miembro *miembro);

/* Si desde el censo no ha empezado a terminar, ni ha hecho su primer exec. */
bool miembro_sigue(const struct grupo *grupo, const struct miembro *miembro);

#endif
