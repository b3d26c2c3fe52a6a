/*
 * Pasadas cien instantáneas, Massif se salta algunas, y solo busca el pico cuando hay un free. Su
 * última instantánea no es, pues, la salida, y si el heap crece hasta el final tampoco ve el pico.
 * Con --xtree-memory da aparte los bloques que siguen vivos al terminar: esa es la que falta.
 */
#include "base/archivo.h"
#include "instrumentos/valgrind/mensajes.h"
#include "massif.h"
#include "salida.h"

#include <stdlib.h>
#include <string.h>

/* Lo que Massif supone que cuesta llevar la cuenta de un bloque (--heap-admin). */
enum { BYTES_POR_BLOQUE = 8 };

/* El heap es exacto. Del tiempo y del extra solo se sabe lo menos que pueden valer. */
static void escribir_salida(FILE *perfil, const struct instantanea *ultima, cifra heap, cifra extra)
{
    if (heap > ultima->heap && ultima->extra > extra)
        extra = ultima->extra;
    cifra cambio = llabs(heap + extra - ultima->heap - ultima->extra);
    fprintf(perfil, "#-----------\nsnapshot=%lld\n#-----------\ntime=%lld\n", ultima->numero + 1,
            ultima->tiempo + cambio);
    fprintf(perfil, "mem_heap_B=%lld\nmem_heap_extra_B=%lld\nmem_stacks_B=0\n", heap, extra);
}

/* El informe de --xtree-memory trae dos «instantáneas»: una cuenta bytes, y la otra, bloques. */
static bool completar(const struct analizado *proceso)
{
    static const char HEAP[] = "\nmem_heap_B=";
    struct perfil perfil = perfil_leer(archivo_de(proceso, "out"));
    struct contenido vivos;
    if (*perfil.error || !leer_archivo(archivo_de(proceso, "ms"), MAX_SALIDA_MIB, &vivos))
        return false;
    const char *arbol = strstr(vivos.bytes, "heap_tree=detailed\n");
    const char *segunda = arbol ? strstr(arbol, "\n#") : NULL;
    if (!segunda || !strstr(segunda, "heap_tree="))
        return false;
    const struct instantanea *ultima = &perfil.curva[perfil.n - 1];
    cifra heap = numero_tras(vivos.bytes, HEAP), bloques = numero_tras(segunda, HEAP);
    if (heap == ultima->heap)
        return true;

    FILE *destino = fopen(archivo_de(proceso, "out"), "ae");
    if (!destino)
        return false;
    escribir_salida(destino, ultima, heap, perfil.de_paginas ? 0 : bloques * BYTES_POR_BLOQUE);
    fprintf(destino, "%.*s\n", (int)(segunda - arbol), arbol);
    bool escrito = !ferror(destino);
    return fclose(destino) == 0 && escrito;
}

struct perfil perfil_de(const struct analizado *proceso)
{
    struct perfil perfil = perfil_leer(archivo_de(proceso, "out"));
    if (*perfil.error)
        fallar("no se pudo leer el perfil del proceso %ld: %s", proceso->pid, perfil.error);
    return perfil;
}

static struct pico_de_proceso medir(struct analizado *proceso, struct crecimientos *crecimientos)
{
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    if (proceso->terminado && !(completar(proceso) && complementos_nombrar(proceso))) {
        proceso->terminado = false;
        proceso->causa = "su perfil quedó a medias (¿disco lleno?)";
    }
    arena_vaciar(&de_paso);
    struct pico_de_proceso medido = {.proceso = proceso};
    if (!proceso->causa) {
        struct perfil perfil = perfil_de(proceso);
        medido.pico = perfil.curva[perfil.mayor].heap + perfil.curva[perfil.mayor].pilas;
        medido.al_final = perfil.curva[perfil.n - 1].heap;
        crecimientos_buscar(crecimientos, &perfil, proceso);
    }
    arena_usar(anterior);
    arena_vaciar(&de_paso);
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

struct pico_de_proceso *picos_medir(struct analisis *analisis, struct crecimientos *crecimientos)
{
    struct pico_de_proceso *picos = pedir(analisis->n, sizeof *picos);
    for (size_t i = 0; i < analisis->n; i++)
        picos[i] = medir(&analisis->procesos[i], crecimientos);
    qsort(picos, analisis->n, sizeof *picos, por_altura);
    return analisis->n > 0 && picos[0].proceso->terminado ? picos : NULL;
}

void picos_imprimir(const struct pico_de_proceso *picos, size_t n)
{
    size_t omitidos = 0, sin_cifras = 0;
    fase("procesos");
    for (size_t i = 0; i < n; i++) {
        const struct analizado *proceso = picos[i].proceso;
        /* Uno sin cifras podría ser el mayor: se dice aunque quede al final. */
        size_t puesto = proceso->causa ? sin_cifras++ : i;
        if (puesto >= PROCESOS_A_LA_VISTA)
            omitidos++;
        else
            linea(quien("proceso %zu", i + 1), cuenta("PID", proceso->pid),
                  en_bytes("pico", salvo_causa(proceso->causa, picos[i].pico)),
                  en_bytes("al_final", salvo_causa(proceso->causa, picos[i].al_final)),
                  texto("comando", proceso->comando));
    }
    if (omitidos)
        printf("  Hay %zu más.\n", omitidos);
    puts(
        "  El pico y los dueños de arriba son del primero. No sumes los picos: pueden no "
        "coincidir en el tiempo.");
}
