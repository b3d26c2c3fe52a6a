/*
 * La sonda se precarga en un programa (LD_PRELOAD) para saber quién pide su memoria. Su malloc
 * llama al de verdad y, muy de vez en cuando, apunta el bloque y la pila de llamadas que lo pidió.
 *
 * Los bytes que pide un hilo, puestos en fila, se parten en tramos de 32 KiB, y de cada tramo se
 * elige un byte al azar. El bloque que lo contiene es una muestra, y pesa por todo el tramo: así la
 * suma de los pesos estima los bytes sin sesgo. Un bloque mayor que un tramo pesa lo que mide.
 *
 * La sonda nunca pide memoria a malloc, porque el asignador del programa es lo que se estudia.
 */
#include "sonda.h"

#include <errno.h>
#include <stdlib.h>

enum { TRAMO = TABLON_INTERVALO };

static _Thread_local size_t hasta_el_elegido, resto_del_tramo; /* en bytes */

/* El camino de casi todos los bloques: una resta. El primero de cada hilo nunca va por él. */
static bool pasa_de_largo(size_t bytes)
{
    if (bytes >= hasta_el_elegido || bytes >= TRAMO)
        return false;
    hasta_el_elegido -= bytes;
    return true;
}

PUBLICA void *malloc(size_t bytes)
{
    if (pasa_de_largo(bytes))
        return real.malloc(bytes);
    return malloc_con_muestra(bytes, LLAMADOR);
}

PUBLICA void free(void *bloque)
{
    if (real.free && !*cubo_de((uintptr_t)bloque)) /* seguro que no es una muestra */
        real.free(bloque);
    else
        free_con_muestra(bloque);
}

static void elegir_en_el_tramo_siguiente(void)
{
    size_t elegido = 1 + al_azar(TRAMO);
    hasta_el_elegido += resto_del_tramo + elegido;
    resto_del_tramo = TRAMO - elegido;
}

/* Los bytes que representa un bloque, o 0 si no es una muestra. */
static int64_t pesar(size_t bytes)
{
    if (!hasta_el_elegido) { /* un hilo nuevo */
        conectar();
        elegir_en_el_tramo_siguiente();
    }
    if (bytes >= TRAMO)
        return (int64_t)bytes;
    int64_t peso = 0;
    for (; hasta_el_elegido <= bytes; peso += TRAMO)
        elegir_en_el_tramo_siguiente();
    hasta_el_elegido -= bytes;
    return peso;
}

/* El hijo de un fork no debe repetir el sorteo de su padre. */
void sortear_de_nuevo(void)
{
    hasta_el_elegido = resto_del_tramo = 0;
}

/* Busca de quién es la muestra. Suelta el cerrojo para desenrollar, y devuelve si lo recuperó. */
static bool atribuir(struct muestra *muestra, int clase, uintptr_t llamador)
{
    struct pila pila;
    muestra->sitio = sitio_recordado(clase, llamador, (uintptr_t)&pila);
    if (muestra->sitio)
        return true;
    salir();
    pila_tomar(&pila, llamador);
    if (!entrar())
        return false;
    muestra->sitio = sitio_de(clase, &pila);
    return true;
}

void *anotar(int clase, void *bloque, size_t bytes, uintptr_t llamador, const struct muestra *vieja)
{
    int64_t peso = bloque ? pesar(bytes) : 0;
    if ((!peso && !vieja) || !entrar())
        return bloque;
    int error = errno;
    struct muestra muestra = {(uintptr_t)bloque, (uintptr_t)bloque + bytes, peso, NULL};
    if (!peso || atribuir(&muestra, clase, llamador)) {
        if (muestra.sitio)
            muestra_guardar(muestra);
        if (vieja)
            sitio_contar(*vieja, -1);
        sitios_ver_pico(clase);
        salir();
    }
    errno = error;
    return bloque;
}
