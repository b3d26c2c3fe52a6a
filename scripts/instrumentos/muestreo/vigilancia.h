/* Vigilar un comando, un PID o nada: arrancarlo, medir su árbol y esperar entre dos muestras. */
#ifndef VIGILANCIA_H
#define VIGILANCIA_H

#include "cgroup.h"
#include "grupo.h"
#include "reloj.h"
#include "salida.h"

enum { MAX_INTERVALO_MS = 24 * 3600 * 1000 };

/* Una muestra del árbol: la suma de sus miembros. La memoria va en KiB. */
struct consumo {
    struct memoria suma;
    cifra pss;
    cifra heredada;      /* la anónima que ya cuenta en algún padre */
    cifra mayor_anonima; /* de un solo proceso */
    cifra minflt, majflt, leidos;
    cifra procesos, hilos;
    cifra vivos, sonda; /* lo pedido, según la sonda, y lo que ocupa ella */
    bool con_pss, parcial;
    bool terminado; /* el comando, o la raíz; pueden quedar descendientes */

    /* Esto lo añade resumen_seguir. */
    cifra us;
    cifra privada; /* la anónima y el swap, sin repetir lo que se comparte por un fork */
    cifra descriptores, mapeos, en_archivos;
};

struct vigilancia {
    /* Lo que se pide. Todo puede quedar a cero, menos la orden, que puede estar vacía. */
    char **orden;
    cifra pid, intervalo, muestras, duracion_us;
    const char *salida, *otro_proc;

    struct grupo grupo; /* tras medir, sus miembros van de mayor a menor */
    struct lanzamiento comando;
    struct cgroup cgroup;
    cifra limite; /* del cgroup, al empezar */

    /* Lo visto hasta ahora. */
    struct consumo ultimo;
    cifra muestreado, registrado; /* KiB: la mayor suma de RSS, y el mayor pico de un proceso */
    bool con_ocultos;
};

/* Va tras lanzador_iniciar, y termina si lo pedido no vale. El comando aún no hace nada. */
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
cifra cgroup_uso(const struct cgroup *cgroup); /* en bytes */

static inline cifra ahora_us(void)
{
    return lanzador_ahora_us();
}

static inline cifra cpu_us(void)
{
    return reloj_ns(CLOCK_PROCESS_CPUTIME_ID) / 1000;
}

static inline struct medida en_segundos(const char *clave, cifra us)
{
    return cociente(clave, es_na(us) ? us : us / 1000, 1000, 3, "s");
}

#endif
