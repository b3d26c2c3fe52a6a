#include "ritmo.h"

#include <stdlib.h>
#include <sys/param.h>

enum { AHORRO = 250 }; /* cada clase de lectura puede gastar esta fracción del tiempo */
enum { PAUSA_MINIMA_US = 1000, PAUSA_NORMAL_US = 20 * 1000 };
enum { CREDITO_US = 10 * 1000 }; /* de smaps, para los comandos breves */

/*
 * Cuesten lo que cuesten, las pausas no pasan de una fracción de lo transcurrido. Así, dure lo que
 * dure el comando, cada quinto de su vida tiene alguna lectura, y se puede ver si crece.
 */
cifra ritmo_pausa_de_muestras(cifra us, cifra coste_us)
{
    cifra pausa = MAX(coste_us * AHORRO / 2, PAUSA_NORMAL_US);
    return MAX(MIN(pausa, us / 10), PAUSA_MINIMA_US);
}

cifra ritmo_pausa_de_inventario(cifra us, cifra coste_us)
{
    return MIN(coste_us * AHORRO, us / 6);
}

/* En KiB. Copiar una página heredada no cambia el RSS, pero cuesta un fallo. */
static cifra cambio_entre(const struct consumo *antes, const struct consumo *ahora)
{
    cifra fallos = MAX(restar(ahora->minflt, antes->minflt), 0);
    cifra copiable = MIN(fallos * (cifra)bytes_por_pagina() / KIB, ahora->herencia.heredada);
    return MAX(llabs(ahora->suma.rss - antes->suma.rss), copiable);
}

/*
 * Leer smaps cuesta unos 10 ms por GiB, y mientras tanto el proceso no puede hacer mmap. Se lee si
 * la última lectura se ha quedado vieja y hay presupuesto. La de un árbol que acaba de calmarse
 * vale por más tiempo, así que uno que aún se mueve solo puede gastar la mitad. Si el RSS dobla el
 * de toda lectura anterior, se lee sin presupuesto: nada explicaría el pico.
 */
bool ritmo_toca_smaps(struct ritmo_de_smaps *ritmo, cifra us, const struct consumo *ahora)
{
    cifra rss = ahora->suma.rss, presupuesto = CREDITO_US + us / AHORRO;
    bool en_calma = cambio_entre(&ritmo->anterior, ahora) == 0;
    bool vieja = cambio_entre(&ritmo->leido, ahora) > rss / (en_calma ? 100 : 8) ||
                 us > 2 * ritmo->leido_us + PAUSA_NORMAL_US;
    bool se_puede = ritmo->gastado_us < (en_calma ? presupuesto : presupuesto / 2);
    ritmo->anterior = *ahora;
    if (!(vieja && se_puede) && rss < 2 * ritmo->mayor_rss)
        return false;
    ritmo->leido = *ahora;
    ritmo->leido_us = us;
    ritmo->mayor_rss = MAX(ritmo->mayor_rss, rss);
    return true;
}
