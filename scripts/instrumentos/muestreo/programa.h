/* El programa que ejecuta un proceso, según /proc/PID/exe. */
#ifndef PROGRAMA_H
#define PROGRAMA_H

#include <stdbool.h>

struct programa {
    char ruta[512]; /* "" si no se puede leer */
    bool de_go;
};

struct programa programa_de(int proc, int pid);

#endif
