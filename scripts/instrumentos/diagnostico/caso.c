#include "caso.h"
#include "contenido.h"
#include "vector.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MAX_SEGUIDOS = 128, MAX_EXPEDIENTES = 512 }; /* los mayores de cada muestra, y en total */
enum { AHORRO = 50 }; /* tras una lectura cara, se espera tantas veces lo que costó */

struct expediente *caso_expediente(const struct caso *caso, int pid)
{
    for (size_t i = caso->n; i-- > 0;)
        if (caso->expedientes[i]->visto.pid == pid)
            return caso->expedientes[i];
    return NULL;
}

static struct expediente *abrir_expediente(struct caso *caso)
{
    struct expediente *nuevo = calloc(1, sizeof *nuevo);
    if (!nuevo)
        fallar_llamada("calloc");
    caso->expedientes = vector_crecer(caso->expedientes, caso->n, sizeof(struct expediente *));
    caso->expedientes[caso->n++] = nuevo;
    return nuevo;
}

static void anotar_miembros(struct caso *caso, const struct grupo *grupo, cifra us)
{
    for (size_t i = 0; i < grupo->n && grupo->miembros[i].memoria.rss > 0; i++) {
        const struct miembro *miembro = &grupo->miembros[i];
        struct expediente *e = caso_expediente(caso, miembro->pid);
        if (!e || e->visto.nacimiento != miembro->nacimiento) {
            if (i >= MAX_SEGUIDOS || caso->n >= MAX_EXPEDIENTES)
                continue;
            e = abrir_expediente(caso);
        }
        expediente_anotar(e, miembro, us);
    }
}

/* Cada compilador que lanza make crece hasta terminar, y no por eso crece el conjunto. */
static void olvidar_pasajeros(struct caso *caso, cifra us)
{
    size_t n = 0;
    for (size_t i = 0; i < caso->n; i++) {
        struct expediente *e = caso->expedientes[i];
        bool fue_el_mayor = e->visto.pid == caso->resumen.mayores[0].pid;
        if (e->visto_us == us || en_tiempo_real(e, vida_us(e)) >= us / 4 || fue_el_mayor) {
            caso->expedientes[n++] = e;
        } else {
            free(e->cuentas.de);
            free(e);
        }
    }
    caso->n = n;
}

static bool supera(struct maximo *maximo, cifra kib, cifra junto_a, const struct grupo *grupo,
                   cifra pid)
{
    if (kib <= maximo->kib)
        return false;
    const struct miembro *miembro = miembro_buscar(grupo->miembros, grupo->n, pid);
    *maximo =
        (struct maximo){kib, junto_a, (cifra)grupo->n, miembro ? *miembro : grupo->miembros[0]};
    return true;
}

static void inventariar(struct caso *caso, const struct grupo *grupo, const struct punto *punto)
{
    struct archivos_en_ram archivos = {0};
    struct punto *total = &caso->inventariado;
    total->descriptores = total->mapeos = na(CAUSA_SE_FUE);
    for (size_t i = 0; i < MIN(grupo->n, MAX_SEGUIDOS); i++) {
        struct expediente *e = caso_expediente(caso, grupo->miembros[i].pid);
        if (!e || e->visto_us != punto->us)
            continue;
        struct proceso proceso = grupo_abrir(grupo, &e->visto);
        if (!proceso.causa) {
            expediente_inventariar(e, inventario_leer(&proceso, &archivos));
            if (caso->con_quien && i == 0)
                e->sin_sonda = quien_por_que_no(e->visto.pid);
            total->descriptores = acumular(total->descriptores, e->inventario.descriptores);
            total->mapeos = acumular(total->mapeos, e->inventario.mapeos);
        }
        proceso_cerrar(&proceso);
    }
    total->en_archivos = archivos_en_ram_sumar(&archivos);
    cifra sin_mapear = MAX(0, total->en_archivos - MAX(punto->memoria.compartida, 0));
    const struct expediente *mayor = caso_expediente(caso, caso->resumen.mayores[0].pid);
    serie_anotar(&caso->serie_de_archivos, punto->us - (mayor ? atraso_us(mayor) : 0), sin_mapear);
    if (supera(&caso->en_archivos, sin_mapear, punto->privada, grupo, archivos.pid))
        caso->archivos = archivos;
}

