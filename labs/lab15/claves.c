#include "claves.h"
#include "fallar.h"
#include "flujo.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINEAS = 20 * 1000 * 1000, MAX_BYTES = 512 * MIB };

/* La clase va delante del texto de una clave, y distingue el entero 5 de la cadena "5". */
static const char CADENA = '"', NEGATIVA = '-', NATURAL = '+';

/*
 * Un índice grande no cabe en la caché de la CPU, y cada consulta espera a la RAM. Las claves se
 * buscan por lotes para que esas esperas se solapen.
 */
enum { LOTE = 32 };

struct pendiente {
    cifra clave;
    char clase;
    uint32_t resumen;
    size_t posicion, bytes; /* de su texto */
};

/*
 * Las claves ya vistas, para saber cuáles se repiten: sus textos, uno tras otro, y un índice con
 * direccionamiento abierto que nunca pasa de medio lleno. La posición 0 es «libre».
 */
struct vistas {
    char *textos;
    size_t usados, reservados, n, casillas;
    struct casilla {
        uint32_t resumen, posicion;
    } * indice;
    struct pendiente lote[LOTE]; /* aún sin buscar; sus textos siguen a los usados */
    size_t en_lote, bytes_del_lote;
};

static uint32_t resumir(const char *texto, size_t bytes)
{
    uint64_t resumen = 0;
    for (size_t i = 0; i < bytes; i++)
        resumen = (resumen ^ resumen >> 29 ^ (unsigned char)texto[i]) * 0x9E3779B97F4A7C15;
    return (uint32_t)(resumen >> 32);
}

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

/* Guarda su texto tras los demás, y encarga ya a la caché la casilla que habrá que mirar. */
static void encolar(struct vistas *vistas, cifra clave, char clase, const char *texto, size_t bytes)
{
    if (2 * (vistas->n + LOTE) > vistas->casillas)
        agrandar_indice(vistas);
    size_t posicion = vistas->usados + vistas->bytes_del_lote;
    if (!vistas->textos || posicion + bytes + 2 > vistas->reservados) {
        vistas->reservados = 2 * (posicion + bytes + 2);
        char *textos = realloc(vistas->textos, vistas->reservados);
        if (!textos)
            fallar_llamada("realloc");
        vistas->textos = textos;
    }
    char *copia = vistas->textos + posicion;
    copia[0] = clase;
    memcpy(copia + 1, texto, bytes);
    copia[bytes + 1] = '\0';

    uint32_t resumen = resumir(copia, bytes + 1);
    __builtin_prefetch(&vistas->indice[resumen & (vistas->casillas - 1)]);
    vistas->lote[vistas->en_lote++] = (struct pendiente){clave, clase, resumen, posicion, bytes};
    vistas->bytes_del_lote += bytes + 2;
}

/* Devuelve si es la primera vez que se ve. Solo entonces conserva su texto. */
static bool estrenar(struct vistas *vistas, const struct pendiente *nueva)
{
    const char *texto = vistas->textos + nueva->posicion;
    size_t i = nueva->resumen & (vistas->casillas - 1);
    for (; vistas->indice[i].posicion; i = (i + 1) & (vistas->casillas - 1))
        if (vistas->indice[i].resumen == nueva->resumen &&
            strcmp(vistas->textos + vistas->indice[i].posicion, texto) == 0)
            return false;
    memmove(vistas->textos + vistas->usados, texto, nueva->bytes + 2);
    vistas->indice[i] = (struct casilla){nueva->resumen, (uint32_t)vistas->usados};
    vistas->usados += nueva->bytes + 2;
    vistas->n++;
    return true;
}

static void contar_cadena(struct claves *claves, size_t bytes)
{
    claves->cadenas++;
    if (bytes <= MAX_CADENA_CORTA)
        claves->cortas++;
    for (enum version v = 0; v < VERSIONES; v++)
        claves->bytes_de_cadenas[v] += bytes_de_cadena(v, (cifra)bytes);
}

static void insertar(struct claves *claves, const struct pendiente *nueva)
{
    claves->distintas++;
    if (nueva->clave > 0)
        claves->positivas++;
    if (nueva->clave > claves->mayor)
        claves->mayor = nueva->clave;
    if (nueva->clase == CADENA)
        contar_cadena(claves, nueva->bytes);
    for (enum version v = 0; v < VERSIONES; v++)
        tabla_insertar(&claves->tabla[v], nueva->clave);
}

static void vaciar_lote(struct claves *claves, struct vistas *vistas)
{
    for (size_t i = 0; i < vistas->en_lote; i++) {
        if (estrenar(vistas, &vistas->lote[i]))
            insertar(claves, &vistas->lote[i]);
        else
            claves->repetidas++;
    }
    vistas->en_lote = 0;
    vistas->bytes_del_lote = 0;
}

/* Añade su clave al lote. Devuelve NULL, o lo que la línea tiene de malo. */
static const char *interpretar(struct vistas *vistas, const char *linea)
{
    size_t bytes = strlen(linea);
    size_t signo = *linea == '-' || *linea == '+' ? 1 : 0;
    bool entera = bytes > signo && strspn(linea + signo, "0123456789") == bytes - signo;
    cifra clave = NO_ENTERA;
    char clase = CADENA;
    if (entera) {
        errno = 0;
        clave = strtoll(linea, NULL, 10);
        if (errno)
            return "el entero no cabe en 64 bits; si es una cadena, ponla entre comillas";
        if (clave < 0)
            clase = NEGATIVA;
        else
            clase = NATURAL;
        linea += signo + strspn(linea + signo, "0"); /* 7, 007 y +7 son la misma */
        bytes = strlen(linea);
    } else if (bytes >= 2 && linea[0] == '"' && linea[bytes - 1] == '"') {
        linea++;
        bytes -= 2;
    }

    encolar(vistas, clave, clase, linea, bytes);
    return NULL;
}

struct claves claves_leer(const char *ruta, cifra array, cifra hash)
{
    struct claves claves = {
        .tabla = {tabla_crear(LUA_54, array, hash), tabla_crear(LUA_55, array, hash)}};
    struct vistas vistas = {.usados = 1};
    struct flujo archivo;
    const char *error = NULL;
    size_t leidos = 0;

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
            error = interpretar(&vistas, linea);
        if (vistas.en_lote == LOTE)
            vaciar_lote(&claves, &vistas);
    }
    vaciar_lote(&claves, &vistas);
    if (flujo_cerrar(&archivo))
        snprintf(claves.error, sizeof claves.error, "%s", causa_texto(archivo.error));
    else if (error)
        snprintf(claves.error, sizeof claves.error, "línea %ld: %s", archivo.numero, error);
    free(vistas.textos);
    free(vistas.indice);
    return claves;
}
