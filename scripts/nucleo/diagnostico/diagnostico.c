/* Aplica las reglas a un registro, y ordena lo que encuentran. */
#include "base/texto.h"
#include "lenguajes.h"
#include "partes.h"
#include "reglas.h"
#include "umbrales.h"

#include <stdlib.h>
#include <sys/param.h>

/* Entre lo que sube y lo que es mucho, decide el tamaño. */
static enum forma puesto_de(enum forma forma)
{
    return forma >= SE_ACUMULA && forma <= ES_MUCHO ? SE_ACUMULA : forma;
}

/* Los errores conservan su orden, porque el primero suele ser la causa de los demás. */
static int de_peor_a_mejor(const void *uno, const void *otro)
{
    const struct hallazgo *a = uno, *b = otro;
    if (a->gravedad != b->gravedad)
        return a->gravedad > b->gravedad ? -1 : 1;
    if (puesto_de(a->forma) != puesto_de(b->forma))
        return a->forma < b->forma ? -1 : 1;
    if (a->error && b->error)
        return a->error < b->error ? -1 : 1;
    if (a->bytes != b->bytes)
        return a->bytes > b->bytes ? -1 : 1;
    if (a->pid != b->pid)
        return a->pid < b->pid ? -1 : 1;
    if (a->tipo != b->tipo)
        return a->tipo < b->tipo ? -1 : 1;
    return strcmp(camino_en_texto(camino_del_hallazgo(a)), camino_en_texto(camino_del_hallazgo(b)));
}

/* El mismo camino en varios procesos es un solo hallazgo, que lleva el PID del peor. */
static void juntar_y_ordenar(struct diagnostico *d)
{
    qsort(d->hallazgos, d->n, sizeof *d->hallazgos, de_peor_a_mejor);
    struct indice distintos = {0};
    for (size_t i = 0; i < d->n; i++) {
        struct hallazgo h = d->hallazgos[i];
        size_t nuevo = distintos.n;
        bool se_junta = h.dueno && h.tipo != PICO;
        const char *camino = camino_en_texto(camino_del_hallazgo(&h));
        const char *clave =
            se_junta ? componer("%u %u %s", h.tipo, h.forma, camino) : componer("%zu", i);
        size_t j = indice_anotar(&distintos, clave);
        struct hallazgo *suma = &d->hallazgos[j];
        if (j == nuevo) {
            *suma = h;
            continue;
        }
        suma->procesos += suma->pid != h.pid;
        suma->bytes += h.bytes;
        suma->cantidad += h.cantidad;
        suma->subida += h.subida;
        suma->exacto &= h.exacto;
    }
    d->n = distintos.n;
    qsort(d->hallazgos, d->n, sizeof *d->hallazgos, de_peor_a_mejor);

    /* Quien muere no tiene ocasión de liberar nada, y sus avisos solo distraerían. */
    bool murio = *senal_de(d->registro) && d->n > 0 && d->hallazgos[0].gravedad == PROBLEMA;
    while (d->n > 0 && d->hallazgos[d->n - 1].gravedad < (murio ? PROBLEMA : AVISO))
        d->n--;
}

/* Cada compilador que lanza make crece hasta terminar, y no por eso crece el conjunto. */
static bool importa(const struct registro *r, const struct proceso *p)
{
    return es_del_usuario(p) || p->cuenta.seguia || vida_de(&p->cuenta) >= r->duracion / 4;
}

static const struct proceso *el_que_mas_pidio(const struct registro *r)
{
    const struct proceso *mayor = NULL;
    entero pedido = 0;
    for (const struct proceso *p = r->procesos; p < r->procesos + r->n_procesos; p++) {
        entero suyo = p->sonda.pico_de_malloc + p->sonda.pico_de_mmap;
        if (p->con_sonda && suyo >= pedido) {
            mayor = p;
            pedido = suyo;
        }
    }
    return mayor;
}

static const char *lo_que_no_se_vio(const struct diagnostico *d)
{
    const struct registro *r = d->registro;
    if (r->metodo == CON_MEMCHECK) {
        if (*r->memcheck.fallo)
            return componer("el comando falló solo por ir bajo Valgrind: %s", r->memcheck.fallo);
        if (*r->memcheck.sin_revisar || !r->memcheck.revisados)
            return componer("Memcheck no pudo revisarlo todo: %s", r->memcheck.sin_revisar);
        return NULL;
    }
    if (*r->sin_ver)
        return r->sin_ver;
    if (r->metodo == SIN_SONDA)
        return r->duracion < PAUSA_MS ? "duró muy poco para verlo crecer sin la sonda" : NULL;
    if (*r->sin_sonda)
        return componer("el programa %s", r->sin_sonda);
    for (const struct proceso *p = r->procesos; p < r->procesos + r->n_procesos; p++) {
        bool se_sabe = p->con_sonda || *p->cuenta.sin_sonda;
        if (se_sabe && importa(r, p) && !lenguaje_de(p) && por_que_no_se_ve_su_malloc(p))
            return componer("«%s» %s", p->nombre, por_que_no_se_ve_su_malloc(p));
    }
    return d->mayor ? NULL : "ningún proceso llegó a cargar la sonda";
}

struct diagnostico diagnostico_de(const struct registro *r)
{
    struct diagnostico d = {
        .registro = r, .hallazgos = pedir(0, 1), .duenos = pedir(r->n_procesos, sizeof *d.duenos)};
    for (size_t i = 0; i < r->n_procesos; i++)
        d.duenos[i] = duenos_de(&r->procesos[i]);

    if (r->metodo == CON_MEMCHECK)
        reglas_de_memcheck(&d);
    reglas_de_fallos(&d);
    reglas_del_arbol(&d);
    for (const struct proceso *p = r->procesos; p < r->procesos + r->n_procesos; p++) {
        if (r->metodo == CON_MEMCHECK || !importa(r, p))
            continue;
        reglas_de_recursos(&d, p);
        reglas_de_duenos(&d, p);
        regla_de_retenida(&d, p);
        reglas_de_la_cuenta(&d, p);
        regla_de_pico(&d, p);
    }
    juntar_y_ordenar(&d);

    d.mayor = el_que_mas_pidio(r);
    d.sin_ver = lo_que_no_se_vio(&d);
    d.conclusion = d.n ? d.hallazgos[0].gravedad : LIMPIO;
    if (d.sin_ver)
        d.conclusion = MAX(d.conclusion, AVISO);
    return d;
}
