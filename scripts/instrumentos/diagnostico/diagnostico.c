#include "diagnostico.h"

#include <string.h>
#include <sys/param.h>

/* Un descriptor o un hilo ocupan poco, pero se acaban mucho antes que la RAM. */
static cifra gravedad(const struct hallazgo *h)
{
    enum { KIB_POR_UNIDAD = 16 };
    return MAX(h->kib, h->cantidad * KIB_POR_UNIDAD);
}

/* Lo mismo en varios trabajadores es un solo hallazgo. */
static bool es_el_mismo(const struct hallazgo *a, const struct hallazgo *b)
{
    if (a->tipo != b->tipo || a->pid == b->pid || strcmp(a->proceso, b->proceso) != 0)
        return false;
    if (!a->autor || !b->autor)
        return a->autor == b->autor;
    return strcmp(a->autor->nombre.funcion, b->autor->nombre.funcion) == 0 &&
           strcmp(a->autor->nombre.lugar, b->autor->nombre.lugar) == 0;
}

void diagnostico_anadir(struct diagnostico *d, struct hallazgo nuevo)
{
    int i = 0;
    nuevo.procesos = MAX(nuevo.procesos, 1);
    while (i < d->n && !es_el_mismo(&d->hallazgos[i], &nuevo))
        i++;
    if (i < d->n) {
        struct hallazgo suma = d->hallazgos[i];
        suma.kib += nuevo.kib;
        suma.cantidad += nuevo.cantidad;
        suma.junto_a += nuevo.junto_a;
        suma.subida += nuevo.us ? nuevo.subida * suma.us / nuevo.us : 0;
        suma.procesos++;
        nuevo = suma;
    } else if (d->n < MAX_HALLAZGOS) {
        d->n++;
    } else {
        i--;
    }
    for (; i > 0 && gravedad(&d->hallazgos[i - 1]) < gravedad(&nuevo); i--)
        d->hallazgos[i] = d->hallazgos[i - 1];
    d->hallazgos[i] = nuevo;
}

const struct hallazgo *diagnostico_buscar(const struct diagnostico *d, enum tipo_de_hallazgo tipo)
{
    for (int i = 0; i < d->n; i++)
        if (d->hallazgos[i].tipo == tipo)
            return &d->hallazgos[i];
    return NULL;
}

static const struct hallazgo *el_que_crece(const struct diagnostico *d)
{
    for (int i = 0; i < d->n; i++)
        if (d->hallazgos[i].us)
            return &d->hallazgos[i];
    return NULL;
}

bool diagnostico_crece(const struct diagnostico *d)
{
    return el_que_crece(d) || d->caso->resumen.tendencia.crece;
}

void diagnosticar(struct diagnostico *d, struct caso *caso)
{
    d->caso = caso;
    d->autores = autores_buscar(caso);
    reglas_de_nivel(d);
    reglas_de_crecimiento(d);
    reglas_de_pico(d);

    struct tendencia *tendencia = &caso->resumen.tendencia;
    const struct hallazgo *h = el_que_crece(d);
    if (h && !tendencia->crece && !h->cantidad)
        *tendencia = (struct tendencia){.crece = true, .subida = h->subida, .us = h->us};
}
