/* Lo que massif.sh mide en los perfiles de un comando: quién tuvo el pico, y quién crece. */
#ifndef MASSIF_H
#define MASSIF_H

#include "instrumentos/valgrind/analisis.h"
#include "perfil.h"

/* quien_crece.c: quién tiene cada vez más memoria. No suele ser el dueño del pico. */
struct dueno_que_crece {
    struct dueno dueno;              /* sin su serie; sus textos duran hasta el final */
    const struct analizado *proceso; /* NULL en un perfil que no tomó el kit */
    cifra subida, hasta, al_final;
    bool sin_parar; /* aún subía cuando el programa dejó de pedir memoria */
};

struct crecimientos {
    struct dueno_que_crece *de;
    size_t n;
};

/* Añade los de ese perfil a una lista, que empieza a cero. */
void crecimientos_buscar(struct crecimientos *lista, const struct perfil *perfil,
                         const struct analizado *proceso);

/* La fase «crecimiento», de la que el núcleo saca su conclusión. El perfil es el de ese proceso. */
void crecimientos_imprimir(struct crecimientos lista, const struct perfil *perfil,
                           const struct analizado *proceso, size_t procesos);

/* picos.c: el perfil de cada proceso, completado hasta su salida. */
struct pico_de_proceso {
    const struct analizado *proceso;
    cifra pico, al_final;
};

/*
 * Uno por proceso, de mayor a menor. Los que no tienen cifras van detrás, y los que ni siquiera
 * dejaron perfil, los últimos. NULL si ninguno lo dejó.
 */
struct pico_de_proceso *picos_medir(struct analisis *analisis, struct crecimientos *crecimientos);

struct perfil perfil_de(const struct analizado *proceso); /* si no puede, termina con un error */
void picos_imprimir(const struct pico_de_proceso *picos, size_t n); /* la fase «procesos» */

/* complementos.c: nombra los marcos de las bibliotecas ya cerradas. Devuelve si pudo escribir. */
bool complementos_nombrar(const struct analizado *proceso);

#endif
