#include "respuesta.h"
#include "base.h"
#include "numero.h"
#include "texto.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PRIMER_GRUPO "^[1-9][0-9]{0,2}"

enum { MAX_CIFRAS = 20 };

/* Cómo agrupa la gente los miles, y qué deja entonces para los decimales. */
static const struct {
    const char *forma, *separador;
} MILES[] = {{PRIMER_GRUPO "( [0-9]{3})+([.,][0-9]+)?$", " "},
             {PRIMER_GRUPO "(\\.[0-9]{3})+(,[0-9]+)?$", "."},
             {PRIMER_GRUPO "(,[0-9]{3})+(\\.[0-9]+)?$", ","}};

static bool leer_cifras(const char *cifras, double *valor)
{
    if (encaja(PRIMER_GRUPO "[.,][0-9]{3}$", cifras))
        return quejarse(
            "«%s» es ambiguo: ¿miles o decimales? Escribe los miles sin separador, o "
            "con un espacio.",
            cifras);
    char *juntas = NULL;
    for (size_t i = 0; i < CUANTOS(MILES) && !juntas; i++)
        if (encaja(MILES[i].forma, cifras))
            juntas = cambiar(cifras, MILES[i].separador, "");
    char *numero = cambiar(juntas ? juntas : cifras, ",", ".");
    bool vale = es_numero(numero) && strlen(numero) <= MAX_CIFRAS;
    *valor = strtod(numero, NULL);
    free(numero);
    free(juntas);
    return vale || quejarse("No entiendo ese número. Por ejemplo: 32768, 32 768 o 1,5 MiB.");
}

static bool leer_unidad(const char *dada, const char *unidad, double *factor)
{
    *factor = es_tamano(dada) ? equivale(dada, unidad) : 0;
    if (*factor != 0)
        return true;
    if (encaja("^[mg]b?$", dada))
        return quejarse("Esa unidad es ambigua: ¿de 1000 o de 1024? Usa KiB, MiB o GiB.");
    char *pedida = llano(unidad), *plural = componer("%ss", dada);
    bool vale = !*dada || igual(dada, pedida) || igual(plural, pedida);
    free(plural);
    free(pedida);
    *factor = 1;
    return vale || quejarse("Escribe solo un número, en %s.", unidad);
}

bool leer_respuesta(const char *tecleada, const char *unidad, double *valor)
{
    char *sin_espacios_finos = cambiar(tecleada, "\u202F", " ");
    char *copia = cambiar(sin_espacios_finos, "−", "-"), *texto = allanar(limpiar(copia));
    if (encaja("^no (lo )?se\\.?$", texto)) {
        *valor = NAN;
        free(copia);
        free(sin_espacios_finos);
        return true;
    }
    double signo = *texto == '-' ? -1 : 1, factor = 1;
    if (*texto == '-' || *texto == '+')
        texto++;
    size_t bytes = strspn(texto, DIGITOS "., ");
    char *cifras = componer("%.*s", (int)bytes, texto);
    bool vale = leer_cifras(recortar(cifras), valor) && leer_unidad(texto + bytes, unidad, &factor);
    if (vale)
        *valor *= signo * factor;
    free(cifras);
    free(copia);
    free(sin_espacios_finos);
    return vale;
}
