/*
 * Cada prueba lo intenta de verdad, porque hay sistemas donde un archivo de /proc existe y miente.
 * Ninguna usa los lectores de common/: si uno se estropea, los laboratorios deben salir MAL, y no
 * quedar omitidos.
 */
#ifndef ENTORNO_PRUEBA_H
#define ENTORNO_PRUEBA_H

#include "salida.h"

#include <sys/resource.h>
#include <unistd.h>

enum { PAGINAS = 64 }; /* lo que mide una región de prueba */
#define PAGINA ((size_t)getpagesize())
#define BYTES (PAGINAS * PAGINA)

/* Si con ellos no se puede medir nada, termina con estado 2. */
void probar_limites(void);
bool prueba_limitado(unsigned char recurso);
const char *prueba_carpeta(void); /* la de los temporales de un laboratorio */

/* Cada grupo imprime una línea por capacidad. */
void probar_contadores(void);
void probar_expulsion(void);
void probar_direcciones(void);

/* Estas son lentas: solo las que nombra la lista, o todas si es NULL. */
void probar_herramientas(const char *lista);

void prueba_informar(const char *capacidad, bool la_tiene, const char *causa);

/* El número que sigue a la clave en un archivo; en smaps, el del mapeo dado. -1 si no está. */
long prueba_buscar(const char *ruta, const void *mapeo, const char *clave);
long prueba_en_smaps(const void *mapeo, const char *clave); /* en bytes */
struct rusage prueba_recursos(void);

/* Entre dos zonas inaccesibles, para que el kernel no la funda con otra. */
char *prueba_mapear(size_t longitud, size_t alineada, int tipo);
char *prueba_escrita(int tipo);
void prueba_leer(const volatile char *region);

#endif
