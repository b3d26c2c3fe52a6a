#include "ritmo.h"

#include <stdlib.h>
#include <sys/param.h>

/* Tras una lectura se espera tantas veces lo que costó. */
enum { AHORRO_DE_STATUS = 250, AHORRO = 500, AHORRO_CON_NOVEDAD = 25 };
enum { PAUSA_MINIMA_US = 1000, PAUSA_NORMAL_US = 20 * 1000, PAUSA_LARGA_US = 50 * 1000 };
enum { CALMA_US = 100 * 1000 };

/*
 * Cuesten lo que cuesten, las pausas no pasan de una fracción de lo transcurrido. Así, dure lo que
 * dure el comando, cada quinto de su vida tiene alguna lectura, y se puede ver si crece.
 */
cifra ritmo_pausa_de_muestras(cifra us, cifra coste_us)
{
    cifra normal = MIN(MAX(us / 6, PAUSA_MINIMA_US), PAUSA_NORMAL_US);
    normal = MAX(normal, MIN(us / 48, PAUSA_LARGA_US)); /* una serie no guarda más valores */
    return MAX(normal, MIN(coste_us * AHORRO_DE_STATUS, us / 16));
}

cifra ritmo_pausa_de_inventario(cifra us, cifra coste_us)
{
    return MIN(coste_us * AHORRO, us / 6);
}

/* Los KiB que pueden haber copiado. Copiar una página no cambia el RSS, pero cuesta un fallo. */
static cifra copiable(const struct consumo *antes, const struct consumo *ahora)
{
    cifra fallos = MAX(restar(ahora->minflt, antes->minflt), 0);
    return MIN(fallos * (cifra)bytes_por_pagina() / KIB, ahora->heredada);
}

static bool cambio(const struct consumo *antes, const struct consumo *ahora)
{
    cifra rss = ahora->suma.rss;
    return llabs(rss - antes->suma.rss) + copiable(antes, ahora) > rss / 50;
}

/*
 * Leer smaps cuesta unos 10 ms por GiB, y mientras tanto el proceso no puede hacer mmap. Por eso se
 * espera mucho entre dos lecturas, y menos si hay una novedad: el árbol ocupa bastante más que en
 * cualquiera de ellas, o se ha calmado tras un cambio. Si ocupa el doble, no se espera nada.
 */
bool ritmo_toca_smaps(struct ritmo_de_smaps *ritmo, const struct consumo *ahora)
{
    if (cambio(&ritmo->estable, ahora))
        ritmo->estable = *ahora;
    cifra us = ahora->us, rss = ahora->suma.rss;
    bool en_calma = us - ritmo->estable.us > MIN(us / 4, CALMA_US);
    bool novedad = MAX(rss - ritmo->mayor_rss, copiable(&ritmo->leido, ahora)) > rss / 8 ||
                   (en_calma && cambio(&ritmo->leido, ahora));
    cifra pausa = ritmo->coste_us * (novedad ? AHORRO_CON_NOVEDAD : AHORRO);
    if (us < ritmo->leido.us + pausa && rss < 2 * ritmo->mayor_rss)
        return false;
    ritmo->leido = *ahora;
    ritmo->mayor_rss = MAX(ritmo->mayor_rss, rss);
    return true;
}
