/* Un proceso hijo que avanza al paso de su padre, con turnos y sin dormir. */
#ifndef HIJO_H
#define HIJO_H

#include <sys/types.h>

struct hijo {
    pid_t pid; /* 0 en el propio hijo, como con fork */
    int canal;
};

/* Un fork cuyo hijo muere con el padre, aunque a este lo maten. */
struct hijo hijo_crear(void);

/* Los dos sirven en ambos lados. Si el otro ha muerto, es un error. */
void ceder_turno(struct hijo hijo);
void esperar_turno(struct hijo hijo);

/* En el hijo: cede su último turno y se queda quieto hasta que el padre lo despida. */
_Noreturn void hijo_esperar_fin(struct hijo hijo);

/* En el padre: cierra el canal y espera al hijo. */
void hijo_despedir(struct hijo hijo);

#endif
