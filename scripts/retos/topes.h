/* Los topes que el kernel le impone al programa, por si el juez no llega a tiempo. */
#ifndef TOPES_H
#define TOPES_H

void poner_topes(void); /* en el hijo, antes de su exec */

#endif