/* Tras una lectura de smaps. */
static void aprovechar_detalle(struct caso *caso, const struct grupo *grupo,
                               const struct punto *punto)
{
    const struct detalle *detalle = &caso->resumen.lupa.ultimo;
    const struct partes *con_enormes = detalle->partes, *con_perezosa = detalle->partes;
    for (const struct partes *p = detalle->partes; p < detalle->partes + MAX_MAYORES && p->pid;
         p++) {
        struct expediente *e = caso_expediente(caso, p->pid);
        if (e)
            e->partes = *p;
        if (p->enormes > con_enormes->enormes)
            con_enormes = p;
        if (p->perezosa > con_perezosa->perezosa)
            con_perezosa = p;
    }
    if (!grupo->comando && caso->resumen.muestras == 1)
        caso->copiada_previa = detalle->copiada;
    const struct miembro *heredero = grupo->miembros;
    for (size_t i = 0; i < grupo->n; i++)
        if (grupo->miembros[i].heredada > heredero->heredada)
            heredero = &grupo->miembros[i];
    cifra copiada = detalle->copiada - caso->copiada_previa;
    if (copiada < KIB)
        caso->sin_copias_us = punto->us;
    if (copiada > caso->copias.kib + KIB)
        caso->copiando_us = punto->us;
    supera(&caso->copias, copiada, heredero->heredada, grupo, heredero->pid);
    supera(&caso->perezosa, detalle->perezosa, detalle->rss, grupo, con_perezosa->pid);
    if (detalle->enormes < MAX(NOTABLE_KIB, caso->enormes.kib))
        return;
    struct proceso proceso = proceso_abrir(grupo->proc, con_enormes->pid);
    cifra a_ceros = contenido_a_ceros(&proceso, con_enormes->de_las_enormes);
    proceso_cerrar(&proceso);
    if (!es_na(a_ceros) || !caso->enormes.kib) /* si ya se iba, vale lo de antes */
        caso->a_ceros = a_ceros;
    supera(&caso->enormes, detalle->enormes, punto->memoria.rss, grupo, con_enormes->pid);
}

/* Con la sonda se sabe en cada muestra, y de todas las arenas. */
static void comparar_con_los_vivos(struct expediente *e)
{
    enum { CABECERA = 24 }; /* lo más que glibc añade a un bloque */
    const struct cuentas *cuentas = &e->cuentas;
    const struct partes *p = &e->partes;
    cifra ajena = p->pila + p->datos + p->de_hilos + p->perezosa + cuentas->vivos[QUIEN_MMAP];
    cifra residente = e->visto.memoria.anonima - e->visto.heredada - ajena;
    /* La sonda se lee después que status: lo que se liberó entre tanto aún figura en este. */
    cifra en_uso = MAX(cuentas->vivos[QUIEN_MALLOC], e->vivos_antes);
    e->vivos_antes = cuentas->vivos[QUIEN_MALLOC];
    bool en_el_heap = p->heap >= residente / 2 && cuentas->pico >= 2 * QUIEN_INTERVALO / KIB;
    bool es_de_malloc = en_el_heap || cuentas->pico >= residente / 16;
    cifra ocupada = en_uso + cuentas->bloques * CABECERA / KIB;
    if (es_de_malloc && e->anota)
        serie_anotar(&e->series[HUECOS], e->hasta_us, MAX(0, residente - ocupada));
    if (!es_de_malloc || ocupada > residente / 2)
        residente = 0;
    expediente_retener(e, residente, en_uso);
}

/* Recorrer un heap es caro: solo si es grande, cuando se ha calmado, y con un presupuesto. */
static bool toca_recorrer(const struct caso *caso, const struct expediente *e)
{
    enum {
        MAX_HEAP_KIB = MIB,
        CALMA_US = 50 * 1000,
        MESETA_US = 250 * 1000,
        CREDITO_US = 60 * 1000
    };
    const struct partes *p = &e->partes;
    if (p->heap < NOTABLE_KIB || p->heap > MAX_HEAP_KIB || e->visto.memoria.swap > 0 ||
        e->visto.heredada)
        return false;
    cifra us = e->hasta_us;
    bool calmado = us - e->activo_us >= CALMA_US || us - e->estable_us >= MESETA_US;
    return calmado && us > e->heap_us + e->heap_us / 4 &&
           caso->gastado_en_heaps_us <= CREDITO_US + us / 200;
}

