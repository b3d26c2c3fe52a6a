/* Ctrl-C y sus parientes terminan el programa en el acto, salvo mientras están aplazadas. */
#ifndef SENALES_H
#define SENALES_H

#include <signal.h>

void senales_iniciar(void);

/* Las que terminan el programa. No están las que llegaron ignoradas, como con nohup. */
sigset_t senales_de_fin(void);

/* Mientras hay algo a medias: «antes = aplazar_senales(); …; atender_senales(antes);». */
sigset_t aplazar_senales(void);
void atender_senales(sigset_t antes);

#endif
