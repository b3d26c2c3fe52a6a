/*
 * La pila de llamadas, según el desenrollador del compilador. Se toman los marcos interiores. Si en
 * ellos hay una recursión, se toman también los exteriores: los que vienen tras la última llamada
 * repetida, que dicen quién la empezó.
 */
#include "sonda.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>
#include <time.h>
#include <unwind.h>

enum { INTERIORES_DEL_SISTEMA = 12, MS_SIN_DESENROLLAR = 100, MAX_RECORRIDOS = 1 << 20 };

#ifdef DLFO_STRUCT_HAS_EH_DBASE /* desde glibc 2.35 se busca sin el cerrojo del cargador */
enum { CON_CERROJO = false };

static void situar(struct marco *marco)
{
    struct dl_find_object hallado;
    if (_dl_find_object((void *)marco->direccion, &hallado) == 0) {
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
        if (marco->direccion >= inicio &&
            marco->direccion < inicio + cargado->dlpi_phdr[i].p_memsz) {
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
    struct marco marco = {.direccion = direccion};
    situar(&marco);
    return marco.objeto;
}

/* Un hijo puede heredar ese cerrojo echado por otro hilo: entonces sus bytes quedan sin pila. */
static bool sin_pilas;

void pila_tras_fork(bool habia_hilos)
{
    sin_pilas |= CON_CERROJO && habia_hilos;
}

bool pila_repite(const struct pila *pila, int n, const struct marco *marco)
{
    for (const struct marco *m = pila->marcos; m < pila->marcos + n; m++)
        if (m->funcion == marco->funcion && m->objeto == marco->objeto)
            return true;
    return false;
}

/*
 * Una recursión profunda tarda mucho en desenrollarse, pero sus marcos exteriores no suelen
 * cambiar. Se recuerdan los del hilo principal, cuya pila siempre se puede leer.
 */
static struct {
    struct marco recursivo;
    int n;
    struct marco marcos[MAX_EXTERIORES];
} exteriores;

/* El kernel deja al menos este hueco entre la cima de esa pila y cualquier otro mapeo. */
static bool es_del_hilo_principal(const struct pila *pila)
{
    return getauxval(AT_RANDOM) - (uintptr_t)pila->marcos[0].casilla < 128 << 20;
}

static bool repetir_exteriores(struct pila *pila)
{
    if (!es_del_hilo_principal(pila) || !pila_repite(pila, pila->n, &exteriores.recursivo))
        return false;
    for (const struct marco *m = exteriores.marcos; m < exteriores.marcos + exteriores.n; m++)
        if (m->casilla <= pila->marcos[pila->n - 1].casilla || *m->casilla != m->retorno)
            return false;
    for (int i = 0; i < exteriores.n; i++) {
        pila->marcos[pila->n] = exteriores.marcos[i];
        situar(&pila->marcos[pila->n++]); /* por si su biblioteca se ha vuelto a cargar */
    }
    return true;
}

struct recorrido {
    struct pila *pila;
    uintptr_t llamador;
    bool hay_recursion;
    struct marco recursivo; /* el último que se repitió más allá de los interiores */
};

static bool hay_que_seguir(const struct recorrido *r)
{
    struct pila *pila = r->pila;
    if (del_sistema)
        return pila->n < INTERIORES_DEL_SISTEMA;
    if (pila->recorridos == MAX_INTERIORES)
        return r->hay_recursion && !repetir_exteriores(pila);
    return pila->n < MAX_MARCOS && pila->recorridos < MAX_RECORRIDOS;
}

static _Unwind_Reason_Code anotar_marco(struct _Unwind_Context *contexto, void *datos)
{
    struct recorrido *r = datos;
    struct pila *pila = r->pila;
    uintptr_t retorno = _Unwind_GetIP(contexto);
    if (!retorno || (pila->n == 0 && retorno != r->llamador)) /* los primeros son de la sonda */
        return _URC_NO_REASON;
    const uintptr_t *casilla = (const uintptr_t *)_Unwind_GetCFA(contexto) - 1; /* en x86 */
    struct marco marco = {.retorno = retorno,
                          .direccion = retorno - 1,
                          .funcion = _Unwind_GetRegionStart(contexto),
                          .casilla = *casilla == retorno ? casilla : NULL};
    situar(&marco);
    if (marco.objeto == objeto_de_la_sonda && funcion_envuelta) {
        marco.direccion = marco.funcion = (uintptr_t)funcion_envuelta;
        situar(&marco);
    }
    bool repetido = pila_repite(pila, pila->n, &marco);
    r->hay_recursion |= repetido;
    if (++pila->recorridos > MAX_INTERIORES && repetido) {
        r->recursivo = marco;
        pila->n = MAX_INTERIORES;
    } else {
        pila->marcos[pila->n++] = marco;
    }
    return hay_que_seguir(r) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/*
 * Casi todos los programas del sistema que lanza un make acaban enseguida, y sus pilas no llegan al
 * registro. Por eso, al principio solo se les apunta el llamador.
 */
static bool basta_el_llamador(void)
{
    static _Atomic int64_t primera_vez_ms;
    if (!del_sistema)
        return false;
    struct timespec ahora;
    clock_gettime(CLOCK_MONOTONIC, &ahora);
    int64_t ms = (int64_t)ahora.tv_sec * 1000 + ahora.tv_nsec / 1000000;
    if (!primera_vez_ms)
        primera_vez_ms = ms;
    return ms - primera_vez_ms < MS_SIN_DESENROLLAR;
}

void pila_tomar(struct pila *pila, uintptr_t llamador)
{
    pila->n = pila->recorridos = 0;
    if (sin_pilas)
        return;
    if (basta_el_llamador()) {
        pila->marcos[0] = (struct marco){.retorno = llamador, .direccion = llamador - 1};
        situar(&pila->marcos[pila->n++]);
        return;
    }
    struct recorrido r = {.pila = pila, .llamador = llamador};
    _Unwind_Backtrace(anotar_marco, &r);
    if (!r.recursivo.retorno || !es_del_hilo_principal(pila))
        return;
    exteriores.recursivo = r.recursivo;
    exteriores.n = pila->n - MAX_INTERIORES;
    for (int i = 0; i < exteriores.n; i++)
        exteriores.marcos[i] = pila->marcos[MAX_INTERIORES + i];
}
