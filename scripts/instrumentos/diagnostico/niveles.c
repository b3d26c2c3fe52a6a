/* Las reglas de lo que no necesita crecer para ser un problema. */
#include "diagnostico.h"

#include <sys/param.h>

static struct hallazgo hallazgo_de(enum tipo_de_hallazgo tipo, const struct maximo *maximo)
{
    return (struct hallazgo){.tipo = tipo,
                             .kib = maximo->kib,
                             .pid = maximo->miembro.pid,
                             .proceso = maximo->miembro.nombre,
                             .junto_a = maximo->junto_a};
}

/* Si pasa del mínimo, y de esa fracción de aquello con lo que se compara. */
static bool pesa(const struct maximo *maximo, cifra minimo, int fraccion)
{
    return maximo->kib >= MAX(minimo, maximo->junto_a / fraccion);
}

static void de_archivos(struct diagnostico *d)
{
    struct tendencia t = serie_tendencia(&d->caso->serie_de_archivos, KIB);
    if (!t.crece && !pesa(&d->caso->en_archivos, NOTABLE_KIB, 4))
        return;
    struct hallazgo h = hallazgo_de(H_ARCHIVOS, &d->caso->en_archivos);
    h.archivo = d->caso->archivos.mayor;
    h.subida = t.subida;
    const struct expediente *mayor = caso_expediente(d->caso, d->caso->resumen.mayores[0].pid);
    if (t.crece) /* la serie va con su reloj */
        h.us = mayor ? en_tiempo_real(mayor, t.us) : t.us;
    diagnostico_anadir(d, h);
}

static void de_arbol(struct diagnostico *d)
{
    enum { COPIAS_KIB = 10 * KIB, TABLAS_KIB = 4 * KIB, TABLAS_DE_CUALQUIERA = 16 };
    const struct caso *caso = d->caso;
    if (pesa(&caso->copias, COPIAS_KIB, 8)) {
        struct hallazgo h = hallazgo_de(H_COPIAS, &caso->copias);
        h.procesos = caso->copias.procesos;
        if (caso->copiando_us > MAX(caso->sin_copias_us, caso_duracion_us(caso) / 2)) {
            h.subida = h.kib;
            h.us = caso->copiando_us - caso->sin_copias_us;
        }
        diagnostico_anadir(d, h);
    }
    struct maximo de_mas = caso->tablas;
    de_mas.kib -= de_mas.procesos * TABLAS_DE_CUALQUIERA * (cifra)bytes_por_pagina() / KIB;
    de_mas.junto_a =
        caso->resumen.lupa.pss.leido ? caso->resumen.lupa.pss.mayor : caso->resumen.pico.privada;
    if (pesa(&de_mas, TABLAS_KIB, 20)) {
        struct hallazgo h = hallazgo_de(H_TABLAS, &caso->tablas);
        h.procesos = caso->tablas.procesos;
        h.junto_a = de_mas.junto_a;
        diagnostico_anadir(d, h);
    }
}

static bool dura(const struct expediente *e, const struct retencion *r)
{
    cifra vida = vida_us(e), rato = retencion_us(r);
    bool hasta_el_final = e->hasta_us - r->hasta_us <= vida / 4;
    return rato >= MAX(RETENCION_US, vida / 8) && (hasta_el_final || rato >= vida / 2);
}

static void de_retenida(struct diagnostico *d, const struct expediente *e)
{
    /* La última puede ser solo el momento en que recoge para salir. */
    const struct retencion *r = dura(e, &e->retencion) ? &e->retencion : &e->mayor_retencion;
    if (!dura(e, r))
        return;
    diagnostico_anadir(d, (struct hallazgo){.tipo = H_RETENIDA,
                                            .kib = r->residente - r->en_uso,
                                            .pid = e->visto.pid,
                                            .proceso = e->visto.nombre,
                                            .junto_a = r->en_uso});
}

void reglas_de_nivel(struct diagnostico *d)
{
    const struct caso *caso = d->caso;
    de_archivos(d);
    de_arbol(d);
    /* Una página enorme bien aprovechada no es un problema. */
    if (pesa(&caso->enormes, 2L * NOTABLE_KIB, 3) && (es_na(caso->a_ceros) || caso->a_ceros >= 50))
        diagnostico_anadir(d, hallazgo_de(H_ENORMES, &caso->enormes));
    if (pesa(&caso->perezosa, NOTABLE_KIB, 4))
        diagnostico_anadir(d, hallazgo_de(H_PEREZOSA, &caso->perezosa));
    for (size_t i = 0; i < caso->n && !diagnostico_buscar(d, H_ENORMES); i++)
        de_retenida(d, caso->expedientes[i]);
}

/* La media de su suelo. Si el proceso descansaba, siguió con lo último que tuvo. */
static cifra habitual_de(const struct caso *caso, const struct autor *autor)
{
    const struct expediente *e = caso_expediente(caso, autor->pid);
    if (!e || autor->vivos.n == 0)
        return 0;
    cifra suma = 0;
    for (int i = 0; i < autor->vivos.n; i++)
        suma += autor->vivos.tramos[i].suelo;
    cifra trabajando = suma / autor->vivos.n * trabajo_us(e);
    cifra descansando = autor->vivos.ultimo * (e->hasta_us - e->anotado_us);
    return en_tiempo_real(e, trabajando + descansando) / caso_duracion_us(caso);
}

