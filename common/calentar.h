#ifndef CALENTAR_H
#define CALENTAR_H

/*
 * La primera vez que se ejecuta una función, o que la pila baja un poco más, hay un fallo de
 * página. calentar los provoca todos de antemano, para que no se carguen a ninguna fase.
 */
void calentar(void);

#endif
