/* Las reglas de lo que sube sin parar: memoria, hilos, descriptores y mapeos. */
#include "diagnostico.h"

#include <math.h>
#include <sys/param.h>

enum { LARGO_US = 2 * SEGUNDO, MAX_AUTORES = 3 };
enum { KIB_POR_DESCRIPTOR = 40 }; /* lo más que la libc pide con uno: opendir, algo más de 32 */

/* Lo que hay que explicar de un proceso. */
struct examen {
    struct diagnostico *d;
    const struct expediente *e;
    cifra minimo;
    struct tendencia propia;
    bool explicado;
    bool carga; /* lo lee todo antes de responder: eso es un pico */
};

static struct tendencia tendencia_de(const struct expediente *e, enum magnitud magnitud,
                                     cifra minimo)
{
    return serie_tendencia(&e->series[magnitud], minimo);
}

static bool acabo_solo(const struct caso *caso, const struct expediente *e)
{
    const struct lanzamiento *comando = &caso->vigilancia->comando;
    bool se_fue = e->visto_us < caso_duracion_us(caso);
    return se_fue && !comando->parada && !comando->basta && comando->estado <= 128;
}

static bool descanso(const struct expediente *e)
{
    enum { MIN_PAUSAS = 3 };
    cifra trabajo = trabajo_us(e), reposo = e->hasta_us - e->anotado_us;
    bool una_pausa_mas = e->pausas >= MIN_PAUSAS && reposo <= 2 * trabajo / e->pausas;
    return reposo > trabajo / 7 && !una_pausa_mas;
}

/*
 * Todo programa crece mientras carga sus datos. Si duró poco, o si después descansó, solo cuenta
 * que creciera mientras atendía trabajo: iba dando respuestas, o esperando peticiones.
 */
static bool se_puede_juzgar(const struct caso *caso, const struct expediente *e)
{
    enum { MIN_ESPERAS = 10 };
    cifra vida = vida_us(e), trabajo = trabajo_us(e);
    bool responde = tendencia_de(e, SALIDA, 1).crece;
    bool dura_poco = en_tiempo_real(e, vida) < caso_duracion_us(caso) / 4;
    if (dura_poco && (vida < LARGO_US || acabo_solo(caso, e)))
        return false; /* va de paso, como cada compilador de make */
    bool espera = e->esperas >= MIN_ESPERAS;
    bool hasta_el_final = !descanso(e);
    if (trabajo < BREVE_US)
        return responde || (espera && hasta_el_final && trabajo >= BREVE_US / 2 &&
                            !tendencia_de(e, HILOS, 0).subida);
    return responde || hasta_el_final || (espera && trabajo > vida * 3 / 5);
}

static struct hallazgo hallazgo_de(const struct examen *x, enum tipo_de_hallazgo tipo,
                                   struct tendencia t)
{
    return (struct hallazgo){.tipo = tipo,
                             .kib = t.subida,
                             .pid = x->e->visto.pid,
                             .proceso = x->e->visto.nombre,
                             .subida = t.subida,
                             .us = en_tiempo_real(x->e, t.us),
                             .hasta_salir = acabo_solo(x->d->caso, x->e)};
}

static bool es_de(const struct autor *autor, const struct expediente *e)
{
    return e->cuentas.abiertas && autor->proceso == e->cuentas.proceso;
}

/* Quien reemplaza sus bloques sube y baja con el azar del muestreo: hasta cuatro veces su error. */
static cifra azar_de(struct tendencia vivos)
{
    return vivos.baja ? (cifra)(4 * sqrt((double)vivos.nivel * QUIEN_INTERVALO / KIB)) : 0;
}

