/* Las fases que el diagnóstico añade a un registro, en el formato del kit. */
#include "base/texto.h"
#include "nucleo/formato/numero.h"
#include "partes.h"
#include "relato.h"

#include <stdlib.h>
#include <sys/param.h>

static const char *const GRAVEDADES[] = {"limpio", "aviso", "problema"};

/* Hacia arriba, para que unos pocos bytes no parezcan ninguno. */
static entero en_kib(entero bytes)
{
    return (bytes + KIB - 1) / KIB;
}

static void escribir_texto(FILE *destino, const char *clave, const char *texto)
{
    if (*texto)
        fprintf(destino, "; %s=%s", clave, con_comillas(texto));
}

static void escribir_camino_de(FILE *destino, const char *sujeto, size_t n, const char *clave,
                               struct camino camino)
{
    if (camino.n)
        fprintf(destino, "  %s %zu: %s=%s\n", sujeto, n, clave,
                con_comillas(camino_en_texto(camino)));
}

static struct marco primer_marco(struct camino camino)
{
    return camino.n ? camino.marcos[0] : marco_crear("", "", "", 0);
}

static void escribir_duenos(FILE *destino, struct duenos duenos, bool con_mmap)
{
    size_t n = 0;
    for (const struct dueno *x = duenos.de; x < duenos.de + duenos.n; x++) {
        bool cuenta = x->clase == DE_MALLOC || (con_mmap && x->clase == DE_MMAP);
        if (!cuenta || !x->en_el_pico || n == DUENOS_A_LA_VISTA)
            continue;
        struct marco marco = primer_marco(x->camino);
        fprintf(destino, "  dueño %zu: tiene=%lld KiB", ++n, en_kib(x->en_el_pico));
        escribir_texto(destino, "función", *marco.funcion ? marco.funcion : "???");
        escribir_texto(destino, "lugar", marco.lugar);
        fprintf(destino, "; al_final=%lld KiB%s\n", en_kib(x->al_final),
                x->clase == DE_MMAP ? "; con mmap" : "");
        if (con_mmap)
            escribir_camino_de(destino, "dueño", n, "camino", x->camino);
    }
}

/* Por qué no se sabe quién pidió la memoria, o NULL. */
static const char *sin_duenos(const struct diagnostico *d)
{
    if (d->mayor)
        return por_que_no_se_ve_su_malloc(d->mayor);
    return *d->registro->sin_sonda ? d->registro->sin_sonda
                                   : "ningún proceso llegó a cargar la sonda";
}

static void escribir_quien(FILE *destino, const struct diagnostico *d)
{
    const struct proceso *p = d->mayor;
    const char *causa = sin_duenos(d);
    fputs("\nFASE: quién\n", destino);
    if (causa)
        fprintf(destino, "  malloc=NA; causa=%s\n", con_comillas(causa));
    if (!p)
        return;
    fprintf(destino, "  PID=%lld", p->pid);
    if (!causa)
        fprintf(destino, "; malloc=%lld KiB", en_kib(p->sonda.pico_de_malloc));
    fprintf(destino, "; mmap=%lld KiB; exacto=%d; lo más que tuvo pedido, lo tocara o no\n",
            en_kib(p->sonda.pico_de_mmap), p->sonda.exacta);
    escribir_duenos(destino, duenos_en(d, p), true);
}

static void escribir_partes(FILE *destino, const struct registro *r, struct partes p)
{
    const struct {
        const char *clave;
        entero bytes;
        const char *que_es;
    } partes[] = {
        {"malloc", p.en_bloques, "bloques de malloc en uso"},
        {"cabeceras", p.cabeceras, "lo que malloc añade a cada bloque"},
        {"retenida", p.retenida, "liberada, pero el asignador no la devolvió al kernel"},
        {"directa", p.directa, "mapeada sin malloc, o pilas de hilos"},
        {"dudosa", p.dudosa, "de malloc o de mmap, porque de los dos hay mucha sin tocar"},
        {"sin_explicar", p.heredada + p.resto,
         "heredada con fork, o pedida sin pasar por la sonda"},
        {"pila", p.pila, "variables locales y recursión"},
        {"globales", p.globales, "variables globales, suyas y de sus bibliotecas"},
        {"archivos", r->pico.archivo, "el programa, sus bibliotecas y otros archivos"},
        {"compartida", r->pico.compartida, "memoria compartida"},
        {"otros_procesos", r->pico.muestreado - r->pico.rss, "el RSS de los demás procesos"},
    };
    /* Se redondea el acumulado, para que la suma sea exacta. */
    entero acumulado = 0;
    for (size_t i = 0; i < CUANTOS(partes); i++) {
        entero kib = (acumulado + partes[i].bytes) / KIB - acumulado / KIB;
        acumulado += partes[i].bytes;
        if (kib || i == 0)
            fprintf(destino, "    %s=%lld KiB; %s\n", partes[i].clave, kib, partes[i].que_es);
    }
    if (p.sin_tocar >= MIB)
        fprintf(destino, "  sin_tocar=%lld KiB; pedida a malloc, pero fuera de la RAM\n",
                p.sin_tocar / KIB);
}

