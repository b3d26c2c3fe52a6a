#include "marcos.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/*
 * Con los símbolos de la libc instalados, Massif da de sus marcos el archivo, sin su carpeta ni su
 * biblioteca, igual que de los del usuario. Solo por eso hay que conocerlos por su nombre.
 */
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

bool marco_es(const char *nombre, const char *patrones)
{
    while (*patrones) {
        char patron[MARCO_MAX_NOMBRE] = "";
        size_t n = strcspn(patrones, " ");
        if (strchr("*?", *patrones) || *patrones == *nombre) { /* fnmatch es lento */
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
    if (marco_es(marco,
                 "__fopen_internal* fopen* fdopen* _IO_file_doallocate* __alloc_dir* opendir*"))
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
        } else if (nivel == 0 && strchr(".@", *c)) {
            break;
        } else if (nivel == 0 && *c == ' ' && marco[0] != '<') {
            n = 0; /* lo anterior era el tipo que devuelve */
        } else if (nivel == 0) {
            nombre[n++] = *c;
        }
    }
    nombre[n] = '\0';
}

struct llamada marco_leer(const char *marco, struct marco *sitio)
{
    struct llamada llamada = {0};
    marco_abreviar(marco, sitio->funcion);
    if (!empieza(marco, "???") && !empieza(marco, "(below main)"))
        llamada.funcion = sitio->funcion;
    const char *lugar = marco_lugar(marco);
    bool sin_fuente = empieza(lugar, " (in ");
    snprintf(sitio->ruta, sizeof sitio->ruta, "%s", lugar);
    char *fin = strrchr(sitio->ruta, sin_fuente ? ')' : ':');
    if (!fin)
        return llamada;
    *fin = '\0';
    if (sin_fuente) {
        llamada.objeto = sitio->ruta + strlen(" (in ");
    } else {
        llamada.archivo = sitio->ruta + strlen(" (");
        llamada.linea = strtol(fin + 1, NULL, 10);
    }
    return llamada;
}

static bool se_llama(const struct llamada *l, const char *patrones)
{
    return l->funcion && marco_es(l->funcion, patrones);
}

static bool esta_en(const struct llamada *l, const char *patrones)
{
    const char *ruta = l->archivo ? l->archivo : l->objeto;
    return ruta && marco_es(strrchr(ruta, '/') ? strrchr(ruta, '/') + 1 : ruta, patrones);
}

static bool es_del_cargador(const struct llamada *l)
{
    return esta_en(l, EN_CARGADOR) || se_llama(l, "_dl_*");
}

static bool es_de_malloc(const struct llamada *l)
{
    return se_llama(l, MALLOC) || (se_llama(l, "new_heap") && esta_en(l, "arena.c"));
}

enum interes marco_interes(const char *marco)
{
    if (strcmp(marco, MARCO_BAJO_UMBRAL) == 0)
        return BAJO_UMBRAL;
    if (strcmp(marco, MARCO_CARGADOR) == 0)
        return DEL_CARGADOR;
    if (strcmp(marco, "???") == 0 || empieza(marco, "(below main)"))
        return SIN_NOMBRE;
    struct marco sitio;
    struct llamada l = marco_leer(marco, &sitio);
    if (es_del_cargador(&l))
        return DEL_CARGADOR;
    if (se_llama(&l, LLAMADAS) || es_de_malloc(&l))
        return PRIMITIVA;
    if (esta_en(&l, EN_LIBC) || se_llama(&l, LIBC) || strstr(marco, "@GLIBC"))
        return DEL_SISTEMA;
    /* En Rust, «<Tipo as Rasgo>::función» no empieza por el nombre de su biblioteca. */
    if (esta_en(&l, EN_CONTENEDORES) || se_llama(&l, "<*alloc::* <core::* <std::* hashbrown::*"))
        return INTERMEDIARIO;
    if (es_propia(&l))
        return PROPIO;
    if (!l.funcion)
        return SOLO_ARCHIVO;
    return se_llama(&l, ASIGNADORES) ? INTERMEDIARIO : AJENO;
}

enum origen marco_origen(enum origen hasta_aqui, const char *marco)
{
    struct marco sitio;
    struct llamada l = marco_leer(marco, &sitio);
    if (hasta_aqui == DE_MALLOC || hasta_aqui == DE_HILOS || hasta_aqui == CARGADOR)
        return hasta_aqui;
    if (es_de_malloc(&l))
        return DE_MALLOC;
    if (hasta_aqui == DIRECTO || se_llama(&l, LLAMADAS) || strcmp(marco, MARCO_BAJO_UMBRAL) == 0)
        return hasta_aqui;
    if (se_llama(&l, "allocate_stack pthread_create"))
        return DE_HILOS;
    if (es_del_cargador(&l))
        return CARGADOR;
    /* Sin símbolos, las tripas de malloc no tienen nombre, y memalign ni siquiera deja su marco. */
    if (esta_en(&l, EN_LIBC))
        return l.funcion ? DIRECTO : QUIZA_MALLOC;
    return hasta_aqui == QUIZA_MALLOC ? DE_MALLOC : DIRECTO;
}
