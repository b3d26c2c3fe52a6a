/* Un comando, con todos los procesos que lance, bajo Massif o Memcheck. */
#ifndef ANALISIS_H
#define ANALISIS_H

#include "analizado.h"
#include "base/lanzador/lanzador.h"

enum modo_de_analisis { MASSIF_HEAP, MASSIF_PAGINAS, MASSIF_PILAS, MEMCHECK };
enum modo_de_analisis modo_llamado(const char *nombre); /* «heap», «paginas», «pilas»… */

enum { PROCESOS_A_LA_VISTA = 20, MAX_MARCOS = 30 };

struct analisis {
    /* Lo pone quien llama. */
    enum modo_de_analisis modo;
    const char *const *comando;
    const char *const *opciones; /* más opciones de Valgrind; puede ser NULL */
    bool sin_valgrind;           /* no lo admite: se ejecuta tal cual, y no deja procesos */
    cifra duracion_us;           /* pasada, recibe TERM y da su resultado; 0 es sin límite */
    struct lanzamiento lanzamiento;

    /* Tras ejecutarlo. */
    int estado;                 /* 0 si lo acabó la duración */
    bool detenido;              /* por la duración, o por una señal que nos llegó */
    struct analizado *procesos; /* por orden de PID */
    size_t n;
};

/* Si falta Valgrind, o el programa no se puede ejecutar, lo dice y termina. */
void analisis_exigir(const char *programa);

void analisis_ejecutar(struct analisis *analisis);

/* La ruta de un archivo de ese proceso: «log», «out» (su perfil) o «ms» (lo que tenía al salir). */
const char *archivo_de(const struct analizado *proceso, const char *extension);

/* De los que no dejaron resultado, da por stderr el mensaje de Valgrind y su remedio. */
void analisis_explicar_fallos(const struct analisis *analisis);

#endif
