/*
 * Donde se compila y se ejecuta el código de un alumno: una jaula de bubblewrap, sin red, sin
 * nuestro entorno y sin más archivos que los programas del sistema y lo que aquí se le da.
 */
#ifndef JAULA_H
#define JAULA_H

#include "base/capturar.h"
#include "fuentes.h"

enum { JAULA_NO_COMPILA = 97 }; /* un estado */

struct jaula {
    pid_t pid;                /* mientras está en marcha */
    struct captura resultado; /* cuando ha acabado */
};

/*
 * Compila las fuentes, si hay algún .c, como /tmp/programa, y ejecuta la orden, cuyo programa es
 * una ruta desde la raíz del kit. Del kit solo se ve además esa carpeta. Vuelve enseguida, y la
 * jaula muere si morimos nosotros.
 */
void abrir_jaula(struct jaula *jaula, const struct fuentes *fuentes, const char *carpeta,
                 const char *const *orden);

/* Espera a la primera que acabe, y la devuelve con su resultado. */
struct jaula *esperar_jaula(struct jaula *jaulas, size_t n);

/* Qué hacer si no se abre, según los errores de bubblewrap. */
const char *remedio_para_la_jaula(const char *errores);

#endif
