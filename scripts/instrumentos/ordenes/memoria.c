/* scripts/memoria.sh: mide un programa, escribe su registro y se lo entrega al núcleo. */
#include "base/orden/argumentos.h"
#include "base/orden/orden.h"
#include "instrumentos/memcheck/memcheck.h"
#include "instrumentos/muestreo/resumen.h"
#include "instrumentos/quien/quien.h"
#include "instrumentos/registro/marcos.h"
#include "instrumentos/registro/registro.h"
#include "opciones.h"

#include <stdlib.h>
#include <string.h>

struct pedido {
    char **orden;
    char *archivo;
    cifra pid, intervalo, duracion_us;
    bool heap, quien, sin_sonda;
};

static cifra duracion_us(const char *escrita)
{
    enum { MAX_SEGUNDOS = 30 * 24 * 3600 };
    char *numero = componer("%s", escrita), *coma = strchr(numero, ','), *resto;
    if (coma)
        *coma = '.';
    double segundos = strtod(numero, &resto);
    if (*resto || !(segundos >= 0.01 && segundos <= MAX_SEGUNDOS))
        fallar("--duracion necesita un número de segundos entre 0,01 y %d, no «%s»", MAX_SEGUNDOS,
               escrita);
    return (cifra)(segundos * 1e6);
}

static struct pedido leer_pedido(char **a)
{
    struct pedido pedido = {0};
    char *duracion = NULL, *pid = NULL, *intervalo = NULL;
    const struct admitida opciones[] = {{"heap", .puesta = &pedido.heap},
                                        {"sin-sonda", .puesta = &pedido.sin_sonda},
                                        {"quien", .puesta = &pedido.quien},
                                        {"quién", .puesta = &pedido.quien},
                                        {"duracion", .valor = &duracion},
                                        {"duración", .valor = &duracion},
                                        {"pid", .valor = &pid},
                                        {"intervalo", .valor = &intervalo},
                                        {"archivo", .valor = &pedido.archivo}};
    a = saltar_opciones(a, opciones, CUANTOS(opciones));
    pedido.orden = *a && strcmp(*a, "--") == 0 ? a + 1 : a;
    if (*a && **a == '-' && pedido.orden == a)
        no_entiendo(*a);
    pedido.duracion_us = duracion ? duracion_us(duracion) : 0;
    pedido.pid = pid ? leer_numero("--pid", pid, 1, MAX_PID) : 0;
    pedido.intervalo = intervalo ? leer_numero("--intervalo", intervalo, 1, MAX_INTERVALO_MS) : 0;
    return pedido;
}

static void rechazar_contradicciones(const struct pedido *p)
{
    bool mide = *p->orden || p->pid || p->heap || p->sin_sonda || p->duracion_us || p->intervalo;
    if (p->archivo && mide)
        fallar("--archivo no mide nada: va solo, o con --quien");
    if (!p->archivo && !p->pid && !*p->orden)
        fallar("falta qué medir: un comando o «--pid PID»; mira --ayuda");
    if (p->pid && *p->orden)
        fallar("o --pid o un comando, pero no los dos");
    if (p->pid && p->heap)
        fallar("--heap tiene que arrancar el comando bajo Memcheck: no sirve con --pid");
    if (p->pid && p->quien)
        fallar("--quien tiene que arrancar el comando con su sonda: no sirve con --pid");
    if (p->sin_sonda && p->quien)
        fallar("--quien necesita la sonda: no sirve con --sin-sonda");
    if (p->heap && p->sin_sonda)
        fallar("o --heap o --sin-sonda, pero no los dos");
    if (p->heap && p->intervalo)
        fallar("--heap no toma muestras: no sirve con --intervalo");
}

static int registrar_con_muestras(const struct pedido *pedido, const struct ajustes *ajustes)
{
    static struct resumen resumen;
    static struct vigilancia v;
    v = (struct vigilancia){pedido->orden, pedido->pid, pedido->intervalo,
                            .duracion_us = pedido->duracion_us};
    if (ajustes->metodo == CON_SONDA) {
        static const struct lector_de_la_sonda SONDA = {quien_totales, quien_por_que_no,
                                                        quien_congelar};
        v.grupo.sonda = &SONDA;
        v.comando.entorno = quien_preparar(*v.orden);
    }
    vigilancia_abrir(&v);
    if (v.pid)
        avisar("mirando el PID %lld; Ctrl-C para ver el informe", v.pid);
    int estado = resumen_seguir(&resumen, &v);
    if (v.comando.error)
        exit(estado);

    registro_empezar(ajustes);
    resumen_imprimir_muestras(&resumen, &v);
    if (ajustes->metodo == CON_SONDA) {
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
    struct pedido pedido = leer_pedido(orden_iniciar(argc, argv));
    rechazar_contradicciones(&pedido);
    if (pedido.archivo)
        registro_releer(pedido.archivo, pedido.quien);

    const char *nombre = pedido.pid ? componer("%lld", pedido.pid) : *pedido.orden;
    struct ajustes ajustes = {.metodo = pedido.sin_sonda || pedido.pid ? SIN_SONDA : CON_SONDA,
                              .orden = (const char *const *)pedido.orden,
                              .duracion_us = pedido.duracion_us,
                              .con_duenos = pedido.quien,
                              .destino = destino_de("memoria", nombre)};
    if (pedido.heap)
        ajustes.metodo = CON_MEMCHECK;
    registro_preparar();
    int estado = pedido.heap ? memcheck_registrar(&ajustes, false, NULL)
                             : registrar_con_muestras(&pedido, &ajustes);
    registro_entregar(&ajustes, estado);
}
