/*
 * Prepara el registro de un servidor web para enviarlo fuera: borra de cada línea el último número
 * de la dirección IP con que empieza, el usuario de cada correo y el valor de cada clave.
 *
 *     anonimizar <registro.txt >limpio.txt
 *
 *     10.2.7.41 GET /alta?correo=eva@uni.es&clave=k3j9 200
 *     10.2.7.x GET /alta?correo=*@uni.es&clave=* 200
 */
#define _GNU_SOURCE 1

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Una regla copia el texto con sus cambios. Nunca lo alarga. */
typedef void regla(const char *texto, char *destino);

static const char DIGITOS[] = "0123456789";

static void ocultar_direcciones(const char *texto, char *destino)
{
    while (*texto) {
        const char *ultimo = texto;
        int puntos = 0;
        for (size_t n; puntos < 3 && (n = strspn(ultimo, DIGITOS)) && ultimo[n] == '.'; puntos++)
            ultimo += n + 1;
        if (puntos == 3 && strspn(ultimo, DIGITOS) > 0) {
            destino = mempcpy(destino, texto, (size_t)(ultimo - texto));
            *destino++ = 'x';
            texto = ultimo + strspn(ultimo, DIGITOS);
        }
        size_t resto = strcspn(texto, "\n");
        resto += texto[resto] == '\n';
        destino = mempcpy(destino, texto, resto);
        texto += resto;
    }
    *destino = '\0';
}

/* Cambia por un asterisco lo que hay entre cada «campo» y el primero de los «finales». */
static void tachar(const char *texto, char *destino, const char *campo, const char *finales)
{
    for (const char *valor; (valor = strstr(texto, campo));) {
        valor += strlen(campo);
        destino = mempcpy(destino, texto, (size_t)(valor - texto));
        texto = valor + strcspn(valor, finales);
        if (texto > valor)
            *destino++ = '*';
    }
    memcpy(destino, texto, strlen(texto) + 1);
}

static void ocultar_correos(const char *texto, char *destino)
{
    tachar(texto, destino, "correo=", "@& \n");
}

static void ocultar_claves(const char *texto, char *destino)
{
    tachar(texto, destino, "clave=", "& \n");
}

static char *aplicar(regla *cambiar, const char *texto)
{
    char *nuevo = malloc(strlen(texto) + 1);
    if (!nuevo)
        err(EXIT_FAILURE, "malloc");
    cambiar(texto, nuevo);
    return nuevo;
}

static void anonimizar(const char *texto)
{
    char *sin_direcciones = aplicar(ocultar_direcciones, texto);
    char *sin_correos = aplicar(ocultar_correos, sin_direcciones);
    char *sin_claves = aplicar(ocultar_claves, sin_correos);
    fputs(sin_claves, stdout);
    free(sin_claves);
    free(sin_correos);
    free(sin_direcciones);
}

static void informar(size_t bytes)
{
    char fila[128], *resto;
    FILE *statm = fopen("/proc/self/statm", "r");
    if (!statm)
        return;
    if (fgets(fila, sizeof fila, statm) && (resto = strchr(fila, ' ')))
        warnx("%zu KiB procesados; memoria en uso: %ld KiB", bytes / 1024,
              strtol(resto, NULL, 10) * (sysconf(_SC_PAGESIZE) / 1024));
    fclose(statm);
}

int main(void)
{
    char *texto = NULL;
    size_t capacidad = 0, bytes = 0;
    for (ssize_t leidos; (leidos = getline(&texto, &capacidad, stdin)) > 0;) {
        anonimizar(texto);
        bytes += (size_t)leidos;
    }
    free(texto);

    if (ferror(stdin) || fflush(stdout) == EOF || ferror(stdout))
        err(EXIT_FAILURE, "no se pudo leer o escribir");
    informar(bytes);
    return EXIT_SUCCESS;
}
