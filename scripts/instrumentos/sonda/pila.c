/* La pila de llamadas, según el desenrollador del compilador. */
#include "sonda.h"

#include <dlfcn.h>
#include <link.h>
#include <unwind.h>

#ifdef DLFO_STRUCT_HAS_EH_DBASE /* desde glibc 2.35 se busca sin el cerrojo del cargador */
enum { CON_CERROJO = false };

static void situar(struct marco *marco)
{
    struct dl_find_object hallado;
    if (_dl_find_object((void *)(marco->retorno - 1), &hallado) == 0) {
        marco->objeto = hallado.dlfo_link_map->l_name;
        marco->base = hallado.dlfo_link_map->l_addr;
    }
}
#else
enum { CON_CERROJO = true };

static int mirar_objeto(struct dl_phdr_info *cargado, size_t bytes, void *datos)
{
    struct marco *marco = datos;
    (void)bytes;
    for (int i = 0; i < cargado->dlpi_phnum; i++) {
        uintptr_t inicio = cargado->dlpi_addr + cargado->dlpi_phdr[i].p_vaddr;
        if (marco->retorno > inicio && marco->retorno <= inicio + cargado->dlpi_phdr[i].p_memsz) {
            marco->objeto = cargado->dlpi_name;
            marco->base = cargado->dlpi_addr;
        }
    }
    return marco->objeto != NULL;
}

static void situar(struct marco *marco)
{
    dl_iterate_phdr(mirar_objeto, marco);
}
#endif

const char *objeto_de(uintptr_t direccion)
{
    struct marco marco = {.retorno = direccion + 1};
    situar(&marco);
    return marco.objeto;
}

/* Un hijo puede heredar ese cerrojo echado por otro hilo: entonces sus bytes quedan sin pila. */
static bool sin_pilas;

void pila_tras_fork(bool habia_hilos)
{
    sin_pilas |= CON_CERROJO && habia_hilos;
}

/* Se salta los marcos de la sonda: empieza en el primer retorno, que ya viene puesto. */
static _Unwind_Reason_Code anotar_marco(struct _Unwind_Context *contexto, void *datos)
{
    struct pila *pila = datos;
    uintptr_t retorno = _Unwind_GetIP(contexto);
    if (!retorno || (pila->n == 0 && retorno != pila->marcos[0].retorno))
        return _URC_NO_REASON;
    const uintptr_t *casilla = (const uintptr_t *)_Unwind_GetCFA(contexto) - 1; /* en x86 */
    struct marco *marco = &pila->marcos[pila->n++];
    *marco = (struct marco){.retorno = retorno, .casilla = *casilla == retorno ? casilla : NULL};
    situar(marco);
    return pila->n == TABLON_MARCOS ? _URC_END_OF_STACK : _URC_NO_REASON;
}

void pila_tomar(struct pila *pila, uintptr_t llamador)
{
    pila->n = 0;
    pila->marcos[0] = (struct marco){.retorno = llamador};
    if (!sin_pilas)
        _Unwind_Backtrace(anotar_marco, pila);
}
