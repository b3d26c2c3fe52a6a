/* Todo lo que se observa de un programa mientras corre, para juzgarlo al final. Va en KiB. */
#ifndef CASO_H
#define CASO_H

#include "expediente.h"

enum { SEGUNDO = 1000 * 1000, NOTABLE_KIB = 8 * KIB };

/* El mayor valor de algo, y de quién fue. */
struct maximo {
    cifra kib;
    cifra junto_a; /* con qué se compara: el RSS o el PSS de ese momento */
    cifra procesos;
    struct miembro miembro;
};

/* Lo que tenía pedido el mayor proceso, de media, mientras el RSS estuvo en su pico. */
struct en_el_pico {
    cifra rss, muestras, vivos[QUIEN_CLASES], bloques; /* sumas, que hay que dividir */
};

/* Empieza a ceros, salvo los tres primeros campos. */
struct caso {
    struct vigilancia *vigilancia;
    bool con_quien;
    const char *sin_quien; /* por qué no hay sonda, aunque se pidió */

    struct resumen resumen;
    struct expediente **expedientes; /* de los vivos, y de los que duraron */
    size_t n;
    cifra pico_previo, copiada_previa; /* con --pid, lo que ya había al empezar a mirar */

    struct maximo copias, enormes, perezosa, tablas, en_archivos;
    cifra sin_copias_us, copiando_us; /* la última lectura sin ellas, y la última con más */
    cifra a_ceros;                    /* el porcentaje de las enormes */
    struct archivos_en_ram archivos;
    struct serie serie_de_archivos;
    struct en_el_pico en_el_pico;

    struct punto inventariado; /* los totales del último inventario */
    cifra proximo_inventario_us, gastado_en_heaps_us;
    size_t *cuenta_de_sitio, n_sitios; /* su índice en las cuentas de su proceso, si la tiene */
};

/* Arranca el comando, o mira el PID, hasta el final. Devuelve su estado. */
int caso_seguir(struct caso *caso);

struct expediente *caso_expediente(const struct caso *caso, int pid); /* el último; o NULL */

/* Lee la sonda, y lo apunta en cada expediente. Devuelve los KiB vivos de malloc y de mmap. */
cifra cuentas_anotar(struct caso *caso, cifra us);

/* La de ese sitio entre las de un proceso, o NULL. */
struct cuenta *cuentas_buscar(const struct caso *caso, const struct cuentas *cuentas, size_t sitio);

static inline cifra caso_duracion_us(const struct caso *caso)
{
    return historia_ultimo(&caso->resumen.historia)->us;
}

#endif
