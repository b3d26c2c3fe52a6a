/* Un comando, con todos los procesos que lance, bajo Massif o Memcheck. */
#ifndef ANALISIS_H
#define ANALISIS_H

#include "base/lanzador/lanzador.h"
#include "registro.h"

#include <limits.h>

enum modo_de_analisis { MASSIF_HEAP, MASSIF_PAGINAS, MASSIF_PILAS, MEMCHECK, MODOS_DE_ANALISIS };
extern const char *const ANALISIS_MODOS[MODOS_DE_ANALISIS]; /* «heap», «paginas»… */

enum { PROCESOS_A_LA_VISTA = 20, MAX_MARCOS = 30 };

struct analisis {
    /* Lo pone quien llama. */
    enum modo_de_analisis modo;
    const char *const *comando;
    const char *const *opciones; /* más opciones de Valgrind; puede ser NULL */
    bool en_silencio;            /* se tira lo que el comando escriba */
    bool sin_valgrind;           /* no lo admite: se ejecuta tal cual, y no deja registros */
    cifra duracion_us;           /* pasada, recibe TERM y da su resultado; 0 es sin límite */
    struct lanzamiento lanzamiento;

    /* Tras ejecutarlo. */
    int estado;                 /* 0 si lo acabó la duración */
    bool detenido;              /* por la duración, o por una señal que nos llegó */
    struct registro *registros; /* uno por proceso, por orden de PID */
    size_t n;
    char carpeta[PATH_MAX];
};

/* Si falta Valgrind, o el programa no se puede ejecutar, lo dice y termina. */
void analisis_exigir(const char *programa);

void analisis_ejecutar(struct analisis *analisis);
void analisis_liberar(struct analisis *analisis);

/* Un archivo de ese proceso: «log», «out» (su perfil) o «ms». Vale hasta la siguiente llamada. */
const char *analisis_archivo(const struct analisis *analisis, const struct registro *proceso,
                             const char *extension);

/* De los que no dejaron resultado, da por stderr el mensaje de Valgrind y su remedio. */
void analisis_explicar_fallos(const struct analisis *analisis);

#endif
