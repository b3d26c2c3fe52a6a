/* Lo que tiene cada sitio: ahora, en el pico de su proceso, y a lo largo de su vida. */
#include "sonda.h"

#include <sys/param.h>

/* Se queda con el menor de cada dos puntos. */
static void duplicar_el_paso(struct sonda_sitio *s)
{
    for (size_t i = 0; i < SONDA_PUNTOS / 2; i++)
        s->serie[i] = MIN(s->serie[2 * i], s->serie[2 * i + 1]);
    s->n_puntos = SONDA_PUNTOS / 2;
    s->paso *= 2;
}

/* Desde su cambio anterior ha tenido lo mismo. El reloj avanza después de contar cada bloque. */
static void completar_la_serie(struct sonda_sitio *s)
{
    if (!s->paso) {
        s->nace = ficha->reloj + 1;
        s->paso = 1;
    }
    while (s->nace + s->n_puntos * s->paso <= ficha->reloj) {
        if (s->n_puntos == SONDA_PUNTOS)
            duplicar_el_paso(s);
        s->serie[s->n_puntos++] = s->vivos;
    }
}

void contar(struct muestra muestra, int signo)
{
    struct sonda_sitio *s = muestra.sitio;
    if (!s)
        return;
    struct sonda_total *total = &ficha->total[s->clase];
    if (s->clase == SONDA_RECHAZO) {
        s->vivos = muestra.peso;
        s->bloques++;
        total->bloques++;
        return;
    }
    completar_la_serie(s);
    /* Con lecturas sueltas, un lote que se repite casi a su mismo paso parecería una rampa. */
    if (signo > 0 && s->n_puntos > 0)
        s->serie[s->n_puntos - 1] = MIN(s->serie[s->n_puntos - 1], s->vivos);
    if (s->picos != total->picos) {
        s->en_el_pico = s->vivos;
        s->picos = total->picos;
    }
    int64_t bytes = (int64_t)(muestra.fin - muestra.inicio);
    int64_t bloques = muestra.peso > bytes && bytes ? (muestra.peso + bytes / 2) / bytes : 1;
    s->peso = MAX(s->peso, muestra.peso - bytes);
    s->vivos += signo * muestra.peso;
    s->bloques += signo * bloques;
    total->vivos += signo * muestra.peso;
    total->bloques += signo * bloques;
    if (signo < 0 && s->clase == SONDA_MALLOC)
        ficha->liberados += muestra.peso;
}

void contar_pico(int clase)
{
    struct sonda_total *total = &ficha->total[clase];
    if (total->vivos > total->pico) {
        total->pico = total->vivos;
        total->picos++;
    }
}
