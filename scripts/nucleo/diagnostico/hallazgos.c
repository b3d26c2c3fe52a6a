#include "hallazgos.h"
#include "base/lanzador/lanzador.h"
#include "base/sistema.h"
#include "base/texto.h"
#include "lenguajes.h"

bool es_del_usuario(const struct proceso *proceso)
{
    return !es_del_sistema(proceso->programa) && !lenguaje_de(proceso);
}

/* Tras un exec hay varios con ese número, y vale el último. */
const struct proceso *proceso_con_pid(const struct registro *r, entero pid)
{
    const struct proceso *hallado = NULL;
    for (const struct proceso *p = r->procesos; p < r->procesos + r->n_procesos; p++)
        if (p->pid == pid && (!hallado || p->cuenta.hasta >= hallado->cuenta.hasta))
            hallado = p;
    return hallado;
}

struct duenos duenos_en(const struct diagnostico *d, const struct proceso *proceso)
{
    return d->duenos[proceso - d->registro->procesos];
}

bool es_ajeno(const struct hallazgo *h)
{
    return h->proceso && !es_del_usuario(h->proceso) && !(h->dueno && h->dueno->propio);
}

bool es_memoria_pedida(const struct hallazgo *h)
{
    return h->tipo == CRECE || h->tipo == MALLOC || h->tipo == MMAP;
}

struct camino camino_del_hallazgo(const struct hallazgo *h)
{
    if (h->error)
        return camino_visible(h->error->camino);
    return h->dueno ? h->dueno->camino : (struct camino){0};
}

struct hallazgo hallazgo_del_dueno(const struct dueno *dueno)
{
    static const enum tipo TIPO_DE[] = {
        [DE_MALLOC] = MALLOC, [DE_MMAP] = MMAP,  [DE_HILOS] = HILOS,   [RECHAZO] = LIMITE,
        [PERDIDO] = MALLOC,   [DUDOSO] = MALLOC, [ALCANZABLE] = MALLOC};
    const struct proceso *p = dueno->proceso;
    return (struct hallazgo){.tipo = TIPO_DE[dueno->clase],
                             .proceso = p,
                             .bytes =
                                 dueno->clase == DE_HILOS ? p->cuenta.de_hilos : dueno->al_final,
                             .cantidad = dueno->bloques,
                             .exacto = p->sonda.exacta || !p->con_sonda,
                             .dueno = dueno};
}

void anadir(struct diagnostico *d, struct hallazgo h)
{
    h.pid = h.proceso ? h.proceso->pid : h.pid;
    h.procesos = 1;
    AGREGAR(d->hallazgos, d->n, h);
}

entero explicado(const struct diagnostico *d, const struct proceso *proceso)
{
    entero bytes = 0;
    for (const struct hallazgo *h = d->hallazgos; h < d->hallazgos + d->n; h++) {
        bool es_privada = h->tipo != ARCHIVOS && h->tipo != TABLAS && h->tipo != COPIAS;
        bool es_un_solo_bloque = h->forma == QUEDO && h->cantidad <= 1; /* no es lo que sube */
        if (h->proceso == proceso && h->forma != FALLO && es_privada && !es_un_solo_bloque)
            bytes += h->bytes;
    }
    return bytes;
}

bool ya_se_vio(const struct diagnostico *d, const struct proceso *proceso, enum tipo tipo)
{
    for (const struct hallazgo *h = d->hallazgos; h < d->hallazgos + d->n; h++)
        if (h->proceso == proceso && h->tipo == tipo && h->forma != QUEDO)
            return true;
    return false;
}

/* Solo las que delatan un fallo suyo o del sistema. Un TERM o un PIPE son cosa de otro. */
const char *senal_de(const struct registro *r)
{
    static const int MORTALES[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGKILL};
    for (size_t i = 0; i < CUANTOS(MORTALES); i++) {
        const char *nombre = lanzador_nombre_de_senal(MORTALES[i]);
        bool fue_esa = *r->senal ? igual(r->senal, nombre) : r->estado == 128 + MORTALES[i];
        if (fue_esa && !(r->detenido && MORTALES[i] == SIGKILL))
            return nombre;
    }
    return "";
}