/* El dueño de un pico no es quien más tenía, sino quien más tenía de más. */
static const struct autor *autor_del_pico(const struct diagnostico *d, const struct hallazgo *pico)
{
    const struct autor *elegido = NULL;
    cifra mayor = pico->kib / 8;
    for (const struct autor *a = d->autores.de; a < d->autores.de + d->autores.n; a++) {
        cifra de_mas = a->en_el_pico - (pico->leidos ? 0 : habitual_de(d->caso, a));
        if (de_mas > mayor) {
            mayor = de_mas;
            elegido = a;
        }
    }
    return elegido;
}

/* Si pide y devuelve eso mismo una y otra vez, o lo cambia a menudo por algo parecido. */
static bool lo_hace_siempre(const struct autor *autor)
{
    enum { A_MENUDO = 5 };
    const struct serie *vivos = &autor->vivos;
    int vaivenes = 0, caidas = 0, altos = 0;
    for (const struct tramo *t = vivos->tramos; t + 1 < vivos->tramos + vivos->n; t++) {
        vaivenes += t->techo - t->suelo > autor->en_el_pico / 3;
        caidas += t->techo - t[1].suelo > autor->en_el_pico / 8;
        altos += t->techo > autor->en_el_pico / 2;
    }
    return vaivenes > MAX_TRAMOS / 4 || (caidas >= A_MENUDO && altos > vivos->n / 2);
}

/* La mayor memoria privada, aunque cayera entre dos muestras. */
static cifra lo_mas_alto(const struct caso *caso)
{
    const struct resumen *resumen = &caso->resumen;
    cifra alto = historia_nivel(&resumen->historia, 100), registrado = caso->vigilancia->registrado;
    if (registrado > MAX(resumen->mayor_visto, caso->pico_previo)) {
        const struct miembro *mayor = &resumen->mayores[0];
        alto = MAX(alto, registrado - (mayor->memoria.rss - miembro_propia(mayor)));
    }
    return alto;
}

/* El nivel habitual, si lo alto fue un pico breve sobre él; si no, NA. */
static cifra base_del_pico(const struct caso *caso, cifra alto)
{
    enum { MINIMO_US = 300 * 1000, MAX_PICO_US = 750 * 1000 };
    const struct historia *historia = &caso->resumen.historia;
    cifra total = caso_duracion_us(caso), base = historia_nivel(historia, 50);
    /* Una sola subida puede ser lenta. Si hay muchas, son su vida normal, salvo que duren poco. */
    if (historia_exceso(historia, base + (alto - base) / 4).veces > 1)
        base = historia_nivel(historia, 80);
    cifra vaiven = base - historia_nivel(historia, 30), exceso = alto - base;
    cifra en_lo_alto = historia_exceso(historia, alto - exceso / 8).us;
    bool breve = en_lo_alto <= MAX(MIN(total / 8, MAX_PICO_US), total / 20);
    bool destaca = exceso >= MAX(MAX(base / 2, NOTABLE_KIB), 4 * vaiven);
    return total >= MINIMO_US && breve && destaca ? base : na(CAUSA_AUSENTE);
}

/* Quien crece hasta el final acaba en lo más alto, y eso no es un pico aparte. */
static bool es_el_final_de_su_fuga(const struct diagnostico *d, const struct autor *autor)
{
    for (int i = 0; i < d->n; i++)
        if (d->hallazgos[i].autor == autor)
            return autor->al_final > autor->en_el_pico / 2;
    return false;
}

void reglas_de_pico(struct diagnostico *d)
{
    enum { MOMENTO_US = 250 * 1000 };
    const struct caso *caso = d->caso;
    const struct vigilancia *v = caso->vigilancia;
    const struct expediente *e = caso_expediente(caso, caso->resumen.mayores[0].pid);
    if (!e)
        return;
    cifra alto = lo_mas_alto(caso), base = base_del_pico(caso, alto), explicado = 0;
    for (int i = 0; i < d->n; i++)
        explicado += d->hallazgos[i].kib;
    bool termino = v->ultimo.terminado && !v->comando.basta;
    bool ya_paso = termino || caso->resumen.privada.ultimo < alto - alto / 4;
    bool un_momento = e->en_lo_alto_us < MAX(MOMENTO_US, vida_us(e) / 2);

    struct hallazgo h = {.tipo = H_PICO, .pid = e->visto.pid, .proceso = e->visto.nombre};
    /* Si no hizo más que subir, no tiene un nivel habitual. */
    bool sin_base =
        es_na(base) || base < alto / 8 || historia_nivel(&caso->resumen.historia, 10) < base / 2;
    if (d->n == 0 && termino && !v->pid && un_momento && sin_base &&
        expediente_ocupa_su_entrada(e)) {
        h.kib = alto;
        h.leidos = e->visto.entrada / KIB;
    } else if (!es_na(base) && ya_paso && alto - base >= 2 * explicado) {
        h.kib = alto - base;
        h.junto_a = base;
    } else {
        return;
    }
    h.autor = autor_del_pico(d, &h);
    if (h.autor && !h.leidos && (lo_hace_siempre(h.autor) || es_el_final_de_su_fuga(d, h.autor)))
        return;
    if (h.autor && h.autor->pid != h.pid) { /* ninguna muestra lo vio a tiempo */
        e = caso_expediente(caso, h.autor->pid);
        h.pid = h.autor->pid;
        h.proceso = e ? e->visto.nombre : "";
    }
    diagnostico_anadir(d, h);
}
