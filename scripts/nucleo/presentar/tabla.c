/*
 * Comparten tabla las filas que empiezan por la misma clave. Si una no cabe a lo ancho, sigue
 * debajo.
 */
#include "tabla.h"
#include "base/texto.h"
#include "nucleo/formato/consulta.h"

#include <stdlib.h>

enum { ANCHO = 100, HUECO = 2 };
enum { MAX_RELLENO = 60 }; /* un texto larguísimo no debe ensanchar todas las filas */

struct celda {
    uint32_t fila, medida;
};

struct columna {
    const char *clave, *unidad; /* la unidad es la de su primer valor que no es NA */
    bool con_valores, de_texto;
    size_t ancho;
    struct celda *celdas;
    size_t n, impresas;
};

struct fila {
    const char *fase, *sujeto;
};

struct tabla {
    struct fila *filas;
    struct columna *columnas;
    size_t n_filas, n_columnas, ancho; /* el de los nombres de las filas */
    struct indice por_clave;
};

/* Dónde van las medidas de un sujeto mientras dura la fase. */
struct sitio {
    size_t fase, tabla, fila;
};

struct tablas {
    const struct lectura *lectura;
    struct tabla *lista;
    struct sitio *sitios;
    size_t n, n_sitios;
    struct indice por_clase, por_sujeto;
};

static void ensanchar(size_t *mayor, const char *texto)
{
    size_t columnas = ancho(texto);
    if (columnas > *mayor)
        *mayor = columnas < MAX_RELLENO ? columnas : MAX_RELLENO;
}

static const char *nombre_de_fila(struct fila fila)
{
    if (!*fila.fase || !*fila.sujeto)
        return *fila.fase ? fila.fase : fila.sujeto;
    return componer_provisional("%s > %s", fila.fase, fila.sujeto);
}

/* Solo lleva su unidad si no es la de la columna. */
static const char *texto_de_celda(const struct columna *columna, const struct medida *medida)
{
    if (*medida->valor == '"')
        return sin_comillas(componer_provisional("%s", medida->valor));
    if (igual(medida->valor, "NA") || igual(medida->unidad, columna->unidad))
        return medida->valor;
    return componer_provisional("%s %s", medida->valor, medida->unidad);
}

static struct sitio abrir_fila(struct tablas *tablas, size_t fase, const struct serie *serie)
{
    char *clase = componer_provisional("%c%s", *serie->sujeto ? '+' : '-', serie->clave);
    size_t numero = indice_anotar(&tablas->por_clase, clase);
    if (numero == tablas->n)
        AGREGAR(tablas->lista, tablas->n, ((struct tabla){.ancho = strlen("fase")}));
    struct tabla *tabla = &tablas->lista[numero];
    struct fila fila = {tablas->lectura->fases[fase].nombre, serie->sujeto};
    ensanchar(&tabla->ancho, nombre_de_fila(fila));
    AGREGAR(tabla->filas, tabla->n_filas, fila);
    return (struct sitio){fase, numero, tabla->n_filas - 1};
}

static void colocar(struct tablas *tablas, size_t fase, size_t numero)
{
    const struct medida *medida = &tablas->lectura->medidas[numero];
    const struct serie *serie = serie_de(tablas->lectura, medida);
    size_t sujeto = indice_anotar(&tablas->por_sujeto, serie->sujeto);
    if (sujeto == tablas->n_sitios)
        AGREGAR(tablas->sitios, tablas->n_sitios, ((struct sitio){.fase = NINGUNO}));
    struct sitio *sitio = &tablas->sitios[sujeto];
    if (sitio->fase != fase)
        *sitio = abrir_fila(tablas, fase, serie);

    struct tabla *tabla = &tablas->lista[sitio->tabla];
    size_t c = indice_anotar(&tabla->por_clave, serie->clave);
    if (c == tabla->n_columnas)
        AGREGAR(tabla->columnas, tabla->n_columnas,
                ((struct columna){serie->clave, .unidad = medida->unidad}));
    struct columna *columna = &tabla->columnas[c];
    if (!columna->con_valores && !igual(medida->valor, "NA")) {
        columna->unidad = medida->unidad;
        columna->con_valores = true;
    }
    columna->de_texto |= *medida->valor == '"';
    ensanchar(&columna->ancho, texto_de_celda(columna, medida));
    AGREGAR(columna->celdas, columna->n, ((struct celda){(uint32_t)sitio->fila, (uint32_t)numero}));
}

static int por_fila(const void *una, const void *otra)
{
    return (int)((const struct celda *)una)->fila - (int)((const struct celda *)otra)->fila;
}

/* Los blancos esperan a que haya algo detrás: ninguna línea acaba en ellos, ni sale vacía. */
struct renglon {
    FILE *destino;
    size_t blancos;
    bool escrito;
};

