#include "lupa.h"

#include <sys/param.h>

enum { CREDITO_US = 15000 };        /* para los comandos breves; después, 1 s de cada 80 */
enum { COSTE_FIJO_KIB = 32 * KIB }; /* leer un proceso diminuto cuesta como recorrer esto */
enum { BARATO_KIB = 128 * KIB };    /* leer tan poco cuesta un par de milisegundos */
enum { CADUCIDAD_US = 5000 * 1000 };

/* Con el mismo RSS, el PSS aún puede subir: tras un fork, por cada página que se copia. */
static bool pueden_estar_copiando(const struct lupa *lupa)
{
    int fraccion =
        lupa->muestras_sin_fallos >= 3 ? 20 : 6; /* si han parado, esta puede ser la última */
    return lupa->pss.sin_ver > MAX(lupa->pss.ahora / fraccion, KIB);
}

static bool toca_leer(const struct lupa *lupa, cifra us, cifra rss)
{
    cifra presupuesto = CREDITO_US + us / 80, queda = presupuesto - lupa->gastado_us;
    cifra visto = lupa->mejor.rss;
    bool sube = rss > lupa->rss_anterior + rss / 500;
    if (rss > visto + visto / 4 && rss < BARATO_KIB) /* un programa breve no da para ahorrar */
        return true;
    if (pueden_estar_copiando(lupa) && (lupa->falsas_alarmas < MAX_FALSAS_ALARMAS || queda >= 0))
        return true;
    if (sube && rss > visto) { /* pronto habrá un pico mayor: cuanto menos queda, más se espera */
        cifra salto = queda > presupuesto / 2 ? visto / 64 : visto / 8;
        return rss > visto + salto && lupa->us_por_gib * rss / MIB <= queda;
    }
    if (rss > visto + visto / 2) /* sin esta lectura no habría respuesta: se paga aunque no quede */
        return true;
    if (rss > visto + visto / 50 && rss < BARATO_KIB && queda > -2L * CREDITO_US) /* ya no sube */
        return true;
    bool caducada = us > lupa->leido_us + MIN(lupa->leido_us / 2, CADUCIDAD_US);
    bool otro_pico = rss > lupa->rss_leido + rss / 500 && rss >= visto - visto / 50;
    return (caducada || otro_pico) && queda >= 0;
}

static bool es_mejor(const struct detalle *nuevo, const struct detalle *viejo)
{
    cifra margen = viejo->rss / 200;
    if (nuevo->rss <= 0 || nuevo->rss < viejo->rss - margen)
        return false;
    return nuevo->rss > viejo->rss + margen || nuevo->pss >= viejo->pss;
}

/* Si un hijo se va a media lectura, su parte de lo común cuenta en él y luego en los demás. */
static bool se_fue_un_heredero(const struct grupo *grupo)
{
    bool se_fue = false;
    for (const struct miembro *m = grupo->miembros; m < grupo->miembros + grupo->n && !se_fue;
         m++) {
        if (m->heredada < KIB && m->memoria.compartida < KIB)
            continue;
        struct proceso ahora = grupo_abrir(grupo, m);
        se_fue = ahora.sin_exec != m->sin_exec || es_na(procfs_campo(ahora.dir, "status", "VmRSS"));
        proceso_cerrar(&ahora);
    }
    return se_fue;
}

/* No lo es si, desde la muestra, alguien terminó o devolvió mucha memoria. */
static bool es_de_fiar(const struct lupa *lupa, const struct detalle *detalle,
                       const struct grupo *grupo, cifra rss)
{
    bool menguo = detalle->parcial || (lupa->pss.leido && detalle->rss < rss - rss / 50 - KIB);
    if (detalle->pss <= 0 || (menguo && !detalle->causa))
        return false;
    return grupo->n == 1 || !se_fue_un_heredero(grupo);
}

static void aceptar(struct lupa *lupa, const struct detalle *detalle, const struct consumo *consumo)
{
    if (detalle->copiada > lupa->pss.copiada + lupa->pss.sin_ver / 4 + KIB / 8)
        lupa->falsas_alarmas = 0;
    lupa->ultimo = *detalle;
    /* Lo que creció entre la muestra y la lectura se verá en la muestra siguiente. */
    cifra de_mas = MAX(0, detalle->rss - consumo->suma.rss);
    pss_corregir(&lupa->pss, consumo, MAX(detalle->pss - de_mas, detalle->pss / 2),
                 detalle->copiada);
}

void lupa_mirar(struct lupa *lupa, const struct grupo *grupo, cifra us,
                const struct consumo *consumo)
{
    cifra rss = consumo->suma.rss;
    pss_estimar(&lupa->pss, consumo);
    lupa->muestras_sin_fallos =
        consumo->herencia.sin_destino < KIB / 8 ? lupa->muestras_sin_fallos + 1 : 0;
    if (toca_leer(lupa, us, rss)) {
        cifra antes = cpu_us();
        struct detalle detalle = detalle_leer(grupo, us);
        lupa->falsas_alarmas += pueden_estar_copiando(lupa);
        if (detalle.causa)
            lupa->causa = detalle.causa;
        if (es_de_fiar(lupa, &detalle, grupo, rss))
            aceptar(lupa, &detalle, consumo);
        if (es_mejor(&detalle, &lupa->mejor))
            lupa->mejor = detalle;

        cifra coste = cpu_us() - antes;
        lupa->gastado_us += coste;
        lupa->us_por_gib = coste * MIB / (rss + COSTE_FIJO_KIB);
        lupa->leido_us = us;
        lupa->rss_leido = rss;
    }
    lupa->rss_anterior = rss;
}
