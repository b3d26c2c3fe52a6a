/* Cómo le habla una herramienta al usuario cuando algo no sale. */
#ifndef AVISOS_H
#define AVISOS_H

#include <stdbool.h>

#define COMO_PRINTF __attribute__((format(printf, 1, 2)))

/* 1 es lo que se midió y salió mal; 2, un mal uso o algo que no se pudo leer o escribir. */
enum { ESTADO_MAL = 1, ESTADO_ILEGIBLE = 2, ESTADO_OMITIDO = 77 };

/*
 * Un programa tiene una sola forma de fallar. Una orden del kit enlaza la de orden/fallar.c, que
 * termina con estado 2. Un laboratorio o un juez que use este código pone la de common/fallar.c.
 */
COMO_PRINTF void avisar(const char *formato, ...);
COMO_PRINTF _Noreturn void fallar(const char *formato, ...);
COMO_PRINTF _Noreturn void fallar_llamada(const char *formato, ...); /* añade lo que dice errno */

/*
 * Un lector no termina el programa: guarda su queja y devuelve false, y quien lo llamó decide. La
 * queja nueva puede citar la anterior, y ninguna depende de una arena.
 */
#define quejarse(...) (guardar_queja(__VA_ARGS__), sin_exito())
COMO_PRINTF void guardar_queja(const char *formato, ...);
const char *queja(void);

static inline bool sin_exito(void)
{
    return false;
}

static inline void exigir(bool exito)
{
    if (!exito)
        fallar("%s", queja());
}

/* Un aviso de una línea, que el siguiente borra. Solo se ve en un terminal. */
COMO_PRINTF void progreso(const char *formato, ...);
void borrar_progreso(void);

/* Entrega lo impreso. Si alguna escritura falló, termina con un error. */
void entregar_salida(void);

#endif
