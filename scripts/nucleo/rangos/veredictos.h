/* Los veredictos de un laboratorio, y cómo se presentan. */
#ifndef VEREDICTOS_H
#define VEREDICTOS_H

#include "base/avisos.h"
#include "rangos.h"

#include <stdio.h>

enum rigor {
    SOLO_LA_LECCION, /* los controles no cuentan para una nota */
    LO_QUE_HAYA,     /* una salida guardada puede ser anterior a lo que mira un control */
    TODO,
};

struct comparacion {
    const struct rangos *rangos;
    const struct lectura *entorno; /* el informe de entorno.sh; puede estar vacío */
    const struct lectura *salida;
    const char *origen;
    enum rigor rigor;
};

enum dictamen { BIEN, MAL, FALTA, OMITIDA, DICTAMENES };

struct veredicto {
    enum dictamen dictamen;
    char *caso;                /* «fase > medida = valor» */
    char *detalle;             /* lo que se le añade si no está BIEN, con su puntuación */
    const struct rango *rango; /* NULL si no sale de uno */
    size_t fase;               /* en la que falla; 0 si no es en una con nombre */
    bool falta_un_parametro;
    bool breve; /* un control, o de otra ejecución: si no falla, solo se cuenta */
};

/* Empieza en {0}. */
struct veredictos {
    struct veredicto *lista;
    size_t n;
    int total[DICTAMENES];
};

extern const char *const NOMBRE_DEL_DICTAMEN[DICTAMENES];

void dictar(struct veredictos *veredictos, struct veredicto veredicto); /* se queda sus textos */

/* El juez de un reto dice en «final» cómo acabó el programa, y en «resultado» si acertó. */
bool es_del_resultado(const struct veredicto *veredicto); /* tiene que salir de un rango */
bool acabo_mal(const struct veredictos *veredictos);

/* Una línea por veredicto, salvo los breves. Sin «con_los_buenos», se callan los que están BIEN. */
void escribir_veredictos(FILE *destino, const struct veredictos *veredictos, bool con_los_buenos);
void escribir_tap(FILE *destino, const struct veredicto *veredicto, const char *lab, int numero);
void escribir_totales(FILE *destino, const int total[DICTAMENES]);
int estado_de(const int total[DICTAMENES]);

/* Solo si se ha cumplido toda la lección, porque dice dónde estaba el error. */
void escribir_moraleja(FILE *destino, const struct rangos *rangos,
                       const struct veredictos *veredictos);

#endif
