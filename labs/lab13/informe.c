#include "informe.h"
#include "instrumentos/muestreo/causas.h"
#include "salida.h"

enum { SEGUNDO = 1000 * 1000 };

/* Un total que solo crece, con su cambio, y su tasa sobre el tiempo que de verdad pasó. */
struct contador {
    struct medida total, tasa;
};

static cifra avance(cifra antes, cifra ahora)
{
    cifra cambio = restar(ahora, antes);
    return !es_na(cambio) && cambio < 0 ? na(RETROCESO) : cambio;
}

/* En la primera muestra, «us» es 0. */
static struct contador contar(struct medida total, const char *tasa, cifra antes, cifra us)
{
    if (us == 0)
        return (struct contador){con_delta(total), NADA};
    cifra cambio = avance(antes, total.valor);
    if (causa_de(cambio) == RETROCESO)
        total.valor = cambio;
    return (struct contador){con_delta(total),
                             cociente(tasa, multiplicar(cambio, SEGUNDO), us, 1, NULL)};
}

static void imprimir_sistema(const struct sistema *antes, const struct sistema *ahora, cifra us)
{
    struct medida ms = {.clave = "ms", .valor = ahora->disco.ms};
    struct contador c[] = {
        contar(cuenta("relecturas", ahora->relecturas), "relecturas_por_s", antes->relecturas, us),
        contar(cuenta("todos", ahora->fallos), "todos_por_s", antes->fallos, us),
        contar(cuenta("mayores", ahora->mayores), "mayores_por_s", antes->mayores, us),
        contar(cuenta("lecturas", ahora->disco.lecturas), "lecturas_por_s", antes->disco.lecturas,
               us),
        contar(en_bytes("bytes", ahora->disco.bytes), "bytes_por_s", antes->disco.bytes, us),
        contar(ms, "ms_por_s", antes->disco.ms, us),
    };
    linea("memoria", con_delta(en_kib("libre", ahora->libre)), en_kib("total", ahora->total));
    linea("slab", con_delta(en_kib("Slab", ahora->slab)));
    linea("caché", con_delta(en_kib("Cached", ahora->cache)), c[0].total, c[0].tasa);
    linea("fallos", c[1].total, c[1].tasa, c[2].total, c[2].tasa);
    linea("disco", c[3].total, c[3].tasa, c[4].total, c[4].tasa, c[5].total, c[5].tasa);
}

static void imprimir_consumo(const struct consumo *antes, const struct consumo *ahora, cifra us)
{
    struct contador c[] = {
        contar(cuenta("minflt", ahora->minflt), "minflt_por_s", antes->minflt, us),
        contar(cuenta("majflt", ahora->majflt), "majflt_por_s", antes->majflt, us),
        contar(en_bytes("leídos", ahora->leidos), "leídos_por_s", antes->leidos, us),
    };
    linea("proceso", con_delta(en_kib("RSS", ahora->suma.rss)), nota("el RSS es una suma"),
          cuenta("procesos", ahora->procesos),
          solo_si(ahora->con_pss, con_delta(en_kib("PSS", ahora->pss))), c[0].total, c[0].tasa,
          c[1].total, c[1].tasa, c[2].total, c[2].tasa,
          solo_si(ahora->parcial, cuenta("parcial", 1)));
}

static cifra fallos_de(const struct informe *informe, const struct muestra *muestra)
{
    return informe->con_proceso ? sumar(muestra->consumo.minflt, muestra->consumo.majflt)
                                : muestra->sistema.fallos;
}

/* La ráfaga es el intervalo con más fallos. Un NA es menor que cualquier número: nunca gana. */
static void contar_intervalo(struct informe *informe, const struct muestra *muestra)
{
    cifra nuevos = avance(fallos_de(informe, &informe->anterior), fallos_de(informe, muestra));
    informe->fallos = acumular(informe->fallos, nuevos);
    if (es_na(informe->rafaga.fallos) || nuevos > informe->rafaga.fallos) {
        informe->rafaga.fallos = nuevos;
        informe->rafaga.desde = informe->anterior.us;
        informe->rafaga.hasta = muestra->us;
    }
}

void informe_muestra(struct informe *informe, const struct muestra *muestra)
{
    cifra us = muestra->us - informe->anterior.us;
    fase("t=%lld.%03lld s", muestra->us / SEGUNDO, muestra->us % SEGUNDO / 1000);
    imprimir_sistema(&informe->anterior.sistema, &muestra->sistema, us);
    if (informe->con_proceso)
        imprimir_consumo(&informe->anterior.consumo, &muestra->consumo, us);
    if (informe->muestras++ == 0)
        informe->fallos = informe->rafaga.fallos = na(SIN_INTERVALO);
    else
        contar_intervalo(informe, muestra);
    informe->anterior = *muestra;
}

void informe_resumen(const struct informe *informe, const struct vigilancia *v)
{
    bool hay_rafaga = !es_na(informe->rafaga.fallos);
    fase("resumen");
    linea(NULL, cuenta("muestras", informe->muestras), cuenta("fallos", informe->fallos),
          nota(informe->con_proceso ? "los del árbol, sumando los intervalos"
                                    : "los de toda la máquina, sumando los intervalos"));
    linea("ráfaga", cuenta("fallos", informe->rafaga.fallos),
          solo_si(hay_rafaga, en_segundos("desde", informe->rafaga.desde)),
          solo_si(hay_rafaga, en_segundos("hasta", informe->rafaga.hasta)));
    if (informe->con_proceso)
        linea("pico", en_kib("muestreado", v->muestreado), en_kib("registrado", v->registrado),
              solo_si(v->con_ocultos, cuenta("parcial", 1)),
              nota("el primero suma el árbol, y el segundo es el de su mayor proceso"));
    cifra us = cpu_us();
    linea("observar", cociente("CPU", us, 1000, 3, "ms"),
          cociente("por_muestra", us, 1000 * informe->muestras, 3, "ms"));
    fin();
}
