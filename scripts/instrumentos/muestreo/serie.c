#include "serie.h"
#include "base/arena.h"

#include <stdio.h>
#include <sys/param.h>

static void duplicar_el_paso(struct serie *serie)
{
    int ultimo = serie->n - 1;
    serie->n = serie->n / 2 + 1;
    for (int i = 0; i < serie->n; i++)
        serie->valores[i] = serie->valores[MIN(2 * i, ultimo)];
    serie->paso_us *= 2;
}

void serie_anotar(struct serie *serie, cifra us, cifra valor)
{
    if (serie->n == 0)
        *serie = (struct serie){.valores = {valor}, .n = 1, .desde_us = us, .paso_us = 1000};
    us -= serie->desde_us;
    while (us > (MAX_VALORES - 1) * serie->paso_us)
        duplicar_el_paso(serie);

    cifra anterior = serie->valores[serie->n - 1];
    while (us > (serie->n - 1) * serie->paso_us)
        serie->valores[serie->n++] = anterior;
    if (es_na(valor))
        return;
    for (int i = es_na(anterior) ? 0 : serie->n - 1; i < serie->n; i++)
        serie->valores[i] = valor;
}

struct medida serie_medida(const char *clave, const struct serie *serie)
{
    if (serie->n == 0 || es_na(serie->valores[0]))
        return NADA;
    bool cambio = false;
    for (int i = 1; i < serie->n; i++)
        cambio |= serie->valores[i] != serie->valores[0];
    char letras[MAX_VALORES * sizeof "-9223372036854775808"] = "", *fin = letras;
    for (int i = 0; i < (cambio ? serie->n : 1); i++)
        fin += sprintf(fin, i ? " %lld" : "%lld", serie->valores[i]);
    return texto(clave, copiar(letras));
}
