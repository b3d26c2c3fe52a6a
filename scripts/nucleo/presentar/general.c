#include "general.h"
#include "base/texto.h"
#include "nucleo/formato/consulta.h"
#include "series.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_SERIES = 5 };

/* Las claves que tienen color propio en estilo.gp. */
static const struct {
    const char *magnitud, *claves;
} COLORES[] = {
    {"RSS", "^(rss|vmrss|residente)$"},
    {"VIRTUAL", "^(vmsize|virtual)$"},
    {"PSS", "^pss$"},
    {"USS", "^uss$"},
    {"PICO", "^(maxrss|vmhwm|pico)$"},
    {"HEAP", "^(heap|asignador)$"},
    {"VIVOS", "^vivos$"},
    {"ANONIMA", "^(rssanon|anonima)$"},
    {"ARCHIVO", "^(rssfile|archivo|cached)$"},
    {"COMPARTIDA", "^(rssshmem|compartida)$"},
    {"SWAP", "^(swap|vmswap)$"},
    {"TABLAS", "^vmpte$"},
    {"NUCLEO", "^slab$"},
    {"FALLOS", "^minflt$"},
    {"MAYORES", "^majflt$"},
};

struct recorrido {
    size_t serie;
    double menor, mayor; /* NAN mientras no se le vea ninguna cifra */
};

static const char *unidad_general(const struct lectura *salida)
{
    const char *unidad = "cuenta";
    for (const struct medida *m = salida->medidas; m < salida->medidas + salida->n_medidas; m++) {
        if (!es_tamano(m->unidad) || isnan(valor_de(m, false)))
            continue;
        if (valor_de(m, false) * equivale(m->unidad, "MiB") >= 4)
            return "MiB";
        unidad = "KiB";
    }
    return unidad;
}

/* NAN si no es de lo que se dibuja. */
static double altura(const struct medida *medida, const char *unidad)
{
    if (!es_tamano(unidad))
        return valor_de(medida, false);
    double factor = es_tamano(medida->unidad) ? equivale(medida->unidad, unidad) : NAN;
    return valor_de(medida, false) * factor;
}

static int por_interes(const void *uno, const void *otro)
{
    const struct recorrido *a = uno, *b = otro;
    double cambio_a = a->mayor - a->menor, cambio_b = b->mayor - b->menor;
    if (cambio_a != cambio_b)
        return cambio_a < cambio_b ? 1 : -1;
    if (a->mayor != b->mayor)
        return a->mayor < b->mayor ? 1 : -1;
    return a->serie < b->serie ? -1 : 1;
}

static int por_serie(const void *uno, const void *otro)
{
    const struct recorrido *a = uno, *b = otro;
    return a->serie < b->serie ? -1 : 1;
}

/* Las deja al principio del vector, en el orden de la salida, y dice cuántas son. */
static size_t elegir(const struct lectura *salida, const char *unidad, struct recorrido *todas)
{
    for (size_t i = 0; i < salida->n_series; i++)
        todas[i] = (struct recorrido){i, NAN, NAN};
    for (const struct medida *m = salida->medidas; m < salida->medidas + salida->n_medidas; m++) {
        todas[m->serie].menor = fmin(todas[m->serie].menor, altura(m, unidad));
        todas[m->serie].mayor = fmax(todas[m->serie].mayor, altura(m, unidad));
    }
    size_t n = 0;
    for (size_t i = 0; i < salida->n_series; i++)
        if (isfinite(todas[i].mayor - todas[i].menor))
            todas[n++] = todas[i];
    qsort(todas, n, sizeof *todas, por_interes);
    n = n < MAX_SERIES ? n : MAX_SERIES;
    qsort(todas, n, sizeof *todas, por_serie);
    return n;
}

static const char *magnitud_de(const struct serie *serie)
{
    for (size_t i = 0; i < CUANTOS(COLORES); i++)
        if (cumple_regex(COLORES[i].claves, serie->clave_llana))
            return COLORES[i].magnitud;
    return "OTRA";
}

static void escribir_cabecera(FILE *destino, const struct serie *serie)
{
    char *nombre = componer("%s%s%s", serie->sujeto, *serie->sujeto ? ": " : "", serie->clave);
    fprintf(destino, "\t\"%s\"", para_gnuplot(acortar(nombre, 40)));
}

size_t escribir_general(FILE *destino, FILE *variables, const struct lectura *salida, bool de_texto)
{
    const char *unidad = unidad_general(salida);
    struct recorrido *elegidas = pedir(salida->n_series + 1, sizeof *elegidas);
    size_t n = elegir(salida, unidad, elegidas), cifras = 0;
    fprintf(variables, "unidad_general = \"%s\"; magnitudes = \"", unidad);
    for (size_t c = 0; c < n; c++)
        fprintf(variables, " %s", magnitud_de(&salida->series[elegidas[c].serie]));
    fputs("\"\n", variables);

    fputs("fase", destino);
    for (size_t c = 0; c < n; c++)
        escribir_cabecera(destino, &salida->series[elegidas[c].serie]);

    for (const struct fase *fase = salida->fases; fase < salida->fases + salida->n_fases; fase++) {
        double fila[MAX_SERIES] = {NAN, NAN, NAN, NAN, NAN};
        size_t antes = cifras;
        for (size_t i = fase->primera; i < fase->fin; i++)
            for (size_t c = 0; c < n; c++)
                if (salida->medidas[i].serie == elegidas[c].serie) {
                    fila[c] = altura(&salida->medidas[i], unidad);
                    cifras++;
                }
        if (cifras == antes)
            continue;
        fputc('\n', destino);
        escribir_rotulo(destino, fase->nombre, de_texto);
        for (size_t c = 0; c < n; c++)
            fprintf(destino, "\t%g", fila[c]);
    }
    fputc('\n', destino);
    return cifras;
}
