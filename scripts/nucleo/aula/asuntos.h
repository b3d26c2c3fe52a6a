/* Lo que el docente lee por stderr: cada asunto una vez, con lo que tiene que hacer. */
#ifndef ASUNTOS_H
#define ASUNTOS_H

#include "notas.h"

/* En el orden en que se dicen. */
enum asunto {
    CONFLICTOS,
    SIN_FILA,
    CARPETAS,
    SIN_CALIFICAR,
    COPIAS,
    REJUZGADAS,
    TARDIOS,
    SELLADAS,
    NO_SON_NUMEROS,
    PENDIENTES,
    AUSENTES,
    SIN_ARCHIVO,
    CAMBIADAS,
    CONSERVADAS,
    PESOS,
    ASUNTOS
};

__attribute__((format(printf, 2, 3))) void apuntar_asunto(enum asunto asunto, const char *formato,
                                                          ...);

/* Una sola vez, con la hoja ya rellena. Dice lo apuntado, y lo que le pasa a cada archivo. */
void decir_asuntos(struct clase clase, bool con_hoja);

/* Cada texto distinto en una línea, con sus veces, del más frecuente al menos. */
void escribir_recuento(FILE *destino, const char *const *textos, size_t n);

#endif
