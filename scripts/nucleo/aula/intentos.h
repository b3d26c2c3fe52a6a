/* La carpeta entregas/ de un alumno: su último intento, y los anteriores al lado. */
#ifndef INTENTOS_H
#define INTENTOS_H

#include "notas.h"

/* El identificador, como lo leerá calificar.sh. Si no vale, termina con un error. */
char *aceptar_alumno(const char *tecleado);

struct entregada {
    const char *ruta;
    int numero, puntos; /* si no la hay, 0 y SIN_NOTA */
    bool sellada;
};

struct historial {
    int hechos;
    struct entregada ultimo, mejor;
    struct entregada sellada; /* la última respuesta a una caja sellada */
};

struct historial historial_de(const char *alumno, const char *lab);

/* Le pone a la entrega su fecha, y da la nota que le pondrá calificar.sh con este kit. */
struct nota fechar_y_calificar(struct entrega *entrega);

/* Si es nuevo, aparta el intento anterior; si no, solo lo completa. Devuelve su ruta. */
char *guardar_intento(const struct entrega *entrega, bool es_nuevo);

/* El primer «RUTA.anterior-N» que no existe, con su extensión detrás. */
char *nombre_libre(const char *ruta, const char *extension);

#endif
