/* Lo que nombres.c necesita de quien.c. */
#ifndef LEIDO_H
#define LEIDO_H

#include "instrumentos/sonda/tablon.h"

const struct tablon *quien_tablon(void);

#endif
