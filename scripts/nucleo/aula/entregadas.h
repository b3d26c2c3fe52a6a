/* Las fuentes que guarda la entrega de un reto, sin su Makefile. */
#ifndef ENTREGADAS_H
#define ENTREGADAS_H

#include "fuentes.h"
#include "nucleo/formato/entrega.h"

/* El archivo es el de esa entrega, tal como vino. Los nombres quedan sin revisar. */
struct fuentes fuentes_entregadas(const char *archivo, const struct entrega *entrega);

#endif
