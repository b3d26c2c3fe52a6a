/*
 * Cada sonda lo intenta de verdad, porque hay sistemas donde un archivo de /proc existe y miente.
 * Ninguna usa los lectores de common/: si uno se estropea, los laboratorios deben salir MAL, y no
 * quedar omitidos.
 */
#ifndef ENTORNO_SONDA_H
#define ENTORNO_SONDA_H

#include "salida.h"

#include <sys/resource.h>
#include <unistd.h>

enum { PAGINAS = 64 }; /* lo que mide una región de prueba */
#define PAGINA ((size_t)getpagesize())
#define BYTES (PAGINAS * PAGINA)

/* Cada grupo imprime una línea por capacidad. */
void sondear_contadores(void);
void sondear_expulsion(void);
void sondear_direcciones(void);

/* Estas son lentas: solo las que nombra la lista, o todas si es NULL. */
void sondear_herramientas(const char *lista);

void sonda_informar(const char *capacidad, bool la_tiene, const char *causa);

/* El número que sigue a la clave en un archivo; en smaps, el del mapeo dado. -1 si no está. */
long sonda_buscar(const char *ruta, const void *mapeo, const char *clave);
long sonda_en_smaps(const void *mapeo, const char *clave); /* en bytes */
struct rusage sonda_recursos(void);

/* Entre dos zonas inaccesibles, para que el kernel no la funda con otra. */
char *sonda_mapear(size_t longitud, size_t alineada, int tipo);
char *sonda_escrita(int tipo);
void sonda_leer(const volatile char *region);

#endif
