#include "conocidos.h"
#include "base/texto.h"

static const char LLAMADAS[] = "mmap mmap64 __mmap* mremap __mremap brk __brk sbrk __sbrk syscall";
static const char MALLOC[] =
    "malloc calloc realloc reallocarray memalign posix_memalign aligned_alloc valloc pvalloc free "
    "__libc_*alloc sysmalloc* _int_* _mid_memalign *morecore alloc_new_heap mremap_chunk "
    "arena_get2 tcache_init";
static const char LIBC[] =
    "__* _IO_* _nl_* printf ?printf vfprintf asprintf vasprintf puts fputs putchar fputc putc "
    "fwrite fread fgets getc getchar getline getdelim scanf fscanf strdup strndup wcsdup fopen "
    "fopen64 fdopen opendir opendir_tail scandir qsort qsort_r realpath setlocale setenv "
    "localtime localtime_r tzset tzset_internal dlopen dlopen_doit dlopen_implementation "
    "dlerror_run _dlerror_run allocate_stack allocate_dtv pthread_create _start start_thread "
    "clone clone3 call_init";
static const char EN_LIBC[] = "libc.so* libc-[0-9]* libpthread* libc.musl*";
static const char EN_CARGADOR[] =
    "ld-linux* ld-musl* ld-[0-9]* ld.so* ld64.so* dl-*.[ch] rtld.c rtld-malloc.h";
/* Una función que el compilador integró en otra pierde su «std::», pero conserva su archivo. */
static const char EN_CONTENEDORES[] =
    "libstdc++* libc++* vgpreload_* stl_*.h new_allocator.h allocator.h alloc_traits.h "
    "allocated_ptr.h basic_string.* vector.tcc deque.tcc list.tcc hashtable_policy.h "
    "unordered_map.h unordered_set.h forward_list.* shared_ptr*.h unique_ptr.h std_function.h "
    "std_thread.h invoke.h new memory vector string deque list map set __* "
    "vg_replace_* alloc.rs raw_vec.rs boxed.rs spec_*.rs";
/* Estos solo se aplican a lo que ya se sabe que no es del usuario. */
static const char ASIGNADORES[] = "*[Aa]lloc* *dup operator?new* std::* core::* _obstack_*";
/* En Rust, «<Tipo as Rasgo>::función» no empieza por el nombre de su biblioteca. */
static const char DE_RUST[] = "<*alloc::* <core::* <std::* hashbrown::*";

static bool se_llama(const struct marco *m, const char *patrones)
{
    return cumple_alguno(patrones, m->funcion);
}

static bool esta_en(const struct marco *m, const char *patrones)
{
    return cumple_alguno(patrones, *m->archivo ? basename(m->archivo) : m->lugar);
}

static bool es_de_malloc(const struct marco *m)
{
    return se_llama(m, MALLOC) || (se_llama(m, "new_heap") && esta_en(m, "arena.c"));
}

static enum interes interes_de(const struct marco *m)
{
    if (igual(m->texto, MARCO_BAJO_UMBRAL))
        return BAJO_UMBRAL;
    if (igual(m->texto, "???") || empieza(m->texto, "(below main)"))
        return SIN_NOMBRE;
    if (esta_en(m, EN_CARGADOR) || se_llama(m, "_dl_*"))
        return DEL_CARGADOR;
    if (se_llama(m, LLAMADAS) || es_de_malloc(m))
        return PRIMITIVA;
    if (esta_en(m, EN_LIBC) || se_llama(m, LIBC) || strstr(m->texto, "@GLIBC"))
        return DE_LA_LIBC;
    if (esta_en(m, EN_CONTENEDORES) || se_llama(m, DE_RUST) ||
        (!m->propio && se_llama(m, ASIGNADORES)))
        return INTERMEDIARIO;
    return *m->funcion ? CON_NOMBRE : SOLO_OBJETO;
}

struct marco marco_de_massif(const char *texto)
{
    struct marco marco = marco_de_valgrind(texto, "");
    marco.texto = texto;
    marco.interes = (int)interes_de(&marco);
    marco.propio &= marco.interes == CON_NOMBRE;
    return marco;
}

enum origen origen_de(struct camino pila)
{
    if (igual(pila.marcos[0].texto, "???")) /* ya estaba mapeado al arrancar */
        return CARGADOR;
    enum origen origen = SIN_CAMINO;
    for (const struct marco *m = pila.marcos; m < pila.marcos + pila.n; m++) {
        if (es_de_malloc(m))
            return DE_MALLOC;
        if (origen == DIRECTO || se_llama(m, LLAMADAS) || m->interes == BAJO_UMBRAL)
            continue;
        if (se_llama(m, "allocate_stack pthread_create"))
            return DE_HILOS;
        if (m->interes == DEL_CARGADOR)
            return CARGADOR;
        /* Sin símbolos, malloc no tiene nombres por dentro, y memalign ni siquiera deja su marco.
         */
        if (origen == DE_MALLOC && !esta_en(m, EN_LIBC))
            return DE_MALLOC;
        origen = esta_en(m, EN_LIBC) && !*m->funcion ? DE_MALLOC : DIRECTO;
    }
    return origen;
}
