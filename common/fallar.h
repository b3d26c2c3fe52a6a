/* Los errores van a stderr, con el nombre del programa y la causa. */
#ifndef FALLAR_H
#define FALLAR_H

#define COMO_PRINTF __attribute__((format(printf, 1, 2)))

COMO_PRINTF void avisar(const char *formato, ...);

/* Avisa y termina con estado 1. */
COMO_PRINTF _Noreturn void fallar(const char *formato, ...);

/* Lo mismo tras una llamada al sistema: añade lo que dice errno. */
COMO_PRINTF _Noreturn void fallar_llamada(const char *formato, ...);

#endif
