#include "medir.h"
#include "capacidades.h"
#include "kit.h"
#include "texto.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { INTENTOS = 3, ESPERAS = 10, NS_POR_ESPERA = 200 * 1000 * 1000 };

void entorno_liberar(struct entorno *entorno)
{
    free(entorno->texto.bytes);
    lectura_liberar(&entorno->lectura);
}

static void guardar_entorno(struct entorno *entorno, struct ejecucion ejecucion)
{
    if (!acabo_bien(&ejecucion))
        fallar("no se pudo examinar el entorno");
    entorno_liberar(entorno);
    free(ejecucion.errores.bytes);
    entorno->texto = ejecucion.salida;
    exigir(leer_salida(duplicar(entorno->texto), "informe del entorno", &entorno->lectura));
}

void medir_entorno(struct entorno *entorno, const struct rangos *rangos)
{
    if (rangos && !entorno->texto.bytes)
        guardar_entorno(entorno, ejecutar_lab("lab00", NULL, false));
    if (entorno->entero || (rangos && entorno_basta(rangos, &entorno->lectura)))
        return;
    guardar_entorno(entorno, ejecutar_entorno());
    entorno->entero = true;
}

static bool admite_excusa(const struct veredicto *veredicto)
{
    return veredicto->fallo != BIEN && veredicto->rango && *veredicto->rango->requiere;
}

static void excusar(struct veredicto *veredicto, const struct lectura *entorno, int total[FALLOS])
{
    char *desconocida, *motivo = excusa(veredicto->rango, entorno, &desconocida);
    free(desconocida);
    if (!motivo)
        return;
    total[veredicto->fallo]--;
    total[OMITIDA]++;
    veredicto->fallo = OMITIDA;
    free(veredicto->detalle);
    veredicto->detalle = motivo;
}

/* Si aquí se omitiría el laboratorio entero, una salida con aciertos viene de otra máquina. */
static bool viene_de_otra(struct expediente expediente, const struct lectura *entorno,
                          const struct veredictos *veredictos)
{
    struct veredictos aqui = {0};
    expediente.entorno = entorno;
    exigir(juzgar(expediente, &aqui));
    bool ajena = veredictos->total[BIEN] && (size_t)aqui.total[OMITIDA] == aqui.n;
    veredictos_liberar(&aqui);
    return ajena;
}

bool juzgar_sin_informe(struct expediente expediente, struct entorno *propio,
                        struct veredictos *veredictos)
{
    if (!juzgar(expediente, veredictos))
        return false;
    bool excusable = false;
    for (size_t i = 0; i < veredictos->n; i++)
        excusable |= admite_excusa(&veredictos->lista[i]);
    if (!excusable)
        return true;
    medir_entorno(propio, expediente.rangos);
    if (viene_de_otra(expediente, &propio->lectura, veredictos))
        return true;
    for (size_t i = 0; i < veredictos->n; i++)
        if (admite_excusa(&veredictos->lista[i]))
            excusar(&veredictos->lista[i], &propio->lectura, veredictos->total);
    if (veredictos->total[OMITIDA])
        avisar(
            "%s: se omite lo que esta máquina no puede mostrar; si viene de otra, dale a "
            "comprobar.sh su informe de entorno.sh, con --entorno INFORME",
            expediente.origen);
    return true;
}

static struct medicion medir_una_vez(struct encargo encargo)
{
    struct medicion medicion = {.ejecucion =
                                    ejecutar_lab(encargo.lab, encargo.opciones, encargo.callado)};
    struct veredictos *veredictos = &medicion.veredictos;
    char *origen = componer("salida de %s", encargo.lab);
    if (!leer_salida(duplicar(medicion.ejecucion.salida), origen, &medicion.salida) ||
        !juzgar(
            (struct expediente){encargo.rangos, encargo.entorno, &medicion.salida, origen, TODO},
            veredictos)) {
        avisar("%s", queja());
        dictar(veredictos,
               (struct veredicto){MAL, copiar("salida"),
                                  .detalle = copiar(". No respeta el formato del kit.")});
    }
    if (!acabo_bien(&medicion.ejecucion)) {
        char *final = como_termino(&medicion.ejecucion);
        dictar(veredictos, (struct veredicto){MAL, copiar("ejecución"),
                                              .detalle = componer(". %s %s.", encargo.lab, final)});
        free(final);
    }
    free(origen);
    return medicion;
}

/* Las páginas que el kernel ha reclamado, o cambiado de sitio al compactar la RAM. */
static unsigned long long trasiego(void)
{
    struct contenido vmstat;
    unsigned long long total = 0;
    leer_archivo("/proc/vmstat", 1, &vmstat);
    struct lineas lineas = {.resto = vmstat};
    for (const char *linea; (linea = siguiente_linea(&lineas));)
        if (empieza(linea, "pgsteal") || empieza(linea, "pgmigrate"))
            total += strtoull(linea + strcspn(linea, " "), NULL, 10);
    free(vmstat.bytes);
    return total;
}

/* El trasiego va por ráfagas: repetir enseguida sería caer en la misma. */
static void esperar_calma(void)
{
    for (int i = 0; i < ESPERAS; i++) {
        unsigned long long antes = trasiego();
        nanosleep(&(struct timespec){.tv_nsec = NS_POR_ESPERA}, NULL);
        if (trasiego() == antes)
            return;
    }
}

static bool fallo_una_fase(const struct veredictos *veredictos)
{
    for (size_t i = 0; i < veredictos->n; i++)
        if (veredictos->lista[i].fallo == MAL && veredictos->lista[i].de_una_fase)
            return true;
    return false;
}

/*
 * El kernel puede quitarle páginas a un experimento correcto, y smaps no sabe repartir la que está
 * moviendo. Solo si consta ese trasiego se repite la medida; un programa equivocado falla siempre.
 */
struct medicion medir(struct encargo encargo)
{
    for (int intento = 1;; intento++) {
        unsigned long long antes = trasiego();
        struct medicion medicion = medir_una_vez(encargo);
        if (intento == INTENTOS || !fallo_una_fase(&medicion.veredictos) || trasiego() == antes)
            return medicion;
        medicion_liberar(&medicion);
        avisar("%s salió MAL mientras el kernel reclamaba o movía páginas: se repite la medida",
               encargo.lab);
        esperar_calma();
    }
}

void medicion_liberar(struct medicion *medicion)
{
    ejecucion_liberar(&medicion->ejecucion);
    lectura_liberar(&medicion->salida);
    veredictos_liberar(&medicion->veredictos);
}
