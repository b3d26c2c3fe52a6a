#include "medir.h"
#include "base/texto.h"
#include "nucleo/kit/kit.h"
#include "programa.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { INTENTOS = 3, ESPERAS = 10, NS_POR_ESPERA = 200 * 1000 * 1000 };

void medir_entorno(struct entorno *entorno, const struct rangos *rangos, size_t n)
{
    if (entorno->texto.bytes)
        return;
    struct arena *anterior = arena_usar(NULL);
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
    entorno->texto = duplicar(ejecucion.salida);
    exigir(leer_salida(duplicar(entorno->texto), "informe del entorno", &entorno->lectura));
    arena_usar(anterior);
}

static bool admite_excusa(const struct veredicto *veredicto, const struct rangos *rangos)
{
    if (veredicto->dictamen == FALTA && rangos->n_necesidades)
        return true;
    return veredicto->dictamen != BIEN && veredicto->rango && *veredicto->rango->requiere;
}

/* Por qué se omitiría en esa máquina, o NULL. */
static char *motivo_en(const struct lectura *entorno, const struct veredicto *veredicto,
                       const struct rangos *rangos)
{
    char *desconocida = NULL;
    char *motivo = veredicto->rango ? excusa(veredicto->rango, entorno, &desconocida) : NULL;
    soltar(desconocida);
    if (!motivo && veredicto->dictamen == FALTA && !rangos->de_un_reto)
        return limites_escasos(rangos, entorno);
    return motivo;
}

static void excusar(struct veredicto *veredicto, const struct rangos *rangos,
                    const struct lectura *entorno, int total[DICTAMENES])
{
    char *motivo = motivo_en(entorno, veredicto, rangos);
    if (!motivo)
        return;
    total[veredicto->dictamen]--;
    total[OMITIDA]++;
    veredicto->dictamen = OMITIDA;
    soltar(veredicto->detalle);
    veredicto->detalle = motivo;
}

/* Si aquí se omitirían todas las filas, una salida con aciertos viene de otra máquina. */
static bool viene_de_otra(const struct veredictos *veredictos, const struct rangos *rangos,
                          const struct lectura *entorno)
{
    for (size_t i = 0; i < veredictos->n; i++) {
        char *motivo = motivo_en(entorno, &veredictos->lista[i], rangos);
        if (!motivo && veredictos->lista[i].rango)
            return false;
        soltar(motivo);
    }
    return veredictos->total[BIEN] > 0;
}

bool cotejar_guardada(struct comparacion comparacion, struct entorno *propio,
                      struct veredictos *veredictos)
{
    if (!cotejar(comparacion, veredictos))
        return false;
    if (comparacion.salida->partida && estado_de(veredictos->total) == ESTADO_MAL)
        return quejarse_de_la_partida(comparacion.salida, comparacion.origen);
    bool excusable = false;
    for (size_t i = 0; i < veredictos->n; i++)
        excusable |= admite_excusa(&veredictos->lista[i], comparacion.rangos);
    if (!excusable || comparacion.entorno->n_medidas)
        return true;
    medir_entorno(propio, comparacion.rangos, 1);
    if (viene_de_otra(veredictos, comparacion.rangos, &propio->lectura))
        return true;
    for (size_t i = 0; i < veredictos->n; i++)
        if (admite_excusa(&veredictos->lista[i], comparacion.rangos))
            excusar(&veredictos->lista[i], comparacion.rangos, &propio->lectura, veredictos->total);
    if (veredictos->total[OMITIDA])
        avisar(
            "%s: se omite lo que esta máquina no puede mostrar; si viene de otra, dale a "
            "comprobar.sh su informe de entorno.sh, con --entorno INFORME",
            comparacion.origen);
    return true;
}

/* Ni un fallo del juez ni un límite de esta máquina dicen nada del programa. */
static void exigir_juicio(struct plan_de_medida plan, const struct medicion *medicion)
{
    bool entero = acabo_bien(&medicion->ejecucion);
    char *limite = limites_escasos(plan.rangos, plan.entorno);
    if (limite && (!entero || acabo_mal(&medicion->veredictos)))
        fallar("aquí no se puede juzgar %s%s", plan.lab, limite);
    if (!entero)
        fallar("no se puede juzgar %s: el juez %s", plan.lab, como_termino(&medicion->ejecucion));
    soltar(limite);
}

