/* Cuándo leer cada archivo de /proc, para gastar entre todos cerca del 1 % de un núcleo. */
#ifndef RITMO_H
#define RITMO_H

#include "consumo.h"

/* Lo que hay que esperar tras una lectura que acabó en ese instante y costó esa CPU. */
cifra ritmo_pausa_de_muestras(cifra us, cifra coste_us);
cifra ritmo_pausa_de_inventario(cifra us, cifra coste_us);

/* Empieza a ceros. Quien lee smaps suma a gastado_us lo que le costó. */
struct ritmo_de_smaps {
    cifra gastado_us, leido_us, mayor_rss;
    struct consumo anterior, leido; /* en la muestra anterior, y en la de la última lectura */
};

/* Se pregunta una vez por muestra. */
bool ritmo_toca_smaps(struct ritmo_de_smaps *ritmo, cifra us, const struct consumo *ahora);

#endif