static void poner(struct renglon *renglon, const char *texto, size_t sitio, bool a_la_izquierda)
{
    size_t columnas = ancho(texto), relleno = columnas < sitio ? sitio - columnas : 0;
    size_t bytes = strlen(texto);
    while (bytes > 0 && texto[bytes - 1] == ' ')
        bytes--;
    renglon->blancos += a_la_izquierda ? 0 : relleno;
    if (bytes > 0) {
        for (; renglon->blancos > 0; renglon->blancos--)
            putc_unlocked(' ', renglon->destino);
        fwrite(texto, 1, bytes, renglon->destino);
        renglon->escrito = true;
    }
    renglon->blancos += strlen(texto + bytes) + (a_la_izquierda ? relleno : 0) + HUECO;
}

static void cerrar_renglon(struct renglon *renglon)
{
    if (renglon->escrito)
        fputc('\n', renglon->destino);
    *renglon = (struct renglon){.destino = renglon->destino};
}

static void imprimir_tramo(FILE *destino, const struct lectura *lectura, const struct tabla *tabla,
                           struct columna *desde, const struct columna *hasta)
{
    struct renglon renglon = {.destino = destino};
    poner(&renglon, "fase", tabla->ancho, true);
    for (const struct columna *c = desde; c < hasta; c++)
        poner(&renglon, c->clave, c->ancho, c->de_texto);
    cerrar_renglon(&renglon);
    poner(&renglon, "", tabla->ancho, true);
    for (const struct columna *c = desde; c < hasta; c++)
        poner(&renglon, c->unidad, c->ancho, c->de_texto);
    cerrar_renglon(&renglon);

    for (size_t f = 0; f < tabla->n_filas; f++) {
        poner(&renglon, nombre_de_fila(tabla->filas[f]), tabla->ancho, true);
        for (struct columna *c = desde; c < hasta; c++) {
            const char *texto = "-";
            if (c->impresas < c->n && c->celdas[c->impresas].fila == f)
                texto = texto_de_celda(c, &lectura->medidas[c->celdas[c->impresas++].medida]);
            poner(&renglon, texto, c->ancho, c->de_texto);
        }
        cerrar_renglon(&renglon);
    }
}

static void imprimir_tabla(FILE *destino, const struct lectura *lectura, struct tabla *tabla)
{
    struct columna *fin = tabla->columnas + tabla->n_columnas;
    for (struct columna *c = tabla->columnas; c < fin; c++) {
        ensanchar(&c->ancho, c->clave);
        ensanchar(&c->ancho, c->unidad);
        qsort(c->celdas, c->n, sizeof *c->celdas, por_fila);
    }
    for (struct columna *desde = tabla->columnas, *hasta; desde < fin; desde = hasta) {
        size_t ocupado = tabla->ancho + HUECO + desde->ancho;
        for (hasta = desde + 1; hasta < fin && ocupado + HUECO + hasta->ancho <= ANCHO; hasta++)
            ocupado += HUECO + hasta->ancho;
        if (desde > tabla->columnas)
            fputc('\n', destino);
        imprimir_tramo(destino, lectura, tabla, desde, hasta);
    }
}

static void imprimir_parametros(FILE *destino, const struct lectura *lectura)
{
    for (size_t i = 0; i < lectura->n_parametros; i++) {
        const struct parametro *p = &lectura->parametros[i];
        fprintf(destino, "%s: %s%s%s%s", p->nombre, p->valor, *p->unidad ? " " : "", p->unidad,
                i + 1 < lectura->n_parametros ? "; " : "\n\n");
    }
}

static void imprimir_causas(FILE *destino, const struct lectura *lectura)
{
    struct indice dichas = {0};
    for (size_t i = 0; i < lectura->n_medidas; i++) {
        const struct medida *medida = &lectura->medidas[i];
        if (!lleva_causa(medida))
            continue;
        const char *clave = serie_de(lectura, medida)->clave;
        char *nota = componer_provisional("%s=%s", clave, medida->causa);
        size_t antes = dichas.n;
        if (indice_anotar(&dichas, nota) == antes)
            fprintf(destino, "%s%s=%s: %s\n", antes ? "" : "\n", clave, medida->valor,
                    medida->causa);
    }
}

void escribir_tablas(FILE *destino, const struct lectura *lectura)
{
    struct tablas tablas = {.lectura = lectura};
    for (size_t fase = 0; fase < lectura->n_fases; fase++)
        for (size_t i = lectura->fases[fase].primera; i < lectura->fases[fase].fin; i++)
            colocar(&tablas, fase, i);

    imprimir_parametros(destino, lectura);
    for (size_t t = 0; t < tablas.n; t++) {
        if (t > 0)
            fputc('\n', destino);
        imprimir_tabla(destino, lectura, &tablas.lista[t]);
    }
    imprimir_causas(destino, lectura);
}
