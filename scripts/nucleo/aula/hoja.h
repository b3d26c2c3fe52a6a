/* Un CSV ajeno, que hay que devolver como vino: sus celdas son trozos del propio archivo. */
#ifndef HOJA_H
#define HOJA_H

#include "nucleo/base/archivo.h"

struct celda {
    const char *inicio, *fin; /* con sus comillas */
    char *texto;              /* sin ellas, y limpio */
};

struct renglon {
    struct celda *celdas;
    size_t n;
};

struct hoja {
    struct contenido contenido;
    char separador;
    struct renglon *renglones; /* no están los vacíos */
    size_t n;
    const char *copiado; /* hasta dónde se ha escrito */
};

/* Termina con un error si no puede. Vale la coma, el punto y coma o el tabulador. */
struct hoja hoja_abrir(const char *ruta);
void hoja_liberar(struct hoja *hoja);

const char *texto_de(const struct renglon *renglon, size_t columna); /* "" si no llega */

/* Escriben la hoja, en orden, hasta ese punto. */
void copiar_hasta(FILE *destino, struct hoja *hoja, const char *punto);
void cambiar_celda(FILE *destino, struct hoja *hoja, const struct celda *celda, const char *texto);
void anadir_celda(FILE *destino, struct hoja *hoja, const struct renglon *renglon,
                  const char *texto);

#endif
