/* La carpeta temporal del juez. Dentro está la del programa, que es su cwd y su TMPDIR. */
#ifndef CARPETA_H
#define CARPETA_H

#include <limits.h>
#include <sys/stat.h>

/* Para archivos del juez, como un perfil de Valgrind: no cuentan como memoria del programa. */
const char *carpeta_del_juez(void);

/* El resto es para la biblioteca. */
const char *carpeta_del_programa(void);
void vaciar_carpeta_del_programa(void);
void visitar_archivos_del_programa(void (*visitar)(const struct stat *archivo));

#endif
