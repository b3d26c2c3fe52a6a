/* Un CSV ajeno, que hay que devolver como vino: lo que no se cambia sale del propio archivo. */
#ifndef HOJA_H
#define HOJA_H

#include "base/archivo.h"
#include "base/indice.h"

struct celda {
    const char *inicio, *fin; /* con sus comillas; NULL si la hemos escrito nosotros */
    const char *texto;        /* sin ellas; si no es nuestro, limpio y en una línea */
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

/* Las dos dan "" si el renglón no tiene esa columna. El crudo conserva saltos y espacios. */
const char *texto_de(const struct renglon *renglon, size_t columna);
const char *crudo_de(const struct renglon *renglon, size_t columna);

double leer_nota(const char *celda); /* con punto o con coma; NAN si no es un número */

/* Un título es una expresión regular, sin tildes ni mayúsculas. El renglón puede ser NULL. */
bool se_titula(const struct renglon *renglon, size_t columna, const char *titulo);
size_t buscar_titulo(const struct renglon *renglon, const char *titulo); /* o NINGUNO */

/* La primera de esas filas que tiene ese título, o NULL. Encima puede haber un rótulo. */
struct renglon *buscar_cabecera(const struct hoja *hoja, const char *titulo, size_t filas);

/* Alargan el renglón si hace falta. En la columna NINGUNO no se pone nada. */
void poner_celda(struct renglon *renglon, size_t columna, const char *texto);
void insertar_celda(struct renglon *renglon, size_t columna, const char *texto);

#endif
