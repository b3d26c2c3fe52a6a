/* Cómo le habla el núcleo al usuario cuando algo no sale. */
#ifndef AVISOS_H
#define AVISOS_H

#include "bloques.h"

#include <stdbool.h>

COMO_PRINTF void avisar(const char *formato, ...);
COMO_PRINTF _Noreturn void fallar(const char *formato, ...);

/* Un aviso de una línea, que el siguiente borra. Solo se ve en un terminal. */
COMO_PRINTF void progreso(const char *formato, ...);
void borrar_progreso(void);

/*
 * Un lector no termina el programa: guarda su queja y devuelve false, y quien lo llamó decide. La
 * queja nueva puede citar la anterior.
 */
#define quejarse(...) sin_exito(componer(__VA_ARGS__))
void guardar_queja(char *texto);

static inline bool sin_exito(char *texto)
{
    guardar_queja(texto);
    return false;
}

const char *queja(void);

static inline void exigir(bool exito)
{
    if (!exito)
        fallar("%s", queja());
}

/* Entrega lo impreso. Si alguna escritura falló, termina con un error. */
void volcar(void);

#endif
