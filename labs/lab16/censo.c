#include "censo.h"
#include "escaneo.h"
#include "fallar.h"
#include "smaps.h"
#include "vector.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* pagemap tiene 8 bytes por página virtual. Sin root oculta el marco físico, pero no estos bits. */
#define BIT_PRESENTE (1ULL << 63)
#define BIT_SWAP (1ULL << 62)
#define BIT_ARCHIVO (1ULL << 61) /* también lo lleva la memoria de MAP_SHARED */
#define BIT_GUARDA (1ULL << 58)  /* MADV_GUARD_INSTALL: lleva el de swap sin estar allí */
#define BIT_EXCLUSIVA (1ULL << 56)
#define BITS (BIT_PRESENTE | BIT_SWAP | BIT_ARCHIVO | BIT_GUARDA | BIT_EXCLUSIVA)
#define ENTRADA_DE_CEROS (BIT_PRESENTE | BIT_SWAP) /* el kernel no los junta; marcar_ceros, sí */

enum { LOTE = 512 }; /* con páginas de 4 KiB, una tabla de páginas */

struct lectura {
    struct censo *censo;
    const uint64_t *direccion;
    uint64_t pagina;
    int pagemap, error;
    bool con_escaneo;
};

static enum estado clasificar(uint64_t entrada, const struct zona *zona)
{
    if (!(entrada & BIT_PRESENTE))
        return (entrada & BIT_SWAP) && !(entrada & BIT_GUARDA) ? EN_SWAP : AUSENTE;
    if (entrada == ENTRADA_DE_CEROS)
        return DE_CEROS;
    /* De un mapeo MAP_SHARED no importa de dónde sale la página, sino si alguien más la usa. */
    if ((entrada & BIT_ARCHIVO) && zona->permisos[3] == 'p')
        return DE_ARCHIVO;
    return entrada & BIT_EXCLUSIVA ? EXCLUSIVA : COMPARTIDA;
}

/* Apunta n páginas seguidas que tienen la misma entrada. */
static void apuntar(struct censo *censo, struct zona *zona, uint64_t entrada, uint64_t primera,
                    uint64_t n)
{
    enum estado estado = clasificar(entrada, zona);
    if (estado == AUSENTE)
        return;
    if (entrada & BIT_PRESENTE)
        zona->cuentas.presentes += (cifra)n;
    if ((entrada & BIT_PRESENTE) && (entrada & BIT_EXCLUSIVA))
        zona->cuentas.exclusivas += (cifra)n;
    if (estado == DE_CEROS)
        zona->cuentas.ceros += (cifra)n;
    if (estado == EN_SWAP)
        zona->cuentas.swap += (cifra)n;

    struct tramo *ultimo = censo->n_tramos ? &censo->tramos[censo->n_tramos - 1] : NULL;
    if (ultimo && ultimo->fin == primera && ultimo->estado == estado) {
        ultimo->fin += n;
        return;
    }
    censo->tramos = vector_crecer(censo->tramos, censo->n_tramos, sizeof *censo->tramos);
    censo->tramos[censo->n_tramos++] = (struct tramo){primera, primera + n, estado};
}

/* En pagemap, la página de ceros es igual que una heredada con fork: presente y no exclusiva. */
static void marcar_ceros(const struct lectura *lectura, uint64_t *entradas, uint64_t primera,
                         uint64_t n)
{
    struct hallazgo ceros[LOTE];
    uint64_t pagina = lectura->pagina;
    int hallados = escanear(lectura->pagemap, primera * pagina, (primera + n) * pagina,
                            BUSCAR_CEROS, LOTE, ceros);
    for (int i = 0; i < hallados; i++)
        for (uint64_t p = ceros[i].inicio / pagina; p < ceros[i].fin / pagina; p++)
            entradas[p - primera] = ENTRADA_DE_CEROS;
}

static void leer_lote(struct lectura *lectura, struct zona *zona, uint64_t primera, uint64_t n)
{
    uint64_t entradas[LOTE];
    ssize_t leidos = pread(lectura->pagemap, entradas, n * 8, (off_t)(primera * 8));
    if (leidos != (ssize_t)(n * 8)) {
        lectura->error = leidos == -1 ? errno : ESRCH;
        return;
    }
    bool sin_marcar = lectura->con_escaneo;
    for (uint64_t i = 0, siguiente; i < n; i = siguiente) {
        if (sin_marcar && (entradas[i] & BIT_PRESENTE) && !(entradas[i] & BIT_EXCLUSIVA)) {
            marcar_ceros(lectura, entradas, primera, n);
            sin_marcar = false;
        }
        uint64_t entrada = entradas[i] & BITS;
        siguiente = i + 1;
        while (siguiente < n && (entradas[siguiente] & BITS) == entrada)
            siguiente++;
        apuntar(lectura->censo, zona, entrada, primera + i, siguiente - i);
    }
}

/* La primera página, desde esa, en la que puede haber algo. */
static uint64_t saltar_hueco(const struct lectura *lectura, uint64_t desde, uint64_t fin)
{
    struct hallazgo hallazgo = {0};
    if (!lectura->con_escaneo || fin - desde <= LOTE)
        return desde;
    int hallados = escanear(lectura->pagemap, desde * lectura->pagina, fin * lectura->pagina,
                            BUSCAR_PRESENTES | BUSCAR_EN_SWAP, 1, &hallazgo);
    if (hallados == -1)
        return desde;
    return hallados ? hallazgo.inicio / lectura->pagina : fin;
}

