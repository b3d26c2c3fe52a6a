/* Las reglas de lo que un proceso acumula: bloques, mapeos, hilos, descriptores y zombis. */
#include "lenguajes.h"
#include "partes.h"
#include "reglas.h"
#include "subidas.h"
#include "umbrales.h"

#include <sys/param.h>

enum { NO_SE_SABE = -1 };

static bool salio_por_si_mismo(const struct registro *r, const struct proceso *p)
{
    return p->sonda.salio && !fue_detenido(r, p);
}

static bool deja_un_monton(const struct dueno *dueno)
{
    return dueno->propio && dueno->bloques >= UN_MONTON;
}

/* No merecen un aviso unos pocos mapeos, ni el búfer que una biblioteca pidió para sí misma. */
static bool deja_algo(const struct dueno *dueno)
{
    if (dueno->clase == DE_MMAP || dueno->interno)
        return deja_un_monton(dueno);
    return dueno->propio && dueno->bloques > 0;
}

/* Dice si el dueño da un hallazgo, y lo completa. */
static bool juzgar_dueno(const struct registro *r, const struct dueno *dueno, struct hallazgo *h)
{
    const struct proceso *p = dueno->proceso;
    entero maximo;
    struct subida s = subida_del_dueno(dueno, &maximo);
    s.se_queda |= deja_un_monton(dueno) && p->sonda.salio;
    bool importa = deja_un_monton(dueno) || maximo >= BASTANTE_MEMORIA;
    bool tiene_tope = s.tendencia.marcha == SE_LLENO;
    if (importa && !tiene_tope && juzgar_subida(r, s, h)) {
        /* Tras un error, un _exit o un exec, es normal que quede lo que se acababa de cargar. */
        bool pudo_liberar = (p->sonda.salio && r->estado == 0) || h->durante;
        if (h->forma == SE_ACUMULA && !(deja_un_monton(dueno) && pudo_liberar))
            h->gravedad = AVISO;
        if (!s.se_queda) {
            h->bytes = maximo;
            h->cantidad = 0;
        }
        return true;
    }
    if (salio_por_si_mismo(r, p) && deja_algo(dueno)) {
        h->forma = QUEDO;
        h->gravedad = AVISO;
        return true;
    }
    /* Lo que llegó a un tope no se le cuenta al usuario, pero explica por qué subió el proceso. */
    *h = (struct hallazgo){h->tipo, LIMPIO, DEJO_DE_SUBIR, p, .bytes = maximo};
    return tiene_tope;
}

/* Cada fopen y cada opendir pide sus bloques, que suben con los descriptores: no son otra fuga. */
static struct hallazgo *descriptores_de(struct diagnostico *d, const struct dueno *dueno)
{
    if (dueno->clase != DE_MALLOC || !dueno->por_biblioteca)
        return NULL;
    for (struct hallazgo *h = d->hallazgos; h < d->hallazgos + d->n; h++) {
        bool son_los_mismos =
            dueno->bloques >= h->cantidad / 2 && dueno->bloques <= h->cantidad * 2;
        if (h->proceso == dueno->proceso && h->tipo == DESCRIPTORES && son_los_mismos)
            return h;
    }
    return NULL;
}

static void unir_a_sus_descriptores(const struct registro *r, const struct dueno *dueno,
                                    struct hallazgo *descriptores)
{
    struct dueno del_usuario = *dueno;
    del_usuario.interno = false; /* el bloque lo pide la libc, pero el archivo es suyo */
    struct hallazgo bloques = hallazgo_del_dueno(dueno);
    if (juzgar_dueno(r, &del_usuario, &bloques) && bloques.gravedad > descriptores->gravedad) {
        descriptores->gravedad = bloques.gravedad;
        descriptores->forma = bloques.forma;
    }
    descriptores->bytes += dueno->al_final;
    if (!descriptores->dueno || dueno->nace < descriptores->dueno->nace)
        descriptores->dueno = dueno;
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
        struct hallazgo h = hallazgo_del_dueno(dueno), *descriptores = descriptores_de(d, dueno);
        if (descriptores)
            unir_a_sus_descriptores(d->registro, dueno, descriptores);
        else if (juzgar_dueno(d->registro, dueno, &h))
            anadir(d, h);
    }
}

/* Juzga algo que se cuenta por unidades. «al_salir» es cuántas dejó, según su sonda. */
static void juzgar_recurso(struct diagnostico *d, struct hallazgo h, struct valores valores,
                           entero al_salir)
{
    const struct proceso *p = h.proceso;
    struct subida s = subida_en_el_tiempo(p, valores, UN_MONTON);
    s.es_suyo = s.tendencia.marcha == SIGUE;
    h.cantidad = ultimo_de(valores) - valor_en(valores, 0);
    bool se_sabe = al_salir != NO_SE_SABE && salio_por_si_mismo(d->registro, p);
    if (se_sabe) {
        s.se_queda = al_salir >= UN_MONTON;
        h.cantidad = al_salir;
    }
    if (s.se_queda && juzgar_subida(d->registro, s, &h)) {
        if (h.tipo == MMAP) /* su ritmo se da en bytes */
            h.subida = h.bytes;
        anadir(d, h);
    } else if (se_sabe && al_salir >= UNOS_SUELTOS && h.tipo != HILOS && es_del_usuario(p)) {
        h.forma = QUEDO;
        h.gravedad = AVISO;
        anadir(d, h);
    }
}

void reglas_de_recursos(struct diagnostico *d, const struct proceso *p)
{
    const struct cuenta *c = &p->cuenta;
    juzgar_recurso(d, (struct hallazgo){DESCRIPTORES, .proceso = p}, c->descriptores,
                   p->sonda.abiertos);
    juzgar_recurso(d, (struct hallazgo){ZOMBIS, .proceso = p}, c->zombis, p->sonda.zombis);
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
    entero en_bloques = subida_de(p->cuenta.vivos.de, MIN(s.tendencia.cima + 1, p->cuenta.vivos.n));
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
        juzgar_recurso(d, hilos, c->hilos, p->sonda.hilos);
    if (!ya_se_vio(d, p, HILOS) && !p->con_sonda)
        juzgar_recurso(d, hilos, c->pilas, NO_SE_SABE);
    if (!ya_se_vio(d, p, MMAP))
        juzgar_recurso(d, mapeos, c->repetidos, NO_SE_SABE);
    juzgar_memoria(d, PILA, p, c->pila);
    juzgar_memoria(d, CRECE, p, c->privada);
}
