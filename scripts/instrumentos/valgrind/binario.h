/* Lo que el archivo de un programa dice de él antes de ejecutarlo. */
#ifndef BINARIO_H
#define BINARIO_H

#include <stdbool.h>
#include <stddef.h>

struct binario {
    bool es_elf;   /* y no un script, o algo que no se puede leer */
    bool dinamico; /* si no, no se le puede cambiar ni envolver su malloc */
    bool de_musl;
    bool con_sanitizador;       /* ASan y sus parientes traen su propio malloc */
    bool con_simbolos;          /* no pasó por strip */
    size_t bytes_de_depuracion; /* los de .debug_info; 0 si se compiló sin -g */
};

/* Por su ruta o por su nombre en el PATH. */
struct binario binario_examinar(const char *programa);

/* Va aparte porque se pregunta de cada proceso de un árbol, y así bastan tres lecturas. */
bool binario_es_de_go(int dir, const char *ruta);

/*
 * Deja en nombres[i], que empieza en NULL, el símbolo de la función que contiene
 * direcciones[i], si lo hay. Las direcciones van de menor a mayor.
 */
void binario_nombrar(const char *ruta, const unsigned long *direcciones, size_t n,
                     const char **nombres);

#endif
