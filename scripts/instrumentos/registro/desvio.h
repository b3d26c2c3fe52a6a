/* salida.h solo imprime en stdout: para escribir un registro en un archivo, se desvía stdout. */
#ifndef DESVIO_H
#define DESVIO_H

/* Desde ahora stdout va a ese archivo, que se vacía; con NULL, vuelve a ser el del usuario. */
void desviar_salida(const char *archivo);

#endif
