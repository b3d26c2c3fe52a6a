/* El bucle que mide: una muestra, a veces una lectura más cara, y una pausa. */
#include "causas.h"
#include "resumen.h"

#include <stdlib.h>
#include <sys/param.h>

enum { PRORROGA_US = 2000 * 1000 }; /* para los que sobreviven al comando: un demonio no acaba */

/* Devuelve si le tocaba. */
static bool inventariar_si_toca(struct resumen *resumen, struct grupo *grupo, cifra us)
{
    if (us < resumen->proximo_inventario_us)
        return false;
    cifra antes = cpu_us();
    resumen->inventario = inventariar(grupo);
    resumen->proximo_inventario_us = us + ritmo_pausa_de_inventario(us, cpu_us() - antes);
    return true;
}

static void anotar_smaps(struct resumen *resumen, const struct grupo *grupo, cifra us)
{
    struct lectura_de_smaps lectura = leer_smaps(grupo, us);
    if (lectura.causa)
        resumen->sin_smaps = lectura.causa;
    if (lectura.rss >= resumen->mejor.rss)
        resumen->mejor = lectura;
    if (lectura.se_fue_alguno || lectura.pss <= 0)
        return;
    if (!grupo->comando && !resumen->ultima.pss)
        resumen->ya_copiada = lectura.copiada;
    resumen->ultima = lectura;
    resumen->mayor_pss = MAX(resumen->mayor_pss, lectura.pss);
    for (int i = 0; i < MAX_MAYORES; i++)
        cuentas_anotar_partes(&resumen->cuentas, &lectura.partes[i]);
    niveles_de_smaps(&resumen->niveles, grupo, &lectura, resumen->ya_copiada);
}

/* Lo que no da status es de la última lectura, salvo que la muestra lo desmienta. */
static void completar(const struct resumen *resumen, struct consumo *c)
{
    cifra sin_copiar = MAX(c->heredada - resumen->ultima.copiada, 0);
    cifra anonima = memoria_anonima(&c->suma) - sin_copiar;
    c->privada = acumular(MAX(anonima, c->mayor_anonima), c->suma.swap);
    c->pss = MIN(MAX(resumen->ultima.pss, c->mayor_anonima), c->suma.rss);
    if (!resumen->ultima.pss)
        c->pss = na(resumen->sin_smaps ? resumen->sin_smaps : SIN_DETALLE);
    c->descriptores = resumen->inventario.descriptores;
    c->mapeos = resumen->inventario.mapeos;
    c->en_archivos = resumen->inventario.en_archivos;
}

static void anotar_maximos(struct resumen *resumen, const struct grupo *grupo,
                           const struct consumo *c)
{
    resumen->mayor_visto = MAX(resumen->mayor_visto, grupo->miembros[0].memoria.rss);
    resumen->mayor_virtual = MAX(resumen->mayor_virtual, c->suma.virtual);
    resumen->mayor_pss = MAX(resumen->mayor_pss, c->pss);
    niveles_de_status(&resumen->niveles, grupo, c);
    if (c->suma.rss <= resumen->pico.suma.rss)
        return;
    resumen->pico = *c;
    for (size_t i = 0; i < MAX_MAYORES; i++)
        resumen->mayores[i] = i < grupo->n ? grupo->miembros[i] : (struct miembro){0};
}

/* Devuelve la CPU que costó la muestra, sin las lecturas que llevan su propio ritmo. */
static cifra muestrear_una_vez(struct resumen *resumen, struct vigilancia *v, cifra us)
{
    cifra antes = cpu_us();
    struct consumo c = vigilancia_medir(v);
    cifra coste = cpu_us() - antes;
    c.us = us;
    resumen->muestras++;
    bool con_inventario = inventariar_si_toca(resumen, &v->grupo, us);
    cuentas_anotar(&resumen->cuentas, &v->grupo, us);
    if (c.suma.rss > 0) {
        if (ritmo_toca_smaps(&resumen->ritmo, &c)) {
            antes = cpu_us();
            anotar_smaps(resumen, &v->grupo, us);
            resumen->ritmo.coste_us = cpu_us() - antes;
        }
        completar(resumen, &c);
        serie_anotar(&resumen->privada, us, c.privada);
        anotar_maximos(resumen, &v->grupo, &c);
        if (con_inventario)
            niveles_del_inventario(&resumen->niveles, &resumen->inventario, &c);
    }
    historia_anotar(&resumen->historia, c);
    return coste;
}

/* Devuelve false si hay que acabar ya. Un solo Ctrl-C no basta: el comando puede sobrevivirle. */
static bool esperar(struct resumen *resumen, struct vigilancia *v, cifra plazo_us)
{
    if (lanzador_esperar(&v->comando, plazo_us) == LANZADOR_PARADA)
        cuentas_interrumpir(&resumen->cuentas);
    return !v->comando.basta;
}

/* Devuelve si paró porque se cumplió la duración pedida. */
static bool muestrear_hasta_el_final(struct resumen *resumen, struct vigilancia *v, cifra origen)
{
    cifra periodo = v->intervalo * 1000, final = v->duracion_us;
    cifra plazo = v->comando.orden ? ahora_us() - origen + ritmo_pausa_de_muestras(0, 0) : 0;
    while (esperar(resumen, v, origen + plazo) || !resumen->muestras) {
        cifra us = ahora_us() - origen;
        cifra coste = muestrear_una_vez(resumen, v, us);
        if (v->ultimo.terminado && (!v->ultimo.procesos || v->comando.parada))
            break;
        if (v->comando.basta || resumen->muestras == v->muestras)
            break;
        if (v->ultimo.terminado && !final)
            final = us + PRORROGA_US;
        if (final && us >= final)
            return v->duracion_us > 0;
        us = ahora_us() - origen;
        plazo = periodo ? (us / periodo + 1) * periodo : us + ritmo_pausa_de_muestras(us, coste);
        if (final)
            plazo = MIN(plazo, final);
    }
    return false;
}

int resumen_seguir(struct resumen *resumen, struct vigilancia *v)
{
    struct lanzamiento *comando = &v->comando;
    resumen->pico.suma = memoria_na(SIN_MUESTRA);
    resumen->pico.us = resumen->pico.procesos = resumen->mayor_virtual = na(SIN_MUESTRA);
    if (comando->orden) /* hasta su exec es una copia nuestra: no se mira */
        historia_anotar(&resumen->historia, (struct consumo){.suma = memoria_na(SIN_ARRANCAR)});
    if (v->grupo.sonda) /* al recibir TERM, el comando puede liberar lo que tenía */
        comando->al_bastar = v->grupo.sonda->congelar;
    v->grupo.sin_io = true;
    cifra origen = ahora_us();
    vigilancia_arrancar(v);
    bool cumplida = !comando->error && muestrear_hasta_el_final(resumen, v, origen);

    cuentas_interrumpir(&resumen->cuentas);
    resumen->detenido = cumplida || comando->parada || (v->pid && !v->ultimo.terminado);
    bool lo_terminamos = cumplida && !comando->acabo;
    if (cumplida)
        lanzador_detener(comando);
    if (v->grupo.sonda)
        v->grupo.sonda->congelar();
    int estado = vigilancia_concluir(v);

    if (comando->orden && comando->basta) { /* los de la última muestra ya no están */
        struct consumo c = vigilancia_medir(v);
        c.us = ahora_us() - origen;
        historia_anotar(&resumen->historia, c);
    } else if (comando->orden) {
        cuentas_anotar_pico(&resumen->cuentas, v->registrado);
    }
    return lo_terminamos ? EXIT_SUCCESS : estado;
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
