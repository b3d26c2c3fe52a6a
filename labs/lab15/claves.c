#include "claves.h"
#include "fallar.h"
#include "flujo.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINEAS = 20 * 1000 * 1000, MAX_BYTES = 512 * MIB };

/* Las claves ya vistas: sus textos, uno tras otro, y un índice que nunca pasa de medio lleno. */
struct vistas {
    char *textos;
    size_t usados, reservados, n, casillas;
    struct casilla {
        uint32_t resumen, posicion; /* la posición 0 es «libre» */
    } * indice;
};

static void agrandar_indice(struct vistas *vistas)
{
    size_t casillas = vistas->casillas ? 2 * vistas->casillas : 1024;
    struct casilla *indice = calloc(casillas, sizeof *indice);
    if (!indice)
        fallar_llamada("calloc");
    for (size_t i = 0; i < vistas->casillas; i++) {
        if (!vistas->indice[i].posicion)
            continue;
        size_t j = vistas->indice[i].resumen & (casillas - 1);
        while (indice[j].posicion)
            j = (j + 1) & (casillas - 1);
        indice[j] = vistas->indice[i];
    }
    free(vistas->indice);
    vistas->indice = indice;
    vistas->casillas = casillas;
}

static uint32_t guardar_texto(struct vistas *vistas, const char *texto)
{
    size_t posicion = vistas->usados, bytes = strlen(texto) + 1;
    vistas->usados += bytes;
    if (vistas->usados > vistas->reservados) {
        vistas->reservados = 2 * vistas->usados;
        char *textos = realloc(vistas->textos, vistas->reservados);
        if (!textos)
            fallar_llamada("realloc");
        vistas->textos = textos;
    }
    memcpy(vistas->textos + posicion, texto, bytes);
    return (uint32_t)posicion;
}

static bool es_nueva(struct vistas *vistas, const char *texto)
{
    if (2 * vistas->n >= vistas->casillas)
        agrandar_indice(vistas);
    uint64_t mezcla = 0;
    for (const char *letra = texto; *letra; letra++)
        mezcla = (mezcla ^ mezcla >> 29 ^ (unsigned char)*letra) * 0x9E3779B97F4A7C15;
    uint32_t resumen = (uint32_t)(mezcla >> 32);
    size_t i = resumen & (vistas->casillas - 1);
    for (; vistas->indice[i].posicion; i = (i + 1) & (vistas->casillas - 1))
        if (vistas->indice[i].resumen == resumen &&
            strcmp(vistas->textos + vistas->indice[i].posicion, texto) == 0)
            return false;
    vistas->indice[i] = (struct casilla){resumen, guardar_texto(vistas, texto)};
    vistas->n++;
    return true;
}

/*
 * Escribe la clave de una sola forma, para reconocerla si se repite: 7, 007 y +7 quedan como «+7»,
 * y la cadena "7", como «"7». Devuelve false si es un entero que no cabe.
 */
static bool normalizar(const char *linea, char *texto)
{
    size_t bytes = strlen(linea), sobran = 0;
    size_t signo = *linea == '-' || *linea == '+' ? 1 : 0;
    texto[0] = '"';
    if (bytes > signo && strspn(linea + signo, "0123456789") == bytes - signo) {
        errno = 0;
        texto[0] = strtoll(linea, NULL, 10) < 0 ? '-' : '+';
        if (errno)
            return false;
        sobran = signo + strspn(linea + signo, "0");
    } else if (bytes >= 2 && linea[0] == '"' && linea[bytes - 1] == '"') {
        sobran = 1;
        bytes--;
    }
    memcpy(texto + 1, linea + sobran, bytes - sobran);
    texto[1 + bytes - sobran] = '\0';
    return true;
}

static void insertar(struct claves *claves, const char *texto)
{
    cifra clave = *texto == '"' ? NO_ENTERA : strtoll(texto, NULL, 10);
    claves->distintas++;
    if (clave > 0)
        claves->positivas++;
    if (clave > claves->mayor)
        claves->mayor = clave;
    for (enum version v = 0; v < VERSIONES; v++)
        tabla_insertar(&claves->tabla[v], clave);
    if (*texto != '"')
        return;
    cifra longitud = (cifra)strlen(texto + 1);
    claves->cadenas++;
    if (longitud <= MAX_CADENA_CORTA)
        claves->cortas++;
    for (enum version v = 0; v < VERSIONES; v++)
        claves->bytes_de_cadenas[v] += bytes_de_cadena(v, longitud);
}

struct claves claves_leer(const char *ruta, cifra array, cifra hash)
{
    struct claves claves = {
        .tabla = {tabla_crear(LUA_54, array, hash), tabla_crear(LUA_55, array, hash)}};
    struct vistas vistas = {.usados = 1};
    static char texto[FLUJO_MAX_LINEA + 2];
    size_t leidos = 0;
    struct flujo archivo;
    const char *error = NULL;
    flujo_abrir(&archivo, ruta);
    for (const char *linea; !error && (linea = flujo_leer(&archivo));) {
        leidos += strlen(linea);
        if (archivo.con_nulos)
            error = "hay un byte nulo; guarda el archivo como UTF-8, no como UTF-16";
        else if (archivo.numero == 1 && strchr(linea, '\r'))
            error = "las líneas acaban en CR; guarda el archivo con LF o CRLF";
        else if (archivo.recortada)
            error = "la clave pasa del límite de 32 KiB";
        else if (archivo.numero > MAX_LINEAS || leidos > MAX_BYTES)
            error = "la lista pasa del límite de 20 millones de líneas o 512 MiB";
        else if (!normalizar(linea, texto))
            error = "el entero no cabe en 64 bits; si es una cadena, ponla entre comillas";
        else if (es_nueva(&vistas, texto))
            insertar(&claves, texto);
        else
            claves.repetidas++;
    }
    if (flujo_cerrar(&archivo))
        snprintf(claves.error, sizeof claves.error, "%s", causa_texto(archivo.error));
    else if (error)
        snprintf(claves.error, sizeof claves.error, "línea %ld: %s", archivo.numero, error);
    free(vistas.textos);
    free(vistas.indice);
    return claves;
}
