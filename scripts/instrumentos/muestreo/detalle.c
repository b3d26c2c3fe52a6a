#include "detalle.h"
#include "fallar.h"
#include "vector.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CREDITO_US = 15000 };        /* para los comandos breves; después, 1 s de cada 80 */
enum { COSTE_FIJO_KIB = 32 * KIB }; /* leer un proceso diminuto cuesta como recorrer esto */

struct archivo {
    char *ruta;
    bool con_codigo;
    struct zona zona;
};

/* La de un proceso. */
struct lectura {
    struct detalle *detalle;
    struct partes partes;
    struct archivo *archivos;
    size_t n, ultimo;
    unsigned long long fin_de_los_datos; /* de archivos[ultimo]: ahí empezaría su bss */
};

static void clasificar(struct detalle *detalle, struct zona zona)
{
    for (int i = 0; i < MAX_MAYORES; i++) {
        if (zona.rss > detalle->zonas[i].rss) {
            struct zona desplazada = detalle->zonas[i];
            detalle->zonas[i] = zona;
            zona = desplazada;
        }
    }
}

static struct zona zona_de(const struct mapeo *mapeo, int pid)
{
    struct zona zona = {pid, mapeo_tipo(mapeo), .rss = mapeo->uso.kib[RSS],
                        .virtual = (cifra)((mapeo->fin - mapeo->inicio) / KIB)};
    const char *barra = zona.tipo == MAPEO_ARCHIVO ? strrchr(mapeo->nombre, '/') : NULL;
    if (*mapeo->nombre)
        snprintf(zona.nombre, sizeof zona.nombre, "%s", barra ? barra + 1 : mapeo->nombre);
    else
        snprintf(zona.nombre, sizeof zona.nombre, "[anónimo] %llx", mapeo->inicio);
    return zona;
}

static void juntar(struct zona *total, const struct zona *parte)
{
    total->rss = sumar(total->rss, parte->rss);
    total->virtual += parte->virtual;
}

static struct archivo *sumar_al_archivo(struct lectura *lectura, const char *ruta,
                                        const struct zona *zona)
{
    for (size_t i = lectura->n; i-- > 0;) {
        if (strcmp(lectura->archivos[i].ruta, ruta) == 0) {
            juntar(&lectura->archivos[i].zona, zona);
            return &lectura->archivos[i];
        }
    }
    char *copia = strdup(ruta);
    if (!copia)
        fallar_llamada("strdup");
    lectura->archivos = vector_crecer(lectura->archivos, lectura->n, sizeof *lectura->archivos);
    lectura->archivos[lectura->n] = (struct archivo){.ruta = copia, .zona = *zona};
    return &lectura->archivos[lectura->n++];
}

/* Tras una biblioteca puede haber, por casualidad, un bloque grande de malloc: no es su bss. */
static bool es_bss(const struct lectura *lectura, const struct mapeo *mapeo)
{
    bool del_programa = lectura->ultimo == 0;
    return !*mapeo->nombre && lectura->n > 0 && mapeo->inicio == lectura->fin_de_los_datos &&
           (del_programa || mapeo->fin - mapeo->inicio < MIB);
}

static cifra *parte_de(struct lectura *lectura, const struct mapeo *mapeo)
{
    enum tipo_de_mapeo tipo = mapeo_tipo(mapeo);
    if (tipo == MAPEO_HEAP)
        return &lectura->partes.heap;
    if (tipo == MAPEO_PILA)
        return &lectura->partes.pila;
    if (tipo == MAPEO_ARCHIVO || es_bss(lectura, mapeo))
        return &lectura->partes.datos;
    return &lectura->partes.resto;
}

static void sumar_mapeo(const struct mapeo *mapeo, void *datos)
{
    struct lectura *lectura = datos;
    struct detalle *detalle = lectura->detalle;
    struct zona zona = zona_de(mapeo, lectura->partes.pid);
    cifra *parte = parte_de(lectura, mapeo);
    *parte = sumar(*parte, mapeo->uso.kib[ANONYMOUS]);
    detalle->anonima = sumar(detalle->anonima, mapeo->uso.kib[ANONYMOUS]);
    detalle->rss = sumar(detalle->rss, zona.rss);
    detalle->pss = sumar(detalle->pss, mapeo->uso.kib[PSS]);

    if (es_bss(lectura, mapeo)) {
        juntar(&lectura->archivos[lectura->ultimo].zona, &zona);
    } else if (zona.tipo == MAPEO_ANONIMO) {
        clasificar(detalle, zona);
    } else {
        struct archivo *archivo = sumar_al_archivo(lectura, mapeo->nombre, &zona);
        archivo->con_codigo |= zona.tipo == MAPEO_ARCHIVO && mapeo->permisos[2] == 'x';
        lectura->ultimo = (size_t)(archivo - lectura->archivos);
        lectura->fin_de_los_datos =
            archivo->con_codigo && mapeo->permisos[1] == 'w' ? mapeo->fin : 0;
    }
}

