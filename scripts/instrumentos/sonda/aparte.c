/*
 * Desenrollar gasta varios KiB de pila, y a un hilo o a una corrutina puede no quedarle tanto. Por
 * eso se hace en una pila aparte. Hay varias, para que ningún hilo tenga que esperar a otro.
 */
#include "sonda.h"

#include <alloca.h>
#include <signal.h>
#include <stdatomic.h>

enum { ESPACIOS = 32, BYTES_DE_PILA = 14 * 1024, BYTES_USADOS = 4 * 1024 };

static struct {
    EN_SUS_PAGINAS struct espacio {
        char pila[BYTES_DE_PILA];
        struct pila resultado;
        sigset_t todas, antes;
        _Atomic bool ocupado;
    } de[ESPACIOS];
} espacios;

static const struct pila VACIA;

void aparte_vaciar(void)
{
    vaciar_tabla(&espacios, sizeof espacios);
}

/*
 * alloca resta del puntero de pila lo que se le diga, y así lo lleva hasta el espacio. Como el
 * compilador anota dónde estaba antes, el desenrollador sabe volver a la pila del programa.
 */
__attribute__((noinline)) static void tomar_en(struct espacio *espacio, uintptr_t llamador)
{
    uintptr_t cima = (uintptr_t)espacio->pila + BYTES_DE_PILA;
    void *volatile salto = alloca((uintptr_t)__builtin_frame_address(0) - cima);
    pila_tomar(&espacio->resultado, llamador);
    (void)salto;
}

/* Se aplazan las señales, porque un manejador espera correr en la pila de su hilo. */
const struct pila *aparte_tomar(uintptr_t llamador)
{
    for (struct espacio *e = espacios.de; e < espacios.de + ESPACIOS; e++) {
        if (atomic_exchange(&e->ocupado, true))
            continue;
        sigfillset(&e->todas);
        pthread_sigmask(SIG_SETMASK, &e->todas, &e->antes);
        tomar_en(e, llamador);
        pthread_sigmask(SIG_SETMASK, &e->antes, NULL);
        return &e->resultado;
    }
    return &VACIA;
}

static struct espacio *espacio_de(const struct pila *pila)
{
    return &espacios.de[((uintptr_t)pila - (uintptr_t)espacios.de) / sizeof *espacios.de];
}

void aparte_contar_paginas(const struct pila *pila)
{
    if (pila != &VACIA)
        contar_paginas(espacio_de(pila)->pila + BYTES_DE_PILA - BYTES_USADOS,
                       BYTES_USADOS + sizeof *pila);
}

void aparte_soltar(const struct pila *pila)
{
    if (pila != &VACIA)
        espacio_de(pila)->ocupado = false;
}
