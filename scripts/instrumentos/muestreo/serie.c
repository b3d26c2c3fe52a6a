/*
 * Crecer es que suba el suelo: lo que va y viene no lo mueve, y una fuga sí, por grande que sea lo
 * demás. La serie se parte en octavos, y se miran los pasos entre sus suelos. El primer cuarto es
 * el arranque, y un escalón suelto no cuenta.
 */
#include "serie.h"

#include <stdlib.h>
#include <sys/param.h>

enum { PARTES = 8, ARRANQUE = 2 };

static cifra ancho_us(const struct serie *serie)
{
    return 1000LL << serie->duplicaciones;
}

static struct tramo unir(struct tramo a, struct tramo b)
{
    return (struct tramo){MIN(a.suelo, b.suelo), MAX(a.techo, b.techo)};
}

static void duplicar(struct serie *serie)
{
    for (int i = 0; i < serie->n; i += 2)
        serie->tramos[i / 2] = unir(serie->tramos[i], serie->tramos[MIN(i + 1, serie->n - 1)]);
    serie->n = (serie->n + 1) / 2;
    serie->duplicaciones++;
}

void serie_anotar(struct serie *serie, cifra us, cifra valor)
{
    if (es_na(valor))
        return;
    if (serie->n == 0)
        serie->origen_us = us;
    while ((us - serie->origen_us) / ancho_us(serie) >= MAX_TRAMOS)
        duplicar(serie);
    int i = (int)MAX((us - serie->origen_us) / ancho_us(serie), MAX(serie->n - 1, 0));
    while (serie->n < i) /* sin muestra, sigue como estaba */
        serie->tramos[serie->n++] = (struct tramo){serie->ultimo, serie->ultimo};
    struct tramo nuevo = {valor, valor};
    serie->tramos[i] = i < serie->n ? unir(serie->tramos[i], nuevo) : nuevo;
    serie->n = i + 1;
    serie->ultimo = valor;
}

struct serie serie_nula(const struct serie *modelo)
{
    return (struct serie){
        .n = modelo->n, .duplicaciones = modelo->duplicaciones, .origen_us = modelo->origen_us};
}

void serie_sumar(struct serie *total, const struct serie *parte)
{
    for (int i = 0; i < total->n; i++) {
        total->tramos[i].suelo += parte->tramos[i].suelo;
        total->tramos[i].techo += parte->tramos[i].techo;
    }
    total->ultimo += parte->ultimo;
}

static cifra suelo_entre(const struct serie *serie, int desde, int hasta)
{
    cifra suelo = serie->tramos[desde].suelo;
    for (int i = desde; i < hasta; i++)
        suelo = MIN(suelo, serie->tramos[i].suelo);
    return suelo;
}

/* El último tramo antes de la caída con la que un programa lo devuelve todo al salir. */
static int final_de(const struct serie *serie)
{
    int final = serie->n - 1;
    cifra alto = serie->tramos[final].suelo;
    for (int i = final - serie->n / 3; i < serie->n; i++)
        alto = MAX(alto, serie->tramos[i].suelo);
    cifra holgura = llabs(alto - serie->tramos[serie->n / 4].suelo) / 20;
    while (serie->tramos[final].suelo < alto - holgura)
        final--;
    int quietos = 0; /* si después sigue, no era para salir */
    for (int i = final + 2; i < serie->n; i++)
        quietos += serie->tramos[i].suelo == serie->tramos[i - 1].techo &&
                   serie->tramos[i].suelo < alto - alto / 4;
    return quietos > serie->n / 8 ? serie->n - 1 : final;
}

static cifra caidas_entre(const struct serie *serie, int desde, int hasta)
{
    cifra caidas = 0;
    for (int i = desde; i + 2 <= hasta; i++)
        caidas += MAX(0, serie->tramos[i].techo - serie->tramos[i + 1].suelo);
    return caidas;
}

/* De unos pasos seguidos. */
struct marcha {
    cifra sostenida; /* lo que suben sin contar el mayor */
    cifra bajada;
    bool se_frena; /* va hacia un tope, como una caché que se llena */
    int firmes;    /* los que suben de verdad */
    bool sigue;    /* al final aún sube, o no lleva parada más que otras veces */
};

static struct marcha marcha_de(const cifra *pasos, int n)
{
    struct marcha marcha = {0};
    cifra mayor = 0;
    for (int i = 0; i < n; i++) {
        marcha.sostenida += pasos[i];
        marcha.bajada += MAX(0, -pasos[i]);
        mayor = MAX(mayor, pasos[i]);
    }
    marcha.sostenida -= mayor;
    cifra al_final = 0;
    for (int i = n / 2; i < n; i++)
        al_final += pasos[i];
    marcha.se_frena = al_final < marcha.sostenida / 3;
    int pausa = 0, mayor_pausa = 0;
    for (int i = 0; i < n; i++) {
        if (pasos[i] <= MAX(0, marcha.sostenida / (2 * n))) {
            pausa++;
            continue;
        }
        if (marcha.firmes++ > 0)
            mayor_pausa = MAX(mayor_pausa, pausa);
        pausa = 0;
    }
    marcha.sigue = pausa <= mayor_pausa;
    return marcha;
}

struct tendencia serie_tendencia(const struct serie *serie, cifra minimo)
{
    int final = serie->n ? final_de(serie) : 0;
    if (final < PARTES)
        return (struct tendencia){.nivel = serie->ultimo};
    cifra suelos[PARTES + 1], pasos[PARTES];
    for (int i = 0; i <= PARTES; i++)
        suelos[i] = suelo_entre(serie, i * final / PARTES, MIN((i + 1) * final / PARTES, final));
    for (int i = 0; i < PARTES; i++)
        pasos[i] = suelos[i + 1] - suelos[i];

    /* El último suelo es el de un solo tramo: si la serie oscila, puede ser lo alto de un diente.
     */
    cifra caidas = caidas_entre(serie, ARRANQUE * final / PARTES, final);
    cifra neta = MAX(0, suelos[PARTES - 1] - suelos[ARRANQUE]);
    bool oscila = caidas > neta;
    struct tendencia t = {.baja = caidas > neta / 8};
    int fin = oscila ? PARTES - 1 : PARTES, n = PARTES - ARRANQUE, inicio = fin - n;
    cifra subida = suelos[fin] - suelos[inicio];
    for (int i = inicio; i < fin; i++)
        t.ruido = MAX(t.ruido, llabs(pasos[i] - subida / n));

    /* Cuanto más ruido, más regular tiene que ser la subida para no deberse al azar. */
    struct marcha marcha = marcha_de(pasos + inicio, n);
    bool basta = subida >= minimo && marcha.sostenida >= minimo / 2 && !marcha.se_frena;
    bool limpia = marcha.bajada <= marcha.sostenida / (oscila ? 50 : 6);
    bool regular = marcha.bajada <= marcha.sostenida / 6 && marcha.firmes >= n - 1;
    t.crece = basta && limpia && marcha.firmes >= n / 2 && marcha.sigue;
    if (oscila)
        t.crece = (t.crece || (basta && regular)) && subida >= caidas / final / 4;
    t.sostenida = marcha.sostenida;

    /* Si al principio iba al mismo paso, ya era esto, y no el arranque. */
    while (t.crece && inicio > 0 && pasos[inicio - 1] > 0 && pasos[inicio - 1] < 2 * subida / n)
        inicio--;
    t.nivel = suelos[fin];
    t.subida = suelos[fin] - suelos[inicio];
    t.us = (fin * final / PARTES - inicio * final / PARTES) * ancho_us(serie);
    return t;
}
