/*
 * Qué dice un marco de llamada: quién es el dueño de un bloque, y quién mapeó una página. Va
 * escrito como lo hace Valgrind: «función (archivo.c:7)», «función (in biblioteca.so)» o «???».
 */
#ifndef MARCOS_H
#define MARCOS_H

#include "instrumentos/registro/marcos.h"

#include <limits.h>

#define MARCO_BAJO_UMBRAL "(por debajo del umbral de Massif)"
#define MARCO_CARGADOR "(el cargador: el programa y sus bibliotecas)"

/* Deja en el marco solo su función, y devuelve su lugar: «archivo.c:7», «biblioteca.so» o "". */
const char *marco_partir(char *marco);

/* De «int ns::Cola<int>::meter(int) const [clone .isra.0]», «ns::Cola::meter». */
enum { MARCO_MAX_NOMBRE = 256 };
void marco_abreviar(const char *marco, char nombre[MARCO_MAX_NOMBRE]);

/* Un marco, en los términos del registro. Sus textos quedan en «sitio». */
struct marco {
    char funcion[MARCO_MAX_NOMBRE], ruta[PATH_MAX];
};
struct llamada marco_leer(const char *marco, struct marco *sitio);

/* Los patrones son los de la shell, y van separados por espacios. */
bool marco_es(const char *nombre, const char *patrones);

/* Algunas funciones de la libc dicen para qué es el bloque, y por tanto cómo se libera. */
enum proposito { DE_DATOS, DE_UN_HILO, DE_UN_ARCHIVO };
enum proposito marco_proposito(enum proposito hasta_aqui, const char *marco);

/* De menos a más. El dueño es el primer marco PROPIO del camino; si no hay, el que más diga. */
enum interes {
    SIN_NOMBRE,    /* «???» */
    PRIMITIVA,     /* mmap, brk, o malloc por dentro */
    DEL_SISTEMA,   /* el resto de la libc, o lo que hay antes de main */
    DEL_CARGADOR,  /* ld.so: todas sus funciones son un solo dueño */
    INTERMEDIARIO, /* no es del usuario, y pide por encargo: g_malloc, std::vector */
    BAJO_UMBRAL,   /* varios llamadores pequeños, que Massif juntó */
    SOLO_ARCHIVO,  /* «??? (in programa)» */
    AJENO,         /* otra función de un programa o una biblioteca del sistema */
    PROPIO
};
enum interes marco_interes(const char *marco);

/* Un camino se recorre de dentro afuera, y cada marco puede precisar el origen de sus páginas. */
enum origen { SIN_CAMINO, QUIZA_MALLOC, DE_MALLOC, DIRECTO, DE_HILOS, CARGADOR, ORIGENES };
enum origen marco_origen(enum origen hasta_aqui, const char *marco);

#endif
