#include "historia.h"
#include "causas.h"
#include "salida.h"

#include <sys/param.h>

void historia_empezar_de_cero(struct historia *historia)
{
    historia_anotar(historia, (struct punto){.memoria = memoria_na(SIN_ARRANCAR)});
}

static cifra tramo(const struct historia *historia, const struct punto *punto)
{
    return punto->us / 1000 >> historia->duplicaciones;
}

/* Deja un punto por tramo, sin tocar el primero ni el último. */
static void aclarar(struct historia *historia)
{
    struct punto *puntos = historia->puntos;
    size_t n = 1;
    for (size_t i = 1; i < historia->n; i++) {
        bool extremo = n == 1 || i == historia->n - 1;
        if (extremo || tramo(historia, &puntos[i]) != tramo(historia, &puntos[n - 1]))
            puntos[n++] = puntos[i];
        else if (puntos[i].memoria.rss > puntos[n - 1].memoria.rss)
            puntos[n - 1] = puntos[i];
    }
    historia->n = n;
}

void historia_anotar(struct historia *historia, struct punto punto)
{
    if (historia->n == MAX_PUNTOS)
        aclarar(historia);
    while (historia->n == MAX_PUNTOS) {
        historia->duplicaciones++;
        aclarar(historia);
    }
    if (historia->n > 0) {
        const struct punto *anterior = &historia->puntos[historia->n - 1];
        punto.us =
            MAX(punto.us, (anterior->us / 1000 + 1) * 1000); /* su nombre es su milisegundo */
        /* Quien termina sin que lo espere nadie del árbol se lleva sus fallos, pero ocurrieron. */
        punto.minflt = MAX(punto.minflt, anterior->minflt);
        punto.majflt = MAX(punto.majflt, anterior->majflt);
    }
    historia->puntos[historia->n++] = punto;
}

void historia_imprimir(const struct historia *historia)
{
    for (const struct punto *p = historia->puntos; p < historia->puntos + historia->n; p++) {
        const struct memoria *m = &p->memoria;
        fase("t=%lld.%03lld s", p->us / 1000000, p->us / 1000 % 1000);
        linea("proceso", en_kib("RSS", m->rss), en_kib("anónima", m->anonima),
              en_kib("archivo", m->archivo), en_kib("compartida", m->compartida),
              en_kib("Swap", m->swap), en_kib("virtual", m->virtual),
              cuenta("procesos", p->procesos), con_delta(cuenta("minflt", p->minflt)),
              con_delta(cuenta("majflt", p->majflt)));
    }
}

static cifra fallos_entre(const struct punto *a, const struct punto *b)
{
    return restar(sumar(b->minflt, b->majflt), sumar(a->minflt, a->majflt));
}

struct rafaga historia_rafaga(const struct historia *historia)
{
    const struct punto *primero = historia->puntos, *ultimo = primero + historia->n - 1;
    if (primero == ultimo)
        return (struct rafaga){.fallos = na(SIN_INTERVALO)};
    cifra total = fallos_entre(primero, ultimo);
    struct rafaga mejor = {total, primero->us, ultimo->us};
    for (const struct punto *a = primero; total > 0 && a < ultimo; a++)
        for (const struct punto *b = a + 1; b <= ultimo; b++)
            if (fallos_entre(a, b) >= (total + 1) / 2 && b->us - a->us < mejor.hasta - mejor.desde)
                mejor = (struct rafaga){fallos_entre(a, b), a->us, b->us};
    return mejor;
}

/* Lo que se va al swap sigue siendo del programa. */
static cifra ocupado(const struct punto *punto)
{
    return acumular(punto->memoria.rss, punto->memoria.swap);
}

struct banda {
    cifra suelo, techo;
};

static struct banda banda_entre(const struct historia *historia, cifra desde, cifra hasta)
{
    struct banda banda = {na(MUY_BREVE), na(MUY_BREVE)};
    for (const struct punto *p = historia->puntos; p < historia->puntos + historia->n; p++) {
        if (p->us <= desde || p->us > hasta || es_na(ocupado(p)))
            continue;
        banda.suelo = es_na(banda.suelo) ? ocupado(p) : MIN(banda.suelo, ocupado(p));
        banda.techo = MAX(banda.techo, ocupado(p));
    }
    return banda;
}

static bool sube(struct banda antes, struct banda despues, cifra ruido)
{
    return despues.techo > antes.techo + ruido && despues.suelo >= antes.suelo;
}

/* El final de verdad: antes de la caída con la que un programa lo devuelve todo al salir. */
static cifra final_us(const struct historia *historia)
{
    size_t i = historia->n - 1;
    cifra fin = historia->puntos[i].us, alto = banda_entre(historia, fin - fin / 5, fin).techo;
    while (!es_na(alto) && i > 0 && ocupado(&historia->puntos[i]) < alto - alto / 20)
        i--;
    return historia->puntos[i].us;
}

/*
 * Crece si el techo sube en cada uno de los dos últimos quintos del tiempo, y el suelo lo sigue.
 * Así no cuentan el arranque, ni un escalón suelto, ni los dientes de sierra de un recolector o de
 * make.
 */
struct tendencia historia_tendencia(const struct historia *historia)
{
    enum { DURACION_MINIMA_US = 200 * 1000, RUIDO_KIB = 64 };
    cifra fin = final_us(historia), quinto = fin / 5;
    struct banda tercero = banda_entre(historia, fin - 3 * quinto, fin - 2 * quinto);
    struct banda cuarto = banda_entre(historia, fin - 2 * quinto, fin - quinto);
    struct banda ultimo = banda_entre(historia, fin - quinto, fin);
    if (fin < DURACION_MINIMA_US || es_na(tercero.techo) || es_na(cuarto.techo) ||
        es_na(ultimo.techo))
        return (struct tendencia){na(MUY_BREVE), na(MUY_BREVE), 0};
    cifra ruido = RUIDO_KIB + ultimo.techo / 500;
    bool crece = sube(tercero, cuarto, ruido) && sube(cuarto, ultimo, ruido) &&
                 ultimo.suelo > tercero.suelo + ruido;
    return (struct tendencia){crece, ultimo.techo - tercero.techo, 2 * quinto};
}
