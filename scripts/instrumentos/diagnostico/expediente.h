/* Lo que se va sabiendo de un proceso. La memoria va en KiB. */
#ifndef EXPEDIENTE_H
#define EXPEDIENTE_H

#include "instrumentos/muestreo/resumen.h"
#include "instrumentos/quien/quien.h"
#include "inventario.h"

enum magnitud {
    PROPIA,     /* la anónima y el swap, sin lo heredado */
    ESCRIBIBLE, /* lo que ha pedido, lo toque o no */
    HUECOS,     /* la que malloc tiene en RAM y no usa; solo con la sonda */
    SALIDA,     /* bytes escritos */
    HILOS,
    PILAS,
    DESCRIPTORES,
    REPETIDOS,
    MAGNITUDES
};

enum { RETENCION_US = 300 * 1000 }; /* menos es lo que tarda un programa en recoger y salir */

struct cuenta {
    size_t sitio;
    struct serie vivos;
    cifra bloques; /* los más que tuvo */
};

/* Según la sonda. Todas sus series se anotan a la vez. */
struct cuentas {
    bool abiertas;
    size_t proceso; /* su índice en las fotos */
    struct serie total[QUIEN_CLASES];
    struct cuenta *de;
    size_t n;
    cifra vivos[QUIEN_CLASES], bloques, pico; /* ahora mismo; los dos últimos, de malloc */
};

/* Un rato seguido en el que malloc tuvo mucha más RAM que bloques en uso. */
struct retencion {
    cifra desde_us, hasta_us, residente, en_uso;
    bool rota; /* ya acabó */
};

struct expediente {
    struct miembro visto; /* la última vez */
    cifra visto_us;

    /*
     * Los demás instantes son de su propio reloj, que se para mientras espera turno de CPU: si no,
     * una fuga parecería detenerse cada vez que la máquina se carga.
     */
    cifra en_cola_us, dormido_us;
    cifra desde_us, hasta_us, activo_us;
    cifra mayor;               /* de su PROPIA */
    cifra alto, en_lo_alto_us; /* la última que superó con mucho a otra, y cuánto siguió por ahí */
    cifra estable, estable_us; /* la de ahora, y desde cuándo */

    /* Las series se detienen mientras descansa, para que un rato de trabajo no se diluya. */
    struct serie series[MAGNITUDES];
    bool anota; /* en esta muestra */
    bool reiniciado;
    cifra anotado_us;
    cifra esperas; /* las muestras anotadas en las que se había bloqueado */
    int pausas;    /* entre dos ratos de trabajo */
    int despierto; /* las muestras con actividad que aún no se han anotado */

    struct inventario inventario;
    struct partes partes; /* de la última lectura de smaps; sin ella, su pid es 0 */
    struct cuentas cuentas;
    const char *sin_sonda;                       /* por qué, si no la tiene */
    struct retencion retencion, mayor_retencion; /* la última, y la más larga de las rotas */
    cifra vivos_antes;                           /* los de malloc, en la muestra anterior */
    cifra heap_us;                               /* cuándo se recorrió su heap por última vez */
};

void expediente_anotar(struct expediente *e, const struct miembro *miembro, cifra real_us);
void expediente_inventariar(struct expediente *e, struct inventario inventario);

/* Apunta si, en esta muestra, sobra mucha de la memoria residente de malloc. */
void expediente_retener(struct expediente *e, cifra residente, cifra en_uso);

/* Si leyó mucho, y llegó a ocupar tanto como eso o unas pocas veces más. */
bool expediente_ocupa_su_entrada(const struct expediente *e);

static inline cifra vida_us(const struct expediente *e)
{
    return e->hasta_us - e->desde_us;
}

static inline cifra trabajo_us(const struct expediente *e) /* sin el descanso del final */
{
    return e->anotado_us - e->desde_us;
}

static inline cifra retencion_us(const struct retencion *r)
{
    return r->hasta_us - r->desde_us;
}

static inline cifra atraso_us(const struct expediente *e) /* el de su reloj */
{
    return e->visto_us - e->hasta_us;
}

/* Lo que dura de verdad ese rato de su reloj. */
static inline cifra en_tiempo_real(const struct expediente *e, cifra us)
{
    return us + (cifra)((double)us * (double)atraso_us(e) / (double)(vida_us(e) + 1));
}

static inline cifra miembro_propia(const struct miembro *m)
{
    if (es_na(m->memoria.anonima)) /* un kernel que no da el RSS por clases */
        return m->memoria.rss;
    return acumular(m->memoria.anonima - m->heredada, m->memoria.swap);
}

#endif