static struct tendencia tendencia_del_autor(const struct examen *x, const struct autor *autor)
{
    if (!es_de(autor, x->e))
        return (struct tendencia){0};
    struct tendencia t = serie_tendencia(&autor->vivos, x->minimo);
    bool lo_devolvio = descanso(x->e) && autor->vivos.ultimo < t.nivel / 2; /* y no para salir */
    bool es_la_carga = x->carga && (autor->bloques < MIN_UNIDADES || autor->al_final < t.nivel / 8);
    bool es_un_apunte = trabajo_us(x->e) < BREVE_US && t.subida < x->e->cuentas.pico / 8 &&
                        autor->al_final < t.nivel / 8; /* poco, durante poco, y liberado */
    if (t.sostenida < azar_de(t) || lo_devolvio || es_la_carga || es_un_apunte)
        t.crece = false;
    /* Si otros devuelven lo que él pide, la memoria solo cambia de manos. */
    struct tendencia total = serie_tendencia(&x->e->cuentas.total[autor->clase], 0);
    if (total.subida + 2 * total.ruido < t.subida / 3)
        t.crece = false;
    return t;
}

static bool van_a_la_par(cifra bloques, cifra unidades)
{
    return bloques >= unidades / 3 && bloques <= unidades * 4;
}

/* El que pide tantos bloques como descriptores quedan abiertos es el del fopen. */
static void examinar_autores(struct examen *x, struct hallazgo *descriptores,
                             struct hallazgo *hilos)
{
    const struct autores *autores = &x->d->autores;
    cifra mayor = 0;
    for (const struct autor *a = autores->de; a < autores->de + autores->n; a++)
        if (tendencia_del_autor(x, a).crece)
            mayor = MAX(mayor, tendencia_del_autor(x, a).subida);
    int n = 0;
    for (const struct autor *a = autores->de; a < autores->de + autores->n && n < MAX_AUTORES;
         a++) {
        struct tendencia t = tendencia_del_autor(x, a);
        if (!t.crece || t.subida < mayor / 10)
            continue;
        struct hallazgo h = hallazgo_de(x, a->clase == QUIEN_MMAP ? H_MMAP : H_MALLOC, t);
        h.autor = a;
        if (t.nivel <= 2 * t.subida) /* si es más, lo demás ya lo tenía */
            h.kib = MAX(t.nivel, t.subida);
        x->explicado = true;
        if (a->clase == QUIEN_MALLOC && descriptores->cantidad &&
            h.kib < descriptores->cantidad * KIB_POR_DESCRIPTOR &&
            van_a_la_par(a->bloques, descriptores->cantidad)) {
            if (!descriptores->autor || a->mayor_parte > descriptores->autor->mayor_parte)
                descriptores->autor = a;
            continue;
        }
        if (a->clase == QUIEN_MMAP && hilos->junto_a == 1 &&
            van_a_la_par(a->bloques, hilos->cantidad))
            hilos->cantidad = 0; /* tenían guarda, pero no eran pilas de hilos */
        diagnostico_anadir(x->d, h);
        n++;
    }
}

/* De un programa demasiado breve para ver una tendencia, aún queda lo que no liberó. */
static const struct autor *el_que_mas_dejo(const struct diagnostico *d)
{
    const struct autores *autores = &d->autores;
    const struct expediente *e = caso_expediente(d->caso, autores->mayor.pid);
    if (!autores->mayor.terminado || (e && vida_us(e) >= BREVE_US))
        return NULL;
    const struct autor *mayor = NULL;
    for (const struct autor *a = autores->de; a < autores->de + autores->n; a++) {
        bool muchos = a->bloques_al_final >= MIN_UNIDADES && a->al_final >= CRECER_KIB;
        if (a->proceso == autores->del_mayor && muchos && (!mayor || a->al_final > mayor->al_final))
            mayor = a;
    }
    return mayor;
}

