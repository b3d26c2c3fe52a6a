#define _GNU_SOURCE 1 /* strcasestr */

#include "perfil.h"
#include "flujo.h"
#include "vector.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_PREAMBULO = 20 }; /* líneas ajenas, como un título, antes de «desc:» */

static const char NO_ES_UN_PERFIL[] =
    "línea 1: no es un perfil de Massif, que es UTF-8 y empieza por «desc:»";

struct lector {
    struct flujo archivo;
    struct perfil *perfil;
    bool de_xtree;
    char *linea; /* la que toca interpretar; NULL al acabar o tras un error */
};

/* Se queda con el primer error y deja de leer. */
static bool negarse(struct lector *lector, const char *motivo)
{
    if (!lector->perfil->error[0])
        snprintf(lector->perfil->error, sizeof lector->perfil->error, "%s", motivo);
    lector->linea = NULL;
    return false;
}

static bool rechazar(struct lector *lector, const char *esperado)
{
    char motivo[sizeof lector->perfil->error];
    bool cortado = !lector->linea || lector->archivo.sin_salto;
    long numero = lector->archivo.numero;
    if (!lector->linea) /* el error está en la línea que falta */
        numero++;
    snprintf(motivo, sizeof motivo, "línea %ld: %sse esperaba %s", numero,
             cortado ? "el perfil está cortado; " : "", esperado);
    return negarse(lector, motivo);
}

/* Salta las líneas en blanco y los comentarios. La sangría sobra: cada nodo dice cuántos hijos
 * tiene. */
static void avanzar(struct lector *lector)
{
    while ((lector->linea = flujo_leer(&lector->archivo))) {
        lector->linea += strspn(lector->linea, " \t");
        char *linea = lector->linea;
        for (size_t n = strlen(linea); n > 0 && isblank((unsigned char)linea[n - 1]);)
            linea[--n] = '\0';
        if (lector->archivo.con_nulos || (*linea && *linea != '#'))
            return;
    }
}

/* Lo que sigue al prefijo, o NULL si la línea no empieza así. */
static const char *tras(const struct lector *lector, const char *prefijo)
{
    size_t n = strlen(prefijo);
    if (!lector->linea || strncasecmp(lector->linea, prefijo, n) != 0)
        return NULL;
    return lector->linea + n + strspn(lector->linea + n, " ");
}

/* Los archivos que se confunden con un perfil se rechazan por su nombre. */
static bool es_otra_cosa(struct lector *lector)
{
    static const char MS_PRINT[] =
        "es el texto de ms_print, no un perfil: da el massif.out.PID del que salió";
    static const char XTREE[] =
        "es un informe de --xtree-memory, que no es una curva en el "
        "tiempo: da el massif.out.PID de --tool=massif";
    static const char *const AJENOS[][2] = {{"Massif arguments:", MS_PRINT},
                                            {"Number of snapshots:", MS_PRINT},
                                            {"desc: xtree", XTREE},
                                            {"creator: xtree", XTREE}};
    for (size_t i = 0; i < sizeof AJENOS / sizeof *AJENOS; i++)
        if (tras(lector, AJENOS[i][0])) {
            negarse(lector, AJENOS[i][1]);
            return true;
        }
    return false;
}

/* Salta el preámbulo, hasta la cabecera o la primera instantánea. */
static bool buscar_el_principio(struct lector *lector)
{
    for (avanzar(lector); lector->linea; avanzar(lector)) {
        if (!lector->de_xtree && es_otra_cosa(lector))
            break;
        if (tras(lector, "desc:") || tras(lector, "snapshot=0"))
            return true;
        if (lector->archivo.recortada || lector->archivo.numero >= MAX_PREAMBULO)
            break;
    }
    return negarse(lector, NO_ES_UN_PERFIL);
}

static bool leer_cabecera(struct lector *lector)
{
    struct perfil *perfil = lector->perfil;
    const char *valor;
    perfil->de_heaptrack = tras(lector, "desc: heaptrack") != NULL;
    if (strchr(lector->linea, '\r')) {
        lector->archivo.sin_salto = false;
        return rechazar(lector, "LF o CRLF al final de cada línea, no CR");
    }
    for (; (valor = tras(lector, "desc:")); avanzar(lector)) {
        perfil->de_paginas |= strstr(valor, "--pages-as-heap=yes") != NULL;
        perfil->con_pilas |= strstr(valor, "--stacks=yes") != NULL;
    }

    if (!(valor = tras(lector, "cmd:")))
        return rechazar(lector, "«cmd:»");
    snprintf(perfil->comando, sizeof perfil->comando, "%s", valor);
    /* Un argumento con saltos de línea parte el comando en varias. */
    for (avanzar(lector); lector->linea && !tras(lector, "time_unit:"); avanzar(lector)) {
        size_t n = strlen(perfil->comando);
        snprintf(perfil->comando + n, sizeof perfil->comando - n, "\n%s", lector->linea);
    }

    valor = tras(lector, "time_unit:");
    if (valor && perfil->de_heaptrack && strcasecmp(valor, "s") == 0)
        valor = "ms"; /* leer_segundos los convierte */
    static const char *const EJES[] = {"i", "ms", "B", NULL};
    for (const char *const *eje = EJES; valor && *eje; eje++)
        if (strcasecmp(valor, *eje) == 0)
            snprintf(perfil->eje, sizeof perfil->eje, "%s", *eje);
    if (!perfil->eje[0])
        return rechazar(lector, "«time_unit:» con i, ms o B");
    avanzar(lector);
    return true;
}

