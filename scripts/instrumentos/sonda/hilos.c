/* Un hilo conserva su pila hasta su join o su detach. Aquí se cuenta como si fuera un bloque. */
#include "sonda.h"

#include <pthread.h>
#include <sched.h>

static _Atomic int naciendo; /* los que quizá ya corren, pero aún no están apuntados */

void hilos_tras_fork(void)
{
    naciendo = 0;
}

/* Es impar, y así no coincide con la dirección de ningún bloque. */
static uintptr_t clave_de(pthread_t hilo)
{
    return (uintptr_t)hilo | 1;
}

PUBLICA int pthread_create(pthread_t *hilo, const pthread_attr_t *atributos,
                           void *(*funcion)(void *), void *datos)
{
    static void *_Atomic guardada;
    int estado = PTHREAD_CREATE_JOINABLE;
    if (atributos)
        pthread_attr_getdetachstate(atributos, &estado);
    naciendo++;
    int error = REAL(pthread_create, guardada)(hilo, atributos, funcion, datos);
    if (!error && estado == PTHREAD_CREATE_JOINABLE)
        anotar_hilo(clave_de(*hilo), LLAMADOR);
    naciendo--;
    return error;
}

static bool quitar(pthread_t hilo)
{
    if (!tomar_cerrojo())
        return true;
    struct muestra muestra = bloque_quitar(clave_de(hilo));
    actualizar_reloj();
    contar(muestra, -1);
    soltar_cerrojo();
    return muestra.sitio;
}

/* Un hilo puede soltarse a sí mismo antes de que su creador lo apunte: se le espera un poco. */
static void descontar(pthread_t hilo)
{
    enum { MAX_INTENTOS = 100000 };
    for (int i = 0; i < MAX_INTENTOS; i++) {
        bool puede_faltar = naciendo > 0;
        if (quitar(hilo) || !puede_faltar)
            return;
        sched_yield();
    }
}

/* Primero se descuenta: después, otro hilo puede recibir el mismo identificador. */
PUBLICA int pthread_join(pthread_t hilo, void **resultado)
{
    static void *_Atomic guardada;
    descontar(hilo);
    return REAL(pthread_join, guardada)(hilo, resultado);
}

PUBLICA int pthread_detach(pthread_t hilo)
{
    static void *_Atomic guardada;
    descontar(hilo);
    return REAL(pthread_detach, guardada)(hilo);
}

static int descontar_si_termino(pthread_t hilo, int error)
{
    if (!error)
        descontar(hilo);
    return error;
}

PUBLICA int pthread_tryjoin_np(pthread_t hilo, void **resultado)
{
    static void *_Atomic guardada;
    return descontar_si_termino(hilo, REAL(pthread_tryjoin_np, guardada)(hilo, resultado));
}

PUBLICA int pthread_timedjoin_np(pthread_t hilo, void **resultado, const struct timespec *plazo)
{
    static void *_Atomic guardada;
    return descontar_si_termino(hilo, REAL(pthread_timedjoin_np, guardada)(hilo, resultado, plazo));
}
