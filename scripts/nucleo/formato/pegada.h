/* Lo que un correo o un procesador de textos le hacen a una salida que se pega en ellos. */
#ifndef PEGADA_H
#define PEGADA_H

#include <stdbool.h>

/* La fila sin los «>» de una cita y con las comillas rectas. La cambia en su sitio. */
char *restaurar_fila(char *fila);

/* Una fila que se partió no se puede unir con certeza, pero se nota en uno de sus dos trozos. */
bool queda_a_medias(const char *fila);
bool es_un_resto(const char *fila);

#endif
