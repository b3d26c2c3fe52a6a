#include "numero.h"
#include "base/texto.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum magnitud { CUENTA, TAMANO, TIEMPO, PROPORCION };

/* kB es KiB, como en /proc. MB y GB no equivalen a nada: pueden ir de 1000 o de 1024. */
static const struct unidad {
    const char *nombre;
    enum magnitud magnitud;
    double valor;
} UNIDADES[] = {
    {"B", TAMANO, 1},        {"byte", TAMANO, 1},  {"bytes", TAMANO, 1}, {"K", TAMANO, KIB},
    {"kB", TAMANO, KIB},     {"KiB", TAMANO, KIB}, {"MiB", TAMANO, MIB}, {"GiB", TAMANO, 0x1p30},
    {"TiB", TAMANO, 0x1p40}, {"MB", TAMANO, 0},    {"GB", TAMANO, 0},    {"ns", TIEMPO, 1},
    {"µs", TIEMPO, 1e3},     {"μs", TIEMPO, 1e3},  {"Μs", TIEMPO, 1e3},  {"us", TIEMPO, 1e3},
    {"ms", TIEMPO, 1e6},     {"s", TIEMPO, 1e9},   {"%", PROPORCION, 1},
};

size_t medir_numero(const char *texto)
{
    size_t signo = *texto == '-', enteros = strspn(texto + signo, DIGITOS);
    if (!enteros)
        return 0;
    const char *punto = texto + signo + enteros;
    size_t decimales = *punto == '.' ? strspn(punto + 1, DIGITOS) : 0;
    return signo + enteros + (decimales ? 1 + decimales : 0);
}

bool es_numero(const char *texto)
{
    return *texto && !texto[medir_numero(texto)];
}

double leer_numero(const char *texto)
{
    return es_numero(texto) ? strtod(texto, NULL) : NAN;
}

double primer_numero(const char *texto)
{
    const char *cifras = texto + strcspn(texto, DIGITOS);
    return *cifras ? strtod(cifras, NULL) : NAN;
}

static bool es_entero(double x)
{
    return fabs(x) < 0x1p53 && x == (double)(long long)x;
}

char *escribir_numero(char texto[MAX_NUMERO], double x)
{
    if (fabs(x) < 5e-7)
        x = 0; /* no -0 */
    if (es_entero(x)) {
        snprintf(texto, MAX_NUMERO, "%lld", (long long)x);
        return texto;
    }
    int n = snprintf(texto, MAX_NUMERO, "%.6f", x);
    while (texto[n - 1] == '0')
        texto[--n] = '\0';
    if (texto[n - 1] == '.')
        texto[n - 1] = '\0';
    return texto;
}

double redondear(double x)
{
    return fabs(x) * 1e6 < 0x1p53 ? rint(x * 1e6) / 1e6 : x;
}

static struct unidad buscar_unidad(const char *nombre)
{
    for (size_t i = 0; *nombre && i < CUANTOS(UNIDADES); i++)
        if (strcasecmp(nombre, UNIDADES[i].nombre) == 0)
            return UNIDADES[i];
    return (struct unidad){nombre, CUENTA, 1};
}

bool es_tamano(const char *unidad)
{
    return buscar_unidad(unidad).magnitud == TAMANO;
}

double equivale(const char *de, const char *a)
{
    if (igual(de, a))
        return 1;
    struct unidad origen = buscar_unidad(de), destino = buscar_unidad(a);
    if (origen.magnitud != destino.magnitud || destino.valor == 0)
        return 0;
    return origen.valor / destino.valor;
}