static void leer_zona(struct lectura *lectura, struct zona *zona)
{
    const struct censo *censo = lectura->censo;
    for (uint64_t p = zona->primera; p < zona->fin && !lectura->error;) {
        bool tras_un_hueco = !censo->n_tramos || censo->tramos[censo->n_tramos - 1].fin < p;
        if (tras_un_hueco)
            p = saltar_hueco(lectura, p, zona->fin);
        uint64_t n = zona->fin - p < LOTE ? zona->fin - p : LOTE;
        leer_lote(lectura, zona, p, n);
        p += n;
    }
    if (lectura->con_escaneo || zona->permisos[3] != 'p')
        return;
    uint64_t paginas[ESTADOS];
    censo_contar(censo, zona->primera, zona->fin, paginas);
    if (paginas[COMPARTIDA])
        zona->cuentas.ceros = na(CEROS_SIN_ESCANEO);
}

static void censar_mapeo(const struct mapeo *mapeo, void *datos)
{
    struct lectura *lectura = datos;
    struct censo *censo = lectura->censo;
    const uint64_t *pedida = lectura->direccion;
    if (pedida && (*pedida < mapeo->inicio || *pedida >= mapeo->fin))
        return;
    if (strcmp(mapeo->nombre, "[vsyscall]") == 0) /* es del kernel, y pagemap no llega hasta él */
        return;

    censo->zonas = vector_crecer(censo->zonas, censo->n_zonas, sizeof *censo->zonas);
    struct zona *zona = &censo->zonas[censo->n_zonas++];
    *zona = (struct zona){.primera = mapeo->inicio / lectura->pagina,
                          .fin = mapeo->fin / lectura->pagina,
                          .nombre = strdup(*mapeo->nombre ? mapeo->nombre : "[anónimo]")};
    if (!zona->nombre)
        fallar_llamada("strdup");
    memcpy(zona->permisos, mapeo->permisos, sizeof zona->permisos);

    struct cuentas *suyas = &zona->cuentas, *total = &censo->total;
    suyas->paginas = (cifra)(zona->fin - zona->primera);
    total->paginas += suyas->paginas;
    if (!lectura->con_escaneo && mapeo->fin - mapeo->inicio > MAX_GIB_SIN_ESCANEO * 1024ULL * MIB) {
        suyas->presentes = suyas->exclusivas = suyas->ceros = suyas->swap = na(ENORME_SIN_ESCANEO);
        censo->parcial = true;
        return;
    }
    leer_zona(lectura, zona);
    total->presentes += suyas->presentes;
    total->exclusivas += suyas->exclusivas;
    total->ceros = sumar(total->ceros, suyas->ceros);
    total->swap += suyas->swap;
}

int censo_tomar(struct censo *censo, int dir, const uint64_t *direccion)
{
    *censo = (struct censo){0};
    int pagemap = openat(dir, "pagemap", O_RDONLY | O_CLOEXEC);
    if (pagemap == -1)
        return errno;
    struct lectura lectura = {
        .censo = censo, .direccion = direccion, .pagina = bytes_por_pagina(), .pagemap = pagemap};
    lectura.con_escaneo =
        escanear(pagemap, 0, lectura.pagina, BUSCAR_PRESENTES, 1, &(struct hallazgo){0}) != -1;
    int error = maps_recorrer(dir, censar_mapeo, &lectura);
    close(pagemap);
    return error ? error : lectura.error;
}

void censo_liberar(struct censo *censo)
{
    for (size_t i = 0; i < censo->n_zonas; i++)
        free(censo->zonas[i].nombre);
    free(censo->zonas);
    free(censo->tramos);
    *censo = (struct censo){0};
}

bool censo_igual(const struct censo *uno, const struct censo *otro)
{
    if (uno->n_zonas != otro->n_zonas || uno->n_tramos != otro->n_tramos)
        return false;
    for (size_t i = 0; i < uno->n_zonas; i++) {
        const struct zona *a = &uno->zonas[i], *b = &otro->zonas[i];
        if (a->primera != b->primera || a->fin != b->fin || strcmp(a->permisos, b->permisos) != 0)
            return false;
    }
    for (size_t i = 0; i < uno->n_tramos; i++) {
        const struct tramo *a = &uno->tramos[i], *b = &otro->tramos[i];
        if (a->primera != b->primera || a->fin != b->fin || a->estado != b->estado)
            return false;
    }
    return true;
}

/* El primer tramo que acaba después de esa página. Están en orden, como los mapeos. */
static size_t buscar_tramo(const struct censo *censo, uint64_t pagina)
{
    size_t bajo = 0, alto = censo->n_tramos;
    while (bajo < alto) {
        size_t medio = bajo + (alto - bajo) / 2;
        if (censo->tramos[medio].fin <= pagina)
            bajo = medio + 1;
        else
            alto = medio;
    }
    return bajo;
}

void censo_contar(const struct censo *censo, uint64_t primera, uint64_t fin,
                  uint64_t paginas[ESTADOS])
{
    memset(paginas, 0, ESTADOS * sizeof *paginas);
    paginas[AUSENTE] = fin - primera;
    for (size_t i = buscar_tramo(censo, primera); i < censo->n_tramos; i++) {
        const struct tramo *tramo = &censo->tramos[i];
        if (tramo->primera >= fin)
            break;
        uint64_t desde = tramo->primera > primera ? tramo->primera : primera;
        uint64_t hasta = tramo->fin < fin ? tramo->fin : fin;
        paginas[tramo->estado] += hasta - desde;
        paginas[AUSENTE] -= hasta - desde;
    }
}
