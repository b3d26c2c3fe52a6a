/* Un archivo sin nombre, en $TMPDIR o en /var/tmp: desaparece con el proceso, muera como muera. */
#ifndef TEMPORAL_H
#define TEMPORAL_H

#include <stddef.h>

/* Devuelve -1, con errno, si no se puede crear. */
int temporal_crear(void);

/* Le añade esos bytes, que son páginas enteras, y espera a que estén en el disco. */
void temporal_llenar(int fd, size_t bytes);

#endif
