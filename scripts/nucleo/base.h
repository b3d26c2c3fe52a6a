/*
 * Errores y memoria. El núcleo no enlaza nada de common/: así, lo que un estudiante cambie allí no
 * puede torcer un veredicto.
 */
#ifndef BASE_H
#define BASE_H

#include <stdbool.h>
#include <stddef.h>

#define COMO_PRINTF __attribute__((format(printf, 1, 2)))
#define CUANTOS(vector) (sizeof(vector) / sizeof *(vector))

enum { KIB = 1024, MIB = 1024 * 1024 };
enum { ESTADO_MAL = 1, ESTADO_ILEGIBLE = 2, ESTADO_OMITIDO = 77 };

/* La carpeta del kit. */
extern const char *raiz;

COMO_PRINTF void avisar(const char *formato, ...);
COMO_PRINTF _Noreturn void fallar(const char *formato, ...);

/* Un aviso de una línea, que el siguiente borra. Solo se ve en un terminal. */
COMO_PRINTF void progreso(const char *formato, ...);
void borrar_progreso(void);

/*
 * Un lector no termina el programa: guarda su queja y devuelve false, y quien lo llamó decide. La
 * queja nueva puede citar la anterior.
 */
#define quejarse(...) sin_exito(componer(__VA_ARGS__))
void guardar_queja(char *texto);

static inline bool sin_exito(char *texto)
{
    guardar_queja(texto);
    return false;
}

const char *queja(void);

static inline void exigir(bool exito)
{
    if (!exito)
        fallar("%s", queja());
}

/* Sin memoria, todas terminan con un error. */
void *pedir(size_t n, size_t bytes); /* a cero */
char *copiar(const char *texto);
COMO_PRINTF char *componer(const char *formato, ...);

/* Deja sitio para el elemento n de un vector que empieza en NULL y crece de uno en uno. */
void *crecer(void *vector, size_t n, size_t bytes);
#define AGREGAR(vector, n, elemento)                                                               \
    ((vector) = crecer(vector, n, sizeof *(vector)), (vector)[n] = (elemento), (n)++)

#endif
