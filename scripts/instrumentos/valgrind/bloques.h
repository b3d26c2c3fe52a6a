/* Los bloques de malloc que quedaban al salir, según Memcheck, juntos por su pila de llamadas. */
#ifndef BLOQUES_H
#define BLOQUES_H

#include "mensajes.h"

/* Las dos primeras son fugas. En las otras queda un puntero al bloque, o a su interior. */
enum suerte { PERDIDO, SIN_JOIN, DUDOSO, ALCANZABLE, DE_HILOS_VIVOS, SUERTES };

struct grupo_de_bloques {
    const struct registro *proceso;
    enum suerte suerte;
    struct pila pila;
    cifra bytes; /* con los de los bloques que colgaban de los perdidos */
    cifra bloques, colgados;
};

struct bloques {
    struct grupo_de_bloques *de;
    size_t n;
};

void bloques_leer(struct bloques *todos, const struct analisis *analisis,
                  const struct registro *proceso);

/* Con todos leídos, quita a cada hijo de fork los que heredó. */
void bloques_descontar_herencias(struct bloques *todos);

/* Las dos cambian el orden. */
void bloques_imprimir_pilas(struct bloques *todos);                 /* la fase «pilas» */
void bloques_imprimir_lineas(struct bloques *todos, bool perdidos); /* las tres mayores */

#endif
