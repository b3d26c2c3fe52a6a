#define _GNU_SOURCE 1 /* dl_iterate_phdr */

#include "calentar.h"
#include "procfs.h"

#include <link.h>
#include <stdint.h>

/* El doble de lo que llega a usar el lector de smaps, que es quien más pila gasta. */
enum { PILA = 128 * KIB };

/* Lee un byte de cada página del programa o de una biblioteca. ASan lo tomaría por un error. */
__attribute__((no_sanitize("address"))) static int tocar_codigo(struct dl_phdr_info *objeto,
                                                                size_t bytes, void *datos)
{
    (void)bytes, (void)datos;
    size_t pagina = bytes_por_pagina();
    for (int i = 0; i < objeto->dlpi_phnum; i++) {
        const ElfW(Phdr) *segmento = &objeto->dlpi_phdr[i];
        if (segmento->p_type != PT_LOAD || !(segmento->p_flags & PF_R))
            continue;
        uintptr_t inicio = objeto->dlpi_addr + segmento->p_vaddr;
        for (uintptr_t p = inicio - inicio % pagina; p < inicio + segmento->p_filesz; p += pagina)
            (void)*(const volatile char *)p;
    }
    return 0;
}

__attribute__((noinline)) static void tocar_pila(void)
{
    volatile char pila[PILA];
    for (size_t i = sizeof pila; i > 0; i -= KIB)
        pila[i - 1] = 0;
}

void calentar(void)
{
    dl_iterate_phdr(tocar_codigo, NULL);
    tocar_pila();
}