static cifra leer_campo(struct lector *lector, const char *clave)
{
    const char *resto = tras(lector, clave);
    cifra valor = resto ? cifra_leer(&resto) : na(CAUSA_AUSENTE);
    if (!resto || *resto || es_na(valor)) {
        char esperado[64];
        snprintf(esperado, sizeof esperado, "«%s» y un número menor que 2^63", clave);
        rechazar(lector, esperado);
    } else {
        avanzar(lector);
    }
    return valor;
}

/* heaptrack da el tiempo en segundos, con decimales. Devuelve milisegundos. */
static cifra leer_segundos(struct lector *lector)
{
    const char *valor = tras(lector, "time=");
    char *resto = NULL;
    double segundos = valor && isdigit((unsigned char)*valor) ? strtod(valor, &resto) : 0;
    if (!resto || *resto || segundos > 1e12) {
        rechazar(lector, "«time=» y un número de segundos");
        return na(CAUSA_ILEGIBLE);
    }
    avanzar(lector);
    return (cifra)(segundos * 1000 + 0.5);
}

static void vaciar_arbol(struct perfil *perfil)
{
    while (perfil->n_nodos > 0)
        free(perfil->arbol[--perfil->n_nodos].marco);
}

/* Un nodo es «nHIJOS: BYTES ETIQUETA». Devuelve la etiqueta, o NULL si la línea no es así. */
static const char *leer_nodo(const struct lector *lector, cifra *hijos, cifra *bytes)
{
    const char *resto = tras(lector, "n");
    if (!resto)
        return NULL;
    *hijos = cifra_leer(&resto);
    if (es_na(*hijos) || *resto != ':')
        return NULL;
    resto++;
    *bytes = cifra_leer(&resto);
    if (es_na(*bytes) || *resto != ' ')
        return NULL;
    /* Si al archivo le falta el último salto, solo un «)» dice que la etiqueta está entera. */
    bool acaba_aqui = lector->archivo.sin_salto && !lector->archivo.recortada;
    if (acaba_aqui && resto[strlen(resto) - 1] != ')')
        return NULL;
    return resto + 1;
}

/* «0x4005A7: main (a.c:3)» pierde su dirección. Lo que no la lleva es un resto agrupado. */
static const char *marco_de(const char *etiqueta)
{
    const char *dos_puntos = strncasecmp(etiqueta, "0x", 2) == 0 ? strstr(etiqueta, ": ") : NULL;
    if (dos_puntos)
        return dos_puntos + 2;
    return strcasestr(etiqueta, "threshold") ? MARCO_BAJO_UMBRAL : etiqueta;
}

/* Tras cada nodo vienen sus hijos. */
static void leer_arbol(struct lector *lector, struct instantanea *foto, bool guardar)
{
    struct perfil *perfil = lector->perfil;
    struct rama rama[MAX_PROFUNDIDAD + 2] = {{.pendientes = 1}};
    int nivel = 0;

    while (nivel >= 0) {
        cifra hijos, bytes;
        const char *etiqueta = leer_nodo(lector, &hijos, &bytes);
        if (!etiqueta) {
            /* heaptrack anuncia hijos que luego no escribe. */
            bool sigue_otra_parte = tras(lector, "snapshot=") || tras(lector, "desc:");
            if (!perfil->de_heaptrack || !sigue_otra_parte)
                rechazar(lector, "un nodo del árbol, «nN: BYTES …»");
            break;
        }
        if (nivel > MAX_PROFUNDIDAD) {
            rechazar(lector, "un árbol de 1000 niveles de profundidad como mucho");
            break;
        }
        const char *marco = marco_de(etiqueta);
        if (nivel == 0)
            perfil->de_paginas |= strcasestr(marco, "page allocation") != NULL;
        if (guardar) {
            perfil->arbol = vector_crecer(perfil->arbol, perfil->n_nodos, sizeof *perfil->arbol);
            perfil->arbol[perfil->n_nodos++] =
                (struct nodo){marco_copiar(marco), bytes, rama[nivel].nodo, hijos == 0};
        }
        if (nivel == 1 && perfil->de_paginas && strcmp(marco, "???") == 0)
            marco = MARCO_CARGADOR; /* ya estaba mapeado al arrancar */
        rama[nivel + 1] = rama_abrir(&rama[nivel], marco, hijos, bytes);
        nivel++;
        rama[nivel].nodo = perfil->n_nodos - 1;
        if (nivel == 1) { /* la raíz no es una función */
            rama[nivel].dueno = NULL;
            rama[nivel].interes = SIN_NOMBRE;
        }
        while (nivel >= 0 && rama[nivel].pendientes == 0)
            rama_cerrar(&rama[nivel--], &foto->duenos);
        avanzar(lector);
    }
    while (nivel >= 0) /* solo si el árbol quedó a medias */
        rama_cerrar(&rama[nivel--], &foto->duenos);
}

