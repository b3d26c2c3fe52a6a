#include "sonda.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unwind.h>

#ifdef DLFO_STRUCT_HAS_EH_DBASE /* desde glibc 2.35 se busca sin cerrojos */
enum { CON_CERROJO = false };

struct objeto objeto_de(uintptr_t direccion)
{
    struct dl_find_object hallado;
    if (_dl_find_object((void *)direccion, &hallado) != 0)
        return (struct objeto){NULL, 0};
    return (struct objeto){hallado.dlfo_link_map->l_name, hallado.dlfo_link_map->l_addr};
}

#else
enum { CON_CERROJO = true };

static int mirar_objeto(struct dl_phdr_info *cargado, size_t bytes, void *datos)
{
    struct objeto *objeto = datos; /* trae en «base» la dirección que se busca */
    (void)bytes;
    for (int i = 0; i < cargado->dlpi_phnum; i++) {
        const ElfW(Phdr) *segmento = &cargado->dlpi_phdr[i];
        if (objeto->base - cargado->dlpi_addr - segmento->p_vaddr < segmento->p_memsz) {
            *objeto = (struct objeto){cargado->dlpi_name, cargado->dlpi_addr};
            return 1;
        }
    }
    return 0;
}

struct objeto objeto_de(uintptr_t direccion)
{
    struct objeto objeto = {NULL, direccion};
    dl_iterate_phdr(mirar_objeto, &objeto);
    return objeto;
}

#endif

/* Se salta los marcos de la sonda: empieza en el primer retorno, que ya viene puesto. */
static _Unwind_Reason_Code anotar_marco(struct _Unwind_Context *marco, void *datos)
{
    struct pila *pila = datos;
    uintptr_t retorno = _Unwind_GetIP(marco);
    if (!retorno || (pila->n == 0 && retorno != pila->retorno[0]))
        return _URC_NO_REASON;
    const uintptr_t *casilla = (const uintptr_t *)_Unwind_GetCFA(marco) - 1; /* ahí lo deja x86 */
    pila->casilla[pila->n] = *casilla == retorno ? casilla : NULL;
    pila->retorno[pila->n++] = retorno;
    return pila->n == TABLON_MARCOS ? _URC_END_OF_STACK : _URC_NO_REASON;
}

/*
 * El hijo de un proceso con varios hilos puede heredar echado el cerrojo del cargador. Donde hace
 * falta ese cerrojo, sus bytes se quedan sin pila.
 */
static bool varios_hilos, sin_pilas;

static void antes_de_fork(void)
{
    struct stat hilos; /* tiene un enlace por hilo, y dos más */
    varios_hilos = stat("/proc/self/task", &hilos) == -1 || hilos.st_nlink != 3;
}

static void en_el_hijo(void)
{
    sin_pilas |= varios_hilos;
}

void pila_iniciar(void)
{
    if (CON_CERROJO)
        pthread_atfork(antes_de_fork, NULL, en_el_hijo);
}

void pila_tomar(struct pila *pila, uintptr_t llamador)
{
    *pila = (struct pila){.retorno = {llamador}};
    if (!sin_pilas)
        _Unwind_Backtrace(anotar_marco, pila);
    for (int i = 0; i < pila->n; i++)
        pila->objeto[i] = objeto_de(pila->retorno[i] - 1);
}