/* Un vector que se duplica sube a saltos, y muchos sitios pequeños, cada uno muy poco. */
static const struct autor *el_que_mas_subio(const struct examen *x)
{
    const struct autores *autores = &x->d->autores;
    const struct autor *elegido = NULL;
    cifra mayor = 0, total = 0;
    for (const struct autor *a = autores->de; a < autores->de + autores->n; a++) {
        cifra subida = es_de(a, x->e) ? serie_tendencia(&a->vivos, 0).subida : 0;
        total += subida;
        if (subida > mayor) {
            mayor = subida;
            elegido = a;
        }
    }
    /* Un bloque diminuto ocupa varias veces lo pedido. */
    cifra minimo = x->propia.subida / 8;
    if (total >= minimo)
        return elegido;
    elegido = el_que_mas_dejo(x->d); /* en tan poco tiempo pudo haber muy pocas muestras */
    return elegido && es_de(elegido, x->e) && elegido->al_final >= minimo ? elegido : NULL;
}

static bool lo_explica(const struct examen *x, enum tipo_de_hallazgo tipo)
{
    const struct hallazgo *h = diagnostico_buscar(x->d, tipo);
    return h && h->kib >= x->propia.subida / 2;
}

/* Escribir en un bloque ya pedido tiene un final. Solo preocupa si dura, y aún queda mucho. */
static bool solo_llena_lo_pedido(const struct examen *x)
{
    struct tendencia pedida = tendencia_de(x->e, ESCRIBIBLE, 0);
    bool queda_mucho = pedida.nivel - x->e->mayor > x->propia.subida / 4;
    bool dura = trabajo_us(x->e) >= LARGO_US / 2 && !descanso(x->e);
    return pedida.sostenida < x->propia.subida / 8 && !(dura && queda_mucho);
}

/* Con menos de 1 MiB, podría ser una fuga de bloques diminutos que el muestreo no vio. */
static bool crecen_los_huecos(const struct examen *x)
{
    struct tendencia huecos = tendencia_de(x->e, HUECOS, 0);
    return huecos.nivel >= KIB && huecos.sostenida >= x->propia.sostenida * 2 / 3 &&
           x->e->partes.heap >= x->propia.subida / 2;
}

static void examinar_el_resto(struct examen *x)
{
    if (!x->propia.crece || x->explicado || lo_explica(x, H_ENORMES) || lo_explica(x, H_PEREZOSA) ||
        lo_explica(x, H_RETENIDA))
        return;
    struct tendencia vivos = serie_tendencia(&x->e->cuentas.total[QUIEN_MALLOC], 0);
    if (x->carga || solo_llena_lo_pedido(x) || x->propia.sostenida < azar_de(vivos))
        return;
    struct hallazgo h = hallazgo_de(x, H_CRECE, x->propia);
    h.autor = el_que_mas_subio(x);
    if (!h.autor && x->propia.subida < 2 * (x->e->cuentas.pico - vivos.nivel))
        return; /* el asignador se hace sitio para lo que va y viene */
    if (h.autor) {
        h.tipo = h.autor->clase == QUIEN_MMAP ? H_MMAP : H_MALLOC;
    } else if (crecen_los_huecos(x)) {
        h.tipo = H_RETENIDA;
        h.kib = tendencia_de(x->e, HUECOS, 0).nivel;
        h.junto_a = vivos.nivel;
    }
    diagnostico_anadir(x->d, h);
}

/* Lo que va con cada hilo, descriptor o mapeo es la memoria que subió a la vez. */
static struct hallazgo contar(const struct examen *x, enum tipo_de_hallazgo tipo,
                              enum magnitud magnitud)
{
    struct tendencia t = tendencia_de(x->e, magnitud, MIN_UNIDADES);
    if (!t.crece || trabajo_us(x->e) < BREVE_US)
        return (struct hallazgo){0};
    struct hallazgo h = hallazgo_de(x, tipo, t);
    h.cantidad = t.nivel;
    h.kib = MAX(x->propia.subida, 0);
    return h;
}

/* En un trabajo breve, volcarlo todo al final ya parece una salida que crece. */
static bool responde_mientras_lee(const struct expediente *e)
{
    const struct serie *salida = &e->series[SALIDA];
    bool empezo_callado = trabajo_us(e) < BREVE_US && salida->tramos[salida->n / 3].techo == 0;
    return tendencia_de(e, SALIDA, 1).crece && !empezo_callado;
}

