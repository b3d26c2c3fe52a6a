/* Qué código vino con la máquina, y por tanto no es del usuario. */
#ifndef SISTEMA_H
#define SISTEMA_H

#include <stdbool.h>

/* Un programa, una biblioteca o una cabecera del sistema o del compilador. Admite NULL. */
bool es_del_sistema(const char *ruta);

#endif
