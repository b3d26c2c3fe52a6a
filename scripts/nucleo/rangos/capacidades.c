#include "capacidades.h"
#include "nucleo/base/avisos.h"
#include "nucleo/base/texto.h"

#include <stdlib.h>
#include <string.h>

/* Lo que el informe dice de esa capacidad, o NULL. */
static const struct medida *sonda(const struct lectura *entorno, char *capacidad)
{
    char cualquiera[] = "*";
    struct selector selector = {.sujeto = cualquiera, .clave = capacidad};
    return buscar(entorno, buscar_fase(entorno, "capacidades"), &selector, NULL);
}

char *excusa(const struct rango *rango, const struct lectura *entorno, char **desconocida)
{
    char *lista = copiar(rango->requiere), *resto = lista, *motivo = NULL;
    *desconocida = NULL;
    for (char *capacidad; !motivo && (capacidad = strsep(&resto, " ,"));) {
        const struct medida *medida = sonda(entorno, capacidad);
        if (medida && igual(medida->valor, "0"))
            motivo = componer(": requiere %s: %s", capacidad, medida->causa);
        if (!medida && *capacidad && !*desconocida)
            *desconocida = copiar(capacidad);
    }
    free(lista);
    return motivo;
}

bool entorno_basta(const struct rangos *rangos, const struct lectura *entorno)
{
    bool basta = true;
    for (size_t i = 0; i < rangos->n_filas; i++) {
        char *desconocida;
        free(excusa(&rangos->filas[i], entorno, &desconocida));
        basta = basta && !desconocida;
        free(desconocida);
    }
    return basta;
}
