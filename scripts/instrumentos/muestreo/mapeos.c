/* Lo que solo dice smaps: el PSS, los mayores mapeos y de qué está hecha la memoria anónima. */
#include "mapeos.h"
#include "base/indice.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

struct archivo_mapeado {
    struct fila_de_mapeos fila;
    bool con_codigo;
};

/* Por dónde va la lectura de un proceso. */
struct recorrido {
    struct lectura_de_smaps *lectura;
    const struct miembro *miembro;
    struct partes partes;
    struct indice rutas;
    struct archivo_mapeado *archivos; /* uno por ruta */
    size_t n, ultimo;
    unsigned long long fin_de_los_datos; /* de archivos[ultimo]: ahí empezaría su bss */
    unsigned long long guarda, fin_de_la_sonda;
    cifra de_la_sonda; /* la anónima suya que aún no ha aparecido */
    cifra anonima, pss_anonimo;
};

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

static void guardar_si_es_de_las_mayores(struct lectura_de_smaps *lectura,
                                         struct fila_de_mapeos fila)
{
    for (int i = 0; i < MAX_MAYORES; i++) {
        if (fila.rss > lectura->filas[i].rss) {
            struct fila_de_mapeos desplazada = lectura->filas[i];
            lectura->filas[i] = fila;
            fila = desplazada;
        }
    }
}

static struct fila_de_mapeos fila_vacia(const struct mapeo *mapeo, int pid)
{
    struct fila_de_mapeos fila = {.pid = pid, .tipo = mapeo_tipo(mapeo)};
    const char *barra = fila.tipo == MAPEO_ARCHIVO ? strrchr(mapeo->nombre, '/') : NULL;
    if (*mapeo->nombre)
        snprintf(fila.nombre, sizeof fila.nombre, "%s", barra ? barra + 1 : mapeo->nombre);
    else
        snprintf(fila.nombre, sizeof fila.nombre, "[anónimo] %llx", mapeo->inicio);
    return fila;
}

static void sumar_a_la_fila(struct fila_de_mapeos *fila, const struct mapeo *mapeo)
{
    fila->rss = sumar(fila->rss, mapeo->uso.kib[RSS]);
    fila->virtual += (cifra)((mapeo->fin - mapeo->inicio) / KIB);
}

static void sumar_a_su_archivo(struct recorrido *r, const struct mapeo *mapeo)
{
    r->ultimo = indice_anotar(&r->rutas, mapeo->nombre);
    if (r->ultimo == r->n) {
        struct archivo_mapeado nuevo = {.fila = fila_vacia(mapeo, r->partes.pid)};
        AGREGAR(r->archivos, r->n, nuevo);
    }
    struct archivo_mapeado *archivo = &r->archivos[r->ultimo];
    sumar_a_la_fila(&archivo->fila, mapeo);
    archivo->con_codigo |= mapeo_tipo(mapeo) == MAPEO_ARCHIVO && mapeo->permisos[2] == 'x';
    r->fin_de_los_datos = archivo->con_codigo && mapeo->permisos[1] == 'w' ? mapeo->fin : 0;
}

/* Tras una biblioteca puede haber, por casualidad, un bloque grande de malloc: no es su bss. */
static bool es_bss(const struct recorrido *r, const struct mapeo *mapeo)
{
    bool del_programa = r->ultimo == 0;
    return !*mapeo->nombre && r->n > 0 && mapeo->inicio == r->fin_de_los_datos &&
           (del_programa || mapeo->fin - mapeo->inicio < MIB);
}

static cifra *parte_de(struct recorrido *r, const struct mapeo *mapeo)
{
    enum tipo_de_mapeo tipo = mapeo_tipo(mapeo);
    if (tipo == MAPEO_HEAP)
        return &r->partes.heap;
    if (tipo == MAPEO_PILA)
        return &r->partes.pila;
    if (tipo == MAPEO_ARCHIVO || es_bss(r, mapeo))
        return &r->partes.datos;
    return &r->partes.resto;
}

static void sumar_anonima(struct recorrido *r, const struct mapeo *mapeo)
{
    cifra anonima = mapeo->uso.kib[ANONYMOUS], *parte = parte_de(r, mapeo);
    *parte = sumar(*parte, anonima);
    r->anonima = acumular(r->anonima, anonima);
    r->pss_anonimo = acumular(r->pss_anonimo, MIN(anonima, mapeo->uso.kib[PSS]));
    if (es_pila_de_hilo(mapeo, &r->guarda))
        r->partes.de_hilos = acumular(r->partes.de_hilos, anonima);
}

