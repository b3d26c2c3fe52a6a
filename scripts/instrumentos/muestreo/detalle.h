/* Lo que solo dice smaps: el PSS, los mapeos y de qué está hecha la memoria anónima. */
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

struct direcciones {
    unsigned long long inicio, fin;
};

/* La memoria anónima de un proceso. */
struct partes {
    int pid;
    cifra heap, pila, datos, resto;
    cifra de_hilos;                    /* dentro del resto: sus pilas */
    cifra enormes, perezosa;           /* dentro de cualquiera: AnonHugePages y LazyFree */
    struct direcciones de_las_enormes; /* del mapeo que tiene más */
};

struct detalle {
    cifra us, rss, pss, enormes, perezosa;
    cifra copiada; /* la RAM anónima que ocupan de más por no compartir ya lo que heredaron */
    bool se_fue_alguno; /* a media lectura: su parte de lo común pudo contarse dos veces */
    int causa;          /* si a alguno no se le pudo leer, y no porque terminara */
    struct zona zonas[MAX_MAYORES];    /* de mayor a menor; las que sobran, a ceros */
    struct partes partes[MAX_MAYORES]; /* de los mayores procesos */
};

struct detalle detalle_leer(const struct grupo *grupo, cifra us);
const struct partes *partes_de(const struct detalle *detalle, int pid); /* o NULL */

/* La pila de un hilo es un mapeo anónimo con una guarda debajo. «guarda» empieza en 0. */
bool es_pila_de_hilo(const struct mapeo *mapeo, unsigned long long *guarda);

/* El archivo que comparte con nosotros, o su biblioteca. */
bool es_de_la_sonda(const char *ruta);

#endif
