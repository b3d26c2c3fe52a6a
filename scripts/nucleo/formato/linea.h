/* Cómo se parte una línea de una salida. Todas la cambian en su sitio. */
#ifndef LINEA_H
#define LINEA_H

#include <stdbool.h>

/* Le quita lo que añade un correo o un procesador de textos: los «>» y las comillas curvas. */
char *restaurar_fila(char *fila);

/*
 * Una línea que un correo partió no se puede unir con certeza, pero se nota en uno de sus dos
 * trozos. Hay que pasarle todas, porque apunta cómo acaba cada una.
 */
enum final_de_linea { SIN_MEDIDAS, CON_MEDIDAS, A_MEDIAS };
bool parece_un_resto(const char *fila, enum final_de_linea *anterior);

/* Como separar, por «; », pero solo fuera de las comillas. */
char *siguiente_trozo(char **resto);

struct dato {
    char *valor;        /* un número, NA o un texto con sus comillas */
    const char *unidad; /* "" si no hay */
    bool con_cambio;
};

/* Si el trozo es una clave, ese signo y un dato, lo deja en su clave y devuelve true. */
bool partir_dato(char *trozo, const char *signo, struct dato *dato);

#endif
