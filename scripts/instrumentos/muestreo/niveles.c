#include "niveles.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

static bool superar(struct nivel *nivel, struct nivel ahora)
{
    if (ahora.kib <= nivel->kib)
        return false;
    *nivel = ahora;
    return true;
}

void niveles_de_status(struct niveles *niveles, const struct grupo *grupo, const struct consumo *c)
{
    int pid = grupo->miembros[0].proceso.pid;
    superar(&niveles->tablas, (struct nivel){c->suma.tablas, .procesos = c->procesos, .pid = pid});
}

void niveles_del_inventario(struct niveles *niveles, const struct inventario_total *inventario,
                            const struct consumo *c)
{
    cifra sin_mapear = MAX(0, inventario->en_archivos - MAX(c->suma.compartida, 0));
    serie_anotar(&niveles->serie_de_archivos, c->us, sin_mapear);
    struct nivel ahora = {sin_mapear, c->privada, .pid = inventario->mayor.pid};
    if (superar(&niveles->archivos, ahora))
        niveles->inventario = *inventario;
}

/* Leer una página ausente la traería. */
static bool es_residente(int pagemap, unsigned long long pagina)
{
    uint64_t entrada = 0;
    return pread(pagemap, &entrada, sizeof entrada, (off_t)(pagina * sizeof entrada)) > 0 &&
           entrada >> 63;
}

/*
 * De una muestra de las páginas residentes de un mapeo, el porcentaje que solo tiene ceros. Hace
 * falta el permiso de un depurador.
 */
static cifra paginas_a_ceros(int dir, unsigned long long inicio, unsigned long long fin)
{
    enum { MUESTRA = 64, INTENTOS = 1024, PRIMO = 1000003, MAYOR_PAGINA = 64 * KIB };
    static char contenido[MAYOR_PAGINA], ceros[MAYOR_PAGINA];
    size_t bytes = bytes_por_pagina(), a_leer = MIN(bytes, sizeof contenido);
    unsigned long long paginas = (fin - inicio) / bytes;
    int memoria = openat(dir, "mem", O_RDONLY | O_CLOEXEC);
    int pagemap = openat(dir, "pagemap", O_RDONLY | O_CLOEXEC);
    cifra vistas = 0, vacias = 0;
    for (unsigned long long i = 1; paginas && i <= INTENTOS && vistas < MUESTRA; i++) {
        unsigned long long pagina = inicio / bytes + i * i * PRIMO % paginas; /* salteadas */
        if (!es_residente(pagemap, pagina) ||
            pread(memoria, contenido, a_leer, (off_t)(pagina * bytes)) <= 0)
            continue;
        vistas++;
        vacias += memcmp(contenido, ceros, a_leer) == 0;
    }
    close(memoria);
    close(pagemap);
    return vistas ? 100 * vacias / vistas : na(EACCES);
}

static void anotar_copias(struct niveles *niveles, const struct grupo *grupo, cifra copiada)
{
    const struct miembro *heredero = grupo->miembros;
    for (size_t i = 0; i < grupo->n; i++)
        if (grupo->miembros[i].heredada > heredero->heredada)
            heredero = &grupo->miembros[i];
    struct nivel ahora = {copiada, heredero->heredada, (cifra)grupo->n, heredero->proceso.pid};
    if (heredero->heredada)
        superar(&niveles->copias, ahora);
}

static struct nivel nivel_de(const struct campo_sumado *campo, cifra rss)
{
    return (struct nivel){campo->total, rss, .pid = campo->total ? campo->miembro->proceso.pid : 0};
}

void niveles_de_smaps(struct niveles *niveles, const struct grupo *grupo,
                      const struct lectura_de_smaps *lectura, cifra ya_copiada)
{
    anotar_copias(niveles, grupo, lectura->copiada - ya_copiada);
    superar(&niveles->perezosa, nivel_de(&lectura->perezosa, lectura->rss));

    bool primeras = !niveles->enormes.kib;
    if (!superar(&niveles->enormes, nivel_de(&lectura->enormes, lectura->rss)))
        return;
    int dir = miembro_abrir(grupo, lectura->enormes.miembro);
    cifra a_ceros = paginas_a_ceros(dir, lectura->enormes.inicio, lectura->enormes.fin);
    close(dir);
    if (primeras || !es_na(a_ceros)) /* si ya se iba, vale lo de antes */
        niveles->a_ceros = a_ceros;
}

static void imprimir(const char *sujeto, struct nivel nivel, struct medida una, struct medida otra)
{
    if (nivel.kib > 0)
        linea(sujeto, en_kib("tamaño", nivel.kib), en_kib("junto_a", nivel.junto_a),
              cuenta("PID", nivel.pid), solo_si(nivel.procesos, cuenta("procesos", nivel.procesos)),
              una, otra);
}

void niveles_imprimir(const struct niveles *niveles, cifra mayor_pss)
{
    struct nivel tablas = niveles->tablas;
    tablas.junto_a = mayor_pss;

    fase("niveles");
    imprimir("copias", niveles->copias, NADA, NADA);
    imprimir("archivos", niveles->archivos, texto("nombre", niveles->inventario.mayor.ruta),
             serie_medida("serie", &niveles->serie_de_archivos));
    imprimir("enormes", niveles->enormes, cuenta("a_ceros", niveles->a_ceros), NADA);
    imprimir("perezosa", niveles->perezosa, NADA, NADA);
    imprimir("tablas", tablas, NADA, NADA);
}
