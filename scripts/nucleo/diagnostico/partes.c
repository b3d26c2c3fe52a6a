#include "partes.h"
#include "lenguajes.h"
#include "umbrales.h"

#include <sys/param.h>

enum { CABECERA = 16 }; /* lo que glibc añade a un bloque, de media */

/* Lo que se sabía de un proceso en un mismo momento. */
struct medidas {
    entero privada, pila, vivos, bloques, mapeados, liberados;
};

const char *por_que_no_se_ve_su_malloc(const struct proceso *proceso)
{
    if (!proceso->con_sonda)
        return *proceso->cuenta.sin_sonda ? proceso->cuenta.sin_sonda : "no llevaba la sonda";
    if (*proceso->sonda.ciega)
        return proceso->sonda.ciega;
    /* Los bloques vivos tienen que caber en sus mapeos. Una lectura suelta puede ir retrasada. */
    const struct cuenta *c = &proceso->cuenta;
    int no_caben = 0;
    for (size_t i = 0; c->escribible.n > 0 && i < c->vivos.n; i++)
        no_caben += c->vivos.de[i] > 2 * valor_en(c->escribible, i) + MUCHA_MEMORIA;
    return no_caben > 2 ? "libera bloques sin pasar por la sonda" : NULL;
}

static entero tomar(entero *queda, entero bytes)
{
    entero parte = MIN(bytes, *queda);
    *queda -= parte;
    return parte;
}

static struct partes repartir(const struct proceso *proceso, struct medidas m)
{
    struct partes partes = {0};
    entero queda = m.privada;
    partes.pila = tomar(&queda, m.pila);
    partes.heredada = tomar(&queda, proceso->cuenta.heredada);
    partes.globales = tomar(&queda, proceso->cuenta.datos);
    partes.directa = tomar(&queda, proceso->cuenta.de_hilos);

    /* Lo pedido puede no estar en RAM. De las dos clases, la menor se da por tocada. */
    if (MIN(m.vivos, m.mapeados) > queda + queda / 8 + POCA_MEMORIA)
        partes.dudosa = tomar(&queda, queda);
    bool mmap_primero = m.mapeados < m.vivos;
    partes.directa += tomar(&queda, mmap_primero ? m.mapeados : 0);
    partes.en_bloques = tomar(&queda, m.vivos);
    partes.cabeceras = tomar(&queda, m.bloques * CABECERA);
    partes.directa += tomar(&queda, mmap_primero ? 0 : m.mapeados);
    partes.sin_tocar = MAX(0, m.vivos - partes.en_bloques - partes.dudosa);

    /* Si pide memoria también por otro camino, lo que falta por explicar puede venir de ahí. */
    if (!proceso->sonda.ajeno && !*proceso->sonda.ciega && !lenguaje_de(proceso))
        partes.retenida = tomar(&queda, m.liberados);
    partes.resto = queda;
    return partes;
}

static struct medidas medidas_en(const struct cuenta *c, size_t i)
{
    return (struct medidas){valor_en(c->privada, i),  valor_en(c->pila, i),
                            valor_en(c->vivos, i),    valor_en(c->bloques, i),
                            valor_en(c->mapeados, i), valor_en(c->liberados, i)};
}

struct partes partes_en(const struct proceso *proceso, size_t instante)
{
    return repartir(proceso, medidas_en(&proceso->cuenta, instante));
}

struct partes partes_del_pico(const struct registro *registro, const struct proceso *proceso)
{
    const struct cuenta *c = &proceso->cuenta;
    size_t mayor = 0;
    for (size_t i = 0; i < c->privada.n; i++)
        if (c->privada.de[i] > c->privada.de[mayor])
            mayor = i;
    struct medidas m = medidas_en(c, mayor);
    if (registro->pico.anonima > m.privada + m.privada / 20) {
        m.vivos = proceso->sonda.pico_de_malloc;
        m.mapeados = proceso->sonda.pico_de_mmap;
    }
    m.privada = registro->pico.anonima;
    m.pila = registro->pico.pila;
    return repartir(proceso, m);
}
