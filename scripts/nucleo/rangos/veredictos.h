/* Los veredictos de un laboratorio. Son valores: sus frases se componen al presentarlos. */
#ifndef VEREDICTOS_H
#define VEREDICTOS_H

#include "evaluar.h"

enum dictamen { BIEN, MAL, FALTA, OMITIDA, DICTAMENES };

/* De qué trata un veredicto. Un fallo de cada clase puede explicar los de las siguientes. */
enum tema { LA_EJECUCION, LA_SALIDA, LA_LECCION, UN_CONTROL, TEMAS };

struct veredicto {
    enum dictamen dictamen;
    enum tema tema;
    const char *nombre;   /* de lo que se juzga, si no sale de un rango */
    const char *causa;    /* por qué no está BIEN; NULL si se deduce de su rango */
    const char *opciones; /* las de su fila «caso», o NULL */
    bool breve;           /* un control, o de una fila «caso»: si no falla, solo se cuenta */

    /* Solo si sale de un rango. */
    const struct rango *rango;
    struct contexto donde; /* el peor de sus casos; a cero si no tuvo ninguno */
    struct limites limites;
    size_t casos;            /* las medidas que ha cotejado */
    size_t frases;           /* las que casan, si las cuenta */
    const char *desconocida; /* una capacidad que requiere, y de la que el informe no habla */
};

/* Empieza en {0}. Apuntan a los rangos y a los textos de la salida, que deben durar como ellos. */
struct veredictos {
    struct veredicto *lista;
    size_t n;
    int total[DICTAMENES];
};

void dictar(struct veredictos *veredictos, struct veredicto veredicto);
bool falla(const struct veredicto *veredicto); /* es MAL o FALTA */
int estado_de(const int total[DICTAMENES]);

/* El juez de un reto dice en «final» cómo acabó el programa, y en «resultado» si acertó. */
bool es_del_resultado(const struct veredicto *veredicto); /* tiene que salir de un rango */
bool acabo_mal(const struct veredictos *veredictos);

/* frases.c. Un veredicto se lee como su caso seguido de su detalle. */
extern const char *const NOMBRE_DEL_DICTAMEN[DICTAMENES];
const char *cifra_de(const struct veredicto *veredicto);   /* «medida = valor» */
const char *caso_de(const struct veredicto *veredicto);    /* «fase > medida = valor» */
const char *detalle_de(const struct veredicto *veredicto); /* «; se esperaba 8 KiB. El porqué.» */

/* resumen.c. Una línea por veredicto, salvo los breves. Se pueden callar los que están BIEN. */
void escribir_veredictos(FILE *destino, const struct veredictos *veredictos, bool con_los_buenos);
void escribir_tap(FILE *destino, const struct veredicto *veredicto, const char *lab, int numero);
void escribir_totales(FILE *destino, const int total[DICTAMENES]);

/*
 * Para un terminal: cada fallo una vez, empezando por su causa, y cuántos hay de los demás. Si no
 * falla nada, también las cifras de la lección. Cuando es uno entre varios, cada línea lleva su
 * título, y no hay cifras; si no, el título es NULL.
 */
void resumir_en_pantalla(const struct veredictos *veredictos, const char *titulo);

/* Solo si se ha cumplido toda la lección, porque dice dónde estaba el error. */
void escribir_moraleja(FILE *destino, const struct rangos *rangos,
                       const struct veredictos *veredictos);

#endif
