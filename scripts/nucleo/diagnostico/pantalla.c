/* La pantalla corta: cuánto ocupó, el peor hallazgo con su camino, y qué hacer. */
#include "base/texto.h"
#include "lenguajes.h"
#include "nucleo/formato/numero.h"
#include "partes.h"
#include "relato.h"

#include <sys/param.h>

enum { MARCOS_A_LA_VISTA = 5, MARCOS_DE_UN_BLOQUE = 2, MAX_NOMBRE = 40 };

static const char *curva_de(struct valores curva)
{
    static const char *const BARRAS[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    entero techo = 1;
    for (size_t i = 0; i < curva.n; i++)
        techo = MAX(techo, curva.de[i]);
    const char *dibujo = "";
    for (size_t i = 0; i < curva.n; i++)
        dibujo = componer("%s%s", dibujo, BARRAS[curva.de[i] * 7 / techo]);
    return dibujo;
}

/* Con varios procesos, la suma de sus RSS cuenta varias veces lo que comparten. */
static void contar_cuanto_ocupo(struct pagina pagina, const struct diagnostico *d)
{
    enum { MS_PARA_UNA_CURVA = 30 };
    const struct registro *r = d->registro;
    const char *nombre = acortar(r->programa, MAX_NOMBRE), *tiempo = en_tiempo(r->duracion);
    const char *curva = r->duracion >= MS_PARA_UNA_CURVA ? curva_de(r->ocupada) : "";
    bool varios = r->pico.procesos > 1 && r->pico.pss;
    entero pico = MAX(varios ? r->pico.pss : r->pico.muestreado, r->pico.registrado);
    if (r->metodo == CON_MEMCHECK)
        parrafo(pagina, "%s duró %s bajo Memcheck.", nombre, tiempo);
    else if (pico)
        parrafo(pagina, "%s llegó a ocupar %s en %s%s. %s", nombre, en_tamano(pico), tiempo,
                varios ? ", con todos sus procesos" : "", curva);
    else if (d->mayor)
        parrafo(pagina, "%s duró %s, y llegó a tener %s pedidos a malloc.", nombre, tiempo,
                en_tamano(d->mayor->sonda.pico_de_malloc));
    else
        parrafo(pagina, "%s duró %s, y terminó antes de que se pudiera medir.", nombre, tiempo);
}

/* Sin «--quien» solo se dice el mayor, y si es del usuario. */
static void contar_duenos(struct pagina pagina, const struct diagnostico *d, bool todos)
{
    const struct proceso *p = d->mayor;
    size_t quedan = todos ? DUENOS_A_LA_VISTA : 1;
    if (!p || (!todos && lenguaje_de(p)))
        return;
    struct duenos duenos = duenos_en(d, p);
    bool solo_los_suyos = !todos; /* si tiene alguno, los de las bibliotecas estorban */
    for (size_t i = 0; i < duenos.n; i++)
        solo_los_suyos |= duenos.de[i].propio;
    for (const struct dueno *x = duenos.de; x < duenos.de + duenos.n && quedan > 0; x++) {
        bool es_suyo = x->propio && (!x->interno || x->en_el_pico >= MIB);
        bool es_fiable =
            x->clase == DE_MMAP || (x->clase == DE_MALLOC && !por_que_no_se_ve_su_malloc(p));
        if (!es_fiable || !x->en_el_pico || (solo_los_suyos && !es_suyo))
            continue;
        parrafo(pagina, "En el pico tenía %s%s pedidos con %s desde:", x->peso ? "unos " : "",
                en_tamano(x->en_el_pico), x->clase == DE_MMAP ? "mmap" : "malloc o new");
        if (todos)
            escribir_camino(pagina, x->camino, MARCOS_A_LA_VISTA);
        else
            escribir_camino_en_una_linea(pagina, x->camino);
        quedan--;
    }
}

/* El proceso solo se nombra si puede haber duda. */
static const char *sujeto_de(const struct registro *r, const struct hallazgo *h)
{
    if (!h->proceso || !*h->proceso->nombre || (r->n_procesos == 1 && r->pico.procesos <= 1))
        return "";
    const char *otros = h->procesos > 1 ? componer(" y %lld más", h->procesos - 1) : "";
    return componer("«%s» (PID %lld%s) ", h->proceso->nombre, h->pid, otros);
}

static void contar_bloque(struct pagina pagina, const char *rotulo, struct camino camino)
{
    if (!camino.n || !pagina.columnas)
        return;
    parrafo(pagina, "%s", rotulo);
    escribir_camino(pagina, camino_visible(camino), MARCOS_DE_UN_BLOQUE);
}

static void contar_hallazgo(struct pagina pagina, const struct registro *r,
                            const struct hallazgo *h, bool es_el_peor)
{
    struct camino camino = camino_del_hallazgo(h);
    parrafo(pagina, "%s: %s%s", h->gravedad == PROBLEMA ? "Problema" : "Aviso", sujeto_de(r, h),
            explicar(r, h).frase);
    if (!es_el_peor) {
        escribir_camino_en_una_linea(pagina, camino);
        return;
    }
    escribir_camino(pagina, camino, MARCOS_A_LA_VISTA);
    if (h->error) {
        bool sin_valor = igual(h->error->que, "sin_inicializar");
        contar_bloque(pagina, "El bloque se liberó en:", h->error->liberado);
        contar_bloque(
            pagina, sin_valor ? "El valor viene de:" : "El bloque se pidió en:", h->error->pedido);
    }
    aconsejar(pagina, r, h);
}

void contar_hallazgos(struct pagina pagina, const struct diagnostico *d)
{
    enum { EN_UN_TERMINAL = 3 };
    const struct registro *r = d->registro;
    size_t n = MIN(d->n, pagina.columnas ? EN_UN_TERMINAL : HALLAZGOS_A_LA_VISTA);
    for (size_t i = 0; i < n; i++) {
        if (i <= 1)
            fputc('\n', pagina.destino);
        contar_hallazgo(pagina, r, &d->hallazgos[i], i == 0);
    }
    if (n == 0)
        fputc('\n', pagina.destino);
    if (d->sin_ver)
        parrafo(pagina, "Aviso: %s, porque %s.",
                n ? "puede haber más" : "no se puede saber si está bien", d->sin_ver);
    else if (n == 0 && r->metodo == CON_MEMCHECK)
        parrafo(pagina, "Limpio: ningún acceso indebido, y ningún bloque perdido.");
    else if (n == 0)
        parrafo(pagina, "Limpio: no se vio que nada creciera ni se acumulara.");
    if (n == 0)
        aconsejar_sin_hallazgos(pagina, d);
}

void contar_en_pantalla(struct pagina pagina, const struct diagnostico *d, bool con_duenos)
{
    fputc('\n', pagina.destino);
    contar_cuanto_ocupo(pagina, d);
    if (con_duenos || d->n == 0)
        contar_duenos(pagina, d, con_duenos);
    contar_hallazgos(pagina, d);
}
