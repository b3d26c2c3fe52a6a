/* Una cuenta por cada programa en cada proceso: tras un exec empieza otra. Va en KiB. */
#ifndef CUENTAS_H
#define CUENTAS_H

#include "detalle.h"
#include "inventario.h"
#include "programa.h"
#include "serie.h"

enum { MAX_CUENTAS = 2048 }; /* a la vez */

enum magnitud {
    PRIVADA,
    PILA,
    ESCRIBIBLE,
    HILOS,
    PILAS,
    DESCRIPTORES,
    ZOMBIS,
    REPETIDOS,
    VIVOS, /* desde aquí, las de la sonda */
    BLOQUES,
    MAPEADOS,
    LIBERADOS,
    RELOJ,
    MAGNITUDES
};

struct cuenta {
    struct miembro visto; /* la última vez */
    cifra visto_us;
    struct programa programa;
    bool seguia;
    cifra heredada;
    cifra pico, pico_previo; /* el segundo es el VmHWM que ya traía un proceso de --pid */
    cifra no_privada;        /* lo más que tuvo de archivos y de memoria compartida */
    const char *sin_sonda;
    struct partes partes;
    struct inventario inventario;
    struct serie series[MAGNITUDES];
};

/* Empieza a ceros. */
struct cuentas {
    struct cuenta **de;
    size_t n;
    cifra muestras, us; /* el instante es el de la última */
    bool faltan;        /* hubo más procesos que cuentas */
};

/* Con cada muestra. Si se da un total, hace también el inventario de cada uno, y lo suma ahí. */
void cuentas_anotar(struct cuentas *cuentas, const struct grupo *grupo, cifra us,
                    struct inventario_total *total);
void cuentas_detallar(struct cuentas *cuentas, const struct detalle *detalle);

/* Se deja de mirar, o alguien lo pide: los de la última muestra seguían vivos. */
void cuentas_interrumpir(struct cuentas *cuentas);

/* wait4 da un pico sin decir de quién fue: se le apunta al mayor. */
void cuentas_anotar_pico(struct cuentas *cuentas, cifra registrado);

void cuentas_imprimir(const struct cuentas *cuentas);

#endif
