#include "medir.h"
#include "base/texto.h"
#include "nucleo/kit/kit.h"
#include "nucleo/rangos/revision.h"
#include "programa.h"

#include <stdlib.h>
#include <time.h>

enum { INTENTOS = 3, ESPERAS = 10, NS_POR_ESPERA = 200 * 1000 * 1000 };

void medir_entorno(struct entorno *entorno, const struct rangos *rangos, size_t n)
{
    if (entorno->texto.bytes)
        return;
    struct arena *anterior = arena_usar(NULL); /* sirve para muchas salidas, cada una en su arena */
    struct contenido requiere;
    FILE *lista = escribir_en(&requiere);
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < rangos[i].n_filas; j++)
            if (*rangos[i].filas[j].requiere)
                fprintf(lista, "%s ", rangos[i].filas[j].requiere);
    fclose(lista);

    struct captura ejecucion = ejecutar_entorno(rangos ? requiere.bytes : NULL);
    if (!acabo_bien(&ejecucion))
        fallar("no se pudo examinar el entorno");
    entorno->texto = ejecucion.salida;
    exigir(leer_salida(duplicar(entorno->texto), "informe del entorno", &entorno->lectura));
    arena_usar(anterior);
}

/* Examinar la máquina es lento: solo se hace si puede explicar algún fallo. */
static bool algun_fallo_admite_excusa(const struct veredictos *veredictos,
                                      const struct rangos *rangos)
{
    for (size_t i = 0; i < veredictos->n; i++) {
        const struct veredicto *veredicto = &veredictos->lista[i];
        if (falla(veredicto) && veredicto->rango && *veredicto->rango->requiere)
            return true;
    }
    return veredictos->total[FALTA] && rangos->n_necesidades;
}

bool cotejar_guardada(struct comparacion comparacion, struct entorno *propio,
                      struct veredictos *veredictos)
{
    if (!cotejar(comparacion, veredictos))
        return false;
    if (comparacion.salida->partida && estado_de(veredictos->total) == ESTADO_MAL)
        return quejarse_de_la_partida(comparacion.salida, comparacion.origen);
    if (comparacion.entorno->n_medidas ||
        !algun_fallo_admite_excusa(veredictos, comparacion.rangos))
        return true;

    medir_entorno(propio, comparacion.rangos, 1);
    comparacion.entorno = &propio->lectura;
    struct veredictos aqui = {0};
    /* Si aquí se omitirían todas las filas, una salida con aciertos viene de otra máquina. */
    bool viene_de_otra = veredictos->total[BIEN] > 0;
    for (size_t i = 0; i < veredictos->n; i++) {
        struct veredicto dado = veredictos->lista[i], otro = excusado(comparacion, dado);
        viene_de_otra &= !dado.rango || otro.dictamen == OMITIDA;
        dictar(&aqui, falla(&dado) ? otro : dado);
    }
    if (aqui.total[OMITIDA] && !viene_de_otra) {
        *veredictos = aqui;
        avisar(
            "%s: se omite lo que esta máquina no puede mostrar; si viene de otra, dale a "
            "comprobar.sh su informe de entorno.sh, con --entorno INFORME",
            comparacion.origen);
    }
    return true;
}

/* Ni un fallo del juez ni un límite de esta máquina dicen nada del programa. */
static void exigir_juicio(struct plan_de_medida plan, const struct medicion *medicion)
{
    bool entero = acabo_bien(&medicion->ejecucion);
    const char *limite = limite_escaso(plan.rangos, plan.entorno);
    if (limite && (!entero || acabo_mal(&medicion->veredictos)))
        fallar("aquí no se puede juzgar %s: %s", plan.lab, limite);
    if (!entero)
        fallar("no se puede juzgar %s: el juez %s", plan.lab, como_termino(&medicion->ejecucion));
}

