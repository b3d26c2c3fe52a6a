/* Lo más que llegó a ocupar, en todo el árbol, lo que no se ve en la cuenta de un proceso. */
#ifndef NIVELES_H
#define NIVELES_H

#include "detalle.h"
#include "historia.h"
#include "inventario.h"
#include "serie.h"

/* En KiB. */
struct nivel {
    cifra kib, junto_a, procesos;
    int pid; /* de quien más tenía */
};

/* Empieza a ceros. */
struct niveles {
    struct nivel copias, archivos, enormes, perezosa, tablas;
    cifra a_ceros; /* el porcentaje de las enormes */
    char archivo[MAX_NOMBRE_DE_ARCHIVO];
    struct serie serie_de_archivos;
};

/* Con cada muestra que vio a alguien, y el último inventario. */
void niveles_anotar(struct niveles *niveles, const struct grupo *grupo, const struct punto *punto,
                    const struct inventario_total *total);

/* «copiada» deja fuera lo que ya estaba copiado antes de mirar. */
void niveles_de_smaps(struct niveles *niveles, const struct grupo *grupo,
                      const struct detalle *detalle, cifra copiada);

/* «sin_ver» dice por qué faltan procesos, o es NULL. */
void niveles_imprimir(const struct niveles *niveles, cifra mayor_pss, const char *sin_ver);

#endif