static void escribir_heap(FILE *destino, const struct diagnostico *d)
{
    const struct registro *r = d->registro;
    const char *causa = sin_duenos(d);
    fputs("\nFASE: heap\n", destino);
    if (causa) {
        fprintf(destino, "  pedido=NA; malloc=NA; causa=%s\n", con_comillas(causa));
        return;
    }
    fprintf(destino, "  pedido=%lld KiB; lo más que el mayor proceso tuvo pedido a malloc\n",
            en_kib(d->mayor->sonda.pico_de_malloc));
    escribir_duenos(destino, duenos_en(d, d->mayor), false);

    causa = "ninguna muestra vio a la vez lo pedido y lo residente";
    for (const struct proceso *p = r->procesos; p < r->procesos + r->n_procesos; p++) {
        bool vivia =
            p->cuenta.desde <= r->pico.instante + 1 && r->pico.instante <= p->cuenta.hasta + 1;
        if (p->pid != r->pico.pid || !vivia || !p->cuenta.privada.n || !r->pico.anonima)
            continue;
        causa = por_que_no_se_ve_su_malloc(p);
        if (!causa) {
            fputs("  El pico muestreado, en partes estimadas que lo suman:\n", destino);
            escribir_partes(destino, r, partes_del_pico(r, p));
            return;
        }
    }
    fprintf(destino, "  malloc=NA; causa=%s\n", con_comillas(causa));
}

static void escribir_fugas(FILE *destino, const struct diagnostico *d)
{
    const struct registro *r = d->registro;
    const char *veredicto = r->memcheck.veredicto;
    fputs("\nFASE: fugas\n", destino);
    if (*r->memcheck.fallo || !r->memcheck.revisados) {
        fprintf(destino, "  perdidos=NA; alcanzables=NA; veredicto=\"no se sabe\"; causa=%s\n",
                con_comillas(d->sin_ver));
        return;
    }
    bool sin_fuga = igual(veredicto, "sin fuga") && d->conclusion == LIMPIO;
    if (!sin_fuga && !igual(veredicto, "fuga"))
        veredicto = "no se sabe";
    fprintf(destino, "  perdidos=%lld B; alcanzables=%lld B; veredicto=\"%s\"\n",
            r->memcheck.perdidos, r->memcheck.alcanzables, veredicto);
}

void escribir_fases_de_cifras(FILE *destino, const struct diagnostico *d)
{
    if (d->registro->metodo == CON_MEMCHECK)
        escribir_fugas(destino, d);
    if (d->registro->metodo == CON_SONDA) {
        escribir_quien(destino, d);
        escribir_heap(destino, d);
    }
}

static void escribir_hallazgo(FILE *destino, const struct hallazgo *h, size_t n)
{
    struct camino camino = camino_del_hallazgo(h);
    struct marco marco = primer_marco(camino);
    fprintf(destino, "  hallazgo %zu: tipo=\"%s\"; nivel=\"%s\"", n, TEXTOS[h->tipo].nombre,
            GRAVEDADES[h->gravedad]);
    if (h->bytes)
        fprintf(destino, "; tamaño=%lld KiB", en_kib(h->bytes));
    if (h->pid)
        fprintf(destino, "; PID=%lld", h->pid);
    escribir_texto(destino, "función", marco.funcion);
    escribir_texto(destino, "lugar", marco.lugar);
    escribir_texto(destino, "qué", h->error ? h->error->que : "");
    if (h->cantidad)
        fprintf(destino, "; %s=%lld", h->tipo == MALLOC ? "bloques" : "cantidad", h->cantidad);
    if (h->dueno && es_memoria_pedida(h))
        fprintf(destino, "; bytes=%lld B; exacto=%d", h->bytes, h->exacto);
    fputc('\n', destino);

    escribir_camino_de(destino, "hallazgo", n, "camino", camino);
    if (*marco.fuente)
        fprintf(destino, "  hallazgo %zu: fuente=%s\n", n, con_comillas(marco.fuente));
    if (h->error) {
        escribir_camino_de(destino, "hallazgo", n, "pedido", camino_visible(h->error->pedido));
        escribir_camino_de(destino, "hallazgo", n, "liberado", camino_visible(h->error->liberado));
    }
}

void escribir_fase_de_diagnostico(FILE *destino, const struct diagnostico *d)
{
    size_t n = MIN(d->n, HALLAZGOS_A_LA_VISTA);
    fprintf(destino, "\nFASE: diagnóstico\n  conclusión=\"%s\"\n  hallazgos=%zu%s\n",
            GRAVEDADES[d->conclusion], n, d->sin_ver ? "; parcial=1" : "");
    for (size_t i = 0; i < n; i++)
        escribir_hallazgo(destino, &d->hallazgos[i], i + 1);
    contar_hallazgos((struct pagina){destino, 0}, d);
    fputs("\nFIN\n", destino);
}
