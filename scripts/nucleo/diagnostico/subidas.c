/*
 * Las reglas de lo que sube. Una sola ejecución no distingue una fuga de un trabajo que necesita
 * esa memoria. Por eso solo es un problema lo que aún subía al detenerlo, y lo que el código del
 * usuario amontona y nunca devuelve. Lo demás es un aviso.
 */
#include "lenguajes.h"
#include "partes.h"
#include "reglas.h"
#include "umbrales.h"

#include <math.h>

#include <sys/param.h>

enum { PUNTOS = 64 };

static entero instante(const struct cuenta *c, size_t i)
{
    return MIN(c->desde + c->paso * (entero)i, c->hasta);
}

/* Un Ctrl-C acaba con él un momento antes de que se deje de mirar. */
static bool fue_detenido(const struct registro *r, const struct proceso *p)
{
    return p->cuenta.seguia || (r->detenido && p->cuenta.hasta + PAUSA_MS >= r->duracion);
}

bool juzgar_subida(const struct registro *r, struct subida s, struct hallazgo *h)
{
    const struct cuenta *c = &h->proceso->cuenta;
    entero vida = c->hasta - c->desde, subiendo = s.cima - c->desde;
    bool paro = c->hasta - s.cima > MAX(PAUSA_MS, vida / 5);
    bool al_principio = s.tendencia.marcha == SE_LLENO || (paro && subiendo < vida * 2 / 5);
    /* Si lo guarda el usuario, y después solo esperó, puede ser una fuga que se quedó sin trabajo.
     */
    bool fue_su_carga = al_principio && subiendo < ARRANQUE_MS && !(s.es_suyo && s.se_queda);
    if (s.tendencia.marcha == ESTABLE || fue_su_carga)
        return false;

    bool detenido = fue_detenido(r, h->proceso);
    h->gravedad = AVISO;
    if (!s.se_queda && !detenido) {
        h->forma = SE_DEVOLVIO;
    } else if (s.tendencia.marcha != SIGUE || paro) {
        h->forma = DEJO_DE_SUBIR;
    } else {
        h->forma = detenido ? AUN_SUBIA : SE_ACUMULA;
        bool es_basura = h->tipo == CRECE && lenguaje_de(h->proceso);
        if ((detenido || s.es_suyo) && !es_basura)
            h->gravedad = PROBLEMA;
    }
    if (s.tendencia.marcha == SIGUE && s.cima - s.desde >= PAUSA_MS) {
        h->subida = s.tendencia.subida;
        h->durante = s.cima - s.desde;
    }
    return true;
}

struct subida subida_en_el_tiempo(const struct proceso *p, struct valores valores, entero minimo)
{
    struct tendencia t = tendencia_de(valores.de, valores.n, minimo);
    entero al_final = valor_en(valores, valores.n);
    return (struct subida){t, p->cuenta.desde, instante(&p->cuenta, t.cima),
                           .se_queda = al_final > valor_en(valores, t.cima) - t.subida / 2};
}

/* La primera muestra en la que el reloj de la sonda ya marcaba eso. */
static entero cuando_marco(const struct cuenta *c, entero reloj)
{
    for (size_t i = 0; i < c->reloj.n; i++)
        if (c->reloj.de[i] >= reloj)
            return instante(c, i);
    return c->hasta;
}

/* Su serie va de su primera petición a la última del proceso, y no le afectan las esperas. */
static struct subida subida_del_dueno(const struct dueno *dueno, entero *maximo)
{
    const struct proceso *p = dueno->proceso;
    entero valores[PUNTOS], peticiones = MAX(p->sonda.reloj - dueno->nace, 0);
    *maximo = 0;
    for (entero i = 0; i < PUNTOS; i++) {
        valores[i] = dueno_tenia(dueno, dueno->nace + peticiones * i / (PUNTOS - 1));
        *maximo = MAX(*maximo, valores[i]);
    }
    entero ruido = (entero)(DESVIACIONES * sqrt((double)*maximo * (double)dueno->peso));
    /* Lo que sube menos que el error del muestreo puede haber parado, o ya no verse: queda en duda.
     */
    bool es_poco = *maximo < ruido;
    struct tendencia t = tendencia_de(valores, PUNTOS, es_poco ? 1 : MAX(ruido, 1));
    if (es_poco && t.marcha != ESTABLE)
        t.marcha = SUBIO;
    entero cima = dueno->nace + peticiones * (entero)t.cima / (PUNTOS - 1);
    return (struct subida){t, cuando_marco(&p->cuenta, dueno->nace), cuando_marco(&p->cuenta, cima),
                           .es_suyo =
                               dueno->propio && (!dueno->interno || *maximo >= BASTANTE_MEMORIA)};
}

