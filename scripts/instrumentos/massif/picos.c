/*
 * Pasadas cien instantáneas, Massif se salta algunas, y solo busca el pico cuando hay un free. Su
 * última instantánea no es, pues, la salida, y si el heap crece hasta el final tampoco ve el pico.
 * Con --xtree-memory da aparte los bloques que siguen vivos al terminar: esa es la que falta.
 */
#include "flujo.h"
#include "massif.h"
#include "salida.h"

#include <stdlib.h>
#include <string.h>

/* Lo que Massif supone que cuesta llevar la cuenta de un bloque (--heap-admin). */
enum { BYTES_POR_BLOQUE = 8 };

/* El heap es exacto. Del tiempo y del extra solo se sabe lo menos que pueden valer. */
static struct instantanea salida_tras(const struct instantanea *ultima, cifra heap, cifra extra)
{
    if (heap > ultima->heap && ultima->extra > extra)
        extra = ultima->extra;
    cifra cambio = llabs(heap + extra - ultima->heap - ultima->extra);
    return (struct instantanea){.numero = ultima->numero + 1,
                                .tiempo = ultima->tiempo + cambio,
                                .heap = heap,
                                .extra = extra,
                                .total = heap + extra};
}

static void copiar_primer_arbol(const char *ruta, FILE *destino)
{
    struct flujo origen;
    flujo_abrir(&origen, ruta);
    const char *linea = flujo_leer(&origen);
    while (linea && strcmp(linea, "heap_tree=detailed") != 0)
        linea = flujo_leer(&origen);
    for (; linea && *linea != '#'; linea = flujo_leer(&origen))
        fprintf(destino, "%s\n", linea);
    flujo_cerrar(&origen);
}

static bool agregar_salida(const struct analisis *analisis, const struct registro *proceso,
                           const struct instantanea *salida)
{
    FILE *perfil = fopen(analisis_archivo(analisis, proceso, "out"), "ae");
    if (!perfil)
        return false;
    fprintf(perfil, "#-----------\nsnapshot=%lld\n#-----------\ntime=%lld\n", salida->numero,
            salida->tiempo);
    fprintf(perfil, "mem_heap_B=%lld\nmem_heap_extra_B=%lld\nmem_stacks_B=0\n", salida->heap,
            salida->extra);
    copiar_primer_arbol(analisis_archivo(analisis, proceso, "ms"), perfil);
    bool escrito = !ferror(perfil);
    return fclose(perfil) == 0 && escrito;
}

static bool completar(const struct analisis *analisis, const struct registro *proceso)
{
    struct perfil perfil = perfil_leer(analisis_archivo(analisis, proceso, "out"));
    /* Este trae dos «instantáneas»: una cuenta bytes, y la otra, bloques. */
    struct perfil vivos = perfil_leer_xtree(analisis_archivo(analisis, proceso, "ms"));
    bool entero = !perfil.error[0] && !vivos.error[0] && vivos.n == 2;
    if (entero && vivos.curva[0].heap != perfil.curva[perfil.n - 1].heap) {
        cifra extra = perfil.de_paginas ? 0 : vivos.curva[1].heap * BYTES_POR_BLOQUE;
        struct instantanea salida =
            salida_tras(&perfil.curva[perfil.n - 1], vivos.curva[0].heap, extra);
        entero = agregar_salida(analisis, proceso, &salida);
    }
    perfil_liberar(&perfil);
    perfil_liberar(&vivos);
    return entero && complementos_nombrar(analisis, proceso);
}

static struct pico_de_proceso medir(const struct analisis *analisis, struct registro *proceso)
{
    struct pico_de_proceso medido = {.proceso = proceso};
    if (proceso->terminado && !completar(analisis, proceso)) {
        proceso->terminado = false;
        proceso->causa = "su perfil quedó a medias (¿disco lleno?)";
    }
    if (proceso->causa)
        return medido;
    struct perfil perfil = perfil_leer(analisis_archivo(analisis, proceso, "out"));
    if (perfil.error[0])
        fallar("no se pudo leer el perfil del proceso %ld: %s", proceso->pid, perfil.error);
    medido.pico = perfil.curva[perfil.mayor].heap + perfil.curva[perfil.mayor].pilas;
    medido.al_final = perfil.curva[perfil.n - 1].heap;
    crecimiento_buscar(&perfil, proceso, medido.crece);
    perfil_liberar(&perfil);
    return medido;
}

static cifra altura(const struct pico_de_proceso *medido)
{
    if (!medido->proceso->terminado)
        return -2;
    return medido->proceso->causa ? -1 : medido->pico;
}

/* Un hijo de fork hereda también el pico de su padre: si empatan, es del padre. */
static int por_altura(const void *a, const void *b)
{
    const struct pico_de_proceso *uno = a, *otro = b;
    if (altura(uno) != altura(otro))
        return altura(uno) > altura(otro) ? -1 : 1;
    if (uno->proceso->heredero != otro->proceso->heredero)
        return uno->proceso->heredero ? 1 : -1;
    return (int)(uno->proceso->pid - otro->proceso->pid);
}

struct pico_de_proceso *picos_medir(struct analisis *analisis)
{
    struct pico_de_proceso *picos = calloc(analisis->n + 1, sizeof *picos);
    if (!picos)
        fallar_llamada("calloc");
    for (size_t i = 0; i < analisis->n; i++)
        picos[i] = medir(analisis, &analisis->registros[i]);
    qsort(picos, analisis->n, sizeof *picos, por_altura);
    if (analisis->n > 0 && picos[0].proceso->terminado)
        return picos;
    free(picos);
    return NULL;
}

void picos_imprimir(const struct pico_de_proceso *picos, size_t n)
{
    size_t omitidos = 0, sin_cifras = 0;
    fase("procesos");
    for (size_t i = 0; i < n; i++) {
        const struct registro *proceso = picos[i].proceso;
        /* Uno sin cifras podría ser el mayor: se dice aunque quede al final. */
        size_t puesto = proceso->causa ? sin_cifras++ : i;
        if (puesto >= PROCESOS_A_LA_VISTA)
            omitidos++;
        else
            linea(quien("proceso %zu", i + 1), cuenta("PID", proceso->pid),
                  en_bytes("pico", registro_cifra(proceso, picos[i].pico)),
                  en_bytes("al_final", registro_cifra(proceso, picos[i].al_final)),
                  texto("comando", proceso->comando));
    }
    if (omitidos)
        printf("  Hay %zu más.\n", omitidos);
    puts(
        "  El pico y los dueños de arriba son del primero. No sumes los picos: pueden no "
        "coincidir en el tiempo.");
}
