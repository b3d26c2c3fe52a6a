#define _GNU_SOURCE 1 /* fopencookie y memrchr */

#include "flujo.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/*
 * getline no tiene tope: con /dev/zero agotaría la memoria. Por eso lee a través de esta función,
 * que, como fold(1), mete un salto cuando una línea llega a FLUJO_MAX_LINEA bytes.
 */
static ssize_t leer_plegando(void *datos, char *destino, size_t bytes)
{
    struct flujo *flujo = datos;
    size_t caben = FLUJO_MAX_LINEA - flujo->columna;
    if (caben == 0) {
        flujo->columna = 0;
        *destino = '\n';
        return 1;
    }
    ssize_t leidos = read(flujo->fd, destino, bytes < caben ? bytes : caben);
    if (leidos == -1) {
        flujo->error = errno;
        return -1;
    }
    const char *salto = memrchr(destino, '\n', (size_t)leidos);
    if (salto)
        flujo->columna = (size_t)(destino + leidos - (salto + 1));
    else
        flujo->columna += (size_t)leidos;
    return leidos;
}

void flujo_abrir(struct flujo *flujo, const char *ruta)
{
    *flujo = (struct flujo){.fd = ruta ? open(ruta, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO)};
    if (flujo->fd != -1)
        flujo->archivo = fopencookie(flujo, "r", (cookie_io_functions_t){.read = leer_plegando});
    if (!flujo->archivo)
        flujo->error = errno;
}

/* Hasta el próximo salto, sea del archivo o de leer_plegando. Devuelve si había algo. */
static bool leer_trozo(struct flujo *flujo)
{
    if (flujo->error)
        return false;
    ssize_t leidos = getline(&flujo->linea, &flujo->capacidad, flujo->archivo);
    if (leidos == -1 && !feof(flujo->archivo))
        flujo->error = errno;
    if (leidos == -1 || flujo->error)
        return false;

    size_t largo = (size_t)leidos;
    bool con_salto = flujo->linea[largo - 1] == '\n';
    if (con_salto)
        largo--;
    flujo->recortada = largo == FLUJO_MAX_LINEA;
    flujo->sin_salto = !con_salto || flujo->recortada;
    if (largo > 0 && flujo->linea[largo - 1] == '\r')
        largo--;
    flujo->con_nulos = memchr(flujo->linea, '\0', largo) != NULL;
    flujo->linea[largo] = '\0';
    return true;
}

char *flujo_leer(struct flujo *flujo)
{
    while (flujo->recortada) /* salta el resto de la anterior */
        if (!leer_trozo(flujo))
            return NULL;
    if (!leer_trozo(flujo))
        return NULL;
    flujo->numero++;
    if (flujo->numero == 1 && strncmp(flujo->linea, "\xEF\xBB\xBF", 3) == 0)
        return flujo->linea + 3;
    return flujo->linea;
}

int flujo_cerrar(struct flujo *flujo)
{
    free(flujo->linea);
    if (flujo->archivo)
        fclose(flujo->archivo);
    if (flujo->fd != -1)
        close(flujo->fd);
    return flujo->error;
}
