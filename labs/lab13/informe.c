/* Imprime cada muestra con sus tasas y, al final, el intervalo que tuvo más fallos. */
#include "informe.h"
#include "instrumentos/muestreo/causas.h"
#include "salida.h"

enum { SEGUNDO = 1000 * 1000 };

/* Un total que solo crece, con su cambio, y su tasa sobre el tiempo que de verdad pasó. */
struct contador {
    struct medida total, tasa;
};

/* En la primera muestra, «us» es 0. */
static struct contador contar(struct medida total, const char *tasa, cifra cambio, cifra us)
{
    if (us == 0)
        return (struct contador){con_delta(total), NADA};
    if (causa_de(cambio) == RETROCESO)
        total.valor = cambio;
    return (struct contador){con_delta(total),
                             cociente(tasa, multiplicar(cambio, SEGUNDO), us, 1, NULL)};
}

static void imprimir_sistema(const struct sistema *ahora, const struct cambios *cambios)
{
    cifra us = cambios->us;
    struct medida ms = {.clave = "ms", .valor = ahora->disco.ms};
    struct contador c[] = {
        contar(cuenta("relecturas", ahora->relecturas), "relecturas_por_s", cambios->relecturas,
               us),
        contar(cuenta("todos", ahora->fallos), "todos_por_s", cambios->fallos, us),
        contar(cuenta("mayores", ahora->mayores), "mayores_por_s", cambios->mayores, us),
        contar(cuenta("lecturas", ahora->disco.lecturas), "lecturas_por_s", cambios->lecturas, us),
        contar(en_bytes("bytes", ahora->disco.bytes), "bytes_por_s", cambios->bytes, us),
        contar(ms, "ms_por_s", cambios->ms, us),
    };
    linea("memoria", con_delta(en_kib("libre", ahora->libre)), en_kib("total", ahora->total));
    linea("slab", con_delta(en_kib("Slab", ahora->slab)));
    linea("caché", con_delta(en_kib("Cached", ahora->cache)), c[0].total, c[0].tasa);
    linea("fallos", c[1].total, c[1].tasa, c[2].total, c[2].tasa);
    linea("disco", c[3].total, c[3].tasa, c[4].total, c[4].tasa, c[5].total, c[5].tasa);
}

static void imprimir_consumo(const struct consumo *ahora, const struct cambios *cambios)
{
    cifra us = cambios->us;
    struct contador c[] = {
        contar(cuenta("minflt", ahora->minflt), "minflt_por_s", cambios->minflt, us),
        contar(cuenta("majflt", ahora->majflt), "majflt_por_s", cambios->majflt, us),
        contar(en_bytes("leídos", ahora->leidos), "leídos_por_s", cambios->leidos, us),
    };
    linea("proceso", con_delta(en_kib("RSS", ahora->suma.rss)), nota("el RSS es una suma"),
          cuenta("procesos", ahora->procesos),
          solo_si(ahora->con_pss, con_delta(en_kib("PSS", ahora->pss))), c[0].total, c[0].tasa,
          c[1].total, c[1].tasa, c[2].total, c[2].tasa,
          solo_si(ahora->parcial, cuenta("parcial", 1)));
}

/* La ráfaga es el intervalo con más fallos. Un NA es menor que cualquier número: nunca gana. */
static void contar_intervalo(struct informe *informe, cifra nuevos, cifra desde, cifra hasta)
{
    informe->fallos = acumular(informe->fallos, nuevos);
    if (es_na(informe->rafaga.fallos) || nuevos > informe->rafaga.fallos) {
        informe->rafaga.fallos = nuevos;
        informe->rafaga.desde = desde;
        informe->rafaga.hasta = hasta;
    }
}

void informe_muestra(struct informe *informe, const struct muestra *muestra,
                     const struct cambios *cambios, const struct vigilancia *v)
{
    fase("t=%lld.%03lld s", muestra->us / SEGUNDO, muestra->us % SEGUNDO / 1000);
    imprimir_sistema(&muestra->sistema, cambios);
    if (informe->con_proceso)
        imprimir_consumo(&muestra->consumo, cambios);
    vigilancia_imprimir_cgroup(v);
    volcar(); /* de una sola escritura: si nos matan, el registro acaba en una muestra entera */

    if (informe->muestras++ == 0)
        informe->fallos = informe->rafaga.fallos = na(SIN_INTERVALO);
    else
        contar_intervalo(informe, cambios->vigilados, informe->anterior.us, muestra->us);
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