static struct medicion medir_una_vez(struct plan_de_medida plan)
{
    struct medicion medicion = {.ejecucion = ejecutar_lab(plan.lab, plan.opciones, plan.callado)};
    struct veredictos *veredictos = &medicion.veredictos;
    const char *origen = componer("salida de %s", plan.lab);
    struct comparacion comparacion = {plan.rangos, plan.entorno, &medicion.salida, origen, TODO};
    if (!leer_salida(duplicar(medicion.ejecucion.salida), origen, &medicion.salida) ||
        !cotejar(comparacion, veredictos)) {
        avisar("%s", queja());
        dictar(veredictos, (struct veredicto){MAL, LA_SALIDA, "salida",
                                              .causa = "no respeta el formato del kit"});
    }
    if (plan.rangos->de_un_reto && !plan.callado)
        exigir_juicio(plan, &medicion);
    if (!acabo_bien(&medicion.ejecucion)) {
        const char *causa = componer("%s %s", plan.lab, como_termino(&medicion.ejecucion));
        struct veredicto final = {MAL, LA_EJECUCION, "ejecución", .causa = causa};
        dictar(veredictos, excusado(comparacion, final));
    }
    return medicion;
}

/* Las páginas que el kernel ha reclamado, o cambiado de sitio al compactar la RAM. */
static unsigned long long paginas_movidas(void)
{
    struct contenido vmstat;
    unsigned long long total = 0;
    leer_archivo("/proc/vmstat", 1, &vmstat);
    struct por_lineas lineas = {.resto = vmstat};
    for (const char *linea; (linea = siguiente_linea(&lineas));)
        if (empieza(linea, "pgsteal") || empieza(linea, "pgmigrate"))
            total += strtoull(linea + strcspn(linea, " "), NULL, 10);
    return total;
}

/* El kernel mueve páginas por ráfagas: repetir enseguida sería caer en la misma. */
static void esperar_calma(void)
{
    for (int i = 0; i < ESPERAS; i++) {
        unsigned long long antes = paginas_movidas();
        nanosleep(&(struct timespec){.tv_nsec = NS_POR_ESPERA}, NULL);
        if (paginas_movidas() == antes)
            return;
    }
}

static bool alguna_fase_mal(const struct veredictos *veredictos)
{
    for (size_t i = 0; i < veredictos->n; i++)
        if (veredictos->lista[i].dictamen == MAL && veredictos->lista[i].donde.fase > 0)
            return true;
    return false;
}

/*
 * El kernel puede quitarle páginas a un experimento correcto, y smaps no sabe repartir la que está
 * moviendo. Solo si consta ese movimiento se repite la medida; un programa equivocado falla
 * siempre, y entonces no se culpa al kernel.
 */
struct medicion medir(struct plan_de_medida plan)
{
    for (int intento = 1;; intento++) {
        unsigned long long antes = paginas_movidas();
        struct medicion medicion = medir_una_vez(plan);
        if (intento > 1 && estado_de(medicion.veredictos.total) != ESTADO_MAL)
            avisar("%s salió MAL mientras el kernel reclamaba o movía páginas, y bien al repetirlo",
                   plan.lab);
        if (intento == INTENTOS || !alguna_fase_mal(&medicion.veredictos) ||
            paginas_movidas() == antes)
            return medicion;
        esperar_calma();
    }
}

char *grabada_si_no_se_mide(const char *lab, const struct veredictos *veredictos)
{
    return veredictos->total[OMITIDA] && estado_de(veredictos->total) == ESTADO_OMITIDO
               ? archivo_del_lab(lab, "grabada.txt")
               : NULL;
}

void probar_los_casos(struct plan_de_medida plan, struct veredictos *veredictos)
{
    for (size_t i = 0; i < plan.rangos->n_casos && estado_de(veredictos->total) == EXIT_SUCCESS;
         i++) {
        plan.opciones = plan.rangos->casos[i];
        struct medicion medicion = medir(plan);
        revisar_opciones(plan.rangos, &medicion.salida, plan.opciones, &medicion.veredictos);
        for (size_t j = 0; j < medicion.veredictos.n; j++) {
            struct veredicto veredicto = medicion.veredictos.lista[j];
            veredicto.opciones = plan.opciones;
            veredicto.breve = true;
            dictar(veredictos, veredicto);
        }
    }
}
