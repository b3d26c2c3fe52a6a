/* Medir en vivo: ejecutar un laboratorio y cotejar lo que imprime. */
#ifndef MEDIR_H
#define MEDIR_H

#include "base/capturar.h"
#include "nucleo/rangos/cotejo.h"

struct entorno {
    struct contenido texto;
    struct lectura lectura;
};

/*
 * Examina esta máquina, la primera vez; empieza en {0}. Probar las herramientas es lo lento, así
 * que solo prueba las que piden los rangos de esos n laboratorios; con NULL, todas.
 */
void medir_entorno(struct entorno *entorno, const struct rangos *rangos, size_t n);

/*
 * Como cotejar, con lo que un usuario trae en un archivo. Si su informe del entorno está vacío, lo
 * normal es que sea de esta máquina: se omite, con un aviso, lo que falla y aquí no se puede medir.
 */
bool cotejar_guardada(struct comparacion comparacion, struct entorno *propio,
                      struct veredictos *veredictos);

struct plan_de_medida {
    const char *lab;
    const struct rangos *rangos;
    const struct lectura *entorno;
    const char *opciones; /* puede ser NULL */
    bool callado;         /* lo que vaya a stderr queda en ejecucion.errores */
};

struct medicion {
    struct captura ejecucion;
    struct lectura salida;
    struct veredictos veredictos;
};

/* Si un reto no se ha podido juzgar entero, termina con un error; callado, da sus veredictos. */
struct medicion medir(struct plan_de_medida plan);

/* Si se ha omitido todo y trae una ejecución grabada, su ruta; si no, NULL. */
char *grabada_si_no_se_mide(const char *lab, const struct veredictos *veredictos);

/* Repite el laboratorio con las opciones de cada fila «caso», mientras todo vaya bien. */
void probar_los_casos(struct plan_de_medida plan, struct veredictos *veredictos);

#endif
