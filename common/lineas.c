#define _GNU_SOURCE 1 /* openat */
#include "lineas.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

void lineas_abrir(struct lineas *archivo, int dir, const char *ruta)
{
    memset(archivo, 0, offsetof(struct lineas, bufer));
    archivo->fd = ruta ? openat(dir, ruta, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    if (archivo->fd == -1)
        archivo->error = errno;
}

/* Lleva lo pendiente al principio del búfer y lee más detrás. Devuelve si llegó algo. */
static bool rellenar(struct lineas *archivo)
{
    archivo->fin -= archivo->inicio;
    memmove(archivo->bufer, archivo->bufer + archivo->inicio, archivo->fin);
    archivo->inicio = 0;
    if (archivo->error || archivo->fin == LINEA_MAX)
        return false;
    ssize_t leidos = read(archivo->fd, archivo->bufer + archivo->fin, LINEA_MAX - archivo->fin);
    if (leidos == -1)
        archivo->error = errno;
    else
        archivo->fin += (size_t)leidos;
    return leidos > 0;
}

/* Hasta el próximo salto de línea, o todo lo que quepa. */
static char *leer_trozo(struct lineas *archivo)
{
    char *salto;
    do
        salto = memchr(archivo->bufer + archivo->inicio, '\n', archivo->fin - archivo->inicio);
    while (!salto && rellenar(archivo));

    archivo->recortada = !salto && archivo->fin == LINEA_MAX;
    if (!salto && (archivo->fin == 0 || archivo->error))
        return NULL;
    char *trozo = archivo->bufer + archivo->inicio;
    char *final = salto ? salto : archivo->bufer + archivo->fin;
    archivo->sin_salto = !salto;
    archivo->inicio = (size_t)(final - archivo->bufer);
    if (salto)
        archivo->inicio++;
    if (final > trozo && final[-1] == '\r')
        final--;
    *final = '\0';
    archivo->con_nulos = trozo + strlen(trozo) != final;
    return trozo;
}

char *lineas_leer(struct lineas *archivo)
{
    while (archivo->recortada)
        leer_trozo(archivo);
    char *linea = leer_trozo(archivo);
    if (!linea)
        return NULL;
    archivo->numero++;
    if (archivo->numero == 1 && strncmp(linea, "\xEF\xBB\xBF", 3) == 0)
        linea += 3;
    return linea;
}

int lineas_cerrar(struct lineas *archivo)
{
    if (archivo->fd != -1)
        close(archivo->fd);
    return archivo->error;
}
