#include "censo.h"
#include "base/arena.h"
#include "smaps.h"

#include <string.h>
#include <sys/param.h>

enum { CEROS_SIN_ESCANEO = CAUSA_PROPIA, ENORME_SIN_ESCANEO };
enum { MAX_GIB_SIN_ESCANEO = 16 };

static void crear_zona(const struct mapeo *mapeo, void *datos)
{
    struct censo *censo = datos;
    const uint64_t *pedida = censo->direccion;
    if (pedida && (*pedida < mapeo->inicio || *pedida >= mapeo->fin))
        return;
    if (strcmp(mapeo->nombre, "[vsyscall]") == 0) /* es del kernel, y pagemap no llega hasta él */
        return;

    bool enorme = mapeo->fin - mapeo->inicio > MAX_GIB_SIN_ESCANEO * 1024ULL * MIB;
    enum tipo_de_mapeo tipo = mapeo_tipo(mapeo);
    struct zona zona = {.primera = mapeo->inicio / bytes_por_pagina(),
                        .fin = mapeo->fin / bytes_por_pagina(),
                        .nombre = copiar(*mapeo->nombre ? mapeo->nombre : "[anónimo]"),
                        .anonima =
                            tipo == MAPEO_ANONIMO || tipo == MAPEO_HEAP || tipo == MAPEO_PILA,
                        .ilegible = enorme && !censo->con_escaneo};
    memcpy(zona.permisos, mapeo->permisos, sizeof zona.permisos);
    zona.cuentas.paginas = zona.cuentas.en[AUSENTE] = (cifra)(zona.fin - zona.primera);
    AGREGAR(censo->zonas, censo->n_zonas, zona);
}

int censo_leer_maps(struct censo *censo, int dir, bool con_escaneo)
{
    censo->con_escaneo = con_escaneo;
    return mapeos_recorrer(dir, "maps", crear_zona, censo);
}

void censo_apuntar(struct censo *censo, struct zona *zona, enum estado estado, uint64_t primera,
                   uint64_t n)
{
    if (estado == AUSENTE)
        return;
    zona->cuentas.en[estado] += (cifra)n;
    zona->cuentas.en[AUSENTE] -= (cifra)n;
    if (estado != EN_SWAP)
        zona->cuentas.presentes += (cifra)n;

    struct tramo *ultimo = censo->n_tramos ? &censo->tramos[censo->n_tramos - 1] : NULL;
    if (ultimo && ultimo->fin == primera && ultimo->estado == estado) {
        ultimo->fin += n;
        return;
    }
    struct tramo nuevo = {primera, primera + n, estado};
    AGREGAR(censo->tramos, censo->n_tramos, nuevo);
}

void censo_sumar(struct censo *censo)
{
    causa_definir(CEROS_SIN_ESCANEO, "antes de Linux 6.7, la página de ceros pasa por compartida");
    causa_definir(ENORME_SIN_ESCANEO, "antes de Linux 6.7, no se lee un mapeo de más de 16 GiB");
    struct cuentas *total = &censo->total;
    for (size_t i = 0; i < censo->n_zonas; i++) {
        struct zona *zona = &censo->zonas[i];
        struct cuentas *suyas = &zona->cuentas;
        total->paginas += suyas->paginas;
        if (zona->ilegible) {
            suyas->presentes = suyas->exclusivas = na(ENORME_SIN_ESCANEO);
            suyas->en[DE_CEROS] = suyas->en[EN_SWAP] = na(ENORME_SIN_ESCANEO);
            censo->parcial = true;
            continue;
        }
        if (!censo->con_escaneo && zona->permisos[3] == 'p' && suyas->en[COMPARTIDA])
            suyas->en[DE_CEROS] = na(CEROS_SIN_ESCANEO);
        total->presentes += suyas->presentes;
        total->exclusivas += suyas->exclusivas;
        for (enum estado estado = 0; estado < ESTADOS; estado++)
            total->en[estado] = sumar(total->en[estado], suyas->en[estado]);
    }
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
        uint64_t dentro = MIN(tramo->fin, fin) - MAX(tramo->primera, primera);
        paginas[tramo->estado] += dentro;
        paginas[AUSENTE] -= dentro;
    }
}