/* Sin la sonda, solo del mayor proceso y de su arena principal. */
static void comparar_con_el_heap(struct caso *caso, struct expediente *e)
{
    if (e->activo_us < e->heap_us) { /* no ha hecho nada desde entonces */
        if (!e->retencion.rota)
            e->retencion.hasta_us = e->hasta_us;
        return;
    }
    if (!toca_recorrer(caso, e))
        return;
    cifra antes = cpu_us();
    struct proceso proceso = grupo_abrir(&caso->vigilancia->grupo, &e->visto);
    cifra en_uso = contenido_en_uso(&proceso);
    proceso_cerrar(&proceso);
    if (!es_na(en_uso) && llabs(en_uso - e->retencion.en_uso) > e->partes.heap / 16)
        e->retencion.rota = true; /* va y viene */
    cifra fuera_del_heap = e->partes.pila + e->partes.datos + e->partes.resto;
    expediente_retener(e, MIN(e->partes.heap, e->visto.memoria.anonima - fuera_del_heap), en_uso);
    e->heap_us = e->hasta_us;
    cifra coste = cpu_us() - antes;
    caso->resumen.gastado_us += coste;
    caso->gastado_en_heaps_us += coste;
}

static void buscar_retenida(struct caso *caso, cifra us)
{
    for (size_t i = 0; i < caso->n; i++) {
        struct expediente *e = caso->expedientes[i];
        if (e->visto_us != us || !e->partes.pid || es_na(e->visto.memoria.anonima) ||
            es_na(e->partes.heap))
            continue;
        if (e->cuentas.pico > 0 && !e->sin_sonda)
            comparar_con_los_vivos(e);
        else if (e->visto.pid == caso->vigilancia->grupo.miembros[0].pid)
            comparar_con_el_heap(caso, e);
    }
}

static void anotar_el_pico(struct caso *caso, cifra rss)
{
    struct en_el_pico *pico = &caso->en_el_pico;
    const struct expediente *e = caso_expediente(caso, caso->resumen.mayores[0].pid);
    if (rss > pico->rss + pico->rss / 50)
        *pico = (struct en_el_pico){.rss = rss};
    if (!e || !e->cuentas.abiertas || rss < pico->rss - pico->rss / 50)
        return;
    pico->muestras++;
    pico->bloques += e->cuentas.bloques;
    for (int clase = 0; clase < QUIEN_CLASES; clase++)
        pico->vivos[clase] += e->cuentas.vivos[clase];
}

static void al_medir(void *datos, struct punto *punto)
{
    enum { MAX_ESPERA_US = 250 * 1000 };
    struct caso *caso = datos;
    const struct grupo *grupo = &caso->vigilancia->grupo;
    cifra us = punto->us;
    if (!grupo->comando && caso->resumen.muestras == 1)
        caso->pico_previo = caso->vigilancia->registrado;
    anotar_miembros(caso, grupo, us);
    olvidar_pasajeros(caso, us);
    supera(&caso->tablas, punto->memoria.tablas, caso->resumen.lupa.pss.ahora, grupo, 0);
    if (caso->con_quien && !caso->sin_quien) {
        punto->vivos = cuentas_anotar(caso, us);
        anotar_el_pico(caso, punto->memoria.rss);
    }
    if (caso->resumen.lupa.ultimo.us == us)
        aprovechar_detalle(caso, grupo, punto);
    buscar_retenida(caso, us);

    if (us >= caso->proximo_inventario_us) {
        cifra antes = cpu_us();
        inventariar(caso, grupo, punto);
        cifra coste = cpu_us() - antes;
        caso->resumen.gastado_us += coste;
        caso->proximo_inventario_us = us + MAX(MIN(us / 16, MAX_ESPERA_US), coste * AHORRO);
    }
    punto->descriptores = caso->inventariado.descriptores;
    punto->mapeos = caso->inventariado.mapeos;
    punto->en_archivos = caso->inventariado.en_archivos;
}

int caso_seguir(struct caso *caso)
{
    struct vigilancia *v = caso->vigilancia;
    if (caso->con_quien) {
        caso->sin_quien = quien_preparar(*v->orden);
        v->comando.entorno = quien_entorno();
    }
    v->grupo.con_turnos = true;
    caso->resumen.al_medir = al_medir;
    caso->resumen.datos = caso;
    vigilancia_abrir(v);
    return resumen_seguir(&caso->resumen, v);
}
