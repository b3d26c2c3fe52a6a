/*
 * Descompone en factores primos los números que llegan por la entrada estándar, uno por línea:
 *
 *     360 = 2 * 2 * 2 * 3 * 3 * 5
 */
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned long long natural;

enum { MAX_LINEA = 64, CUBETAS = 251 };
enum { MAX_TEXTO = 280 }; /* cabe el más largo, que es el de 2^63 */

struct respuesta {
    struct respuesta *siguiente;
    natural numero;
    char texto[MAX_TEXTO];
};

static struct respuesta *cubetas[CUBETAS];

/* El menor divisor de n que no baja de «desde», que es 2 o impar. */
static natural menor_divisor(natural n, natural desde)
{
    if (n % 2 == 0)
        return 2;
    for (natural d = desde == 2 ? 3 : desde; d <= n / d; d += 2)
        if (n % d == 0)
            return d;
    return n;
}

static void descomponer(natural n, char *texto)
{
    texto += sprintf(texto, "%llu", n);
    char signo = '=';
    for (natural factor = 2; n > 1; n /= factor) {
        factor = menor_divisor(n, factor);
        texto += sprintf(texto, " %c %llu", signo, factor);
        signo = '*';
    }
}

static struct respuesta *buscar(struct respuesta *lista, natural numero)
{
    while (lista && lista->numero != numero)
        lista = lista->siguiente;
    return lista;
}

static void soltar(struct respuesta *lista)
{
    while (lista) {
        struct respuesta *siguiente = lista->siguiente;
        free(lista);
        lista = siguiente;
    }
}

static struct respuesta *preparar(natural numero)
{
    struct respuesta *respuesta = malloc(sizeof *respuesta);
    if (!respuesta) {
        perror("factores");
        exit(EXIT_FAILURE);
    }
    respuesta->numero = numero;
    descomponer(numero, respuesta->texto);
    return respuesta;
}

static const char *responder(natural numero)
{
    struct respuesta **cubeta = &cubetas[numero % CUBETAS];
    struct respuesta *respuesta = buscar(*cubeta, numero);
    if (!respuesta) {
        if (*cubeta) { /* en cada cubeta quedan solo las dos últimas */
            soltar((*cubeta)->siguiente);
            (*cubeta)->siguiente = NULL;
        }
        respuesta = preparar(numero);
        respuesta->siguiente = *cubeta;
        *cubeta = respuesta;
    }
    return respuesta->texto;
}

static bool leer_numero(const char *linea, natural *numero)
{
    size_t cifras = strspn(linea, "0123456789");
    errno = 0;
    *numero = strtoull(linea, NULL, 10);
    return cifras == strcspn(linea, "\r\n") && errno == 0 && *numero >= 2;
}

int main(void)
{
    char linea[MAX_LINEA];
    while (fgets(linea, sizeof linea, stdin)) {
        natural numero;
        puts(leer_numero(linea, &numero) ? responder(numero) : "hace falta un entero mayor que 1");
    }
    for (int i = 0; i < CUBETAS; i++)
        soltar(cubetas[i]);
    return ferror(stdin) || fflush(stdout) == EOF ? EXIT_FAILURE : EXIT_SUCCESS;
}
