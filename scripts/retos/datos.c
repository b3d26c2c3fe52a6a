#include "datos.h"
#include "base/arena.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

enum { MAX_CITA = 60 };

void *reservar(size_t bytes)
{
    void *zona = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (zona == MAP_FAILED || madvise(zona, bytes, MADV_DONTFORK) == -1)
        fallar_llamada("no hay memoria para el juez");
    return zona;
}

/* Copia en vez de usar mremap, que en gVisor falla con MADV_DONTFORK. */
static char *hacer_sitio(struct datos *datos, size_t n)
{
    if (!datos->bytes || datos->n + n >= datos->capacidad) {
        size_t capacidad = 4 * (datos->n + n) + 64 * KIB;
        char *nuevos = reservar(capacidad);
        if (datos->bytes) {
            memcpy(nuevos, datos->bytes, datos->n);
            munmap(datos->bytes, datos->capacidad);
        }
        datos->bytes = nuevos;
        datos->capacidad = capacidad;
    }
    return datos->bytes + datos->n;
}

static void avanzar(struct datos *datos, size_t n)
{
    const char *salto = datos->bytes + datos->n, *final = salto + n;
    for (; (salto = memchr(salto, '\n', (size_t)(final - salto))); salto++)
        datos->lineas++;
    datos->n += n;
    datos->bytes[datos->n] = '\0';
}

void anadir_bytes(struct datos *datos, const void *bytes, size_t n)
{
    memcpy(hacer_sitio(datos, n), bytes, n);
    avanzar(datos, n);
}

void anadir(struct datos *datos, const char *formato, ...)
{
    for (size_t n = 0;;) {
        char *final = hacer_sitio(datos, n);
        size_t libre = datos->capacidad - datos->n;
        va_list argumentos;
        va_start(argumentos, formato);
        n = (size_t)vsnprintf(final, libre, formato, argumentos);
        va_end(argumentos);
        if (n < libre) {
            avanzar(datos, n);
            return;
        }
    }
}

void vaciar(struct datos *datos)
{
    datos->n = 0;
    datos->lineas = 0;
    anadir_bytes(datos, "", 0);
}

struct datos cargar(const char *ruta)
{
    struct datos datos = {0};
    vaciar(&datos);
    FILE *archivo = fopen(ruta, "r");
    if (!archivo)
        return datos;
    char trozo[4096];
    for (size_t n; (n = fread(trozo, 1, sizeof trozo, archivo)) > 0;)
        anadir_bytes(&datos, trozo, n);
    fclose(archivo);
    return datos;
}

void guardar(const struct datos *datos, const char *carpeta, const char *nombre)
{
    const char *ruta = componer("%s/%s", carpeta, nombre);
    FILE *archivo = fopen(ruta, "wx");
    if (!archivo)
        fallar_llamada("no se pudo crear «%s»", ruta);
    if (fwrite(datos->bytes, 1, datos->n, archivo) < datos->n || fclose(archivo) == EOF) {
        remove(ruta);
        fallar_llamada("no se pudo escribir «%s»", ruta);
    }
}

static bool parte_una_letra(const char *byte)
{
    return (*byte & 0xC0) == 0x80;
}

/* Hasta MAX_CITA bytes de la línea, tras saltarse unos cuantos, con «…» donde se corta. */
static char *citar(const char *linea, size_t saltados)
{
    while (saltados > 0 && parte_una_letra(linea + saltados))
        saltados--;
    const char *trozo = linea + saltados;
    size_t quedan = strcspn(trozo, "\n"), largo = MIN(quedan, MAX_CITA);
    while (largo > 0 && parte_una_letra(trozo + largo))
        largo--;
    return componer("%s%.*s%s", saltados ? "…" : "", (int)largo, trozo, largo < quedan ? "…" : "");
}

const char *comparar(const struct datos *obtenido, const struct datos *esperado)
{
    size_t i = 0, principio = 0;
    cifra linea = 1;
    for (; i < obtenido->n && i < esperado->n && obtenido->bytes[i] == esperado->bytes[i]; i++)
        if (esperado->bytes[i] == '\n') {
            principio = i + 1;
            linea++;
        }
    if (i == obtenido->n && i == esperado->n)
        return "correcto";
    if (i == obtenido->n)
        return componer("la salida se corta en la línea %lld de %lld", linea,
                        esperado->lineas + (esperado->bytes[esperado->n - 1] != '\n'));
    if (i == esperado->n)
        return componer("sobra salida desde la línea %lld", linea);

    /* En una línea larga, la cita empieza poco antes de la diferencia. */
    size_t saltados = i - principio < MAX_CITA * 3 / 4 ? 0 : i - principio - MAX_CITA / 2;
    return componer("la línea %lld dice «%s» en vez de «%s»", linea,
                    citar(obtenido->bytes + principio, saltados),
                    citar(esperado->bytes + principio, saltados));
}
