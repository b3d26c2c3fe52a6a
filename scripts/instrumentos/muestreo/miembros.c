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

/* El fork fue entre dos muestras. Lo que el hijo haya ganado desde entonces le costó fallos. */
static cifra al_nacer(const struct miembro *hijo, cifra padre_antes, cifra padre_ahora)
{
    cifra ganada = MAX(hijo->minflt, 0) * (cifra)bytes_por_pagina() / KIB;
    return MIN(padre_ahora, MAX(padre_antes, memoria_anonima(&hijo->memoria) - ganada));
}

struct herencia miembros_heredar(struct miembro *miembros, size_t n, const struct miembro *vistos,
                                 size_t n_vistos, bool ya_estaban)
{
    struct herencia total = {0};
    for (struct miembro *m = miembros; m < miembros + n; m++) {
        cifra anonima = memoria_anonima(&m->memoria);
        if (es_na(anonima))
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
        m->heredada = MIN(m->heredada, anonima);

        total.heredada += m->heredada;
        total.propia += anonima - m->heredada;
        total.mayor_anonima = MAX(total.mayor_anonima, anonima);
    }
    return total;
}

cifra miembro_compartida(const struct miembro *miembros, size_t n, const struct miembro *miembro)
{
    return MIN(miembro->heredada, anonima_de(miembros, n, miembro->padre));
}
