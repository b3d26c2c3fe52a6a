#include "resumen.h"
#include "base/tendencia.h"
#include "causas.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

enum { RETRASO_KIB = 512 }; /* los contadores de RSS del kernel no van al día */

/* 0 si los KiB que abarca la lectura de smaps bastan para explicar el pico. */
static int falta_el_detalle(const struct resumen *resumen, cifra abarcado)
{
    cifra pico = resumen->pico.suma.rss;
    if (es_na(pico))
        return causa_de(pico);
    if (abarcado > pico / 2)
        return 0;
    return resumen->sin_smaps ? resumen->sin_smaps : SIN_DETALLE;
}

static void imprimir_ejecucion(const struct resumen *resumen, const struct vigilancia *v)
{
    const struct consumo *ultimo = historia_ultimo(&resumen->historia);
    fase("ejecución");
    linea(NULL, texto("programa", v->pid ? v->grupo.raiz.nombre : *v->orden),
          solo_si(v->comando.acabo, cuenta("estado", v->comando.estado)),
          solo_si(v->comando.senal, texto("señal", lanzador_nombre_de_senal(v->comando.senal))),
          solo_si(resumen->detenido, cuenta("detenido", 1)), en_segundos("duración", ultimo->us),
          cuenta("muestras", resumen->muestras), nota("abarca a todos sus descendientes"));
    if (ultimo->procesos > 0)
        linea("siguen vivos", cuenta("procesos", ultimo->procesos),
              cuenta("PID", v->grupo.miembros[0].proceso.pid),
              nota("es el mayor, y lo que hagan desde ahora no se cuenta"));
}

static void avisar_del_pico(const struct resumen *resumen, const struct vigilancia *v)
{
    cifra visto = resumen->mayor_visto;
    if (v->con_ocultos)
        puts("  Aviso: /proc oculta algún proceso (hidepid), y su memoria falta en las sumas.");
    else if (es_na(resumen->pico.suma.rss))
        puts(
            "  Aviso: ninguna muestra vio el pico, porque duró muy poco. Solo queda el "
            "registrado.");
    else if (v->registrado > visto + visto / 20 + RETRASO_KIB)
        printf("  Aviso: las muestras no vieron el pico del mayor proceso, sino el %lld %%. %s\n",
               100 * visto / v->registrado,
               v->grupo.comando ? "Prueba con --intervalo 1." : "Pudo ser antes de mirar.");
}

/* Las del mayor proceso del pico, o NA si la mejor lectura de smaps no sirve para darlas. */
static struct partes partes_del_mayor(const struct resumen *resumen)
{
    int causa = falta_el_detalle(resumen, resumen->mejor.rss);
    for (int i = 0; !causa && i < MAX_MAYORES; i++)
        if (resumen->mejor.partes[i].pid == resumen->mayores[0].proceso.pid)
            return resumen->mejor.partes[i];
    cifra nada = na(causa ? causa : SIN_DETALLE);
    return (struct partes){.heap = nada, .pila = nada, .datos = nada, .resto = nada};
}

static void imprimir_procesos(const struct resumen *resumen)
{
    struct partes partes = partes_del_mayor(resumen);
    for (int i = 0; i < MAX_MAYORES && resumen->mayores[i].memoria.rss > 0; i++) {
        const struct miembro *miembro = &resumen->mayores[i];
        const struct memoria *m = &miembro->memoria;
        linea(quien("proceso %d", i + 1), texto("nombre", miembro->proceso.nombre),
              cuenta("PID", miembro->proceso.pid), en_kib("RSS", m->rss),
              en_kib("anónima", m->anonima), en_kib("archivo", m->archivo),
              en_kib("compartida", m->compartida));
        if (i == 0)
            linea("proceso 1", en_kib("heap", partes.heap), en_kib("pila", partes.pila),
                  en_kib("datos", partes.datos), en_kib("resto", partes.resto),
                  nota("su anónima (smaps)"));
    }
}

static cifra mayor_pss(const struct resumen *resumen)
{
    if (!resumen->mayor_pss)
        return na(falta_el_detalle(resumen, 0));
    return resumen->pico.procesos > 1 && !smaps_reparte() ? na(SIN_REPARTO) : resumen->mayor_pss;
}

static void imprimir_pico(const struct resumen *resumen, const struct vigilancia *v)
{
    const struct memoria *m = &resumen->pico.suma;
    fase("pico");
    linea(NULL, en_kib("muestreado", m->rss), en_segundos("instante", resumen->pico.us),
          cuenta("procesos", resumen->pico.procesos), solo_si(v->con_ocultos, cuenta("parcial", 1)),
          nota("la mayor suma de RSS (status)"));
    linea(NULL, en_kib("registrado", v->registrado),
          nota(v->grupo.comando
                   ? "el pico que apuntó el kernel para el mayor proceso (wait4, VmHWM)"
                   : "el pico del mayor proceso desde que nació (VmHWM)"));
    avisar_del_pico(resumen, v);
    cifra pss = mayor_pss(resumen);
    linea(NULL, en_kib("PSS", pss),
          solo_si(!es_na(pss) && (resumen->sin_smaps || v->con_ocultos), cuenta("parcial", 1)),
          nota("lo más que se les vio ocupar de verdad, repartiendo lo común (smaps)"));
    linea(NULL, en_kib("anónima", m->anonima), en_kib("archivo", m->archivo),
          en_kib("compartida", m->compartida), nota("el RSS, por clases (status)"));
    linea(NULL, en_kib("Swap", m->swap), en_kib("tablas", m->tablas),
          nota("fuera del RSS: lo expulsado, y las tablas de páginas (status)"));
    linea(NULL, en_kib("virtual", m->virtual),
          solo_si(resumen->mayor_virtual > m->virtual,
                  en_kib("virtual_máximo", resumen->mayor_virtual)),
          nota("direcciones reservadas, se usen o no (status)"));
    if (resumen->pico.sonda)
        linea(NULL, en_kib("sonda", resumen->pico.sonda),
              nota("sus propias páginas, que no cuentan en lo demás"));
    imprimir_procesos(resumen);
}

