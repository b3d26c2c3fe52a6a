#include "pilas.h"
#include "base/indice.h"
#include "base/texto.h"
#include "instrumentos/registro/marcos.h"

struct objeto {
    long origen;
    const char *ruta;
    cifra en_el_archivo, en_memoria; /* el comienzo de su código */
};

static struct objeto *objetos;
static size_t n_objetos;

/* Los marcos y las pilas que ya se han visto, en el orden de su índice. */
static struct indice lineas, textos;
static struct marco **marcos_vistos;
static struct pila_de_memcheck **pilas_vistas;

void pilas_situar(const struct analizado *proceso)
{
    const char *ruta = "";
    for (struct mensajes m = mensajes_abrir(archivo_de(proceso, "log")); m.linea;
         mensajes_avanzar(&m)) {
        if (mensaje_es(&m, "Reading syms from /*"))
            ruta = copiar(strchr(m.linea, '/'));
        if (!mensaje_es(&m, "svma 0x*"))
            continue;
        struct objeto nuevo = {proceso->origen, ruta, direccion_tras(m.linea, "svma "),
                               direccion_tras(m.linea, "avma ")};
        AGREGAR(objetos, n_objetos, nuevo);
    }
}

static struct objeto objeto_en(long origen, cifra direccion)
{
    struct objeto suyo = {.ruta = ""};
    for (const struct objeto *o = objetos; o < objetos + n_objetos; o++)
        if (o->origen == origen && o->en_memoria <= direccion && o->en_memoria >= suyo.en_memoria)
            suyo = *o;
    return suyo;
}

/* Valgrind cambia algunas funciones de la libc por las suyas: un strcpy dice algo, y un malloc no.
 */
static bool leer_marco(const char *linea, long origen, struct marco *marco)
{
    cifra direccion = direccion_tras(linea, " ");
    struct objeto objeto = objeto_en(origen, direccion);
    *marco = marco_de_valgrind(strstr(linea, ": ") + 2, objeto.ruta);
    if (strstr(objeto.ruta, "/vgpreload_") || empieza(marco->lugar, "vgpreload_")) {
        *marco = marco_crear(marco->funcion, "", "", 0);
        marco->lugar = "libc";
        return *marco->funcion &&
               !cumple_alguno("*alloc* *memalign free operator*", marco->funcion);
    }
    if (!*marco->archivo && *objeto.ruta)
        marco->lugar = componer("%s+0x%llx", marco->lugar,
                                direccion - objeto.en_memoria + objeto.en_el_archivo);
    /* fopen y opendir acaban en un salto a estas, y su propio marco no queda en la pila. */
    if (igual(marco->funcion, "__fopen_internal"))
        marco->funcion = "fopen";
    if (igual(marco->funcion, "__alloc_dir"))
        marco->funcion = "opendir";
    return true;
}

/* Un mismo marco sale en muchas pilas, y se interpreta una vez. Es NULL si no dice nada. */
static const struct marco *marco_de(const char *linea, long origen)
{
    size_t n = lineas.n, i = indice_anotar(&lineas, linea);
    if (i == n) {
        struct marco *nuevo = pedir(1, sizeof *nuevo);
        AGREGAR(marcos_vistos, n, leer_marco(linea, origen, nuevo) ? nuevo : NULL);
    }
    return marcos_vistos[i];
}

static struct pila_de_memcheck *pila_nueva(size_t numero, struct camino camino, bool fuera)
{
    struct pila_de_memcheck *pila = pedir(1, sizeof *pila);
    struct camino visible = camino_visible(camino);
    *pila = (struct pila_de_memcheck){numero, camino, .fuera_del_codigo = fuera};
    pila->camino.marcos = pedir(camino.n, sizeof *camino.marcos);
    memcpy(pila->camino.marcos, camino.marcos, camino.n * sizeof *camino.marcos);
    pila->dueno = visible.n ? visible.marcos[0] : marco_crear("", "", "", 0);
    pila->sitio = marco_en_texto(&pila->dueno);
    if (pila->dueno.propio && visible.n > 1)
        pila->desde = marco_en_texto(&visible.marcos[1]);
    return pila;
}

static const struct pila_de_memcheck *pila_unica(struct camino camino, bool fuera)
{
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    const char *clave = componer("%d %s", fuera, camino_en_texto(camino));
    arena_usar(anterior);
    size_t n = textos.n, i = indice_anotar(&textos, clave);
    arena_vaciar(&de_paso);
    if (i == n)
        AGREGAR(pilas_vistas, n, pila_nueva(i, camino, fuera));
    return pilas_vistas[i];
}

const struct pila_de_memcheck *pila_leer(struct mensajes *m, const struct analizado *proceso)
{
    struct marco marcos[MAX_MARCOS];
    size_t n = 0;
    bool fuera_del_codigo = false;
    for (mensajes_avanzar(m); m->linea; mensajes_avanzar(m)) {
        if (mensaje_es(m, "Stack overflow*") || mensaje_es(m, "-> extended*"))
            continue; /* se cuelan en medio */
        if (!mensaje_es(m, "at 0x*: *") && !mensaje_es(m, "by 0x*: *"))
            break;
        if (mensaje_es(m, "*: ???")) { /* en una pila pisada, cualquier dato pasa por un marco */
            fuera_del_codigo |= n == 0;
            continue;
        }
        const struct marco *marco = marco_de(m->linea, proceso->origen);
        if (!marco || n == MAX_MARCOS)
            continue;
        /* De una recursión basta la última llamada: si no, cada nodo de un árbol tendría su pila.
         */
        if (n == 0 || !*marco->funcion || !igual(marco->funcion, marcos[n - 1].funcion))
            marcos[n++] = *marco;
    }
    return pila_unica((struct camino){marcos, n}, fuera_del_codigo);
}

struct medida pila_marcos(const char *clave, const struct pila_de_memcheck *pila)
{
    return pila && pila->camino.n ? texto(clave, marcos_apuntar(pila->camino)) : NADA;
}

struct medida pila_funcion(const struct pila_de_memcheck *pila)
{
    return texto("función", *pila->dueno.funcion ? pila->dueno.funcion : "???");
}

struct medida pila_lugar(const struct pila_de_memcheck *pila)
{
    return solo_si(*pila->dueno.lugar, texto("lugar", pila->dueno.lugar));
}
