/*
 * Factura los pedidos que llegan por la entrada estándar, uno por línea:
 *
 *     cliente,artículo,unidades,precio en céntimos
 *
 * Un campo con comas va entre comillas. De cada línea imprime su importe, o por qué la rechaza.
 */
#define _GNU_SOURCE 1 /* getline, strndup */

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CLIENTE, ARTICULO, UNIDADES, PRECIO, CAMPOS };
enum { MAX_NUMERO = 1000000 };

struct registro {
    int n;
    char *campo[CAMPOS];
};

static char *copiar(const char *texto, size_t largo)
{
    char *copia = strndup(texto, largo);
    if (!copia) {
        perror("pedidos");
        exit(EXIT_FAILURE);
    }
    return copia;
}

static void vaciar(struct registro *registro)
{
    while (registro->n > 0)
        free(registro->campo[--registro->n]);
}

/* Devuelve el defecto de la línea, o NULL. */
static const char *partir(const char *resto, struct registro *registro)
{
    int n = 0;
    do {
        if (n == CAMPOS)
            return "sobran campos";
        bool entre_comillas = *resto == '"';
        if (entre_comillas)
            resto++;
        size_t largo = strcspn(resto, entre_comillas ? "\"" : ",");
        if (entre_comillas && resto[largo] != '"')
            return "faltan las comillas de cierre";
        registro->campo[n++] = copiar(resto, largo);
        resto += entre_comillas ? largo + 1 : largo;
    } while (*resto++ == ',');
    registro->n = n;
    return n < CAMPOS ? "faltan campos" : NULL;
}

static bool leer_numero(const char *texto, long long *numero)
{
    char *final;
    *numero = strtoll(texto, &final, 10);
    return *final == '\0' && *numero > 0 && *numero <= MAX_NUMERO;
}

/* Devuelve el defecto del pedido, o NULL. */
static const char *facturar(const struct registro *pedido)
{
    long long unidades, precio;
    if (!leer_numero(pedido->campo[UNIDADES], &unidades))
        return "las unidades no valen";
    if (!leer_numero(pedido->campo[PRECIO], &precio))
        return "el precio no vale";
    long long importe = unidades * precio;
    printf("%s: %lld.%02lld por %s\n", pedido->campo[CLIENTE], importe / 100, importe % 100,
           pedido->campo[ARTICULO]);
    return NULL;
}

int main(void)
{
    static struct registro pedido;
    char *linea = NULL;
    size_t capacidad = 0;
    long lineas = 0, rechazadas = 0;

    while (getline(&linea, &capacidad, stdin) != -1) {
        lineas++;
        linea[strcspn(linea, "\r\n")] = '\0';
        const char *defecto = partir(linea, &pedido);
        if (!defecto)
            defecto = facturar(&pedido);
        if (defecto) {
            printf("línea %ld: %s\n", lineas, defecto);
            rechazadas++;
        }
        vaciar(&pedido);
    }
    free(linea);
    printf("%ld líneas, %ld rechazadas\n", lineas, rechazadas);
    return ferror(stdin) || fflush(stdout) == EOF ? EXIT_FAILURE : EXIT_SUCCESS;
}
