/*
 * Para repetir un comando con la misma entrada. Un archivo sigue siendo un archivo, y una tubería,
 * una tubería: sort, por ejemplo, los distingue.
 */
#ifndef ENTRADA_H
#define ENTRADA_H

void entrada_recordar(void); /* antes de la primera ejecución */
void entrada_repetir(void);  /* antes de cada una de las demás */

#endif
