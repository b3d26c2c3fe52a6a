#define _GNU_SOURCE 1 /* strcasestr */

#include "perfil.h"
#include "lector.h"
#include "vector.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool leer_cabecera(struct lector *lector)
{
    struct perfil *perfil = lector->perfil;
    const char *valor;
    perfil->de_heaptrack = lector_tras(lector, "desc: heaptrack") != NULL;
    if (strchr(lector->linea, '\r')) {
        lector->archivo.sin_salto = false;
        return lector_rechazar(lector, "LF o CRLF al final de cada línea, no CR");
    }
    for (; (valor = lector_tras(lector, "desc:")); lector_avanzar(lector)) {
        perfil->de_paginas |= strstr(valor, "--pages-as-heap=yes") != NULL;
        perfil->con_pilas |= strstr(valor, "--stacks=yes") != NULL;
    }

    if (!(valor = lector_tras(lector, "cmd:")))
        return lector_rechazar(lector, "«cmd:»");
    snprintf(perfil->comando, sizeof perfil->comando, "%s", valor);
    /* Un argumento con saltos de línea parte el comando en varias. */
    for (lector_avanzar(lector); lector->linea && !lector_tras(lector, "time_unit:");
         lector_avanzar(lector)) {
        size_t n = strlen(perfil->comando);
        snprintf(perfil->comando + n, sizeof perfil->comando - n, "\n%s", lector->linea);
    }

    valor = lector_tras(lector, "time_unit:");
    if (valor && perfil->de_heaptrack && strcasecmp(valor, "s") == 0)
        valor = "ms"; /* lector_segundos los convierte */
    static const char *const EJES[] = {"i", "ms", "B", NULL};
    for (const char *const *eje = EJES; valor && *eje; eje++)
        if (strcasecmp(valor, *eje) == 0)
            snprintf(perfil->eje, sizeof perfil->eje, "%s", *eje);
    if (!perfil->eje[0])
        return lector_rechazar(lector, "«time_unit:» con i, ms o B");
    lector_avanzar(lector);
    return true;
}

static void vaciar_arbol(struct perfil *perfil)
{
    while (perfil->n_nodos > 0)
        free(perfil->arbol[--perfil->n_nodos].marco);
}

/* Un nodo es «nHIJOS: BYTES ETIQUETA». Devuelve la etiqueta, o NULL si la línea no es así. */
static const char *leer_nodo(const struct lector *lector, cifra *hijos, cifra *bytes)
{
    const char *resto = lector_tras(lector, "n");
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
            bool sigue_otra_parte =
                lector_tras(lector, "snapshot=") || lector_tras(lector, "desc:");
            if (!perfil->de_heaptrack || !sigue_otra_parte)
                lector_rechazar(lector, "un nodo del árbol, «nN: BYTES …»");
            break;
        }
        if (nivel > MAX_PROFUNDIDAD) {
            lector_rechazar(lector, "un árbol de 1000 niveles de profundidad como mucho");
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
        rama[nivel + 1] = rama_abrir(&rama[nivel], nivel ? marco : "???", hijos, bytes);
        if (++nivel == 1) /* la raíz no es una función */
            rama[nivel].dueno = NULL;
        rama[nivel].nodo = perfil->n_nodos - 1;
        while (nivel >= 0 && rama[nivel].pendientes == 0)
            rama_cerrar(&rama[nivel--], &foto->duenos);
        lector_avanzar(lector);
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
    *foto = (struct instantanea){.numero = lector_campo(lector, "snapshot=")};
    foto->tiempo = perfil->de_heaptrack ? lector_segundos(lector) : lector_campo(lector, "time=");
    foto->heap = lector_campo(lector, "mem_heap_B=");
    foto->extra = lector_campo(lector, "mem_heap_extra_B=");
    foto->pilas = lector_campo(lector, "mem_stacks_B=");
    foto->total = sumar(foto->heap, sumar(foto->extra, foto->pilas));
    if (es_na(foto->total))
        lector_rechazar(lector, "una instantánea de menos de 2^63 bytes");

    const char *clase = lector_tras(lector, "heap_tree=");
    foto->marcada = clase && strcasecmp(clase, "peak") == 0;
    foto->detallada = foto->marcada || (clase && strcasecmp(clase, "detailed") == 0);
    if (!foto->detallada && !(clase && strcasecmp(clase, "empty") == 0)) {
        lector_rechazar(lector, "«heap_tree=» con empty, detailed o peak");
        return;
    }
    lector_avanzar(lector);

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
    if (lector_tras(lector, "desc:"))
        leer_cabecera(lector);
    else
        perfil->de_heaptrack = true;
    do {
        if (perfil->de_heaptrack && lector_tras(lector, "snapshot=0"))
            vaciar_curva(perfil);
        leer_instantanea(lector);
        if (perfil->de_heaptrack && lector_tras(lector, "desc: heaptrack"))
            leer_cabecera(lector);
    } while (lector->linea);
    if (!perfil->eje[0])
        lector_negarse(lector, LECTOR_NO_ES_UN_PERFIL);
}

static struct perfil leer(const char *ruta, bool de_xtree)
{
    struct perfil perfil = {0};
    struct lector lector = {.perfil = &perfil, .de_xtree = de_xtree};
    flujo_abrir(&lector.archivo, ruta);
    if (lector_empezar(&lector))
        leer_perfil(&lector);
    snprintf(perfil.error, sizeof perfil.error, "%s", lector.error);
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
