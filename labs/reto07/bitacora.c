/*
 * bitacora: pone en orden los eventos que llegan de varias máquinas. Lee una orden por línea:
 *
 *     INSTANTE NIVEL TEXTO   un evento; el nivel es I (información), A (aviso) o E (error)
 *     VOLCAR                 escribe, por orden de instante, los llegados desde el último volcado
 *     ERRORES                repite todos los errores volcados hasta ahora
 */
#define _GNU_SOURCE 1

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TEXTO = 230 };

struct evento {
    long instante;
    char nivel;
    char texto[MAX_TEXTO + 1];
};

struct lista {
    struct evento **eventos;
    size_t n, capacidad;
};

static struct lista pendientes, errores;

static void *exigir(void *bloque)
{
    if (!bloque)
        err(1, "sin memoria");
    return bloque;
}

static void agregar(struct lista *lista, struct evento *evento)
{
    if (lista->n == lista->capacidad) {
        lista->capacidad = lista->capacidad ? 2 * lista->capacidad : 64;
        lista->eventos = exigir(realloc(lista->eventos, lista->capacidad * sizeof(void *)));
    }
    lista->eventos[lista->n++] = evento;
}

static void recibir(const char *linea)
{
    char *resto;
    long instante = strtol(linea, &resto, 10);
    if (resto == linea || strlen(resto) < 3 || strlen(resto + 3) > MAX_TEXTO)
        errx(1, "esto no es un evento ni una orden: %.40s", linea);
    struct evento *evento = exigir(malloc(sizeof *evento));
    evento->instante = instante;
    evento->nivel = resto[1];
    snprintf(evento->texto, sizeof evento->texto, "%s", resto + 3);
    agregar(&pendientes, evento);
}

static void escribir(const struct evento *evento)
{
    printf("%ld %c %s\n", evento->instante, evento->nivel, evento->texto);
}

static int por_instante(const void *a, const void *b)
{
    const struct evento *const *uno = a, *const *otro = b;
    return ((*uno)->instante > (*otro)->instante) - ((*uno)->instante < (*otro)->instante);
}

static void volcar(void)
{
    if (pendientes.n == 0)
        return;
    qsort(pendientes.eventos, pendientes.n, sizeof(void *), por_instante);
    for (size_t i = 0; i < pendientes.n; i++) {
        struct evento *evento = pendientes.eventos[i];
        escribir(evento);
        if (evento->nivel == 'E')
            agregar(&errores, evento);
        else
            free(evento);
    }
    free(pendientes.eventos);
    pendientes = (struct lista){0};
}

static void repetir_errores(void)
{
    for (size_t i = 0; i < errores.n; i++)
        escribir(errores.eventos[i]);
}

static void olvidar_errores(void)
{
    for (size_t i = 0; i < errores.n; i++)
        free(errores.eventos[i]);
    free(errores.eventos);
}

int main(void)
{
    char linea[2 * MAX_TEXTO];
    while (fgets(linea, sizeof linea, stdin)) {
        linea[strcspn(linea, "\r\n")] = '\0';
        if (strcmp(linea, "VOLCAR") == 0)
            volcar();
        else if (strcmp(linea, "ERRORES") == 0)
            repetir_errores();
        else if (*linea)
            recibir(linea);
        fflush(stdout);
    }
    volcar();
    olvidar_errores();
    if (fflush(stdout) == EOF || ferror(stdout))
        errx(1, "no se pudo escribir la salida");
    return 0;
}
