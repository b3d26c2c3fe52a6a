#include "historia.h"
#include "causas.h"

#include <sys/param.h>

static cifra tramo(const struct historia *historia, const struct consumo *punto)
{
    return punto->us / 1000 >> historia->duplicaciones;
}

/* Deja un punto por tramo, sin tocar el primero ni el último. */
static void aclarar(struct historia *historia)
{
    struct consumo *puntos = historia->puntos;
    size_t n = 1;
    for (size_t i = 1; i < historia->n; i++) {
        bool extremo = n == 1 || i == historia->n - 1;
        if (extremo || tramo(historia, &puntos[i]) != tramo(historia, &puntos[n - 1]))
            puntos[n++] = puntos[i];
        else if (puntos[i].suma.rss > puntos[n - 1].suma.rss)
            puntos[n - 1] = puntos[i];
    }
    historia->n = n;
}

void historia_anotar(struct historia *historia, struct consumo punto)
{
    if (historia->n == MAX_PUNTOS)
        aclarar(historia);
    while (historia->n == MAX_PUNTOS) {
        historia->duplicaciones++;
        aclarar(historia);
    }
    if (historia->n > 0) {
        const struct consumo *anterior = historia_ultimo(historia);
        /* Cada fase se llama como su milisegundo, y dos no pueden llamarse igual. */
        punto.us = MAX(punto.us, (anterior->us / 1000 + 1) * 1000);
        /* Quien termina sin que lo espere nadie del árbol se lleva sus fallos, pero ocurrieron. */
        punto.minflt = MAX(punto.minflt, anterior->minflt);
        punto.majflt = MAX(punto.majflt, anterior->majflt);
    }
    historia->puntos[historia->n++] = punto;
}

void historia_imprimir(const struct historia *historia)
{
    for (const struct consumo *p = historia->puntos; p < historia->puntos + historia->n; p++) {
        const struct memoria *m = &p->suma;
        fase("t=%lld.%03lld s", p->us / 1000000, p->us / 1000 % 1000);
        linea("proceso", en_kib("RSS", m->rss), en_kib("anónima", m->anonima),
              en_kib("archivo", m->archivo), en_kib("compartida", m->compartida),
              en_kib("Swap", m->swap), en_kib("virtual", m->virtual),
              cuenta("procesos", p->procesos), con_delta(cuenta("minflt", p->minflt)),
              con_delta(cuenta("majflt", p->majflt)));
        if (m->rss > 0)
            linea("árbol", en_kib("PSS", p->pss), en_kib("privada", p->privada),
                  en_kib("tablas", m->tablas), cuenta("hilos", p->hilos),
                  solo_si(p->descriptores, cuenta("descriptores", p->descriptores)),
                  solo_si(p->mapeos, cuenta("mapeos", p->mapeos)),
                  solo_si(p->en_archivos, en_kib("en_archivos", p->en_archivos)),
                  solo_si(p->vivos, en_kib("vivos", p->vivos)));
    }
}

static cifra fallos_entre(const struct consumo *a, const struct consumo *b)
{
    return restar(sumar(b->minflt, b->majflt), sumar(a->minflt, a->majflt));
}

struct rafaga historia_rafaga(const struct historia *historia)
{
    const struct consumo *primero = historia->puntos, *ultimo = historia_ultimo(historia);
    if (primero == ultimo)
        return (struct rafaga){.fallos = na(SIN_INTERVALO)};
    cifra total = fallos_entre(primero, ultimo);
    struct rafaga mejor = {total, primero->us, ultimo->us};
    for (const struct consumo *a = primero; total > 0 && a < ultimo; a++)
        for (const struct consumo *b = a + 1; b <= ultimo; b++)
            if (fallos_entre(a, b) >= (total + 1) / 2 && b->us - a->us < mejor.hasta - mejor.desde)
                mejor = (struct rafaga){fallos_entre(a, b), a->us, b->us};
    return mejor;
}
