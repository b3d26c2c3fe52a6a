#include "claves.h"
#include "fallar.h"
#include "flujo.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINEAS = 20 * 1000 * 1000, MAX_BYTES = 512 * MIB };

/*
 * Escribe la clave de una sola forma, para reconocerla si se repite: 7, 007 y +7 quedan como «+7»,
 * y la cadena "7", como «"7». Devuelve NULL, o lo que la línea tiene de malo.
 */
static const char *normalizar(const char *linea, FILE *textos)
{
    size_t bytes = strlen(linea), sobran = 0;
    size_t signo = *linea == '-' || *linea == '+' ? 1 : 0;
    char clase = '"';
    if (bytes > signo && strspn(linea + signo, "0123456789") == bytes - signo) {
        errno = 0;
        clase = strtoll(linea, NULL, 10) < 0 ? '-' : '+';
        if (errno)
            return "el entero no cabe en 64 bits; si es una cadena, ponla entre comillas";
        sobran = signo + strspn(linea + signo, "0");
    } else if (bytes >= 2 && linea[0] == '"' && linea[bytes - 1] == '"') {
        sobran = 1;
        bytes--;
    }
    putc_unlocked(clase, textos);
    fwrite(linea + sobran, 1, bytes - sobran, textos);
    return putc_unlocked('\0', textos) == EOF ? "no hay memoria para tantas claves" : NULL;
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

/* Las ya vistas van a una tabla hash que nunca pasa de medio llena. */
static void insertar_las_distintas(struct claves *claves, const char *texto, size_t n)
{
    size_t casillas = 2 * n + 1;
    const char **vistas = calloc(casillas, sizeof *vistas);
    if (!vistas)
        fallar_llamada("calloc");
    for (; n > 0; n--, texto += strlen(texto) + 1) {
        uint64_t resumen = 0;
        for (const char *letra = texto; *letra; letra++)
            resumen = (resumen ^ resumen >> 29 ^ (unsigned char)*letra) * 0x9E3779B97F4A7C15;
        size_t i = (size_t)(resumen >> 32) % casillas;
        while (vistas[i] && strcmp(vistas[i], texto) != 0)
            i = (i + 1) % casillas;
        if (vistas[i])
            claves->repetidas++;
        else
            insertar(claves, texto);
        vistas[i] = texto;
    }
    free(vistas);
}

struct claves claves_leer(const char *ruta, cifra array, cifra hash)
{
    struct claves claves = {
        .tabla = {tabla_crear(LUA_54, array, hash), tabla_crear(LUA_55, array, hash)}};
    char *todas;
    size_t bytes, leidos = 0;
    FILE *textos = open_memstream(&todas, &bytes);
    if (!textos)
        fallar_llamada("open_memstream");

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
        else
            error = normalizar(linea, textos);
    }
    if (fclose(textos) == EOF || !todas)
        fallar("no hay memoria para tantas claves");
    if (flujo_cerrar(&archivo))
        snprintf(claves.error, sizeof claves.error, "%s", causa_texto(archivo.error));
    else if (error)
        snprintf(claves.error, sizeof claves.error, "línea %ld: %s", archivo.numero, error);
    else
        insertar_las_distintas(&claves, todas, (size_t)archivo.numero);
    free(todas);
    return claves;
}
