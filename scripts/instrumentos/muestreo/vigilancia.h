/* Vigilar un comando, un PID o nada: arrancarlo, medir su árbol y esperar entre dos muestras. */
#ifndef VIGILANCIA_H
#define VIGILANCIA_H

#include "cgroup.h"
#include "consumo.h"
#include "salida.h"

enum { MAX_INTERVALO_MS = 24 * 3600 * 1000 };

struct vigilancia {
    /* Lo que se pide. Todo puede quedar a cero, menos la orden, que puede estar vacía. */
    char **orden;
    cifra pid, intervalo, muestras, duracion_us;
    const char *salida, *otro_proc;

    struct grupo grupo;
    struct lanzamiento comando;
    struct cgroup cgroup;
    cifra limite; /* del cgroup, al empezar */

    /* Lo visto hasta ahora. */
    struct consumo ultimo;
    cifra muestreado, registrado; /* KiB: la mayor suma de RSS, y el mayor pico de un proceso */
    bool con_ocultos;
    bool cumplida; /* se paró al cumplirse la duración */
};

/* Tras lanzador_iniciar. Si lo pedido no vale, termina con un error. El comando aún no hace nada.
 */
void vigilancia_abrir(struct vigilancia *v);
void vigilancia_arrancar(struct vigilancia *v);

struct consumo vigilancia_medir(struct vigilancia *v);

/* Duerme hasta ese instante, o hasta que el comando termine. Devuelve false si nos piden parar. */
bool vigilancia_esperar(struct vigilancia *v, cifra plazo_us);

/* Espera al comando, o acaba con él si nos pidieron parar. Devuelve el estado con el que salir. */
int vigilancia_concluir(struct vigilancia *v);

/* Para el informe periódico: su cabecera, y la línea del cgroup si lo hay. */
void vigilancia_presentar(struct vigilancia *v);
void vigilancia_imprimir_cgroup(const struct vigilancia *v);

static inline cifra ahora_us(void)
{
    return lanzador_ahora_us();
}

static inline struct medida en_segundos(const char *clave, cifra us)
{
    return cociente(clave, es_na(us) ? us : us / 1000, 1000, 3, "s");
}

#endif
