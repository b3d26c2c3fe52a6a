/* Las muestras de un resumen: cuándo mirar, y cuándo parar. */
#include "causas.h"
#include "resumen.h"

#include <sys/param.h>

enum { PRORROGA_US = 2000 * 1000 }; /* para los que sobreviven al comando: un demonio no acaba */

static void anotar_maximos(struct resumen *resumen, const struct grupo *grupo,
                           const struct punto *punto)
{
    resumen->mayor_visto = MAX(resumen->mayor_visto, grupo->miembros[0].memoria.rss);
    resumen->mayor_virtual = MAX(resumen->mayor_virtual, punto->memoria.virtual);
    if (punto->memoria.rss <= resumen->pico.memoria.rss)
        return;
    resumen->pico = *punto;
    for (size_t i = 0; i < MAX_MAYORES; i++)
        resumen->mayores[i] = i < grupo->n ? grupo->miembros[i] : (struct miembro){0};
}

static void tomar_muestra(struct resumen *resumen, struct vigilancia *v, cifra us)
{
    struct consumo c = vigilancia_medir(v);
    struct punto punto = {us, c.suma, c.procesos, c.minflt, c.majflt, .hilos = c.hilos};
    resumen->muestras++;
    if (c.suma.rss > 0) {
        const struct pss *pss = &resumen->lupa.pss;
        lupa_mirar(&resumen->lupa, &v->grupo, us, &c);
        punto.pss =
            pss->leido ? pss->ahora : na(resumen->lupa.causa ? resumen->lupa.causa : SIN_DETALLE);
        punto.privada =
            acumular(MAX(c.herencia.propia + pss->copiada, c.herencia.mayor_anonima), c.suma.swap);
        if (es_na(c.suma.anonima)) /* un kernel que no da el RSS por clases */
            punto.privada = c.suma.rss;
        serie_anotar(&resumen->privada, us, punto.privada);
        anotar_maximos(resumen, &v->grupo, &punto);
        if (resumen->al_medir)
            resumen->al_medir(resumen->datos, &punto);
    }
    historia_anotar(&resumen->historia, punto);
}

static struct tendencia tendencia_de(const struct resumen *resumen)
{
    enum { DURACION_MINIMA_US = 200 * 1000, PAGINAS_POR_HIJO = 24 };
    if (historia_ultimo(&resumen->historia)->us < DURACION_MINIMA_US)
        return (struct tendencia){0};
    /* Hasta un hijo ocioso copia unas páginas al nacer. */
    cifra hijos = MAX(resumen->pico.procesos, 1) - 1;
    cifra al_nacer = hijos * PAGINAS_POR_HIJO * (cifra)bytes_por_pagina() / KIB;
    struct tendencia tendencia = serie_tendencia(&resumen->privada, CRECER_KIB + al_nacer);
    /* La perezosa sigue en el RSS, pero ya la devolvió. */
    if (resumen->lupa.ultimo.perezosa > tendencia.subida / 2)
        tendencia.crece = false;
    return tendencia;
}

/*
 * Muy seguidas al principio, por si dura poco, pero sin gastar en ellas más del 1 % del tiempo. El
 * tope es para un árbol enorme, que así apenas tendría muestras.
 */
static cifra pausa_us(cifra transcurrido, cifra cpu_gastada)
{
    enum { MINIMA = 1000, NORMAL = 20000, TOPE = 250000, CPU_INICIAL = 12000 };
    cifra pausa = MIN(MAX(transcurrido / 25, MINIMA), NORMAL);
    cifra deuda = (cpu_gastada - CPU_INICIAL) * 100 - transcurrido;
    return MAX(pausa, MIN(deuda, TOPE));
}

int resumen_seguir(struct resumen *resumen, struct vigilancia *v)
{
    const struct lanzamiento *comando = &v->comando;
    cifra origen = ahora_us(), periodo = v->intervalo * 1000, prorroga = 0;
    cifra cpu_previa = cpu_us(); /* exec conserva la del script */
    resumen->pico =
        (struct punto){na(SIN_MUESTRA), memoria_na(SIN_MUESTRA), .procesos = na(SIN_MUESTRA)};
    resumen->mayor_virtual = na(SIN_MUESTRA);
    vigilancia_arrancar(v);
    if (comando->orden) { /* hasta su exec es una copia nuestra: no se mira */
        historia_empezar_de_cero(&resumen->historia);
        vigilancia_esperar(v, ahora_us() + pausa_us(0, 0));
    }
    for (;;) {
        cifra us = ahora_us() - origen;
        tomar_muestra(resumen, v, us);
        if (v->ultimo.terminado && !prorroga)
            prorroga = us + PRORROGA_US;
        if (prorroga && (!v->ultimo.procesos || comando->parada || us >= prorroga))
            break;
        if (comando->basta || resumen->muestras == v->muestras)
            break;
        if (v->duracion_us && us >= v->duracion_us) {
            v->cumplida = true;
            lanzador_detener(&v->comando);
            break;
        }
        us = ahora_us() - origen;
        cifra cpu = cpu_us() - cpu_previa - resumen->lupa.gastado_us - resumen->gastado_us;
        cifra plazo = periodo ? (us / periodo + 1) * periodo : us + pausa_us(us, cpu);
        if (v->duracion_us)
            plazo = MIN(plazo, v->duracion_us);
        vigilancia_esperar(v, origen + (prorroga ? MIN(plazo, prorroga) : plazo));
    }
    resumen->tendencia = tendencia_de(resumen);
    int estado = vigilancia_concluir(v);
    if (comando->orden && comando->basta) /* los de la última muestra ya no están */
        tomar_muestra(resumen, v, ahora_us() - origen);
    return estado;
}

int resumir(struct vigilancia *v)
{
    static struct resumen resumen;
    if (!v->pid && !*v->orden)
        fallar("--resumen necesita --pid o un comando");
    vigilancia_abrir(v);
    int estado = resumen_seguir(&resumen, v);
    if (!v->comando.error) {
        historia_imprimir(&resumen.historia);
        resumen_imprimir(&resumen, v);
        fin();
    }
    return estado;
}
