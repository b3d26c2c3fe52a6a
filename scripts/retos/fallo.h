/* Los nombres con que se publicó percance.h. En el kit, un «fallo» es un fallo de página. */
#ifndef FALLO_H
#define FALLO_H

#include "percance.h"

#define CAUSA_DEL_FALLO CAUSA_DEL_PERCANCE
#define fallo_del_programa percance_del_programa
#define si_no_fallo salvo_percance
#define anotar_fallo anotar_percance

#endif
