/* Lo que imprime cada modo de coste_tabla, para las versiones de «primera» a «ultima». */
#ifndef INFORMES_H
#define INFORMES_H

#include "claves.h"
#include "patrones.h"

struct versiones {
    enum version primera, ultima;
};

void informar_del_curso(struct versiones versiones);
void informar_del_caso(struct caso caso, struct versiones versiones);
void informar_de_claves(const struct claves *claves, struct versiones versiones);

#endif
