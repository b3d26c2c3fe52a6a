#include "fila.h"
#include "base/arena.h"
#include "base/texto.h"
#include "consulta.h"

#include <math.h>

/* Con este tope, muchos números se pueden sumar sin desbordarse. */
static const double MAX_VALOR = 0x1p48;

static const struct serie *serie_en(const struct lectura *lectura, size_t medida)
{
    return serie_de(lectura, &lectura->medidas[medida]);
}

struct fila fila_de(const struct lectura *lectura, size_t fase, const char *sujeto)
{
    if (fase == NINGUNO)
        return (struct fila){lectura, sujeto, 0, 0, 0};
    const struct fase *f = &lectura->fases[fase];
    return (struct fila){lectura, sujeto, f->primera, f->fin, f->fin};
}

struct fila siguiente_fila(struct fila fila)
{
    fila.desde = fila.hasta;
    fila.sujeto = NULL;
    if (fila.desde < fila.fin_de_la_fase)
        fila.sujeto = serie_en(fila.lectura, fila.desde)->sujeto_llano;
    while (fila.sujeto && fila.hasta < fila.fin_de_la_fase &&
           igual(serie_en(fila.lectura, fila.hasta)->sujeto_llano, fila.sujeto))
        fila.hasta++;
    return fila;
}

struct fila primera_fila(const struct lectura *lectura, const char *fase)
{
    struct fila antes = fila_de(lectura, buscar_fase(lectura, fase), "");
    antes.hasta = antes.desde;
    return siguiente_fila(antes);
}

static const struct medida *medida_de(struct fila fila, const char *clave)
{
    for (size_t i = fila.desde; i < fila.hasta; i++) {
        const struct serie *serie = serie_en(fila.lectura, i);
        if (igual(serie->clave_llana, clave) && igual(serie->sujeto_llano, fila.sujeto))
            return &fila.lectura->medidas[i];
    }
    return NULL;
}

bool fila_tiene(struct fila fila, const char *clave)
{
    const struct medida *medida = medida_de(fila, clave);
    return medida && !igual(medida->valor, "NA");
}

long long fila_numero(struct fila fila, const char *clave)
{
    const struct medida *medida = medida_de(fila, clave);
    if (!medida)
        return 0;
    double valor = valor_de(medida, false);
    if (*medida->unidad)
        valor *= equivale(medida->unidad, es_tamano(medida->unidad) ? "B" : "ms");
    return valor > 0 ? llround(fmin(valor, MAX_VALOR)) : 0;
}

const char *fila_texto(struct fila fila, const char *clave)
{
    const struct medida *medida = medida_de(fila, clave);
    return medida && *medida->valor == '"' ? sin_comillas(copiar(medida->valor)) : "";
}