static void imprimir_mapeos(const struct resumen *resumen)
{
    const struct lectura_de_smaps *lectura = &resumen->mejor;
    if (lectura->rss == 0)
        return;
    cifra pico = resumen->pico.suma.rss;
    fase("mapeos");
    linea(NULL, en_segundos("instante", lectura->us), en_kib("RSS", lectura->rss),
          solo_si(lectura->enormes.total, en_kib("enormes", lectura->enormes.total)),
          solo_si(lectura->perezosa.total, en_kib("LazyFree", lectura->perezosa.total)),
          nota("los mayores, con las filas de cada archivo juntas (smaps)"));
    if (llabs(lectura->rss - pico) > pico / 20 + RETRASO_KIB)
        printf(
            "  Aviso: los mapeos y las partes de la anónima se leyeron con el %lld %% del pico.\n",
            100 * lectura->rss / pico);
    for (int i = 0; i < MAX_MAYORES && lectura->filas[i].rss > 0; i++) {
        const struct fila_de_mapeos *fila = &lectura->filas[i];
        linea(quien("mapeo %d", i + 1), en_kib("RSS", fila->rss), en_kib("virtual", fila->virtual),
              texto("tipo", mapeo_nombre_del_tipo(fila->tipo)), cuenta("PID", fila->pid),
              texto("nombre", fila->nombre));
    }
}

static void imprimir_tendencia(const struct resumen *resumen)
{
    enum { MINIMO_US = 200 * 1000 }; /* en menos, cualquier programa parece crecer */
    const struct serie *serie = &resumen->privada;
    if (serie->n * serie->paso_us < MINIMO_US) {
        linea("al final", cuenta("crece", na(MUY_BREVE)));
        return;
    }
    struct tendencia t = tendencia_de(serie->valores, (size_t)serie->n, RETRASO_KIB);
    /* La perezosa sigue en el RSS, pero ya la devolvió. */
    bool crece = t.marcha == SIGUE && resumen->ultima.perezosa.total < t.subida / 2;
    cifra hasta = crece ? (cifra)t.cima : serie->n - 1, desde = hasta / 5; /* sin el arranque */
    linea("al final", cuenta("crece", crece),
          en_kib("cambio", serie->valores[hasta] - serie->valores[desde]),
          en_segundos("en", (hasta - desde) * serie->paso_us),
          nota(crece ? "seguía creciendo, lo que no prueba una fuga"
                     : "no crecía de forma sostenida"));
}

static void imprimir_evolucion(const struct resumen *resumen)
{
    const struct historia *historia = &resumen->historia;
    const struct consumo *primero = historia->puntos, *ultimo = historia_ultimo(historia);
    struct rafaga rafaga = historia_rafaga(historia);
    cifra menores = restar(ultimo->minflt, primero->minflt),
          mayores = restar(ultimo->majflt, primero->majflt);
    if (primero == ultimo)
        menores = mayores = na(SIN_INTERVALO);
    else if (ultimo->minflt == 0) /* ningún proceso arranca sin fallos */
        menores = mayores = na(CAUSA_AUSENTE);

    fase("evolución");
    linea("fallos", cuenta("menores", menores), cuenta("mayores", mayores),
          nota("los de todo el árbol mientras se miró (stat, wait4)"));
    if (rafaga.fallos > 0)
        linea("ráfaga", cuenta("fallos", rafaga.fallos), en_segundos("desde", rafaga.desde),
              en_segundos("hasta", rafaga.hasta), nota("el tramo más corto que reúne la mitad"));
    imprimir_tendencia(resumen);
}

/* Por qué falta algún proceso, o NULL. */
static const char *sin_ver(const struct resumen *resumen, const struct vigilancia *v)
{
    if (v->con_ocultos)
        return "/proc oculta algún proceso (hidepid)";
    if (resumen->cuentas.faltan)
        return "hubo más procesos a la vez de los que se pueden seguir";
    if (resumen->sin_smaps)
        return "no se pudieron leer los mapeos ni los descriptores de algún proceso";
    return NULL;
}

void resumen_imprimir_muestras(const struct resumen *resumen, const struct vigilancia *v)
{
    historia_imprimir(&resumen->historia);
    cuentas_imprimir(&resumen->cuentas);
    niveles_imprimir(&resumen->niveles, mayor_pss(resumen));
    if (sin_ver(resumen, v))
        linea("sin_ver", texto("causa_texto", sin_ver(resumen, v)));
}

void resumen_imprimir(const struct resumen *resumen, const struct vigilancia *v)
{
    imprimir_ejecucion(resumen, v);
    imprimir_pico(resumen, v);
    imprimir_mapeos(resumen);
    imprimir_evolucion(resumen);
}
