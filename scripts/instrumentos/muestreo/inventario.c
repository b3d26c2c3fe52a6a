/* Lo que un árbol tiene abierto o mapeado, según /proc/PID/fd y /proc/PID/maps. */
#include "archivos.h"
#include "base/texto.h"
#include "mapeos.h"

#include <stdio.h>
#include <unistd.h>

/* Los mapeos de un archivo. */
struct veces {
    cifra mapeos, kib;
};

struct recuento {
    struct inventario *inventario;
    unsigned long long guarda;
    struct indice rutas;
    struct veces *de; /* cada ruta */
    size_t n;
};

static void contar_mapeo(const struct mapeo *mapeo, void *datos)
{
    struct recuento *recuento = datos;
    struct inventario *inventario = recuento->inventario;
    if (es_de_la_sonda(mapeo->nombre))
        return;
    inventario->mapeos++;
    inventario->pilas += es_pila_de_hilo(mapeo, &recuento->guarda);
    if (mapeo->nombre[0] != '/')
        return;

    /* Cada segmento de System V lleva su clave en el nombre, pero todos cuentan como un archivo. */
    const char *ruta = empieza(mapeo->nombre, "/SYSV") ? "/SYSV" : mapeo->nombre;
    size_t i = indice_anotar(&recuento->rutas, ruta);
    if (i == recuento->n)
        AGREGAR(recuento->de, recuento->n, (struct veces){0});
    struct veces *veces = &recuento->de[i];
    veces->mapeos++;
    veces->kib += (cifra)((mapeo->fin - mapeo->inicio) / KIB);
    if (veces->mapeos > inventario->repetido.mapeos) {
        struct repetido *repetido = &inventario->repetido;
        repetido->mapeos = veces->mapeos;
        repetido->kib = veces->kib;
        snprintf(repetido->ruta, sizeof repetido->ruta, "%s", mapeo->nombre);
    }
}

static struct inventario leer_maps(int dir)
{
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    struct inventario inventario = {0};
    struct recuento recuento = {.inventario = &inventario};
    int causa = mapeos_recorrer(dir, "maps", contar_mapeo, &recuento);
    if (causa)
        inventario.mapeos = inventario.pilas = inventario.repetido.mapeos = na(causa);
    arena_usar(anterior);
    arena_vaciar(&de_paso);
    return inventario;
}

static void poner_al_dia(const struct grupo *grupo, struct miembro *m, struct archivos *archivos)
{
    int dir = miembro_abrir(grupo, m);
    if (m->memoria.virtual != m->inventario.virtual) /* si no, tiene los mismos mapeos */
        m->inventario = leer_maps(dir);
    m->inventario.virtual = m->memoria.virtual;
    m->inventario.descriptores = archivos_apuntar_abiertos(archivos, dir, m->proceso.pid);
    m->inventario.al_dia = true;
    close(dir);
}

static void sumar_archivo(struct inventario_total *total, const struct archivo *archivo)
{
    total->en_archivos += archivo->kib;
    if (archivo->kib > total->mayor.kib) {
        total->mayor.kib = archivo->kib;
        total->mayor.pid = archivo->pid;
        snprintf(total->mayor.ruta, sizeof total->mayor.ruta, "%s", archivo->ruta);
    }
}

struct inventario_total inventariar(struct grupo *grupo)
{
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    struct inventario_total total = {0};
    struct archivos archivos = {0};
    for (size_t i = 0; i < grupo->n && grupo->miembros[i].memoria.rss > 0; i++) {
        struct miembro *m = &grupo->miembros[i];
        poner_al_dia(grupo, m, &archivos);
        total.descriptores = acumular(total.descriptores, m->inventario.descriptores);
        total.mapeos = acumular(total.mapeos, m->inventario.mapeos);
    }
    for (size_t i = 0; i < archivos.n; i++)
        if (archivos.de[i].en_ram && !es_de_la_sonda(archivos.de[i].ruta))
            sumar_archivo(&total, &archivos.de[i]);
    arena_usar(anterior);
    arena_vaciar(&de_paso);
    return total;
}