/* En un empate gana la que Massif marcó, que repite a la anterior y además trae árbol. */
static bool supera(const struct instantanea *nueva, const struct instantanea *vieja)
{
    return nueva->total > vieja->total || (nueva->total == vieja->total && nueva->marcada);
}

static void leer_instantanea(struct lector *lector)
{
    struct perfil *perfil = lector->perfil;
    perfil->curva = vector_crecer(perfil->curva, perfil->n, sizeof *perfil->curva);
    struct instantanea *foto = &perfil->curva[perfil->n];
    *foto = (struct instantanea){.numero = leer_campo(lector, "snapshot=")};
    foto->tiempo = perfil->de_heaptrack ? leer_segundos(lector) : leer_campo(lector, "time=");
    foto->heap = leer_campo(lector, "mem_heap_B=");
    foto->extra = leer_campo(lector, "mem_heap_extra_B=");
    foto->pilas = leer_campo(lector, "mem_stacks_B=");
    foto->total = sumar(foto->heap, sumar(foto->extra, foto->pilas));
    if (es_na(foto->total))
        rechazar(lector, "una instantánea de menos de 2^63 bytes");

    const char *clase = tras(lector, "heap_tree=");
    foto->marcada = clase && strcasecmp(clase, "peak") == 0;
    foto->detallada = foto->marcada || (clase && strcasecmp(clase, "detailed") == 0);
    if (!foto->detallada && !(clase && strcasecmp(clase, "empty") == 0)) {
        rechazar(lector, "«heap_tree=» con empty, detailed o peak");
        return;
    }
    avanzar(lector);

    perfil->con_pilas |= foto->pilas > 0;
    if (supera(foto, &perfil->curva[perfil->mayor]))
        perfil->mayor = perfil->n;
    if (foto->detallada) {
        bool guardar = !perfil->n_nodos || supera(foto, &perfil->curva[perfil->del_arbol]);
        if (guardar) {
            vaciar_arbol(perfil);
            perfil->del_arbol = perfil->n;
        }
        leer_arbol(lector, foto, guardar);
        duenos_agrupar(&foto->duenos);
    }
    perfil->n++;
}

static void vaciar_curva(struct perfil *perfil)
{
    while (perfil->n > 0)
        duenos_liberar(&perfil->curva[--perfil->n].duenos);
    vaciar_arbol(perfil);
    perfil->mayor = perfil->del_arbol = 0;
}

/* heaptrack puede poner la cabecera detrás de las instantáneas, y escribirlo todo dos veces. */
static void leer_perfil(struct lector *lector)
{
    struct perfil *perfil = lector->perfil;
    if (tras(lector, "desc:"))
        leer_cabecera(lector);
    else
        perfil->de_heaptrack = true;
    do {
        if (perfil->de_heaptrack && tras(lector, "snapshot=0"))
            vaciar_curva(perfil);
        leer_instantanea(lector);
        if (perfil->de_heaptrack && tras(lector, "desc: heaptrack"))
            leer_cabecera(lector);
    } while (lector->linea);
    if (!perfil->eje[0])
        negarse(lector, NO_ES_UN_PERFIL);
}

static struct perfil leer(const char *ruta, bool de_xtree)
{
    struct perfil perfil = {0};
    struct lector lector = {.perfil = &perfil, .de_xtree = de_xtree};
    flujo_abrir(&lector.archivo, ruta);
    if (buscar_el_principio(&lector))
        leer_perfil(&lector);
    if (flujo_cerrar(&lector.archivo))
        snprintf(perfil.error, sizeof perfil.error, "%s", causa_texto(lector.archivo.error));
    if (perfil.n_nodos && !perfil.error[0])
        perfil.duenos = duenos_por_funcion(&perfil.curva[perfil.del_arbol].duenos);
    return perfil;
}

struct perfil perfil_leer(const char *ruta)
{
    return leer(ruta, false);
}

struct perfil perfil_leer_xtree(const char *ruta)
{
    return leer(ruta, true);
}

void perfil_liberar(struct perfil *perfil)
{
    vaciar_curva(perfil);
    free(perfil->curva);
    free(perfil->arbol);
    free(perfil->duenos.de);
}
