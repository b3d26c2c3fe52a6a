/* El comando vigilado, si lo hay, y la espera entre dos muestras, que es cuando se atienden las
 * señales. */
#ifndef COMANDO_H
#define COMANDO_H

#include "cifra.h"
#include "hijo.h"

#include <sys/resource.h>

enum { SIGUE = -1 };

struct comando {
    struct hijo hijo; /* pid 0 si no hay comando */
    int estado;       /* SIGUE, o el que daría la shell */
    struct rusage recursos;
};

/* No arranca hasta que se le cede el turno: así la primera muestra es anterior a todo lo que haga.
 */
struct comando comando_preparar(char **orden);

/* Duerme hasta el plazo, o hasta que el comando termine. Devuelve false si nos piden parar. */
bool comando_esperar(struct comando *comando, cifra plazo_us);

/* Espera a que termine, salvo que llegue otro Ctrl-C. Devuelve el estado con el que salir. */
int comando_concluir(struct comando *comando);

cifra ahora_us(void);

#endif