static void sumar_campo(struct campo_sumado *suma, cifra kib, const struct miembro *miembro,
                        const struct mapeo *mapeo)
{
    suma->total = acumular(suma->total, kib);
    if (kib > suma->mayor)
        *suma = (struct campo_sumado){suma->total, kib, miembro, mapeo->inicio, mapeo->fin};
}

/* Sus tablas son el bss de su biblioteca: van justo detrás, sin nombre y en varios trozos. */
static bool saltar_la_sonda(struct recorrido *r, const struct mapeo *mapeo)
{
    bool es_su_bss = !*mapeo->nombre && mapeo->inicio == r->fin_de_la_sonda && r->de_la_sonda > 0;
    if (!es_su_bss && !es_de_la_sonda(mapeo->nombre))
        return false;
    r->fin_de_la_sonda = mapeo->permisos[3] == 'p' ? mapeo->fin : 0;
    if (es_su_bss)
        r->de_la_sonda = restar(r->de_la_sonda, mapeo->uso.kib[ANONYMOUS]);
    return true;
}

static void sumar_mapeo(const struct mapeo *mapeo, void *datos)
{
    struct recorrido *r = datos;
    struct lectura_de_smaps *lectura = r->lectura;
    const cifra *kib = mapeo->uso.kib;
    if (saltar_la_sonda(r, mapeo))
        return;
    lectura->rss = sumar(lectura->rss, kib[RSS]);
    lectura->pss = sumar(lectura->pss, kib[PSS]);
    sumar_campo(&lectura->enormes, kib[ANON_HUGE_PAGES], r->miembro, mapeo);
    sumar_campo(&lectura->perezosa, kib[LAZY_FREE], r->miembro, mapeo);
    sumar_anonima(r, mapeo);

    if (es_bss(r, mapeo)) {
        sumar_a_la_fila(&r->archivos[r->ultimo].fila, mapeo);
    } else if (mapeo_tipo(mapeo) == MAPEO_ANONIMO) {
        struct fila_de_mapeos fila = fila_vacia(mapeo, r->partes.pid);
        sumar_a_la_fila(&fila, mapeo);
        guardar_si_es_de_las_mayores(lectura, fila);
    } else {
        sumar_a_su_archivo(r, mapeo);
    }
}

static void leer_miembro(const struct grupo *grupo, size_t i, struct lectura_de_smaps *lectura)
{
    const struct miembro *m = &grupo->miembros[i];
    struct recorrido r = {lectura, m, .partes.pid = m->proceso.pid,
                          .de_la_sonda = m->sonda.propia_anonima};
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    int dir = miembro_abrir(grupo, m);
    int error = smaps_recorrer(dir, sumar_mapeo, &r);
    close(dir);
    for (size_t a = 0; a < r.n; a++)
        guardar_si_es_de_las_mayores(lectura, r.archivos[a].fila);
    arena_usar(anterior);
    arena_vaciar(&de_paso);

    /* Sin copias, el PSS anónimo de todos sería la suma de lo que cada uno no heredó. */
    cifra heredada = MIN(miembro_compartida(grupo, m), r.anonima);
    lectura->copiada += r.pss_anonimo - (r.anonima - heredada);
    if (!error && i < MAX_MAYORES)
        lectura->partes[i] = r.partes;
    if ((error == EACCES || error == EPERM || error == ENOENT) && miembro_sigue(grupo, m))
        lectura->causa = error;
}

struct lectura_de_smaps leer_smaps(const struct grupo *grupo, cifra us)
{
    struct lectura_de_smaps lectura = {.us = us};
    size_t n = 0;
    for (; n < grupo->n && !es_na(grupo->miembros[n].memoria.rss); n++)
        leer_miembro(grupo, n, &lectura);
    /* Uno que no compartía casi nada puede irse: en un árbol muy activo siempre se va alguno. */
    for (const struct miembro *m = grupo->miembros; m < grupo->miembros + n; m++)
        if (m == grupo->miembros || m->heredada >= KIB || m->memoria.compartida >= KIB)
            lectura.se_fue_alguno |= !miembro_sigue(grupo, m);
    lectura.copiada = lectura.causa ? 0 : MAX(lectura.copiada, 0);
    return lectura;
}
