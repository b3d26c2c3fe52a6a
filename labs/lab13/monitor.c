/*
 * El kernel cuenta los fallos y las lecturas desde el arranque, y un total no dice cuándo pasó
 * nada. Para ver una ráfaga hay que tomar una muestra cada cierto tiempo y restarle la anterior.
 * Aquí se hace esa resta; muestra.c lee los totales, e informe.c los imprime.
 */
#include "informe.h"
#include "instrumentos/muestreo/causas.h"
#include "instrumentos/muestreo/resumen.h"
#include "opciones.h"

static const char AYUDA[] =
    "Uso: monitor [--intervalo MS] [--muestras N] [--pss] [--salida ARCHIVO] [--proc DIR]\n"
    "             [--resumen] [--pid PID | -- COMANDO...]\n"
    "Muestra cada cierto tiempo la memoria libre, el slab, la caché, los fallos y el disco.\n"
    "  --intervalo MS    entre dos muestras (1000)\n"
    "  --muestras N      cuántas toma (5; con un proceso, hasta que termine). Ctrl-C también para\n"
    "  --pid PID         añade ese proceso con sus descendientes\n"
    "  -- COMANDO...     lo ejecuta, lo añade y termina con su mismo estado\n"
    "  --pss             añade el PSS, que cuesta mucho más de leer\n"
    "  --resumen         sigue solo al proceso, y al final explica su pico, como memoria.sh\n"
    "  --salida ARCHIVO  escribe el informe en un archivo nuevo, sin lo que imprima el comando\n"
    "  --proc DIR        lee otro /proc\n";

/* Un total solo crece. Si ha bajado, la resta no mide nada. */
static cifra avance(cifra antes, cifra ahora)
{
    cifra cambio = restar(ahora, antes);
    return !es_na(cambio) && cambio < 0 ? na(RETROCESO) : cambio;
}

/* Lo que pasó entre dos muestras. También se resta el reloj: nadie despierta a la hora exacta. */
static struct cambios restar_muestras(const struct muestra *antes, const struct muestra *ahora)
{
    return (struct cambios){
        .us = ahora->us - antes->us,
        .vigilados = avance(antes->vigilados, ahora->vigilados),
        .fallos = avance(antes->sistema.fallos, ahora->sistema.fallos),
        .mayores = avance(antes->sistema.mayores, ahora->sistema.mayores),
        .relecturas = avance(antes->sistema.relecturas, ahora->sistema.relecturas),
        .lecturas = avance(antes->sistema.disco.lecturas, ahora->sistema.disco.lecturas),
        .bytes = avance(antes->sistema.disco.bytes, ahora->sistema.disco.bytes),
        .ms = avance(antes->sistema.disco.ms, ahora->sistema.disco.ms),
        .minflt = avance(antes->consumo.minflt, ahora->consumo.minflt),
        .majflt = avance(antes->consumo.majflt, ahora->consumo.majflt),
        .leidos = avance(antes->consumo.leidos, ahora->consumo.leidos),
    };
}

static void vigilar(struct vigilancia *v, struct informe *informe)
{
    cifra origen = ahora_us(), periodo = v->intervalo * 1000;
    for (cifra us = 0;; us = ahora_us() - origen) {
        struct muestra muestra = tomar_muestra(v, informe->con_proceso, us);
        struct cambios cambios = restar_muestras(&informe->anterior, &muestra);
        informe_muestra(informe, &muestra, &cambios, v);
        informe->anterior = muestra;

        if (informe->muestras == 1) /* así la primera muestra es anterior a lo que haga */
            vigilancia_arrancar(v);
        if (informe->muestras == v->muestras || muestra.consumo.terminado)
            return;
        /* El plazo se cuenta desde el origen, no desde ahora: los retrasos no se acumulan. */
        cifra cumplidos = (ahora_us() - origen) / periodo;
        if (!vigilancia_esperar(v, origen + (cumplidos + 1) * periodo))
            return;
    }
}

int main(int argc, char **argv)
{
    lanzador_iniciar();
    static struct vigilancia v;
    bool con_resumen = false;
    v.orden = leer_opciones(
        argc, argv, AYUDA,
        OPCIONES(NUMERO("intervalo", &v.intervalo, 1, MAX_INTERVALO_MS),
                 NUMERO("muestras", &v.muestras, 1, INT_MAX), NUMERO("pid", &v.pid, 1, MAX_PID),
                 BANDERA("pss", &v.grupo.con_pss), BANDERA("resumen", &con_resumen),
                 TEXTO("salida", &v.salida), TEXTO("proc", &v.otro_proc)));
    if (con_resumen)
        return resumir(&v);

    vigilancia_abrir(&v);
    struct informe informe = {.con_proceso = v.pid || *v.orden};
    if (!v.muestras && !informe.con_proceso)
        v.muestras = 5;
    if (!v.intervalo)
        v.intervalo = 1000;

    vigilancia_presentar(&v);
    vigilar(&v, &informe);
    int estado = vigilancia_concluir(&v);
    informe_resumen(&informe, &v);
    return estado;
}
