/* Un CSV ajeno, que hay que devolver como vino: lo que no se cambia sale del propio archivo. */
#ifndef HOJA_H
#define HOJA_H

#include "base/archivo.h"

struct celda {
    const char *inicio, *fin; /* con sus comillas; NULL si la hemos escrito nosotros */
    char *texto;              /* sin ellas; si no es nuestro, limpio y en una línea */
};

struct renglon {
    const char *inicio, *fin;
    struct celda *celdas;
    size_t n;
};

struct hoja {
    struct contenido contenido;
    char separador;
    struct renglon *renglones; /* no están los vacíos */
    size_t n, columnas;        /* las del más largo, al abrirla */
    struct renglon *cabecera;  /* la pone quien sepa reconocerla */
    struct renglon antepuesta; /* para una hoja que no la traía */
};

/* Termina con un error si no puede. Vale la coma, el punto y coma o el tabulador. */
struct hoja hoja_abrir(const char *ruta);
void hoja_escribir(FILE *destino, const struct hoja *hoja);

/* Las dos dan "" si no llega. El crudo conserva saltos y espacios, y hay que liberarlo. */
const char *texto_de(const struct renglon *renglon, size_t columna);
char *crudo_de(const struct renglon *renglon, size_t columna);

/* El título es una expresión regular, sin contar tildes ni mayúsculas. El renglón puede ser NULL.
 */
bool se_titula(const struct renglon *renglon, size_t columna, const char *expresion);
size_t buscar_titulo(const struct renglon *renglon, const char *expresion); /* o NINGUNO */

/* Si el renglón no llega hasta esa columna, lo alargan. */
void poner_celda(struct renglon *renglon, size_t columna, const char *texto);
void insertar_celda(struct renglon *renglon, size_t columna, const char *texto);

#endif
