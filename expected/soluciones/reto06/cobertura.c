/*
 * El servidor de un planificador de redes wifi. Cada línea es una petición: el ancho y el alto de
 * una planta, en metros, y la zona que alcanza cada antena (x, y, ancho y alto). Responde cuántos
 * metros cuadrados quedan sin señal, y en cuántos se interfieren dos antenas o más.
 *
 *     10 10  0 0 6 10  4 0 5 10
 *     sin señal: 10; con interferencias: 20
 */
#define _GNU_SOURCE 1

#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MAX_LADO = 2000 };

struct zona {
    size_t x, y, ancho, alto;
};

struct planta {
    size_t ancho, alto;
    unsigned antenas[]; /* las que llegan a cada metro cuadrado, fila a fila */
};

/* Nace sin ninguna antena: el kernel entrega la memoria a cero. */
static struct planta *crear_planta(size_t ancho, size_t alto)
{
    size_t bytes = sizeof(struct planta) + ancho * alto * sizeof(unsigned);
    struct planta *planta =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (planta == MAP_FAILED)
        err(EXIT_FAILURE, "mmap");
    planta->ancho = ancho;
    planta->alto = alto;
    return planta;
}

static void destruir_planta(struct planta *planta)
{
    size_t bytes = sizeof *planta + planta->ancho * planta->alto * sizeof(unsigned);
    if (munmap(planta, bytes) == -1)
        err(EXIT_FAILURE, "munmap");
}

static bool leer_metros(char **texto, size_t *metros)
{
    char *principio = *texto;
    *metros = strtoul(principio, texto, 10);
    return *texto > principio && *metros <= MAX_LADO;
}

static bool leer_zona(char **texto, struct zona *zona)
{
    return leer_metros(texto, &zona->x) && leer_metros(texto, &zona->y) &&
           leer_metros(texto, &zona->ancho) && leer_metros(texto, &zona->alto);
}

static bool colocar_antenas(struct planta *planta, char *texto)
{
    while (texto[strspn(texto, " \t\r\n")]) {
        struct zona zona;
        if (!leer_zona(&texto, &zona) || zona.x + zona.ancho > planta->ancho ||
            zona.y + zona.alto > planta->alto)
            return false;
        for (size_t y = zona.y; y < zona.y + zona.alto; y++)
            for (size_t x = zona.x; x < zona.x + zona.ancho; x++)
                planta->antenas[y * planta->ancho + x]++;
    }
    return true;
}

static void responder(const struct planta *planta)
{
    size_t sin_senal = 0, con_interferencias = 0;
    for (size_t i = 0; i < planta->ancho * planta->alto; i++) {
        sin_senal += planta->antenas[i] == 0;
        con_interferencias += planta->antenas[i] > 1;
    }
    printf("sin señal: %zu; con interferencias: %zu\n", sin_senal, con_interferencias);
}

static void atender(char *peticion)
{
    size_t ancho, alto;
    if (!leer_metros(&peticion, &ancho) || !leer_metros(&peticion, &alto)) {
        puts("error: planta no válida");
        return;
    }
    struct planta *planta = crear_planta(ancho, alto);
    if (colocar_antenas(planta, peticion))
        responder(planta);
    else
        puts("error: antena no válida");
    destruir_planta(planta);
}

int main(void)
{
    char *peticion = NULL;
    size_t capacidad = 0;
    while (getline(&peticion, &capacidad, stdin) != -1) {
        atender(peticion);
        if (fflush(stdout) == EOF)
            err(EXIT_FAILURE, "no se pudo responder");
    }
    free(peticion);
    return EXIT_SUCCESS;
}
