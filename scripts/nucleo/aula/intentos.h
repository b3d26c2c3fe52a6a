/* La carpeta entregas/ de un alumno: su último intento, y los anteriores al lado. */
#ifndef INTENTOS_H
#define INTENTOS_H

#include "notas.h"

#include <limits.h>

/* El identificador, como lo leerá calificar.sh. Hay que liberarlo. Si no vale, termina con un
 * error. */
char *aceptar_alumno(const char *tecleado);

char *ruta_de_entrega(const struct entrega *entrega); /* hay que liberarla */

/* El primer «RUTA.anterior-N» que no existe, con su extensión detrás. Hay que liberarlo. */
char *nombre_libre(const char *ruta, const char *extension);

/* La que le pondrá calificar.sh, con los rangos de este kit. Hay que liberarla. */
struct nota nota_de(const struct entrega *entrega);

struct entregada {
    bool sellada;
    int numero, puntos;
    char ruta[sizeof "entregas/" + NAME_MAX];
};

struct historial {
    struct entregada sellada; /* la última respuesta a una caja sellada; su número es 0 si no hay */
    int hechos;
    struct entregada ultimo, mejor; /* si no los hay, sus puntos son SIN_NOTA */
};

struct historial historial_de(const char *alumno, const char *lab);

/* La primera vez le pone fecha y aparta el intento anterior; después, solo lo completa. */
void guardar_intento(struct entrega *entrega, const char *opciones);

#endif
