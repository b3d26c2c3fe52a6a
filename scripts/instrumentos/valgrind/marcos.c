#include "marcos.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

/* Un marco solo trae nombres. Estas listas son patrones de shell, en minúsculas. */
static const char LLAMADAS[] = "mmap mmap64 __mmap* mremap __mremap brk __brk sbrk __sbrk syscall";
static const char MALLOC[] =
    "malloc calloc realloc reallocarray memalign posix_memalign aligned_alloc valloc pvalloc free "
    "__libc_*alloc sysmalloc* _int_* _mid_memalign *morecore new_heap alloc_new_heap mremap_chunk "
    "arena_get2 tcache_init";
static const char LIBC[] =
    "__libc_* __gi_* _io_* _nl_* __*_internal __*_chk __alloc_dir __tz* *@glibc* *printf "
    "puts fputs putchar fputc putc fwrite fread fgets getc getchar getline getdelim *scanf fopen "
    "fopen64 fdopen opendir* scandir* qsort qsort_r realpath setlocale setenv localtime* tzset* "
    "dlopen* dlerror_run _dlerror_run allocate_stack allocate_dtv pthread_create _start "
    "start_thread clone clone3 call_init read write send sendto recv recvfrom new_do_write fflush "
    "fclose* _itoa* __*printf* _*strto* __mem* __str* strtol strtod atoi";
static const char ASIGNADORES[] =
    "*malloc* *calloc* realloc* *[!p]realloc* *alloc *alloc[0-9]* *alloc_zeroed *alloc_aligned "
    "*memalign* *strdup* *strndup* *wcsdup *memdup* *mmap _obstack_* operator?new* __cxa_* "
    "std::* __gnu_cxx::* *allocator::allocate alloc::* core::* hashbrown::* __rust_* __rdl_*";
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

struct nombres {
    char funcion[MARCO_MAX_NOMBRE], archivo[MARCO_MAX_NOMBRE];
};

static bool es(const char *nombre, const char *patrones)
{
    while (*patrones) {
        char patron[MARCO_MAX_NOMBRE] = "";
        size_t n = strcspn(patrones, " ");
        if (*patrones == '*' || *patrones == *nombre) { /* fnmatch es lento */
            memcpy(patron, patrones, n);
            if (fnmatch(patron, nombre, 0) == 0)
                return true;
        }
        patrones += n + (patrones[n] == ' ');
    }
    return false;
}

/* Su « (archivo:línea)», su « (in biblioteca)» o "". */
static const char *marco_lugar(const char *marco)
{
    const char *lugar = strstr(marco, " (in "), *linea = strrchr(marco, ':');
    if (!lugar && linea && isdigit((unsigned char)linea[1]))
        for (const char *p = marco; (p = strstr(p, " (")) && p < linea; p++)
            lugar = p;
    return lugar ? lugar : marco + strlen(marco);
}

const char *marco_partir(char *marco)
{
    char *lugar = marco + (marco_lugar(marco) - marco);
    if (!*lugar || strncmp(marco, "???", 3) == 0) /* sin nombre, el lugar es lo único útil */
        return "";
    char *cierre = strrchr(lugar, ')'), *barra = strrchr(lugar, '/');
    if (cierre)
        *cierre = '\0';
    *lugar = '\0';
    return barra ? barra + 1 : lugar + 2;
}

enum proposito marco_proposito(enum proposito hasta_aqui, const char *marco)
{
    if (strstr(marco, "_dl_allocate_tls") || strncmp(marco, "pthread_create", 14) == 0)
        return DE_UN_HILO;
    if (es(marco, "__fopen_internal* fopen* fdopen* _IO_file_doallocate* __alloc_dir* opendir*"))
        return DE_UN_ARCHIVO;
    return hasta_aqui;
}

static bool empieza(const char *texto, const char *principio)
{
    return strncmp(texto, principio, strlen(principio)) == 0;
}

