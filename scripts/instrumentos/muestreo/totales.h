/* Lo que el muestreo le pregunta a la sonda. El laboratorio 13 lo usa sin ella, y no la enlaza. */
#ifndef TOTALES_H
#define TOTALES_H

#include "cifra.h"

/* Lo que la sonda lleva contado en un proceso. Si no la tiene, todo es 0. */
struct quien_totales {
    int sonda;             /* su número en la fase «sondas»; cambia con exec */
    cifra vivos, mapeados; /* los KiB que tiene ahora de malloc y de mmap */
    cifra liberados;       /* los KiB de malloc que se le ha visto liberar hasta ahora */
    cifra bloques, reloj;  /* los bloques de malloc que tiene, y las veces que ha pedido memoria */
    cifra propia_anonima, propia_compartida; /* los KiB de la sonda en su RssAnon y su RssShmem */
};

static inline cifra kib_de_la_sonda(struct quien_totales sonda)
{
    return sonda.propia_anonima + sonda.propia_compartida;
}

/* Son las funciones de quien.h. */
struct lector_de_la_sonda {
    struct quien_totales (*totales)(int pid);
    const char *(*por_que_no)(int pid);
    void (*congelar)(void);
};

#endif