/* Si el dueño se llenó y siguió trabajando sin subir, su hallazgo es LIMPIO: explica, sin acusar.
 */
static bool juzgar_dueno(const struct registro *r, const struct dueno *dueno, struct hallazgo *h)
{
    const struct proceso *p = dueno->proceso;
    entero maximo;
    struct subida s = subida_del_dueno(dueno, &maximo);
    bool monton = dueno->propio && dueno->bloques >= UN_MONTON;
    bool tiene_tope = s.tendencia.marcha == SE_LLENO;
    s.se_queda = (monton && p->sonda.salio) || dueno->al_final > maximo / 2;
    if ((monton || maximo >= BASTANTE_MEMORIA) && !tiene_tope && juzgar_subida(r, s, h)) {
        /* Tras un error, un _exit o un exec, es normal que quede lo que se acababa de cargar. */
        bool pudo_liberar = (p->sonda.salio && r->estado == 0) || h->durante;
        if (h->forma == SE_ACUMULA && !(monton && pudo_liberar))
            h->gravedad = AVISO;
        if (!s.se_queda) {
            h->bytes = maximo;
            h->cantidad = 0;
        }
        return true;
    }
    bool se_nota = monton || (dueno->bloques > 0 && dueno->clase != DE_MMAP && !dueno->interno);
    if (p->sonda.salio && dueno->propio && se_nota && !fue_detenido(r, p)) {
        h->forma = QUEDO;
        h->gravedad = AVISO;
        return true;
    }
    *h = (struct hallazgo){h->tipo, LIMPIO, DEJO_DE_SUBIR, p, .bytes = maximo};
    return tiene_tope;
}

/* Cada fopen y cada opendir pide sus bloques, que suben con los descriptores: no son otra fuga. */
static bool va_con_sus_descriptores(struct diagnostico *d, const struct dueno *dueno)
{
    for (struct hallazgo *h = d->hallazgos; h < d->hallazgos + d->n; h++) {
        if (h->proceso != dueno->proceso || h->tipo != DESCRIPTORES || !dueno->por_biblioteca ||
            dueno->bloques < h->cantidad / 2 || dueno->bloques > h->cantidad * 2)
            continue;
        struct dueno del_usuario = *dueno; /* por hondo que lo pida la libc, el archivo es suyo */
        del_usuario.interno = false;
        struct hallazgo suyo = hallazgo_del_dueno(dueno);
        if (juzgar_dueno(d->registro, &del_usuario, &suyo) && suyo.gravedad > h->gravedad) {
            h->gravedad = suyo.gravedad;
            h->forma = suyo.forma;
        }
        h->bytes += dueno->al_final;
        if (!h->dueno || dueno->nace < h->dueno->nace)
            h->dueno = dueno;
        return true;
    }
    return false;
}

void reglas_de_duenos(struct diagnostico *d, const struct proceso *p)
{
    if (lenguaje_de(p))
        return;
    struct duenos duenos = duenos_en(d, p);
    bool ciega = por_que_no_se_ve_su_malloc(p) != NULL;
    for (const struct dueno *dueno = duenos.de; dueno < duenos.de + duenos.n; dueno++) {
        if (dueno->clase == RECHAZO ||
            (dueno->clase == DE_MALLOC && (ciega || es_de_la_libc(dueno))))
            continue;
        if (dueno->clase == DE_MALLOC && va_con_sus_descriptores(d, dueno))
            continue;
        struct hallazgo h = hallazgo_del_dueno(dueno);
        if (juzgar_dueno(d->registro, dueno, &h))
            anadir(d, h);
    }
}

