/*
 * Crecer es que suba el suelo: lo que va y viene no lo mueve, y una fuga sí. La serie se corta en
 * su cima, para que no cuenten la espera ni la liberación final. Lo que queda se parte en quintos,
 * y se comparan sus suelos. El primer quinto es el arranque, que sube en cualquier programa.
 */
#include "tendencia.h"

#include <stdbool.h>
#include <sys/param.h>

enum { PARTES = 5 };

static long long suelo(const long long *valores, size_t desde, size_t hasta)
{
    long long menor = valores[desde];
    for (size_t i = desde; i < hasta; i++)
        menor = MIN(menor, valores[i]);
    return menor;
}

/* Un valor solo cuenta si se mantiene medio quinto: así, un pico suelto no es la cima. */
static long long sostenido(const long long *valores, size_t n, size_t i)
{
    return suelo(valores, i, MIN(i + n / PARTES / 2, n));
}

/* Es la primera vez que la serie llega a lo más alto, o casi: una caché nunca acaba de llenarse. */
static size_t cima_de(const long long *valores, size_t n)
{
    enum { CASI = 32 };
    long long alto = valores[n - 1];
    for (size_t i = 0; i < n; i++)
        alto = MAX(alto, sostenido(valores, n, i));
    long long holgura = (alto - sostenido(valores, n, n / PARTES)) / CASI;
    size_t cima = 0;
    while (sostenido(valores, n, cima) < alto - holgura)
        cima++;
    return cima;
}

static long long mayor_caida(const long long *valores, size_t n)
{
    long long techo = valores[0], caida = 0;
    for (size_t i = 0; i < n; i++) {
        techo = MAX(techo, valores[i]);
        caida = MAX(caida, techo - valores[i]);
    }
    return caida;
}

static long long suelo_del_quinto(const long long *valores, size_t n, size_t quinto)
{
    return suelo(valores, n * quinto / PARTES, n * (quinto + 1) / PARTES);
}

/* Entre el segundo suelo y el último hay tres quintos del camino. */
long long subida_de(const long long *valores, size_t n)
{
    if (n < PARTES)
        return 0;
    long long tres_quintos =
        suelo_del_quinto(valores, n, PARTES - 1) - suelo_del_quinto(valores, n, 1);
    return MIN(tres_quintos * PARTES / 3, valores[n - 1] - suelo_del_quinto(valores, n, 0));
}

struct tendencia tendencia_de(const long long *valores, size_t n, long long minimo)
{
    size_t hasta = n ? cima_de(valores, n) + 1 : 0;
    if (hasta < PARTES)
        return (struct tendencia){.marcha = ESTABLE};
    long long suelos[PARTES];
    for (size_t i = 0; i < PARTES; i++)
        suelos[i] = suelo_del_quinto(valores, hasta, i);

    int suben = 0, bajan = 0;
    for (int i = 1; i < PARTES; i++) {
        suben += suelos[i] - suelos[i - 1] > minimo / PARTES / 2;
        bajan += suelos[i - 1] - suelos[i] > minimo / PARTES / 2;
    }
    long long subida = subida_de(valores, hasta);
    /* Un vector que se duplica pasa un quinto entero sin subir. */
    if (subida < minimo || suben < PARTES - 2 || bajan > 0)
        return (struct tendencia){.marcha = ESTABLE};

    size_t quintos = hasta * PARTES / n;
    /* Unos suelos pueden subir por azar, pero no más de lo que la serie oscila. */
    bool sin_parar =
        suben == PARTES - 1 && suelos[PARTES - 1] - suelos[1] > mayor_caida(valores, hasta);
    /* Una caché que se llena va cada vez más despacio. */
    bool se_frena = suelos[PARTES - 1] - suelos[PARTES - 2] < (suelos[2] - suelos[1]) * 3 / 5;
    enum marcha marcha = quintos < 2 ? SE_LLENO : SUBIO;
    if (quintos >= PARTES - 1 && sin_parar && !se_frena)
        marcha = SIGUE;
    return (struct tendencia){marcha, hasta - 1, subida};
}