static struct medicion medir_una_vez(struct plan_de_medida plan)
{
    struct medicion medicion = {.ejecucion = ejecutar_lab(plan.lab, plan.opciones, plan.callado)};
    struct veredictos *veredictos = &medicion.veredictos;
    char *origen = componer("salida de %s", plan.lab);
    struct comparacion comparacion = {plan.rangos, plan.entorno, &medicion.salida, origen, TODO};
    if (!leer_salida(duplicar(medicion.ejecucion.salida), origen, &medicion.salida) ||
        !cotejar(comparacion, veredictos)) {
        avisar("%s", queja());
        dictar(veredictos,
               (struct veredicto){MAL, copiar("salida"),
                                  .detalle = copiar(". No respeta el formato del kit.")});
    }
    if (plan.rangos->de_un_reto && !plan.callado)
        exigir_juicio(plan, &medicion);
    if (!acabo_bien(&medicion.ejecucion)) {
        char *final = como_termino(&medicion.ejecucion);
        dictar_ausencia(comparacion, veredictos,
                        (struct veredicto){MAL, copiar("ejecución"),
                                           .detalle = componer(". %s %s.", plan.lab, final)});
        soltar(final);
    }
    soltar(origen);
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
    soltar(vmstat.bytes);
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
        if (veredictos->lista[i].dictamen == MAL && veredictos->lista[i].fase > 0)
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

/* El valor de una opción según la salida: lo dice su fila «opción» o un parámetro con su nombre. */
static double valor_usado(const struct rangos *rangos, const struct lectura *salida,
                          const char *opcion)
{
    struct contexto contexto = {.rangos = rangos, .salida = salida};
    for (size_t i = 0; i < rangos->n_opciones; i++) {
        if (!igual(rangos->opciones[i].nombre, opcion))
            continue;
        double valor = evaluar(rangos->opciones[i].usada, &contexto);
        return *contexto.carencia ? NAN : redondear(valor);
    }
    const struct parametro *parametro = buscar_parametro(salida, opcion + 2);
    return parametro ? valor_del_parametro(rangos, parametro) : NAN;
}

/* Los rangos se fían de los parámetros de la salida: no verían que se ha desoído una opción. */
static void revisar_opciones(struct plan_de_medida plan, struct medicion *medicion)
{
    char *palabras = copiar(plan.opciones), *resto = palabras;
    const char *opcion = "";
    for (const char *palabra; (palabra = separar(&resto, " ")); opcion = palabra) {
        if (!empieza(opcion, "--") || !es_numero(palabra))
            continue;
        double usado = valor_usado(plan.rangos, &medicion->salida, opcion);
        if (!isnan(usado) && usado != strtod(palabra, NULL))
            dictar(&medicion->veredictos,
                   (struct veredicto){
                       MAL, componer("%s = %s", opcion, NUMERO(usado)),
                       .detalle = componer("; se esperaba %s. La salida no es la que se pidió.",
                                           palabra)});
    }
    soltar(palabras);
}

void probar_los_casos(struct plan_de_medida plan, struct veredictos *veredictos)
{
    for (size_t i = 0; i < plan.rangos->n_casos && estado_de(veredictos->total) == EXIT_SUCCESS;
         i++) {
        plan.opciones = plan.rangos->casos[i];
        struct medicion medicion = medir(plan);
        revisar_opciones(plan, &medicion);
        for (size_t j = 0; j < medicion.veredictos.n; j++) {
            struct veredicto veredicto = medicion.veredictos.lista[j];
            veredicto.caso = componer("con %s: %s", plan.opciones, veredicto.caso);
            veredicto.detalle = copiar(veredicto.detalle);
            veredicto.breve = true;
            dictar(veredictos, veredicto);
        }
    }
}
