/*
 * smaps y smaps_rollup: lo que el kernel cuenta al recorrer las tablas de páginas de un proceso.
 * Es la fuente exacta, y también la más cara. En cada función, dir es un /proc/PID abierto, o
 * ESTE_PROCESO.
 */
#ifndef SMAPS_H
#define SMAPS_H

#include "procfs.h"

#define ESTE_PROCESO AT_FDCWD

enum campo {
    RSS,
    PSS,
    PRIVATE_CLEAN,
    PRIVATE_DIRTY,
    SWAP,
    SWAP_PSS,
    ANONYMOUS,
    ANON_HUGE_PAGES,
    LAZY_FREE,
    SHARED_HUGETLB,
    PRIVATE_HUGETLB,
    CAMPOS
};

struct uso {
    cifra kib[CAMPOS];
};

struct mapeo {
    unsigned long long inicio, fin;
    char permisos[5];
    const char *nombre; /* "" si es anónimo; solo vale durante la visita */
    struct uso uso;
};

/* El tipo de un mapeo. Uno de archivo también puede tener páginas anónimas: las que se escribieron.
 */
enum tipo_de_mapeo {
    MAPEO_HEAP,
    MAPEO_PILA,
    MAPEO_ANONIMO,
    MAPEO_ARCHIVO,
    MAPEO_COMPARTIDO,
    MAPEO_OTRO,
    TIPOS_DE_MAPEO
};
enum tipo_de_mapeo mapeo_tipo(const struct mapeo *mapeo);
const char *mapeo_nombre_del_tipo(enum tipo_de_mapeo tipo);

struct uso uso_na(int causa);
void uso_sumar(struct uso *total, const struct uso *parte);
cifra uso_uss(const struct uso *uso);

/* Visita cada mapeo de smaps, por orden de dirección. Devuelve 0, o la causa del fallo. */
typedef void visita(const struct mapeo *mapeo, void *datos);
int smaps_recorrer(int dir, visita *visitar, void *datos);

/* Lo mismo con otro archivo. «maps» no recorre las tablas de páginas, y todo su uso es NA. */
int mapeos_recorrer(int dir, const char *ruta, visita *visitar, void *datos);

/* El proceso entero, sumando smaps. */
struct uso smaps_sumar(int dir);

/* Lo mismo, más deprisa: usa smaps_rollup donde existe. */
struct uso smaps_total(int dir);

/* Los mapeos de un intervalo, sumados, con los permisos del primero: "" si no hay ninguno. */
struct mapeo smaps_region(int dir, const void *inicio, size_t bytes);

/* Comprueba, con una página mapeada dos veces, que Pss no es una copia de Rss (como en gVisor). */
bool smaps_reparte(void);

#endif
