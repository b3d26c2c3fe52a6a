/* El bucle que mide: una muestra, a veces una lectura más cara, y una pausa. */
#include "causas.h"
#include "resumen.h"

#include <stdlib.h>
#include <sys/param.h>

enum { PRORROGA_US = 2000 * 1000 }; /* para los que sobreviven al comando: un demonio no acaba */

static void leer_smaps(struct resumen *resumen, const struct grupo *grupo, cifra us)
{
    struct detalle detalle = detalle_leer(grupo, us);
    if (detalle.causa)
        resumen->sin_smaps = detalle.causa;
    if (detalle.rss >= resumen->mejor.rss)
        resumen->mejor = detalle;
    if (detalle.se_fue_alguno || detalle.pss <= 0)
        return;
    if (!grupo->comando && !resumen->ultimo.pss)
        resumen->copiada_previa = detalle.copiada;
    resumen->ultimo = detalle;
    resumen->mayor_pss = MAX(resumen->mayor_pss, detalle.pss);
    cuentas_detallar(&resumen->cuentas, &detalle);
    niveles_de_smaps(&resumen->niveles, grupo, &detalle, detalle.copiada - resumen->copiada_previa);
}

static void anotar_cuentas(struct resumen *resumen, const struct grupo *grupo, cifra us)
{
    if (us < resumen->proximo_inventario_us) {
        cuentas_anotar(&resumen->cuentas, grupo, us, NULL);
        return;
    }
    cifra antes = cpu_us();
    free(resumen->inventario.inodos);
    resumen->inventario = (struct inventario_total){.us = us};
    cuentas_anotar(&resumen->cuentas, grupo, us, &resumen->inventario);
    resumen->proximo_inventario_us = us + ritmo_pausa_de_inventario(us, cpu_us() - antes);
}

/* Lo que no da status es de la última lectura, salvo que la muestra lo desmienta. */
static void completar(const struct resumen *resumen, const struct consumo *c, struct punto *punto)
{
    const struct herencia *herencia = &c->herencia;
    cifra copiada = MIN(resumen->ultimo.copiada, herencia->heredada);
    punto->privada =
        acumular(MAX(herencia->propia + copiada, herencia->mayor_anonima), c->suma.swap);
    punto->pss = MIN(MAX(resumen->ultimo.pss, herencia->mayor_anonima), c->suma.rss);
    if (!resumen->ultimo.pss)
        punto->pss = na(resumen->sin_smaps ? resumen->sin_smaps : SIN_DETALLE);
    punto->descriptores = resumen->inventario.descriptores;
    punto->mapeos = resumen->inventario.mapeos;
    punto->en_archivos = resumen->inventario.en_archivos;
}

static void anotar_maximos(struct resumen *resumen, const struct grupo *grupo,
                           const struct punto *punto)
{
    resumen->mayor_visto = MAX(resumen->mayor_visto, grupo->miembros[0].memoria.rss);
    resumen->mayor_virtual = MAX(resumen->mayor_virtual, punto->memoria.virtual);
    resumen->mayor_pss = MAX(resumen->mayor_pss, punto->pss);
    if (punto->memoria.rss <= resumen->pico.memoria.rss)
        return;
    resumen->pico = *punto;
    for (size_t i = 0; i < MAX_MAYORES; i++)
        resumen->mayores[i] = i < grupo->n ? grupo->miembros[i] : (struct miembro){0};
}

/* Devuelve la CPU que costó la muestra, sin las lecturas que llevan su propio ritmo. */
static cifra tomar_muestra(struct resumen *resumen, struct vigilancia *v, cifra us)
{
    cifra antes = cpu_us();
    struct consumo c = vigilancia_medir(v);
    cifra coste = cpu_us() - antes;
    struct punto punto = {us,       c.suma,           c.procesos,       c.minflt,
                          c.majflt, .hilos = c.hilos, .vivos = c.vivos, .sonda = c.sonda};
    resumen->muestras++;
    anotar_cuentas(resumen, &v->grupo, us);
    if (c.suma.rss > 0) {
        if (ritmo_toca_smaps(&resumen->ritmo, us, &c)) {
            antes = cpu_us();
            leer_smaps(resumen, &v->grupo, us);
            resumen->ritmo.coste_us = cpu_us() - antes;
        }
        completar(resumen, &c, &punto);
        serie_anotar(&resumen->privada, us, punto.privada);
        anotar_maximos(resumen, &v->grupo, &punto);
        niveles_anotar(&resumen->niveles, &v->grupo, &punto, &resumen->inventario);
    }
    historia_anotar(&resumen->historia, punto);
    return coste;
}

/* Devuelve false si hay que acabar ya. Un solo Ctrl-C no basta: el comando puede sobrevivirle. */
static bool esperar(struct resumen *resumen, struct vigilancia *v, cifra plazo_us)
{
    if (lanzador_esperar(&v->comando, plazo_us) == LANZADOR_PARADA)
        cuentas_interrumpir(&resumen->cuentas);
    return !v->comando.basta;
}

static void muestrear(struct resumen *resumen, struct vigilancia *v, cifra origen)
{
    cifra periodo = v->intervalo * 1000, final = v->duracion_us;
    cifra plazo = v->comando.orden ? ahora_us() - origen + ritmo_pausa_de_muestras(0, 0) : 0;
    while (esperar(resumen, v, origen + plazo) || !resumen->muestras) {
        cifra us = ahora_us() - origen;
        cifra coste = tomar_muestra(resumen, v, us);
        if (v->ultimo.terminado && (!v->ultimo.procesos || v->comando.parada))
            return;
        if (v->ultimo.terminado && !final)
            final = us + PRORROGA_US;
        if (v->comando.basta || resumen->muestras == v->muestras)
            return;
        if (final && us >= final) {
            v->cumplida = v->duracion_us > 0;
            return;
        }
        us = ahora_us() - origen;
        plazo = periodo ? (us / periodo + 1) * periodo : us + ritmo_pausa_de_muestras(us, coste);
        if (final)
            plazo = MIN(plazo, final);
    }
}

int resumen_seguir(struct resumen *resumen, struct vigilancia *v)
{
    struct lanzamiento *comando = &v->comando;
    resumen->pico =
        (struct punto){na(SIN_MUESTRA), memoria_na(SIN_MUESTRA), .procesos = na(SIN_MUESTRA)};
    resumen->mayor_virtual = na(SIN_MUESTRA);
    if (comando->orden) /* hasta su exec es una copia nuestra: no se mira */
        historia_empezar_de_cero(&resumen->historia);
    if (v->grupo.sonda) /* al recibir TERM, el comando puede liberar lo que tenía */
        comando->al_bastar = v->grupo.sonda->congelar;
    v->grupo.sin_io = true;
    cifra origen = ahora_us();
    vigilancia_arrancar(v);
    if (!comando->error)
        muestrear(resumen, v, origen);

    cuentas_interrumpir(&resumen->cuentas);
    resumen->detenido = v->cumplida || comando->parada || (v->pid && !v->ultimo.terminado);
    bool lo_terminamos = v->cumplida && !comando->acabo;
    if (v->cumplida)
        lanzador_detener(comando);
    if (v->grupo.sonda)
        v->grupo.sonda->congelar();
    int estado = vigilancia_concluir(v);

    if (comando->orden && comando->basta) { /* los de la última muestra ya no están */
        struct consumo c = vigilancia_medir(v);
        historia_anotar(&resumen->historia, (struct punto){ahora_us() - origen, c.suma, c.procesos,
                                                           c.minflt, .majflt = c.majflt});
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
