/* Lo más que llegó a ocupar, en todo el árbol, lo que no se ve en la cuenta de un proceso. */
#ifndef NIVELES_H
#define NIVELES_H

#include "mapeos.h"
#include "serie.h"
#include "vigilancia.h"

/* En KiB. */
struct nivel {
    cifra kib, junto_a, procesos;
    int pid; /* de quien más tenía */
};

/* Empieza a ceros. */
struct niveles {
    struct nivel copias, archivos, enormes, perezosa, tablas;
    cifra a_ceros;                      /* el porcentaje de las enormes */
    struct inventario_total inventario; /* el que dio el nivel de los archivos */
    struct serie serie_de_archivos;
};

/* Cada una acompaña a una muestra que vio a alguien. */
void niveles_de_status(struct niveles *niveles, const struct grupo *grupo, const struct consumo *c);
void niveles_del_inventario(struct niveles *niveles, const struct inventario_total *inventario,
                            const struct consumo *c);
void niveles_de_smaps(struct niveles *niveles, const struct grupo *grupo,
                      const struct lectura_de_smaps *lectura, cifra ya_copiada);

void niveles_imprimir(const struct niveles *niveles, cifra mayor_pss);

#endif
