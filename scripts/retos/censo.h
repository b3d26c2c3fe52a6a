/* Lo que un juez saca del censo de instrumentos/muestreo/: los procesos, y lo que ocupan. */
#ifndef CENSO_H
#define CENSO_H

#include "cifra.h"

#include <sys/types.h>

enum { MAX_CENSO = 1024 };

/* Algo de esto cambia si un proceso espera a un hijo o hace exec. */
struct historial_de_proceso {
    cifra fallos_de_sus_hijos, base_de_la_pila;
};

struct censo {
    int n;
    pid_t pid[MAX_CENSO];
    pid_t hilo[MAX_CENSO]; /* uno vivo, por el que leer su memoria; 0 en un zombi */
    bool activo;           /* algún hilo corre, o espera a la CPU o al disco */
    cifra cpu_ms, rss;     /* sumados; rss, en KiB, sale de contadores que pueden retrasarse */
    struct historial_de_proceso historial[MAX_CENSO];
};

/* Todo en KiB y sumado sobre los procesos vivos, salvo procesos y mapeos, que son cuentas. */
struct muestra {
    cifra procesos, mapeos;
    cifra virtual, rss, pss, uss, anonima, swap, swap_pss;
    cifra archivos; /* lo que da kib_en_archivos */
};

/* Va al arrancar cada programa. */
struct lanzamiento;
void censo_seguir(const struct lanzamiento *lanzamiento);

/*
 * El programa es el que está en marcha. El juez adopta a sus huérfanos, y por eso se encuentran
 * todos. Los hijos que el juez cree por otra vía no entran.
 */
void censar(struct censo *censo, pid_t programa);

/* Si entre los dos ningún proceso ha nacido, acabado, esperado a un hijo ni hecho exec. */
bool son_los_mismos_procesos(const struct censo *antes, const struct censo *ahora);

/* La medida exacta, de smaps. Lo que no se pudo leer es NA. */
struct muestra muestrear(const struct censo *censo);
struct muestra muestra_na(int causa);

/*
 * Lo guardado donde el RSS no mira: los archivos de su carpeta, y los que tiene abiertos sin
 * nombre (memfd, tmpfile) o para escribir (en /dev/shm, en /tmp). No ve los que cerró fuera de su
 * carpeta.
 */
cifra kib_en_archivos(const struct censo *censo);

/* El número de la línea «clave: número» de /proc/PID/archivo, o la suma si hay varias. */
cifra leer_de_proc(pid_t pid, const char *archivo, const char *clave);

#endif
