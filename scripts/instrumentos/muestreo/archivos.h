/* El censo de los archivos donde unos procesos guardan algo, que su RSS no muestra. */
#ifndef ARCHIVOS_H
#define ARCHIVOS_H

#include "base/indice.h"
#include "cifra.h"

#include <sys/stat.h>

struct archivo {
    const char *ruta;
    cifra kib;
    bool sin_nombre, en_ram;
    int pid; /* del primero al que se le vio abierto */
};

/* Empieza a ceros, y crece en la arena en uso. Cada archivo figura una sola vez. */
struct archivos {
    struct indice inodos;
    struct archivo *de;
    size_t n;
};

/* Basta con dar su ruta: el tamaño sale de los datos. */
void archivos_apuntar(struct archivos *archivos, const struct stat *datos, struct archivo archivo);

/*
 * Apunta los que ese proceso tiene abiertos para escribir, o sin nombre (memfd, tmpfile). Uno con
 * nombre que solo se lee ya estaba ahí. Devuelve cuántos descriptores tiene, de cualquier clase.
 */
cifra archivos_apuntar_abiertos(struct archivos *archivos, int dir, int pid);

#endif
