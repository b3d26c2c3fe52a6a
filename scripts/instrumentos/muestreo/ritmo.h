/* Cuándo leer cada archivo de /proc, para gastar entre todos cerca del 1 % de un núcleo. */
#ifndef RITMO_H
#define RITMO_H

#include "vigilancia.h"

/* Lo que hay que esperar tras una lectura que acabó en ese instante y costó esa CPU. */
cifra ritmo_pausa_de_muestras(cifra us, cifra coste_us);
cifra ritmo_pausa_de_inventario(cifra us, cifra coste_us);

/* Empieza a ceros. */
struct ritmo_de_smaps {
    cifra coste_us;                /* de la última lectura; lo pone quien lee */
    cifra mayor_rss;               /* de todas las lecturas */
    struct consumo leido, estable; /* en la última lectura, y tras el último cambio */
};

/* Se pregunta una vez por muestra. */
bool ritmo_toca_smaps(struct ritmo_de_smaps *ritmo, const struct consumo *ahora);

#endif
