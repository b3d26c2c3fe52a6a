#include "veredictos.h"
#include "base/texto.h"

#include <stdlib.h>

void dictar(struct veredictos *veredictos, struct veredicto veredicto)
{
    AGREGAR(veredictos->lista, veredictos->n, veredicto);
    veredictos->total[veredicto.dictamen]++;
}

bool falla(const struct veredicto *veredicto)
{
    return veredicto->dictamen == MAL || veredicto->dictamen == FALTA;
}

int estado_de(const int total[DICTAMENES])
{
    if (total[MAL] || total[FALTA])
        return ESTADO_MAL;
    return total[BIEN] ? EXIT_SUCCESS : ESTADO_OMITIDO;
}

bool es_del_resultado(const struct veredicto *veredicto)
{
    const char *clave = veredicto->rango->lugar.selector.clave;
    return igual(clave, "final") || igual(clave, "resultado");
}

bool acabo_mal(const struct veredictos *veredictos)
{
    for (size_t i = 0; i < veredictos->n; i++) {
        const struct veredicto *veredicto = &veredictos->lista[i];
        if (veredicto->dictamen == MAL && veredicto->rango &&
            igual(veredicto->rango->lugar.medida, "final"))
            return true;
    }
    return false;
}
