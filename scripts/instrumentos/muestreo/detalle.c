#include "detalle.h"
#include "fallar.h"
#include "vector.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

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
    unsigned long long guarda, fin_de_la_sonda;
    cifra de_la_sonda; /* la anónima suya que aún no ha aparecido */
    cifra anonima, pss_anonimo, mas_enormes;
};

const struct partes *partes_de(const struct detalle *detalle, int pid)
{
    for (int i = 0; i < MAX_MAYORES; i++)
        if (detalle->partes[i].pid == pid)
            return &detalle->partes[i];
    return NULL;
}

bool es_pila_de_hilo(const struct mapeo *mapeo, unsigned long long *guarda)
{
    enum { MAX_GUARDA = 64 * KIB };
    bool anonimo = mapeo_tipo(mapeo) == MAPEO_ANONIMO;
    bool es_pila = anonimo && mapeo->inicio == *guarda && mapeo->permisos[1] == 'w';
    bool es_guarda =
        anonimo && mapeo->permisos[0] == '-' && mapeo->fin - mapeo->inicio <= MAX_GUARDA;
    *guarda = es_guarda ? mapeo->fin : 0;
    return es_pila;
}

bool es_de_la_sonda(const char *ruta)
{
    return strstr(ruta, "/memfd:memlab-sonda") || strstr(ruta, "/sonda.so");
}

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

static void sumar_anonima(struct lectura *lectura, const struct mapeo *mapeo)
{
    struct partes *partes = &lectura->partes;
    const cifra *kib = mapeo->uso.kib;
    cifra *parte = parte_de(lectura, mapeo);
    *parte = sumar(*parte, kib[ANONYMOUS]);
    lectura->anonima = acumular(lectura->anonima, kib[ANONYMOUS]);
    lectura->pss_anonimo = acumular(lectura->pss_anonimo, MIN(kib[ANONYMOUS], kib[PSS]));
    partes->enormes = acumular(partes->enormes, kib[ANON_HUGE_PAGES]);
    partes->perezosa = acumular(partes->perezosa, kib[LAZY_FREE]);
    if (es_pila_de_hilo(mapeo, &lectura->guarda))
        partes->de_hilos = acumular(partes->de_hilos, kib[ANONYMOUS]);
    if (kib[ANON_HUGE_PAGES] > lectura->mas_enormes) {
        lectura->mas_enormes = kib[ANON_HUGE_PAGES];
        partes->de_las_enormes = (struct direcciones){mapeo->inicio, mapeo->fin};
    }
}

/* Sus tablas son el bss de su biblioteca: van justo detrás, sin nombre y en varios trozos. */
static bool saltar_la_sonda(struct lectura *lectura, const struct mapeo *mapeo)
{
    bool es_su_bss =
        !*mapeo->nombre && mapeo->inicio == lectura->fin_de_la_sonda && lectura->de_la_sonda > 0;
    if (!es_su_bss && !es_de_la_sonda(mapeo->nombre))
        return false;
    lectura->fin_de_la_sonda = mapeo->permisos[3] == 'p' ? mapeo->fin : 0;
    if (es_su_bss)
        lectura->de_la_sonda = restar(lectura->de_la_sonda, mapeo->uso.kib[ANONYMOUS]);
    return true;
}

static void sumar_mapeo(const struct mapeo *mapeo, void *datos)
{
    struct lectura *lectura = datos;
    struct detalle *detalle = lectura->detalle;
    if (saltar_la_sonda(lectura, mapeo))
        return;
    struct zona zona = zona_de(mapeo, lectura->partes.pid);
    sumar_anonima(lectura, mapeo);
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
    struct lectura lectura = {detalle, .partes = {.pid = grupo->miembros[i].pid},
                              .de_la_sonda = grupo->miembros[i].sonda.propia_anonima};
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
    detalle->enormes += lectura.partes.enormes;
    detalle->perezosa += lectura.partes.perezosa;
    /* Sin copias, el PSS anónimo de todos sería la suma de lo que cada uno no heredó. */
    cifra heredada =
        MIN(miembro_compartida(grupo->miembros, grupo->n, &grupo->miembros[i]), lectura.anonima);
    detalle->copiada += lectura.pss_anonimo - (lectura.anonima - heredada);
    if (!causa && i < MAX_MAYORES)
        detalle->partes[i] = lectura.partes;
    return causa;
}

struct detalle detalle_leer(const struct grupo *grupo, cifra us)
{
    struct detalle detalle = {.us = us};
    size_t n = 0;
    for (; n < grupo->n && !es_na(grupo->miembros[n].memoria.rss); n++) {
        int causa = leer_miembro(grupo, n, &detalle);
        if (causa == EACCES || causa == EPERM || causa == ENOENT)
            detalle.causa = causa;
    }
    /* Uno que no compartía casi nada puede irse: en un árbol muy activo siempre se va alguno. */
    for (const struct miembro *m = grupo->miembros; m < grupo->miembros + n; m++)
        if (m == grupo->miembros || m->heredada >= KIB || m->memoria.compartida >= KIB)
            detalle.se_fue_alguno |= !grupo_sigue(grupo, m);
    detalle.copiada = detalle.causa ? 0 : MAX(detalle.copiada, 0);
    return detalle;
}
