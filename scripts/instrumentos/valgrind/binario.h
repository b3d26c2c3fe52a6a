/* Lo que el archivo de un programa dice de él antes de ejecutarlo. */
#ifndef BINARIO_H
#define BINARIO_H

#include <stdbool.h>

struct binario {
    bool es_elf;   /* y no un script, o algo que no se puede leer */
    bool dinamico; /* si no, no se le puede cambiar ni envolver su malloc */
    bool de_musl;
    bool con_sanitizador; /* ASan y sus parientes traen su propio malloc */
    bool con_simbolos;    /* no pasó por strip */
};

/* Por su ruta o por su nombre en el PATH. */
struct binario binario_examinar(const char *programa);

#endif