/* «al_salir» es cuántos dejó, si la sonda lo vio salir; si no, -1. */
static void juzgar_recurso(struct diagnostico *d, struct hallazgo h, struct valores valores,
                           entero al_salir)
{
    const struct proceso *p = h.proceso;
    struct subida s = subida_en_el_tiempo(p, valores, UN_MONTON);
    s.es_suyo = s.tendencia.marcha == SIGUE;
    h.cantidad = valor_en(valores, valores.n) - valor_en(valores, 0);
    if (al_salir >= 0 && !fue_detenido(d->registro, p)) {
        s.se_queda = al_salir >= UN_MONTON;
        h.cantidad = al_salir;
    }
    if (s.se_queda && juzgar_subida(d->registro, s, &h)) {
        if (h.tipo == MMAP) /* su ritmo se da en bytes */
            h.subida = h.bytes;
        anadir(d, h);
    } else if (al_salir >= UNOS_SUELTOS && h.tipo != HILOS && es_del_usuario(p) &&
               !fue_detenido(d->registro, p)) {
        h.forma = QUEDO;
        h.gravedad = AVISO;
        anadir(d, h);
    }
}

void reglas_de_recursos(struct diagnostico *d, const struct proceso *p)
{
    const struct cuenta *c = &p->cuenta;
    bool salio = p->sonda.salio;
    juzgar_recurso(d, (struct hallazgo){DESCRIPTORES, .proceso = p}, c->descriptores,
                   salio ? p->sonda.abiertos : -1);
    juzgar_recurso(d, (struct hallazgo){ZOMBIS, .proceso = p}, c->zombis,
                   salio ? p->sonda.zombis : -1);
}

/* Lo que sube repartido entre muchas pilas se le apunta a la que más ganó. */
static const struct dueno *el_que_mas_gano(struct duenos duenos, entero subida)
{
    const struct dueno *elegido = NULL;
    entero mayor = subida / 8;
    for (const struct dueno *x = duenos.de; x < duenos.de + duenos.n; x++) {
        entero reloj = x->proceso->sonda.reloj;
        entero ganado = dueno_tenia(x, reloj * 9 / 10) - dueno_tenia(x, reloj / 5);
        if (x->clase == DE_MALLOC && ganado > mayor) {
            mayor = ganado;
            elegido = x;
        }
    }
    return elegido;
}

static void juzgar_memoria(struct diagnostico *d, enum tipo tipo, const struct proceso *p,
                           struct valores valores)
{
    entero minimo = es_del_usuario(p) ? POCA_MEMORIA : BASTANTE_MEMORIA;
    struct subida s = subida_en_el_tiempo(p, valores, minimo);
    struct hallazgo h = {tipo, .proceso = p, .bytes = s.tendencia.subida};
    bool se_ven_sus_bloques = !lenguaje_de(p) && !por_que_no_se_ve_su_malloc(p);
    entero en_bloques = subida_en_el_tiempo(p, p->cuenta.vivos, minimo).tendencia.subida;
    if (tipo == CRECE && se_ven_sus_bloques && en_bloques > h.bytes / 2) {
        h.tipo = MALLOC;
        h.dueno = el_que_mas_gano(duenos_en(d, p), en_bloques);
    }
    if (h.bytes > 2 * explicado(d, p) && juzgar_subida(d->registro, s, &h))
        anadir(d, h);
}

/* Lo que ve el kernel y no tiene ya dueño, de lo más concreto a lo menos. */
void reglas_de_la_cuenta(struct diagnostico *d, const struct proceso *p)
{
    const struct cuenta *c = &p->cuenta;
    struct hallazgo hilos = {HILOS, .proceso = p, .bytes = c->de_hilos};
    struct hallazgo mapeos = {MMAP, .proceso = p, .bytes = c->repetido_ocupa,
                              .archivo = c->repetido};
    if (!ya_se_vio(d, p, HILOS))
        juzgar_recurso(d, hilos, c->hilos, p->sonda.salio ? p->sonda.hilos : -1);
    if (!ya_se_vio(d, p, HILOS) && !p->con_sonda)
        juzgar_recurso(d, hilos, c->pilas, -1);
    if (!ya_se_vio(d, p, MMAP))
        juzgar_recurso(d, mapeos, c->repetidos, -1);
    juzgar_memoria(d, PILA, p, c->pila);
    juzgar_memoria(d, CRECE, p, c->privada);
}
