/*
 * La sonda se precarga en un programa (LD_PRELOAD) para saber quién pide su memoria. Su malloc
 * llama al de verdad, y apunta el bloque y la pila de llamadas que lo pidió.
 *
 * Al principio los apunta todos. Cuando eso empieza a salir caro, toma muestras: los bytes que pide
 * un hilo, puestos en fila, se parten en tramos, y de cada tramo se elige un byte al azar. El
 * bloque que lo contiene es una muestra, y pesa por todo el tramo: así la suma de los pesos estima
 * los bytes sin sesgo. Un bloque mayor que un tramo pesa lo que mide. Los tramos se van alargando,
 * hasta 32 KiB.
 *
 * La sonda nunca pide memoria a malloc, porque el asignador del programa es lo que se estudia.
 */
#include "sonda.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>

/* El gasto se mide en marcos desenrollados. Una muestra que no los necesita cuesta uno. */
enum { BLOQUES_EXACTOS = 12000, GASTO_EXACTO = 600000, GASTO_POR_TRAMO = 4096, MIN_TRAMO = 64 };

static _Atomic size_t tramo_del_proceso; /* 0 mientras lo apunta todo */
static int gasto;

static _Thread_local size_t tramo, hasta_el_elegido, resto_del_tramo; /* en bytes */
static _Thread_local int64_t sin_contar; /* los bloques que aún no están en el reloj */

/* El camino de casi todos los bloques: una resta. El primero de cada hilo nunca va por él. */
static bool no_es_muestra(size_t bytes)
{
    if (bytes >= hasta_el_elegido || bytes >= tramo)
        return false;
    hasta_el_elegido -= bytes;
    sin_contar++;
    return true;
}

PUBLICA void *malloc(size_t bytes)
{
    if (!no_es_muestra(bytes))
        return malloc_con_muestra(bytes, LLAMADOR);
    void *bloque = real.malloc(bytes);
    if (!bloque)
        anotar_rechazo(bytes, LLAMADOR);
    return bloque;
}

PUBLICA void free(void *bloque)
{
    if (real.free && !*cubo_de((uintptr_t)bloque)) /* seguro que no es una muestra */
        real.free(bloque);
    else
        free_con_muestra(bloque);
}

/* Un programa del sistema no necesita cuentas exactas, y un solo make ejecuta miles. */
void reiniciar_muestreo(void)
{
    tramo = hasta_el_elegido = resto_del_tramo = 0;
    sin_contar = gasto = 0;
    tramo_del_proceso = ficha && !del_sistema ? 0 : MAX_TRAMO;
}

static void gastar(int marcos)
{
    size_t actual = tramo_del_proceso;
    if (actual == MAX_TRAMO)
        return;
    gasto += marcos;
    if (actual ? gasto < GASTO_POR_TRAMO : gasto < GASTO_EXACTO && ficha->reloj < BLOQUES_EXACTOS)
        return;
    tramo_del_proceso = MAX(2 * actual, MIN_TRAMO);
    gasto = 0;
    ficha->exacta = false;
}

static void elegir_en_el_tramo_siguiente(void)
{
    tramo = tramo_del_proceso;
    size_t elegido = 1 + al_azar(tramo);
    hasta_el_elegido += resto_del_tramo + elegido;
    resto_del_tramo = tramo - elegido;
}

/* Dice si un bloque es una muestra, y cuántos bytes representa. */
static bool pesar(size_t bytes, int64_t *peso)
{
    *peso = (int64_t)bytes;
    if (!tramo) {
        if (!conectar() || !tramo_del_proceso)
            return true;
        elegir_en_el_tramo_siguiente();
    }
    if (bytes >= tramo_del_proceso)
        return true;
    for (*peso = 0; hasta_el_elegido <= bytes; elegir_en_el_tramo_siguiente())
        *peso += (int64_t)tramo;
    hasta_el_elegido -= bytes;
    return *peso > 0;
}

void actualizar_reloj(void)
{
    ficha->reloj += sin_contar;
    sin_contar = 0;
}

/* Busca de quién es la muestra. Suelta el cerrojo para desenrollar, y devuelve si lo recuperó. */
static bool atribuir(struct muestra *muestra, int clase, uintptr_t llamador)
{
    uintptr_t altura = (uintptr_t)muestra; /* es una variable local */
    muestra->sitio = sitio_reciente(clase, llamador, altura);
    if (muestra->sitio) {
        gastar(1);
        return true;
    }
    soltar_cerrojo();
    const struct pila *pila = aparte_tomar(llamador);
    bool dentro = tomar_cerrojo();
    if (dentro) {
        muestra->sitio = sitio_de(clase, pila, altura);
        gastar(pila->recorridos);
        aparte_contar_paginas(pila);
    }
    aparte_soltar(pila);
    return dentro;
}

/* Puede faltar la muestra nueva o la vieja. */
static void apuntar(int clase, struct muestra *nueva, uintptr_t llamador,
                    const struct muestra *vieja)
{
    int error = errno;
    if (tomar_cerrojo() && (!nueva || atribuir(nueva, clase, llamador))) {
        actualizar_reloj();
        if (nueva && nueva->sitio)
            muestra_guardar(*nueva);
        if (vieja)
            contar(*vieja, -1);
        contar_pico(clase);
        ficha->reloj += nueva && clase != SONDA_RECHAZO;
        soltar_cerrojo();
    }
    errno = error;
}

void *anotar(int clase, void *bloque, size_t bytes, uintptr_t llamador, const struct muestra *vieja)
{
    struct muestra nueva = {.inicio = (uintptr_t)bloque, .fin = (uintptr_t)bloque + bytes};
    bool es_muestra = bloque && pesar(bytes, &nueva.peso);
    if (es_muestra || vieja)
        apuntar(clase, es_muestra ? &nueva : NULL, llamador, vieja);
    sin_contar += bloque && !es_muestra;
    return bloque;
}

void anotar_hilo(uintptr_t clave, uintptr_t llamador)
{
    apuntar(SONDA_HILOS, &(struct muestra){clave, clave + 1, 1, NULL}, llamador, NULL);
}

void anotar_rechazo(size_t bytes, uintptr_t llamador)
{
    struct muestra pedido = {.peso = (int64_t)MIN(bytes, INT64_MAX)};
    if (errno == ENOMEM && bytes)
        apuntar(SONDA_RECHAZO, &pedido, llamador, NULL);
}