void marco_abreviar(const char *marco, char nombre[MARCO_MAX_NOMBRE])
{
    static const char ANONIMO[] = "(anonymous namespace)::";
    const char *fin = marco_lugar(marco);
    int n = 0, nivel = 0;
    for (const char *c = marco; c < fin && n < MARCO_MAX_NOMBRE - 1; c++) {
        if (empieza(c, ANONIMO)) {
            c += strlen(ANONIMO) - 1;
        } else if (nivel == 0 && empieza(c, "operator") && (n == 0 || nombre[n - 1] == ':')) {
            size_t largo = empieza(c, "operator()") ? strlen("operator()") : strcspn(c, "(");
            snprintf(nombre + n, (size_t)(MARCO_MAX_NOMBRE - n), "%.*s",
                     (int)MIN(largo, (size_t)(fin - c)), c);
            return;
        } else if (strchr("<([", *c) && c != marco) {
            nivel++;
        } else if (strchr(">)]", *c) && nivel > 0) {
            nivel--;
            if (nivel == 0 && *c == ')' && c[1] != ':') /* si sigue, es una lambda suya */
                break;
        } else if (nivel == 0 && *c == '.') {
            break;
        } else if (nivel == 0 && *c == ' ' && marco[0] != '<') {
            n = 0; /* lo anterior era el tipo que devuelve */
        } else if (nivel == 0) {
            nombre[n++] = *c;
        }
    }
    nombre[n] = '\0';
}

/* En minúsculas, y sin el número de línea. */
static struct nombres nombres_de(const char *marco)
{
    struct nombres nombres = {"", ""};
    char funcion[MARCO_MAX_NOMBRE] = "";
    marco_abreviar(marco, funcion);
    /* En Rust, «<Tipo as Rasgo>::función» es de Tipo, o de Rasgo si el tipo es una sola letra. */
    const char *desde = funcion;
    if (*funcion == '<')
        desde += es(funcion, "<??as?*") ? strlen("<T as ") : strlen("<");
    for (size_t i = 0; desde[i]; i++)
        nombres.funcion[i] = (char)tolower((unsigned char)desde[i]);

    const char *lugar = marco_lugar(marco);
    if (*lugar) {
        const char *barra = strrchr(lugar, '/'), *archivo = barra ? barra + 1 : lugar + 2;
        snprintf(nombres.archivo, MARCO_MAX_NOMBRE, "%.*s", (int)strcspn(archivo, ":)"), archivo);
    }
    return nombres;
}

static bool es_del_cargador(const struct nombres *n)
{
    return es(n->archivo, EN_CARGADOR) || es(n->funcion, "_dl_*");
}

enum interes marco_interes(const char *marco)
{
    if (strcmp(marco, MARCO_BAJO_UMBRAL) == 0)
        return BAJO_UMBRAL;
    if (strcmp(marco, MARCO_CARGADOR) == 0)
        return DEL_CARGADOR;
    if (strcmp(marco, "???") == 0 || strncmp(marco, "(below main)", 12) == 0)
        return SIN_NOMBRE;
    struct nombres n = nombres_de(marco);
    if (es_del_cargador(&n))
        return DEL_CARGADOR;
    if (es(n.funcion, LLAMADAS) || es(n.funcion, MALLOC))
        return PRIMITIVA;
    if (es(n.archivo, EN_LIBC) || es(n.funcion, LIBC))
        return DEL_SISTEMA;
    if (es(n.funcion, ASIGNADORES) || es(n.archivo, EN_CONTENEDORES))
        return INTERMEDIARIO;
    return strcmp(n.funcion, "???") == 0 ? SOLO_ARCHIVO : PROPIO;
}

enum origen marco_origen(enum origen hasta_aqui, const char *marco)
{
    struct nombres n = nombres_de(marco);
    if (hasta_aqui == DE_MALLOC || hasta_aqui == DE_HILOS || hasta_aqui == CARGADOR)
        return hasta_aqui;
    if (es(n.funcion, MALLOC))
        return DE_MALLOC;
    if (hasta_aqui == DIRECTO || es(n.funcion, LLAMADAS) || marco_interes(marco) == BAJO_UMBRAL)
        return hasta_aqui;
    if (es(n.funcion, "allocate_stack pthread_create*"))
        return DE_HILOS;
    if (es_del_cargador(&n))
        return CARGADOR;
    /* Sin símbolos, las tripas de malloc no tienen nombre, y memalign ni siquiera deja su marco. */
    if (es(n.archivo, EN_LIBC))
        return strcmp(n.funcion, "???") == 0 ? QUIZA_MALLOC : DIRECTO;
    return hasta_aqui == QUIZA_MALLOC ? DE_MALLOC : DIRECTO;
}
