/* Una magnitud a intervalos iguales, en un espacio fijo. */
#ifndef SERIE_H
#define SERIE_H

#include "salida.h"

enum { MAX_VALORES = 64 };

/*
 * Empieza a ceros. El valor i es la última lectura hasta el instante «desde + i * paso». El paso
 * empieza en 1 ms, y se duplica cada vez que la serie se llena.
 */
struct serie {
    cifra valores[MAX_VALORES];
    int n;
    cifra desde_us, paso_us;
};

/* Un NA repite la lectura anterior. La primera lectura vale también para los NA que la preceden. */
void serie_anotar(struct serie *serie, cifra us, cifra valor);

/* Para «linea»: sus valores, uno solo si nunca cambió, o nada si no se pudo leer. */
struct medida serie_medida(const char *clave, const struct serie *serie);

#endif
