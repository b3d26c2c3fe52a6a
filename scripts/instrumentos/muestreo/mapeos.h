/* Las dos lecturas caras de un árbol: el inventario (fd y maps), y el detalle de smaps. En KiB. */
#ifndef MAPEOS_H
#define MAPEOS_H

#include "grupo.h"

enum { MAX_MAYORES = 5 };

struct inventario_total {
    cifra descriptores, mapeos;
    cifra en_archivos; /* sus memfd y sus archivos de tmpfs, cada uno una vez */
    struct {
        cifra kib;
        int pid;
        char ruta[128];
    } mayor; /* de esos archivos */
};

/* Pone al día el inventario de cada miembro, y los suma. */
struct inventario_total inventariar(struct grupo *grupo);

/* Un mapeo anónimo, o todos los de un archivo en un proceso. */
struct fila_de_mapeos {
    int pid;
    enum tipo_de_mapeo tipo;
    char nombre[64];
    cifra rss, virtual;
};

/* La memoria anónima de un proceso. */
struct partes {
    int pid;
    cifra heap, pila, datos, resto;
    cifra de_hilos; /* dentro del resto: sus pilas */
};

/* Un campo de smaps, sumado en todo el árbol, y el mapeo que tiene más. */
struct campo_sumado {
    cifra total, mayor;
    const struct miembro *miembro; /* vale hasta el censo siguiente */
    unsigned long long inicio, fin;
};

struct lectura_de_smaps {
    cifra us, rss, pss;
    struct campo_sumado enormes, perezosa; /* AnonHugePages y LazyFree */
    cifra copiada; /* la RAM anónima que ocupan de más por no compartir ya lo que heredaron */
    bool se_fue_alguno; /* a media lectura: su parte de lo común pudo contarse dos veces */
    int causa;          /* si a alguno no se le pudo leer, y no porque terminara */
    struct fila_de_mapeos filas[MAX_MAYORES]; /* de mayor a menor; las que sobran, a ceros */
    struct partes partes[MAX_MAYORES];        /* de los mayores procesos */
};

/* Los miembros deben estar ordenados de mayor a menor. */
struct lectura_de_smaps leer_smaps(const struct grupo *grupo, cifra us);

/* La pila de un hilo es un mapeo anónimo con una guarda debajo. «guarda» empieza en 0. */
bool es_pila_de_hilo(const struct mapeo *mapeo, unsigned long long *guarda);

/* El archivo que la sonda comparte con nosotros, o su biblioteca. */
bool es_de_la_sonda(const char *ruta);

#endif