/* Devuelve 0, o la causa del fallo. */
static int leer_miembro(const struct grupo *grupo, size_t i, struct detalle *detalle)
{
    struct lectura lectura = {detalle, .partes = {.pid = grupo->miembros[i].pid}};
    struct proceso proceso = grupo_abrir(grupo, &grupo->miembros[i]);
    int dir = proceso_abrir_memoria(&proceso);
    int error = dir == -1 ? errno : smaps_recorrer(dir, sumar_mapeo, &lectura);
    int causa = error ? proceso_explicar(&proceso, error) : 0;
    if (dir != -1)
        close(dir);
    proceso_cerrar(&proceso);

    for (size_t a = 0; a < lectura.n; a++) {
        clasificar(detalle, lectura.archivos[a].zona);
        free(lectura.archivos[a].ruta);
    }
    free(lectura.archivos);
    if (!causa && i < MAX_MAYORES)
        detalle->partes[i] = lectura.partes;
    return causa;
}

enum { BARATO_KIB = 128 * KIB }; /* leer tan poco cuesta un par de milisegundos */

static bool toca_leer(const struct lupa *lupa, cifra us, cifra rss, size_t procesos)
{
    cifra presupuesto = CREDITO_US + us / 80, queda = presupuesto - lupa->gastado_us;
    cifra visto = lupa->mejor.rss;
    bool sube = rss > lupa->rss_anterior + rss / 500;
    if (rss > visto + visto / 8 && rss < BARATO_KIB) /* un programa breve no da para ahorrar */
        return true;
    if (sube) { /* pronto habrá un pico mayor: cuanto menos queda, más se espera */
        cifra salto = queda > presupuesto / 2 ? visto / 64 : visto / 8;
        return rss > visto + salto && lupa->us_por_gib * rss / MIB <= queda;
    }
    if (rss > visto + visto / 2) /* sin esta lectura no habría respuesta: se paga aunque no quede */
        return true;
    /* Con el mismo RSS, el PSS aún puede subir: tras un fork, por cada página que se copia. */
    bool caducada = procesos > 1 && us > lupa->leido_us + lupa->leido_us / 2;
    bool novedad = caducada || rss > lupa->rss_leido + rss / 500;
    return novedad && rss >= visto - visto / 50 && queda >= 0;
}

static bool es_mejor(const struct detalle *nuevo, const struct detalle *viejo)
{
    cifra margen = viejo->rss / 200;
    if (es_na(nuevo->rss) || nuevo->rss == 0 || nuevo->rss < viejo->rss - margen)
        return false;
    return nuevo->rss > viejo->rss + margen || nuevo->pss >= viejo->pss;
}

void lupa_mirar(struct lupa *lupa, const struct grupo *grupo, cifra us, cifra rss)
{
    if (rss > 0 && toca_leer(lupa, us, rss, grupo->n)) {
        struct detalle detalle = {.us = us};
        cifra antes = cpu_us();
        for (size_t i = 0; i < grupo->n && !es_na(grupo->miembros[i].memoria.rss); i++) {
            int causa = leer_miembro(grupo, i, &detalle);
            detalle.parcial |= causa != 0;
            detalle.procesos += causa == 0;
            if (causa == EACCES || causa == EPERM || causa == ENOENT)
                lupa->causa = causa;
        }
        cifra coste = cpu_us() - antes;
        lupa->gastado_us += coste;
        lupa->us_por_gib = coste * MIB / (rss + COSTE_FIJO_KIB);
        lupa->leido_us = us;
        lupa->rss_leido = rss;
        if (es_mejor(&detalle, &lupa->mejor))
            lupa->mejor = detalle;
    }
    if (rss > 0)
        lupa->rss_anterior = rss;
}
