#include "miembros.h"

#include <sys/param.h>

const struct miembro *miembro_buscar(const struct miembro *miembros, size_t n, cifra pid)
{
    for (size_t i = 0; i < n; i++)
        if (miembros[i].pid == pid)
            return &miembros[i];
    return NULL;
}

static cifra anonima_de(const struct miembro *miembros, size_t n, cifra pid)
{
    const struct miembro *miembro = miembro_buscar(miembros, n, pid);
    return miembro ? MAX(miembro->memoria.anonima, 0) : 0;
}

static cifra kib_de(cifra fallos)
{
    return MAX(fallos, 0) * (cifra)bytes_por_pagina() / KIB;
}

/* El fork fue entre dos muestras. Lo que el hijo haya ganado desde entonces le costó fallos. */
static cifra al_nacer(const struct miembro *hijo, cifra padre_antes, cifra padre_ahora)
{
    return MIN(padre_ahora, MAX(padre_antes, hijo->memoria.anonima - kib_de(hijo->minflt)));
}

struct herencia miembros_heredar(struct miembro *miembros, size_t n, const struct miembro *vistos,
                                 size_t n_vistos, bool ya_estaban)
{
    struct herencia total = {0};
    for (struct miembro *m = miembros; m < miembros + n; m++) {
        if (es_na(m->memoria.anonima))
            continue;
        const struct miembro *antes = miembro_buscar(vistos, n_vistos, m->pid);
        if (antes && (antes->nacimiento != m->nacimiento || es_na(antes->memoria.anonima)))
            antes = NULL;
        if (m->sin_exec && antes) {
            m->heredada = antes->heredada;
        } else if (m->sin_exec) {
            cifra padre = anonima_de(miembros, n, m->padre);
            m->heredada =
                ya_estaban ? padre : al_nacer(m, anonima_de(vistos, n_vistos, m->padre), padre);
        }
        m->heredada = MIN(m->heredada, m->memoria.anonima);

        total.heredada += m->heredada;
        total.propia += m->memoria.anonima - m->heredada;
        total.mayor_anonima = MAX(total.mayor_anonima, m->memoria.anonima);
        total.mayor_comun = MAX(total.mayor_comun, restar(m->memoria.rss, m->memoria.anonima));
        if (antes) {
            cifra ganada = MAX(0, restar(m->memoria.rss, antes->memoria.rss));
            total.sin_destino += MAX(0, kib_de(restar(m->minflt, antes->minflt)) - ganada);
        } else if (m->heredada && !ya_estaban) {
            total.sin_destino += MAX(0, kib_de(m->minflt) - (m->memoria.anonima - m->heredada));
        }
    }
    return total;
}

cifra miembro_compartida(const struct miembro *miembros, size_t n, const struct miembro *miembro)
{
    return MIN(miembro->heredada, anonima_de(miembros, n, miembro->padre));
}
