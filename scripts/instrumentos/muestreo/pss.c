#include "pss.h"

#include <sys/param.h>

static cifra seguido(const struct consumo *consumo)
{
    return consumo->herencia.propia + consumo->herencia.mayor_comun;
}

void pss_estimar(struct pss *pss, const struct consumo *consumo)
{
    cifra rss = consumo->suma.rss;
    if (consumo->herencia.heredada < pss->copiada + pss->sin_ver)
        pss->cota_perdida = pss->cota;
    pss->copiada =
        MIN(pss->copiada, consumo->herencia.heredada); /* se va con quienes la copiaron */
    pss->sin_ver = MIN(pss->sin_ver + consumo->herencia.sin_destino,
                       consumo->herencia.heredada - pss->copiada);
    if (!pss->leido)
        return;
    pss->ahora = pss->base + pss->copiada + seguido(consumo);
    pss->ahora = MIN(MAX(pss->ahora, consumo->herencia.mayor_anonima), rss);
    pss->mayor_desde_leer = MAX(pss->mayor_desde_leer, pss->ahora);
    pss->cota = MAX(pss->cota, MIN(pss->ahora + pss->sin_ver, rss));
    pss->mayor = MAX(pss->mayor_hasta_leer, pss->mayor_desde_leer);
}

void pss_corregir(struct pss *pss, const struct consumo *consumo, cifra leido, cifra copiada)
{
    cifra exceso = MAX(0, pss->ahora - leido);
    cifra mayor = MAX(MAX(pss->mayor_hasta_leer, pss->mayor_desde_leer - exceso), leido);
    *pss = (struct pss){.leido = true,
                        .ahora = leido,
                        .mayor = mayor,
                        .mayor_hasta_leer = mayor,
                        .copiada = copiada,
                        .cota = pss->cota_perdida,
                        .cota_perdida = pss->cota_perdida,
                        .base = leido - copiada - seguido(consumo)};
}
