#include "archivo.h"
#include "texto.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { TROZO = 16 * 1024 };

static bool quejarse_de_la_lectura(const char *ruta, int error)
{
    switch (error) {
    case ENOENT:
    case ENOTDIR:
        return quejarse("%s: el archivo no existe", ruta);
    case EISDIR:
        return quejarse("%s: es un directorio", ruta);
    case EACCES:
        return quejarse("%s: sin permiso de lectura", ruta);
    default:
        return quejarse("%s: %s", ruta, strerror(error));
    }
}

FILE *abrir_archivo(const char *ruta)
{
    FILE *archivo = igual(ruta, "-") ? fdopen(dup(STDIN_FILENO), "r") : fopen(ruta, "re");
    if (!archivo)
        quejarse_de_la_lectura(ruta, errno);
    return archivo;
}

bool leer_archivo(const char *ruta, size_t max_mib, struct contenido *contenido)
{
    *contenido = (struct contenido){0};
    FILE *archivo = abrir_archivo(ruta);
    if (!archivo)
        return false;
    struct contenido leido = {0};
    size_t maximo = max_mib * 1024 * 1024;
    for (size_t caben = 0; leido.n == caben && caben <= maximo;) {
        caben = caben ? 2 * caben : TROZO;
        caben = caben < maximo ? caben : maximo + 1; /* un byte de más delata al que se pasa */
        leido.bytes = agrandar(leido.bytes, caben + 1, 1);
        leido.n += fread(leido.bytes + leido.n, 1, caben - leido.n, archivo);
    }
    int error = ferror(archivo) ? errno : 0;
    fclose(archivo);
    if (error)
        return quejarse_de_la_lectura(ruta, error);
    if (leido.n > maximo)
        return quejarse("%s: pasa del límite de %zu MiB", ruta, max_mib);
    *contenido = (struct contenido){agrandar(leido.bytes, leido.n + 1, 1), leido.n};
    contenido->bytes[leido.n] = '\0';
    return true;
}

bool copiar_flujo(FILE *origen, FILE *destino)
{
    char trozo[TROZO];
    for (size_t n; (n = fread(trozo, 1, TROZO, origen)) > 0;)
        if (fwrite(trozo, 1, n, destino) != n)
            return false;
    return !ferror(origen);
}

struct contenido duplicar(struct contenido contenido)
{
    char *copia = pedir(contenido.n + 1, 1);
    return (struct contenido){memcpy(copia, contenido.bytes, contenido.n), contenido.n};
}

/* Es la menor potencia de dos que guarda esos bytes y su nulo. */
static size_t capacidad_para(size_t bytes)
{
    size_t capacidad = 1;
    while (capacidad <= bytes)
        capacidad *= 2;
    return capacidad;
}

static ssize_t anadir_al_contenido(void *destino, const char *bytes, size_t n)
{
    struct contenido *contenido = destino;
    if (contenido->n + n >= capacidad_para(contenido->n))
        contenido->bytes = agrandar(contenido->bytes, capacidad_para(contenido->n + n), 1);
    if (n)
        memcpy(contenido->bytes + contenido->n, bytes, n);
    contenido->n += n;
    contenido->bytes[contenido->n] = '\0';
    return (ssize_t)n;
}

/* Solo sirve a ftell: siempre se escribe al final. */
static int dar_el_final(void *contenido, off_t *posicion, int desde)
{
    (void)desde;
    *posicion = (off_t)((struct contenido *)contenido)->n;
    return 0;
}

/* No es open_memstream, porque su búfer quedaría fuera de la arena. */
FILE *escribir_en(struct contenido *contenido)
{
    *contenido = (struct contenido){copiar(""), 0};
    FILE *memoria =
        fopencookie(contenido, "w",
                    (cookie_io_functions_t){.write = anadir_al_contenido, .seek = dar_el_final});
    if (!memoria)
        fallar("memoria insuficiente");
    return memoria;
}

char *siguiente_linea(struct por_lineas *lineas)
{
    char *linea = lineas->resto.bytes;
    if (lineas->resto.n == 0)
        return NULL;
    char *salto = memchr(linea, '\n', lineas->resto.n);
    char *fin = salto ? salto : linea + lineas->resto.n;
    lineas->resto.bytes = salto ? salto + 1 : fin;
    lineas->resto.n -= (size_t)(lineas->resto.bytes - linea);
    lineas->numero++;
    *fin = '\0';
    for (char *nulo = strchr(linea, '\0'); nulo < fin; nulo = strchr(nulo + 1, '\0'))
        *nulo = '?';
    return linea;
}

bool es_utf16(const char *primera_linea)
{
    return empieza(primera_linea, "\xFF\xFE") || empieza(primera_linea, "\xFE\xFF");
}

bool es_legible(const char *primera_linea)
{
    if (es_utf16(primera_linea))
        return quejarse("está en UTF-16; guárdalo como UTF-8");
    const char *linea = recortar(copiar(primera_linea));
    return strchr(linea, '\r') == strrchr(linea, '\r') ||
           quejarse("las líneas acaban en CR; guárdalo con LF o CRLF");
}

char **nombres_en(const char *carpeta, const char *expresion)
{
    struct dirent **entradas;
    int n = scandir(carpeta, &entradas, NULL, alphasort);
    if (n == -1)
        fallar_llamada("no se puede leer %s", carpeta);
    char **nombres = pedir((size_t)n + 1, sizeof *nombres), **siguiente = nombres;
    for (int i = 0; i < n; i++) {
        if (!expresion || cumple_regex(expresion, entradas[i]->d_name))
            *siguiente++ = copiar(entradas[i]->d_name);
        free(entradas[i]);
    }
    free(entradas);
    return nombres;
}

char *ruta_real(const char *ruta)
{
    char real[PATH_MAX];
    return realpath(ruta, real) ? copiar(real) : NULL;
}

const char *ruta_corta(const char *ruta)
{
    const char *aqui = ruta_real(".");
    return aqui && empieza(ruta, componer("%s/", aqui)) ? ruta + strlen(aqui) + 1 : ruta;
}
