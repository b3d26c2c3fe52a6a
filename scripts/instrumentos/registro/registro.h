/*
 * El registro de una ejecución: todo lo que vio un instrumento, sin ninguna conclusión. El núcleo
 * lo diagnostica, lo guarda y lo cuenta. Su formato está en docs/record.md.
 *
 *     registro_preparar();
 *     int estado = ejecutar_el_comando();
 *     registro_empezar(&ajustes);
 *     imprimir_sus_fases();
 *     registro_entregar(&ajustes, estado);
 */
#ifndef REGISTRO_REGISTRO_H
#define REGISTRO_REGISTRO_H

#include "cifra.h"

enum metodo { CON_SONDA, SIN_SONDA, CON_MEMCHECK };

struct ajustes {
    enum metodo metodo;
    const char *const *orden; /* NULL o vacía, con --pid */
    cifra duracion_us;        /* la que se pidió, o 0 */
    bool con_duenos;          /* --quien */
    const char *destino;      /* «resultados/memoria-NOMBRE», sin extensión */
};

/* Va antes de ejecutar nada. Si no se va a poder escribir el registro, termina con un error. */
void registro_preparar(void);

/* Va tras la ejecución. Desde ahora stdout es el registro, que empieza con «orden» y «límites». */
void registro_empezar(const struct ajustes *ajustes);

/* Este proceso pasa a ser el núcleo, que termina con ese estado. */
_Noreturn void registro_entregar(const struct ajustes *ajustes, int estado);

/* Lo mismo, con un registro que ya estaba guardado. */
_Noreturn void registro_releer(const char *ruta, bool con_duenos);

#endif
