/*
 * Qué le pasa a un programa. caso.c lo observa; crecimiento.c y niveles.c tienen las reglas, y
 * relato.c lo cuenta.
 */
#ifndef DIAGNOSTICO_H
#define DIAGNOSTICO_H

#include "autores.h"

/* Los tres primeros son memoria que crece. */
enum tipo_de_hallazgo {
    H_CRECE,
    H_MALLOC,
    H_MMAP,
    H_HILOS,
    H_DESCRIPTORES,
    H_ARCHIVOS,
    H_COPIAS,
    H_RETENIDA,
    H_PICO,
    H_ENORMES,
    H_PEREZOSA,
    H_TABLAS,
    TIPOS_DE_HALLAZGO
};

struct hallazgo {
    enum tipo_de_hallazgo tipo;
    cifra kib;
    int pid;
    const char *proceso;
    cifra procesos;            /* a cuántos les pasa */
    const struct autor *autor; /* o NULL */
    const char *archivo;       /* o NULL */

    cifra subida, us; /* el ritmo: KiB o, si hay cantidad, unidades; sin us, no se vio crecer */
    cifra cantidad;   /* de hilos, descriptores o mapeos */
    cifra junto_a; /* con qué se compara: lo habitual, lo vivo, lo compartido, los hilos vivos */
    cifra leidos;  /* KiB de entrada, si explican un pico */
    bool hasta_salir; /* creció hasta terminar por sí solo, como también hace un lote */
};

/* Lo que dijo Memcheck, si se le preguntó. */
struct segunda_opinion {
    bool consultado, revisado;
    cifra perdidos; /* bytes */
    struct autor autor;
};

enum { MAX_HALLAZGOS = 64 };
enum { BREVE_US = SEGUNDO / 2 }; /* en menos, cualquier programa parece crecer */
enum { MIN_UNIDADES = 8 };       /* de bloques, hilos o descriptores, para que sean muchos */

struct diagnostico {
    const struct caso *caso;
    const char *script; /* memoria.sh, tal como lo llamaron */
    struct autores autores;
    struct hallazgo hallazgos[MAX_HALLAZGOS]; /* de peor a mejor */
    int n;
    struct segunda_opinion memcheck;
};

/* Si algo crece, corrige también la tendencia del resumen, que solo ve el total. */
void diagnosticar(struct diagnostico *d, struct caso *caso);
void diagnostico_anadir(struct diagnostico *d, struct hallazgo hallazgo);
const struct hallazgo *diagnostico_buscar(const struct diagnostico *d, enum tipo_de_hallazgo tipo);
bool diagnostico_crece(const struct diagnostico *d);

void diagnostico_imprimir(const struct diagnostico *d); /* la fase «diagnóstico» */

/* Las reglas, en el orden en que se aplican: las de después saben lo que ya está explicado. */
void reglas_de_nivel(struct diagnostico *d);
void reglas_de_crecimiento(struct diagnostico *d);
void reglas_de_pico(struct diagnostico *d);

#endif
