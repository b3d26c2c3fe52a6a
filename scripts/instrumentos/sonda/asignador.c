/* De quién es el malloc del programa, y qué parte de lo que pide no pasa por la sonda. */
#include "sonda.h"

#include <dlfcn.h>
#include <link.h>

/* El «operator new» de C++, si el programa lo tiene. */
extern void *operador_new(size_t) __asm__("_Znwm") __attribute__((weak));

const char *objeto_de_la_sonda;
static const char *asignador; /* el objeto al que la sonda pasa cada malloc */
static bool malloc_propio, new_ajeno;

/* Un programa sin PIE que toma la dirección de malloc tiene el símbolo, pero no lo define. */
static bool lo_define(void *funcion)
{
#ifdef __GLIBC__
    Dl_info objeto;
    const ElfW(Sym) *simbolo = NULL;
    dladdr1(funcion, &objeto, (void **)&simbolo, RTLD_DL_SYMENT);
    return simbolo && simbolo->st_shndx != SHN_UNDEF;
#else
    return funcion != NULL;
#endif
}

void asignador_reconocer(void)
{
    void *primero = dlsym(RTLD_DEFAULT, "malloc");
    objeto_de_la_sonda = objeto_de((uintptr_t)asignador_reconocer);
    asignador = objeto_de((uintptr_t)dlsym(RTLD_NEXT, "malloc"));
    malloc_propio = objeto_de((uintptr_t)primero) != objeto_de_la_sonda && lo_define(primero);
    new_ajeno = operador_new && es_del_asignador((uintptr_t)operador_new);
}

void asignador_describir(struct sonda_ficha *destino)
{
    destino->malloc_propio = malloc_propio;
    destino->new_ajeno = new_ajeno;
}

bool es_del_asignador(uintptr_t direccion)
{
    return asignador && objeto_de(direccion) == asignador;
}
