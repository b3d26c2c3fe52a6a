/* Las pistas de un reto son las de su guion: cada <details> bajo el título «Pistas». */
#ifndef PISTAS_H
#define PISTAS_H

/* Imprime la siguiente, y apunta en la carpeta por cuál va. */
void dar_pista(const char *reto);

/* Dice cómo pedir una, si es la carpeta de un reto que las tiene. */
void ofrecer_pista(const char *lab);

#endif
