/* Los procesos del programa y lo que ocupan, leídos de /proc con common/. */
#ifndef CENSO_H
#define CENSO_H

#include "cifra.h"

#include <sys/types.h>

enum { MAX_CENSO = 1024 };

struct censo {
    int n;
    pid_t pid[MAX_CENSO];
    pid_t hilo[MAX_CENSO]; /* uno vivo, por el que leer su memoria; 0 en un zombi */
    bool activo;           /* algún hilo corre, o espera a la CPU o al disco */
    cifra cpu_ms, rss;     /* sumados; rss, en KiB, sale de contadores que pueden retrasarse */
    cifra plantilla;       /* cambia si un proceso nace, acaba, espera a un hijo o hace exec */
};

/* Todo en KiB y sumado sobre los procesos vivos, salvo procesos y mapeos, que son cuentas. */
struct muestra {
    cifra procesos, mapeos;
    cifra virtual, rss, pss, uss, anonima, swap, swap_pss;
    cifra archivos; /* lo que da kib_en_archivos */
};

/*
 * El programa abre su propia sesión, y el juez adopta a los huérfanos: por eso se encuentran
 * todos. Los hijos que el juez cree por otra vía no entran.
 */
void censar(struct censo *censo, pid_t programa);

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
