/*
 * Otro proceso. Un PID no es una identidad, porque el kernel los reutiliza; un descriptor de
 * /proc/PID sí lo es: si el proceso muere, las lecturas fallan en vez de pasar a un desconocido.
 */
#ifndef PROCESO_H
#define PROCESO_H

#include "smaps.h"

enum { MAX_PID = 4 * 1024 * 1024 };

struct proceso {
    int pid, dir;
    int causa; /* por qué no se pudo abrir; entonces dir es -1 */
    /* Lo que dice stat. Sin stat, estado es 0 y las cifras son NA. */
    char nombre[80], estado;
    bool del_kernel, es_hilo;
    bool sin_exec; /* sigue siendo la copia que hizo fork */
    cifra padre, hilos;
    cifra minflt, majflt; /* con los de los hijos a los que ya esperó */
    cifra tics;           /* de CPU; también con los de esos hijos */
    cifra nacimiento;     /* con el PID, lo distingue de otro que herede su número */
    int causa_de_stat;    /* por qué no hay stat; 0 si lo hay */
};

/* Abre /proc, o una copia suya. Si no puede, termina con un error. */
int proc_abrir(const char *ruta);

/* Uno que no se pudo abrir. */
struct proceso proceso_ausente(int pid, int causa);

/* El identificador de un hilo da el proceso al que pertenece. */
struct proceso proceso_abrir(int proc, int pid);
void proceso_cerrar(struct proceso *proceso);

/* Si solo terminó su hilo principal, stat también dice Z, pero el proceso sigue vivo. */
bool proceso_es_zombi(const struct proceso *proceso);

/* Vuelve a leer stat. Devuelve 0, o la causa del fallo. */
int proceso_actualizar(struct proceso *proceso);

/*
 * El directorio donde leer su memoria, que hay que cerrar: el suyo o, si el hilo principal ya
 * terminó, el de un hilo vivo.
 */
int proceso_abrir_memoria(const struct proceso *proceso);

/* Traduce el errno de una lectura fallida, que es el mismo para casos muy distintos. */
int proceso_explicar(const struct proceso *proceso, int error);

/*
 * Si son dos PID con un solo espacio de direcciones (vfork, o clone con CLONE_VM), que hay que
 * contar una vez. Donde el kernel no lo dice, solo reconoce a un hijo y su padre, y en la duda, no.
 */
bool proceso_misma_memoria(const struct proceso *uno, const struct proceso *otro);

#endif
