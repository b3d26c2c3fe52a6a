/* Las reglas de lo que no necesita subir para importar. */
#include "base/texto.h"
#include "lenguajes.h"
#include "partes.h"
#include "reglas.h"
#include "umbrales.h"

#include <stdlib.h>
#include <sys/param.h>

static bool es_mucho(enum tipo tipo, entero bytes, entero junto_a)
{
    const struct umbral *u = UMBRALES;
    while (u->tipo != tipo)
        u++;
    return bytes >= (entero)u->mib * MIB && bytes >= junto_a / 100 * u->porcentaje;
}

static void juzgar_nivel(struct diagnostico *d, enum tipo tipo, const struct nivel *nivel)
{
    const struct registro *r = d->registro;
    struct hallazgo h = {tipo,
                         AVISO,
                         ES_MUCHO,
                         proceso_con_pid(r, nivel->pid),
                         nivel->pid,
                         .bytes = nivel->bytes,
                         .junto_a = nivel->junto_a,
                         .archivo = tipo == ARCHIVOS ? nivel->nombre : NULL};
    struct subida s = {tendencia_de(nivel->serie.de, nivel->serie.n, BASTANTE_MEMORIA),
                       .se_queda = true};
    s.cima = r->duracion * (entero)(s.tendencia.cima + 1) / (entero)MAX(nivel->serie.n, 1);
    entero de_cualquiera =
        tipo == TABLAS ? MIN(nivel->procesos, MIB) * TABLAS_DE_CUALQUIERA * r->pagina : 0;
    bool bien_usadas = tipo == ENORMES && nivel->a_ceros >= 0 && nivel->a_ceros < 50;
    if ((h.proceso && juzgar_subida(r, s, &h)) ||
        (es_mucho(tipo, h.bytes - de_cualquiera, h.junto_a) && !bien_usadas))
        anadir(d, h);
}

void reglas_del_arbol(struct diagnostico *d)
{
    const struct registro *r = d->registro;
    for (const struct nivel *nivel = r->niveles; nivel < r->niveles + r->n_niveles; nivel++)
        for (const struct umbral *u = UMBRALES; u < UMBRALES + CUANTOS(UMBRALES); u++)
            if (igual(nivel->que, u->que))
                juzgar_nivel(d, u->tipo, nivel);
}

/* Cuenta si crece con el proceso, o si es mucha durante un quinto de su vida. */
void regla_de_retenida(struct diagnostico *d, const struct proceso *p)
{
    const struct cuenta *c = &p->cuenta;
    if (por_que_no_se_ve_su_malloc(p) || ya_se_vio(d, p, ENORMES) || ya_se_vio(d, p, PEREZOSA))
        return;
    struct valores retenida = {pedir(c->privada.n, sizeof(entero)), c->privada.n};
    struct hallazgo h = {RETENIDA, AVISO, ES_MUCHO, .proceso = p};
    for (size_t i = 0, desde = 0; i < retenida.n; i++) {
        retenida.de[i] = partes_en(p, i).retenida;
        if (!es_mucho(RETENIDA, retenida.de[i], valor_en(c->vivos, i)))
            desde = i + 1;
        else if ((entero)(i - desde) * c->paso >= MAX(PAUSA_MS, (c->hasta - c->desde) / 5) &&
                 MIN(retenida.de[i], retenida.de[desde]) > h.bytes) {
            h.bytes = MIN(retenida.de[i], retenida.de[i - 1]);
            h.junto_a = valor_en(c->vivos, i);
        }
    }
    struct subida s = subida_en_el_tiempo(p, retenida, BASTANTE_MEMORIA);
    /* Si los sujetan unos bloques suyos que se amontonan, los huecos son lo peor de ese problema.
     */
    for (size_t i = 0; i < d->n; i++)
        s.es_suyo |= d->hallazgos[i].proceso == p && d->hallazgos[i].tipo == MALLOC &&
                     d->hallazgos[i].gravedad == PROBLEMA;
    entero de_todo = subida_en_el_tiempo(p, c->privada, BASTANTE_MEMORIA).tendencia.subida;
    if (de_todo && s.tendencia.subida > de_todo / 2 && juzgar_subida(d->registro, s, &h)) {
        h.bytes = MAX(h.bytes, s.tendencia.subida);
        h.gravedad = s.es_suyo ? h.gravedad : AVISO;
    }
    if (h.bytes)
        anadir(d, h);
}

static int de_menor_a_mayor(const void *uno, const void *otro)
{
    entero a = *(const entero *)uno, b = *(const entero *)otro;
    return (a > b) - (a < b);
}

/* El instante en el que la serie vale su mediana. */
static size_t instante_habitual(struct valores valores)
{
    entero *en_orden = pedir(valores.n, sizeof *en_orden);
    memcpy(en_orden, valores.de, valores.n * sizeof *en_orden);
    qsort(en_orden, valores.n, sizeof *en_orden, de_menor_a_mayor);
    size_t i = 0;
    while (valores.de[i] != en_orden[valores.n / 2])
        i++;
    return i;
}

/* El dueño de un pico no es quien más tenía, sino quien más tenía de más. */
static const struct dueno *dueno_del_pico(struct duenos duenos, entero reloj, entero exceso)
{
    const struct dueno *elegido = NULL;
    entero mayor = exceso / 8;
    for (const struct dueno *x = duenos.de; x < duenos.de + duenos.n; x++) {
        entero de_mas = x->en_el_pico - MIN(dueno_tenia(x, reloj), x->en_el_pico * 7 / 8);
        if (x->clase <= DE_MMAP && de_mas > mayor) {
            mayor = de_mas;
            elegido = x;
        }
    }
    return elegido;
}

/* Lo que pasa una y otra vez, o que dura, es su vida normal. */
void regla_de_pico(struct diagnostico *d, const struct proceso *p)
{
    const struct cuenta *c = &p->cuenta;
    if (!c->privada.n)
        return;
    size_t habitual = instante_habitual(c->privada), arriba = 0, veces = 0;
    entero base = c->privada.de[habitual], exceso = c->pico - base;
    for (size_t i = 0; i < c->privada.n; i++) {
        bool alto = c->privada.de[i] > base + exceso / 2;
        arriba += alto;
        veces += alto && (i == 0 || c->privada.de[i - 1] <= base + exceso / 2);
    }
    if (!es_mucho(PICO, exceso, base) || veces > 2 || arriba > c->privada.n / 3 ||
        exceso < 2 * explicado(d, p))
        return;
    struct hallazgo h = {PICO, AVISO, ES_MUCHO, p, .bytes = exceso, .junto_a = base};
    if (!lenguaje_de(p))
        h.dueno = dueno_del_pico(duenos_en(d, p), valor_en(c->reloj, habitual), exceso);
    anadir(d, h);
}
