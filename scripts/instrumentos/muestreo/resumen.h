/* Todo lo que memoria.sh le mide a un programa. seguir.c lo mide, y resumen.c lo imprime. */
#ifndef RESUMEN_H
#define RESUMEN_H

#include "cuentas.h"
#include "historia.h"
#include "niveles.h"
#include "ritmo.h"

/* Empieza a ceros. Va en KiB. */
struct resumen {
    /* De las muestras. */
    cifra muestras;
    struct historia historia;
    struct serie privada; /* la del árbol */
    struct cuentas_del_arbol cuentas;
    struct niveles niveles;
    cifra mayor_visto; /* el mayor RSS de un solo proceso en una muestra */
    cifra mayor_virtual, mayor_pss;
    struct consumo pico;
    struct miembro mayores[MAX_MAYORES]; /* los del pico; los que sobran, a ceros */
    bool detenido;                       /* no terminó por sí solo mientras se miraba */

    /* De los descriptores y de maps. */
    struct inventario_total inventario;
    cifra proximo_inventario_us;

    /* De smaps. */
    struct ritmo_de_smaps ritmo;
    struct lectura_de_smaps mejor, ultima; /* la más cercana al pico, y la última de fiar */
    cifra ya_copiada;                      /* con --pid, la que había al empezar a mirar */
    int sin_smaps;                         /* la causa, si a algún proceso no se le pudo leer */
};

/* Arranca lo que abrió vigilancia_abrir, y lo mide hasta el final. Devuelve su estado. */
int resumen_seguir(struct resumen *resumen, struct vigilancia *v);

/* Las fases «t=…», «cuentas» y «niveles». */
void resumen_imprimir_muestras(const struct resumen *resumen, const struct vigilancia *v);

/* Las fases «ejecución», «pico», «mapeos» y «evolución». */
void resumen_imprimir(const struct resumen *resumen, const struct vigilancia *v);

/* Todo seguido, con las fases «t=…» delante: «monitor --resumen». */
int resumir(struct vigilancia *v);

#endif
