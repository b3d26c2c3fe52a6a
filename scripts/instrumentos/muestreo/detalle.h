/*
 * Lo que solo dice smaps: el PSS y los mapeos. Leerlo cuesta unos 10 ms por GiB, y mientras tanto
 * el proceso no puede hacer mmap; por eso solo se lee cerca del pico, y con un presupuesto.
 */
#ifndef DETALLE_H
#define DETALLE_H

#include "consumo.h"

enum { MAX_MAYORES = 5 };

/* Un mapeo anónimo, o todos los de un archivo en un proceso. Las cifras van en KiB. */
struct zona {
    int pid;
    enum tipo_de_mapeo tipo;
    char nombre[64];
    cifra rss, virtual;
};

/* La memoria anónima de un proceso. */
struct partes {
    int pid;
    cifra heap, pila, datos, resto;
};

struct detalle {
    cifra us, rss, pss, anonima, procesos;
    bool parcial;
    struct zona zonas[MAX_MAYORES];    /* de mayor a menor; las que sobran, a ceros */
    struct partes partes[MAX_MAYORES]; /* de los mayores procesos */
};

/* Empieza a ceros. */
struct lupa {
    struct detalle mejor;
    int causa;                    /* de la última lectura que falló */
    cifra gastado_us, us_por_gib; /* de CPU */
    cifra leido_us, rss_leido, rss_anterior;
};

/* Tras cada muestra: decide si lee smaps, y se queda con la lectura más cercana al pico. */
void lupa_mirar(struct lupa *lupa, const struct grupo *grupo, cifra us, cifra rss);

#endif
