/* Una cuenta por cada programa en cada proceso: tras un exec empieza otra. Va en KiB. */
#ifndef CUENTAS_H
#define CUENTAS_H

#include "mapeos.h"

/* Empieza a ceros. */
struct cuentas_del_arbol {
    struct cuenta *de;
    size_t n;
    cifra us;    /* de la última muestra */
    bool faltan; /* hubo más procesos que cuentas */
};

void cuentas_anotar(struct cuentas_del_arbol *cuentas, const struct grupo *grupo, cifra us);
void cuentas_anotar_partes(struct cuentas_del_arbol *cuentas, const struct partes *partes);

/* Se deja de mirar, o alguien lo pide: los de la última muestra seguían vivos. */
void cuentas_interrumpir(struct cuentas_del_arbol *cuentas);

/* wait4 da un pico sin decir de quién fue: se le apunta al mayor. */
void cuentas_anotar_pico(struct cuentas_del_arbol *cuentas, cifra registrado);

void cuentas_imprimir(const struct cuentas_del_arbol *cuentas);

#endif
