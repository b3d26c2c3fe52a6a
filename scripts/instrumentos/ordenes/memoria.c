/* scripts/memoria.sh: mide un programa, escribe su registro y se lo entrega al núcleo. */
#include "instrumentos/muestreo/resumen.h"
#include "instrumentos/orden/orden.h"
#include "instrumentos/quien/quien.h"
#include "instrumentos/registro/marcos.h"
#include "instrumentos/registro/registro.h"
#include "instrumentos/valgrind/memcheck.h"

#include <stdlib.h>
#include <string.h>

struct pedido {
    char **orden;
    const char *archivo;
    cifra pid, intervalo, duracion_us;
    bool heap, quien, sin_sonda;
};

static cifra entero(const char *opcion, const char *escrito, cifra maximo)
{
    const char *resto = escrito;
    cifra valor = cifra_leer(&resto);
    if (*resto || valor < 1 || valor > maximo)
        orden_fallar("%s necesita un número entero entre 1 y %lld, no «%s»", opcion, maximo,
                     escrito);
    return valor;
}

static cifra duracion_us(const char *escrita)
{
    enum { MAX_SEGUNDOS = 30 * 24 * 3600 };
    char *numero = orden_texto("%s", escrita), *coma = strchr(numero, ','), *resto;
    if (coma)
        *coma = '.';
    double segundos = strtod(numero, &resto);
    if (*resto || !(segundos >= 0.01 && segundos <= MAX_SEGUNDOS))
        orden_fallar("--duracion necesita un número de segundos entre 0,01 y %d, no «%s»",
                     MAX_SEGUNDOS, escrita);
    return (cifra)(segundos * 1e6);
}

static struct pedido leer_argumentos(char **a)
{
    struct pedido pedido = {0};
    const char *duracion = NULL, *pid = NULL, *intervalo = NULL;
    const struct opcion *opciones = OPCIONES(
        BANDERA("--heap", &pedido.heap), BANDERA("--sin-sonda", &pedido.sin_sonda),
        BANDERA("--quien", &pedido.quien), BANDERA("--quién", &pedido.quien),
        TEXTO("--duracion", &duracion), TEXTO("--duración", &duracion), TEXTO("--pid", &pid),
        TEXTO("--intervalo", &intervalo), TEXTO("--archivo", &pedido.archivo));
    a = orden_leer_opciones(a, opciones);
    pedido.orden = *a && strcmp(*a, "--") == 0 ? a + 1 : a;
    if (*a && **a == '-' && pedido.orden == a)
        orden_no_entiendo(*a);
    if (pedido.archivo && !*pedido.archivo)
        orden_fallar("--archivo necesita un registro, como resultados/memoria-NOMBRE.txt");
    pedido.duracion_us = duracion ? duracion_us(duracion) : 0;
    pedido.pid = pid ? entero("--pid", pid, MAX_PID) : 0;
    pedido.intervalo = intervalo ? entero("--intervalo", intervalo, MAX_INTERVALO_MS) : 0;
    return pedido;
}

static void rechazar_contradicciones(const struct pedido *p)
{
    bool mide = *p->orden || p->pid || p->heap || p->sin_sonda || p->duracion_us || p->intervalo;
    if (p->archivo && mide)
        orden_fallar("--archivo no mide nada: va solo, o con --quien");
    if (!p->archivo && !p->pid && !*p->orden)
        orden_fallar("falta qué medir: un comando o «--pid PID»; mira --ayuda");
    if (p->pid && *p->orden)
        orden_fallar("o --pid o un comando, pero no los dos");
    if (p->pid && p->heap)
        orden_fallar("--heap tiene que arrancar el comando bajo Memcheck: no sirve con --pid");
    if (p->pid && p->quien)
        orden_fallar("--quien tiene que arrancar el comando con su sonda: no sirve con --pid");
    if (p->sin_sonda && p->quien)
        orden_fallar("--quien necesita la sonda: no sirve con --sin-sonda");
    if (p->heap && p->sin_sonda)
        orden_fallar("o --heap o --sin-sonda, pero no los dos");
    if (p->heap && p->intervalo)
        orden_fallar("--heap no toma muestras: no sirve con --intervalo");
}

static void anunciar_pid(int pid)
{
    struct proceso proceso = proceso_abrir(proc_abrir("/proc"), pid);
    if (!proceso.estado || proceso.del_kernel || proceso_es_zombi(&proceso))
        orden_fallar("PID %d: %s", pid,
                     causa_texto(proceso_explicar(&proceso, proceso.causa_de_stat)));
    avisar("mirando el PID %d; Ctrl-C para ver el informe", pid);
}

static int registrar_con_muestras(const struct pedido *pedido, const struct medicion *medicion)
{
    static struct resumen resumen;
    static struct vigilancia v;
    v = (struct vigilancia){pedido->orden, pedido->pid, pedido->intervalo,
                            .duracion_us = pedido->duracion_us};
    if (medicion->metodo == CON_SONDA) {
        static const struct lector_de_la_sonda SONDA = {quien_totales, quien_por_que_no,
                                                        quien_congelar};
        v.grupo.sonda = &SONDA;
        quien_preparar(*v.orden); /* si se niega, quien_imprimir dirá por qué */
        v.comando.entorno = quien_entorno();
    }
    if (v.pid)
        anunciar_pid((int)v.pid);
    vigilancia_abrir(&v);
    int estado = resumen_seguir(&resumen, &v);
    if (v.comando.error)
        exit(estado);

    registro_empezar(medicion);
    resumen_imprimir_muestras(&resumen, &v);
    if (medicion->metodo == CON_SONDA) {
        quien_imprimir();
        marcos_imprimir();
    }
    resumen_imprimir(&resumen, &v);
    /* Con --pid, Ctrl-C es la forma normal de acabar. */
    if (v.pid && v.comando.parada && v.comando.parada != SIGINT)
        return 128 + v.comando.parada;
    return estado;
}

int main(int argc, char **argv)
{
    struct pedido pedido = leer_argumentos(orden_iniciar(argc, argv));
    rechazar_contradicciones(&pedido);
    if (pedido.archivo)
        registro_releer(pedido.archivo, pedido.quien);

    const char *nombre = pedido.pid ? orden_texto("%lld", pedido.pid) : *pedido.orden;
    struct medicion medicion = {.metodo = pedido.sin_sonda || pedido.pid ? SIN_SONDA : CON_SONDA,
                                .orden = (const char *const *)pedido.orden,
                                .duracion_us = pedido.duracion_us,
                                .con_duenos = pedido.quien,
                                .destino = orden_destino("memoria", nombre)};
    if (pedido.heap)
        medicion.metodo = CON_MEMCHECK;
    registro_preparar();
    int estado = pedido.heap ? memcheck_registrar((struct memcheck_pedido){.medicion = &medicion})
                             : registrar_con_muestras(&pedido, &medicion);
    registro_entregar(&medicion, estado);
}
