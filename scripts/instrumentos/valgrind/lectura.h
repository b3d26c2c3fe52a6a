/* Lo que incluyen las copias del laboratorio 11 que los alumnos hicieron con la versión 1.0. */
#ifndef VALGRIND_LECTURA_H
#define VALGRIND_LECTURA_H

#include "instrumentos/massif/lectura.h"

#define perfil_liberar(perfil) ((void)(perfil))

#endif
