/* Lo que Valgrind escribió de un proceso (--log-file), línea a línea: puede ser muy largo. */
#ifndef MENSAJES_H
#define MENSAJES_H

#include "cifra.h"

#include <stdio.h>

struct mensajes {
    const char *linea; /* la que toca, sin su «==PID== »; NULL al acabar */
    char *entera;
    bool en_cabecera; /* esta trae el comando, que es texto del usuario y no un mensaje */
    FILE *archivo;
    size_t capacidad;
};

/* Hay que leerlos hasta el final, que es donde se cierran. Si el archivo falta, no hay ninguno. */
struct mensajes mensajes_abrir(const char *ruta);
void mensajes_avanzar(struct mensajes *m);
void mensajes_saltar_cabecera(struct mensajes *m);

bool mensaje_dice(const struct mensajes *m, const char *frase);
bool mensaje_es(const struct mensajes *m, const char *patron); /* como en cumple_patron */

/* El número que sigue al rótulo, o 0. Valgrind separa los miles con comas. */
cifra numero_tras(const char *linea, const char *rotulo);
cifra direccion_tras(const char *linea, const char *rotulo);

/* Las dos omiten lo que añade -v. La cita va por stderr, y no trae la cabecera. */
void mensajes_copiar(const char *ruta, FILE *destino);
void mensajes_citar(const char *ruta, bool hay_cabecera);

#endif