static void examinar(struct diagnostico *d, const struct expediente *e)
{
    struct examen x = {d, e, .minimo = trabajo_us(e) < BREVE_US ? 2 * CRECER_KIB : CRECER_KIB};
    x.propia = tendencia_de(e, PROPIA, x.minimo);
    /* Si tardó en llenar una tabla grande, una fuga pequeña se ve mejor en lo que va pidiendo. */
    struct tendencia pedida = tendencia_de(e, ESCRIBIBLE, x.minimo);
    if (!x.propia.crece && pedida.crece && x.propia.subida >= pedida.subida)
        x.propia = pedida;

    x.carga = expediente_ocupa_su_entrada(e) && acabo_solo(d->caso, e) &&
              x.propia.subida > e->mayor / 3 && !responde_mientras_lee(e);

    struct hallazgo descriptores = contar(&x, H_DESCRIPTORES, DESCRIPTORES);
    struct hallazgo mapeos = contar(&x, H_MMAP, REPETIDOS);
    struct hallazgo hilos = contar(&x, H_HILOS, HILOS);
    if (!hilos.cantidad)
        hilos = contar(&x, H_HILOS, PILAS);
    hilos.junto_a = tendencia_de(e, HILOS, 0).nivel;
    examinar_autores(&x, &descriptores, &hilos);

    if (mapeos.cantidad && !diagnostico_buscar(d, H_MMAP)) {
        mapeos.archivo = e->inventario.repetido;
        diagnostico_anadir(d, mapeos);
    }
    if (hilos.cantidad)
        diagnostico_anadir(d, hilos);
    if (descriptores.cantidad) {
        descriptores.kib = MIN(descriptores.kib, descriptores.cantidad * KIB_POR_DESCRIPTOR);
        x.explicado |= descriptores.kib >= x.propia.subida;
        diagnostico_anadir(d, descriptores);
    }
    x.explicado |= hilos.cantidad || mapeos.cantidad;
    examinar_el_resto(&x);
}

static void examinar_lo_que_dejo(struct diagnostico *d)
{
    const struct autor *autor = el_que_mas_dejo(d);
    /* Sin símbolos, es un programa ajeno, que deja que el kernel recoja. */
    if (!autor || !*autor->nombre.funcion)
        return;
    const struct expediente *e = caso_expediente(d->caso, autor->pid);
    diagnostico_anadir(d, (struct hallazgo){.tipo = autor->clase == QUIEN_MMAP ? H_MMAP : H_MALLOC,
                                            .kib = autor->al_final,
                                            .pid = autor->pid,
                                            .proceso = e ? e->visto.nombre : "",
                                            .autor = autor});
}

/* Ningún proceso crece, pero cada vez hay más. */
static void examinar_el_conjunto(struct diagnostico *d)
{
    enum { MINIMO_KIB = 16 * KIB };
    const struct caso *caso = d->caso;
    struct tendencia t = caso->resumen.tendencia;
    const struct miembro *mayor = &caso->resumen.mayores[0];
    bool sigue_vivo = caso->vigilancia->comando.parada || caso->vigilancia->cumplida;
    if (t.crece && t.subida >= MINIMO_KIB && t.us >= LARGO_US && sigue_vivo &&
        caso->resumen.pico.procesos > MIN_UNIDADES)
        diagnostico_anadir(d, (struct hallazgo){.tipo = H_CRECE,
                                                .kib = t.subida,
                                                .pid = mayor->pid,
                                                .proceso = mayor->nombre,
                                                .procesos = caso->resumen.pico.procesos,
                                                .subida = t.subida,
                                                .us = t.us});
}

void reglas_de_crecimiento(struct diagnostico *d)
{
    for (size_t i = 0; i < d->caso->n; i++)
        if (se_puede_juzgar(d->caso, d->caso->expedientes[i]))
            examinar(d, d->caso->expedientes[i]);
    if (d->n == 0)
        examinar_lo_que_dejo(d);
    if (d->n == 0)
        examinar_el_conjunto(d);
}
