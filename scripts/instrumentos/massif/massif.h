/* Lo que massif.sh saca de los perfiles de un comando: quién tuvo el pico, y quién crece. */
#ifndef MASSIF_H
#define MASSIF_H

#include "instrumentos/valgrind/analisis.h"
#include "instrumentos/valgrind/perfil.h"

/* quien_crece.c: quién tiene cada vez más memoria. No suele ser el dueño del pico. */
enum { CRECIMIENTOS = 3 };

struct crecimiento {
    struct dueno dueno;             /* sus textos duran hasta el final del programa */
    const struct registro *proceso; /* puede ser NULL */
    cifra subida;                   /* 0 en los huecos de una lista */
    cifra hasta, al_final;
    bool sin_parar; /* aún subía cuando el programa dejó de pedir memoria */
};

cifra crecimiento_minimo(const struct dueno *dueno); /* menos bytes no son noticia */

/* Añade los de ese perfil a una lista, que empieza a cero y va de peor a mejor. */
void crecimiento_buscar(const struct perfil *perfil, const struct registro *proceso,
                        struct crecimiento lista[CRECIMIENTOS]);
void crecimiento_anotar(struct crecimiento lista[CRECIMIENTOS], struct crecimiento nuevo);

/* picos.c: el perfil de cada proceso, completado hasta su salida. */
struct pico_de_proceso {
    const struct registro *proceso;
    cifra pico, al_final;
    struct crecimiento crece[CRECIMIENTOS];
};

/*
 * Uno por registro, de mayor a menor; hay que liberarlo con free. Los procesos sin cifras van
 * detrás, y los que ni siquiera dejaron perfil, los últimos. NULL si ninguno lo dejó.
 */
struct pico_de_proceso *picos_medir(struct analisis *analisis);

void picos_imprimir(const struct pico_de_proceso *picos, size_t n); /* la fase «procesos» */

/* complementos.c: nombra los marcos de las bibliotecas ya cerradas. Devuelve si pudo escribir. */
bool complementos_nombrar(const struct analisis *analisis, const struct registro *proceso);

/* conclusion.c: lo que se vio y qué hacer. El perfil es el del primer pico, si hay picos. */
void conclusion_de_massif(const struct perfil *perfil, const struct pico_de_proceso *picos,
                          size_t n);

#endif
