/* El pico residente, en partes que lo suman. El kernel dice qué hay en RAM, y la sonda, qué se
 * pidió. */
#include "heap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* La memoria anónima del mayor proceso, en KiB. */
struct anonima {
    const char *causa; /* por qué no se puede partir */
    cifra pila, globales, en_bloques, cabeceras, retenida, directa, dudosa, sin_explicar;
    cifra sin_tocar; /* va aparte */
};

struct parte {
    const char *clave;
    cifra kib;
    const char *que_es;
};

static cifra tomar(cifra *queda, cifra kib)
{
    cifra parte = MIN(MAX(kib, 0), *queda);
    *queda -= parte;
    return parte;
}

static struct anonima partir(const struct diagnostico *d)
{
    enum { CABECERA = 16 };
    const struct caso *caso = d->caso;
    const struct miembro *mayor = &caso->resumen.mayores[0];
    const struct en_el_pico *pico = &caso->en_el_pico;
    struct anonima a = {.causa = autores_por_que_no(caso, &d->autores)};
    if (!a.causa && (!pico->muestras || !mayor->pid || es_na(mayor->memoria.anonima)))
        a.causa = "duró muy poco: ninguna muestra vio a la vez lo pedido y lo residente";
    if (a.causa)
        return a;

    const struct partes *leidas = partes_de(&caso->resumen.lupa.mejor, mayor->pid);
    struct partes smaps = leidas ? *leidas : (struct partes){0};
    cifra pedido = pico->vivos[QUIEN_MALLOC] / pico->muestras,
          mapeado = pico->vivos[QUIEN_MMAP] / pico->muestras;
    cifra queda = mayor->memoria.anonima;
    a.pila = tomar(&queda, smaps.pila);
    a.globales = tomar(&queda, smaps.datos);
    a.directa = tomar(&queda, smaps.de_hilos);
    a.sin_explicar = tomar(&queda, mayor->heredada); /* lo pidió su padre */

    /* Lo pedido puede no estar en RAM. Si solo una de las dos clases cabe entera, se da por tocada.
     */
    cifra margen = MAX(KIB, queda / 20), fuera_del_heap = MAX(0, queda - MAX(smaps.heap, 0));
    if (mapeado <= fuera_del_heap + margen)
        a.directa += tomar(&queda, MIN(mapeado, fuera_del_heap));
    else if (pedido <= queda + margen)
        a.directa += tomar(&queda, MIN(queda - pedido, fuera_del_heap));
    else
        a.dudosa = tomar(&queda, fuera_del_heap);
    a.en_bloques = tomar(&queda, pedido);
    a.cabeceras = tomar(&queda, pico->bloques / pico->muestras * CABECERA / KIB);
    a.retenida = queda;
    if (pedido - a.en_bloques - a.dudosa > margen)
        a.sin_tocar = pedido - a.en_bloques - a.dudosa;
    return a;
}

cifra heap_fuera_de_malloc(const struct diagnostico *d)
{
    enum { SONDA_KIB = 4 * KIB }; /* sus tablas son memoria compartida */
    struct anonima a = partir(d);
    const struct resumen *resumen = &d->caso->resumen;
    if (a.causa) /* si es tan poca, da igual de dónde venga */
        return d->caso->vigilancia->registrado > 4L * KIB ? d->caso->vigilancia->registrado : 0;
    cifra ajena = resumen->pico.memoria.anonima - resumen->mayores[0].memoria.anonima;
    return a.directa + a.dudosa + ajena + MAX(0, resumen->pico.memoria.compartida - SONDA_KIB);
}

static int de_mayor_a_menor(const void *una, const void *otra)
{
    cifra a = ((const struct parte *)una)->kib, b = ((const struct parte *)otra)->kib;
    return (a < b) - (a > b);
}

static cifra porcentaje(cifra parte, cifra total)
{
    return (100 * parte + total / 2) / total;
}

static void imprimir_partes(const struct resumen *resumen, struct anonima a)
{
    const struct memoria *suya = &resumen->mayores[0].memoria;
    cifra pico = resumen->pico.memoria.rss, menores = 0;
    struct parte partes[] = {
        {"malloc", a.en_bloques, "bloques de malloc en uso"},
        {"cabeceras", a.cabeceras, "lo que malloc añade a cada bloque, que pesa si son pequeños"},
        {"retenida", a.retenida, "la guarda el asignador: huecos libres que no devolvió al kernel"},
        {"directa", a.directa, "mapeada directamente, sin malloc: un asignador propio, o hilos"},
        {"dudosa", a.dudosa, "de malloc o mapeada directamente: de las dos hay mucha sin tocar"},
        {"sin_explicar", a.sin_explicar, "la heredó de su padre, con fork"},
        {"pila", a.pila, "la pila: variables locales y recursión"},
        {"globales", a.globales, "variables globales, suyas y de sus bibliotecas"},
        {"archivos", suya->archivo, "el programa, sus bibliotecas y otros archivos"},
        {"compartida", suya->compartida, "memoria compartida, fuera de malloc"},
        {"otros_procesos", pico - suya->rss, "el RSS de los demás procesos"},
    };
    size_t n = sizeof partes / sizeof *partes;
    qsort(partes, n, sizeof *partes, de_mayor_a_menor);
    printf(
        "  De los %lld KiB del pico residente, malloc explica el %lld %%, según esta estimación:\n",
        pico, porcentaje(a.en_bloques, pico));
    for (const struct parte *p = partes; p < partes + n; p++) {
        if (p->kib >= pico / 50 || strcmp(p->clave, "malloc") == 0)
            printf("    %s=%lld KiB; %lld %%, %s\n", p->clave, p->kib, porcentaje(p->kib, pico),
                   p->que_es);
        else
            menores += p->kib;
    }
    printf("    menores=%lld KiB; las partes que no llegan al 2 %%\n", menores);
    if (a.sin_tocar)
        linea(NULL, en_kib("sin_tocar", a.sin_tocar),
              nota("pedida a malloc, pero fuera de la RAM: nunca se tocó, o está en swap"));
}

void heap_imprimir_partes(const struct diagnostico *d)
{
    const char *sin_duenos = autores_por_que_no(d->caso, &d->autores);
    struct anonima a = partir(d);
    fase("heap");
    if (sin_duenos) {
        linea_sin_cifra("pedido", sin_duenos);
    } else {
        linea(NULL, en_kib("pedido", d->autores.mayor.pico[QUIEN_MALLOC] / KIB),
              nota("lo más que el mayor proceso tuvo pedido a malloc (estimado por muestreo)"));
        autores_imprimir_duenos(&d->autores, false);
    }
    if (a.causa)
        linea_sin_cifra("malloc", a.causa);
    else
        imprimir_partes(&d->caso->resumen, a);
}
