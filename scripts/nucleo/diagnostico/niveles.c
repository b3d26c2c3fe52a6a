/* Las reglas de lo que no necesita subir para importar. */
#include "base/texto.h"
#include "lenguajes.h"
#include "partes.h"
#include "reglas.h"
#include "subidas.h"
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
    const struct proceso *p = proceso_con_pid(r, nivel->pid);
    struct hallazgo h = {tipo, AVISO, ES_MUCHO, p, nivel->pid, .bytes = nivel->bytes};
    h.junto_a = nivel->junto_a;
    h.archivo = nivel->nombre;
    struct subida s = {tendencia_de(nivel->serie.de, nivel->serie.n, BASTANTE_MEMORIA),
                       .se_queda = true};
    s.cima = r->duracion * (entero)(s.tendencia.cima + 1) / (entero)MAX(nivel->serie.n, 1);
    entero de_cualquiera =
        tipo == TABLAS ? MIN(nivel->procesos, MIB) * TABLAS_DE_CUALQUIERA * r->pagina : 0;
    bool bien_usadas = tipo == ENORMES && nivel->a_ceros >= 0 && nivel->a_ceros < 50;
    bool sube = p && juzgar_subida(r, s, &h);
    if (sube || (es_mucho(tipo, h.bytes - de_cualquiera, h.junto_a) && !bien_usadas))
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

/* Lo más que tuvo retenido, si fue mucho durante un quinto de su vida; si no, 0 bytes. */
static struct hallazgo mucha_retenida(const struct proceso *p, struct valores retenida)
{
    const struct cuenta *c = &p->cuenta;
    struct hallazgo h = {RETENIDA, AVISO, ES_MUCHO, .proceso = p};
    for (size_t i = 0, desde = 0; i < retenida.n; i++) {
        bool dura = (entero)(i - desde) * c->paso >= MAX(PAUSA_MS, vida_de(c) / 5);
        if (!es_mucho(RETENIDA, retenida.de[i], valor_en(c->vivos, i))) {
            desde = i + 1;
        } else if (dura && MIN(retenida.de[i], retenida.de[desde]) > h.bytes) {
            h.bytes = MIN(retenida.de[i], retenida.de[i - 1]);
            h.junto_a = valor_en(c->vivos, i);
        }
    }
    return h;
}

/* Los huecos cuentan como una subida si son la mayor parte de lo que sube el proceso. */
static void juzgar_huecos(const struct registro *r, struct subida huecos, struct subida todo,
                          struct hallazgo *h)
{
    entero bytes = huecos.tendencia.subida;
    if (todo.tendencia.subida && bytes > todo.tendencia.subida / 2 && juzgar_subida(r, huecos, h))
        h->bytes = MAX(h->bytes, bytes);
}

void regla_de_retenida(struct diagnostico *d, const struct proceso *p)
{
    if (por_que_no_se_ve_su_malloc(p) || ya_se_vio(d, p, ENORMES) || ya_se_vio(d, p, PEREZOSA))
        return;
    struct valores privada = p->cuenta.privada;
    struct valores retenida = {pedir(privada.n, sizeof(entero)), privada.n};
    for (size_t i = 0; i < retenida.n; i++)
        retenida.de[i] = partes_en(p, i).retenida;
    struct hallazgo h = mucha_retenida(p, retenida);

    /* Si crecen a la vez que una fuga, que los sujeta, los huecos son lo peor de ese problema. */
    for (const struct hallazgo *fuga = d->hallazgos; fuga < d->hallazgos + d->n; fuga++) {
        if (fuga->proceso != p || fuga->tipo != MALLOC || fuga->gravedad != PROBLEMA ||
            !fuga->dueno)
            continue;
        struct hallazgo sujetos = h;
        juzgar_huecos(d->registro, subida_junto_a(fuga->dueno, retenida, BASTANTE_MEMORIA),
                      subida_junto_a(fuga->dueno, privada, BASTANTE_MEMORIA), &sujetos);
        if (sujetos.gravedad == PROBLEMA) {
            anadir(d, sujetos);
            return;
        }
    }
    juzgar_huecos(d->registro, subida_en_el_tiempo(p, retenida, BASTANTE_MEMORIA),
                  subida_en_el_tiempo(p, privada, BASTANTE_MEMORIA), &h);
    h.gravedad = AVISO;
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
    bool es_lo_normal = veces > 2 || arriba > c->privada.n / 3; /* se repite, o dura */
    if (!es_mucho(PICO, exceso, base) || es_lo_normal || exceso < 2 * explicado(d, p))
        return;
    struct hallazgo h = {PICO, AVISO, ES_MUCHO, p, .bytes = exceso, .junto_a = base};
    if (!lenguaje_de(p))
        h.dueno = dueno_del_pico(duenos_en(d, p), valor_en(c->reloj, habitual), exceso);
    anadir(d, h);
}
