#include "expediente.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { ARRANQUE_US = 50 * 1000, DESCANSO_US = 100 * 1000, SUBIDA_KIB = 64, MUESTRAS_AL_SALIR = 3 };

static bool hizo_algo(const struct miembro *antes, const struct miembro *ahora)
{
    return ahora->tics != antes->tics || ahora->esperas != antes->esperas ||
           ahora->minflt != antes->minflt || ahora->entrada != antes->entrada ||
           ahora->memoria.virtual != antes->memoria.virtual;
}

static bool venia_de_descansar(const struct expediente *e, cifra us)
{
    return us - e->anotado_us > MAX(DESCANSO_US, (us - e->desde_us) / 4);
}

/* Lo que hizo antes de descansar fue solo arrancar: su historia empieza ahora. */
static void volver_a_empezar(struct expediente *e, cifra us)
{
    memset(e->series, 0, sizeof e->series);
    e->cuentas.abiertas = false;
    e->reiniciado = e->visto.pid != 0;
    e->desde_us = e->anotado_us = us;
}

static cifra mirar_su_reloj(struct expediente *e, const struct miembro *ahora, cifra real_us)
{
    enum { TIC_US = 4000 }; /* lo que tarda el kernel en apuntar la CPU de quien está corriendo */
    const struct miembro *antes = &e->visto;
    /* schedstat habla de un solo hilo: mientras ese espera, otros pueden avanzar. */
    bool se_sabe = antes->cpu_us > 0 && ahora->cpu_us > 0 && ahora->hilos == 1;
    if (se_sabe)
        e->en_cola_us += MAX(0, ahora->en_cola_us - antes->en_cola_us);
    cifra us = real_us - e->en_cola_us;

    /* La espera en curso aún no consta. Pero si no se ha dormido, solo avanzó con su CPU. */
    if (se_sabe && antes->despierto && ahora->despierto && antes->esperas == ahora->esperas) {
        cifra segun_su_cpu = e->dormido_us + ahora->cpu_us;
        us = MIN(MAX(us, segun_su_cpu), segun_su_cpu + TIC_US);
    } else {
        e->dormido_us = us - ahora->cpu_us;
    }
    return MAX(us, e->hasta_us + 1);
}

void expediente_anotar(struct expediente *e, const struct miembro *miembro, cifra real_us)
{
    cifra us = mirar_su_reloj(e, miembro, real_us);
    e->visto_us = real_us;
    bool primera = !e->visto.pid, activo = primera || hizo_algo(&e->visto, miembro);
    cifra propia = miembro_propia(miembro);
    bool solo_arranco = trabajo_us(e) < ARRANQUE_US && e->mayor < KIB;
    if (primera || (activo && solo_arranco && us - e->anotado_us > DESCANSO_US && !e->reiniciado))
        volver_a_empezar(e, us);

    /* Tras un descanso, despertar un momento para salir no es volver al trabajo. */
    e->despierto += activo;
    bool sube = propia > e->series[PROPIA].ultimo + SUBIDA_KIB;
    e->anota = activo && (!venia_de_descansar(e, us) || sube || e->despierto > MUESTRAS_AL_SALIR);
    if (e->anota) {
        serie_anotar(&e->series[PROPIA], us, propia);
        serie_anotar(&e->series[ESCRIBIBLE], us, miembro->memoria.escribible);
        serie_anotar(&e->series[SALIDA], us, miembro->salida);
        serie_anotar(&e->series[HILOS], us, miembro->hilos);
        e->esperas += !primera && miembro->esperas != e->visto.esperas;
        e->pausas += us - e->anotado_us > DESCANSO_US && e->anotado_us < e->hasta_us;
        e->anotado_us = us;
        e->despierto = 0;
    }

    if (propia > e->alto + e->alto / 10) { /* también si subió poco a poco */
        e->alto = propia;
        e->en_lo_alto_us = 0;
    } else if (!primera && propia > e->mayor - e->mayor / 10) {
        e->en_lo_alto_us += us - e->hasta_us;
    }
    e->mayor = MAX(e->mayor, propia);
    if (llabs(propia - e->estable) > propia / 50) {
        e->estable = propia;
        e->estable_us = us;
    }
    if (activo)
        e->activo_us = us;
    e->hasta_us = us;
    e->visto = *miembro;
}

void expediente_inventariar(struct expediente *e, struct inventario inventario)
{
    e->inventario = inventario;
    if (!e->anota)
        return;
    serie_anotar(&e->series[PILAS], e->hasta_us, inventario.pilas);
    serie_anotar(&e->series[DESCRIPTORES], e->hasta_us, inventario.descriptores);
    serie_anotar(&e->series[REPETIDOS], e->hasta_us, inventario.repetidos);
}

void expediente_retener(struct expediente *e, cifra residente, cifra en_uso)
{
    enum { MINIMA_KIB = 4 * KIB };
    struct retencion *r = &e->retencion;
    cifra us = e->hasta_us;
    bool sobra = !es_na(en_uso) && residente - en_uso >= MAX(MINIMA_KIB, residente / 2);
    if (!sobra) {
        if (retencion_us(r) > retencion_us(&e->mayor_retencion))
            e->mayor_retencion = *r;
        r->rota = true;
        return;
    }
    if (r->rota || !r->desde_us ||
        (us - r->desde_us < RETENCION_US && residente < r->residente - r->residente / 8))
        *r = (struct retencion){.desde_us = us};
    r->hasta_us = us;
    bool quiza_sale = e->activo_us == us && us - r->desde_us > RETENCION_US;
    if (residente > r->residente || (!quiza_sale && residente > r->residente - r->residente / 8)) {
        r->residente = residente;
        r->en_uso = en_uso;
    }
}

bool expediente_ocupa_su_entrada(const struct expediente *e)
{
    enum { MINIMA_KIB = 4 * KIB, VECES = 16 };
    cifra leidos = e->visto.entrada / KIB,
          ocupado = MAX(e->mayor, e->visto.pico - e->visto.memoria.archivo);
    return leidos >= MINIMA_KIB && ocupado >= leidos * 3 / 4 && ocupado <= VECES * leidos;
}
