#include "mensajes.h"
#include "base/capturar.h"
#include "vector.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* De un marco con fuente, Valgrind calla el objeto. Pero antes dijo dónde cargaba cada uno. */
static struct objeto {
    long origen;
    const char *ruta;
    unsigned long en_el_archivo, en_memoria; /* el comienzo de su código */
} * objetos;
static size_t n_objetos;

static void apuntar_objeto(const struct mensajes *m)
{
    static const char *ruta;
    const char *nueva = registro_tras(m->linea, "Reading syms from ");
    if (nueva)
        ruta = componer("%s", nueva);
    if (!ruta || strncmp(m->linea, "svma 0x", 7) != 0)
        return;
    objetos = vector_crecer(objetos, n_objetos, sizeof *objetos);
    objetos[n_objetos++] =
        (struct objeto){m->proceso->origen, ruta, (unsigned long)mensaje_direccion(m, "svma "),
                        (unsigned long)mensaje_direccion(m, "avma ")};
}

static void situar(struct llamada *llamada, long origen, unsigned long direccion)
{
    const struct objeto *suyo = NULL;
    for (const struct objeto *o = objetos; o < objetos + n_objetos; o++)
        if (o->origen == origen && o->en_memoria <= direccion &&
            (!suyo || o->en_memoria >= suyo->en_memoria))
            suyo = o;
    if (suyo && !llamada->objeto)
        llamada->objeto = suyo->ruta;
    if (suyo && !llamada->archivo)
        llamada->direccion = direccion - suyo->en_memoria + suyo->en_el_archivo;
}

void mensajes_avanzar(struct mensajes *m)
{
    m->linea = flujo_leer(&m->archivo);
    if (!m->linea)
        return;
    m->linea += strspn(m->linea, "=-0123456789");
    m->linea += strspn(m->linea, " ");
    apuntar_objeto(m);
}

bool mensaje_dice(const struct mensajes *m, const char *frase)
{
    return m->linea && strstr(m->linea, frase);
}

cifra mensaje_direccion(const struct mensajes *m, const char *rotulo)
{
    const char *numero = registro_tras(m->linea, rotulo);
    return numero ? strtoll(numero, NULL, 16) : 0;
}

/* La cabecera trae el comando, que es texto del usuario: ahí no se buscan mensajes. */
void mensajes_abrir(struct mensajes *m, const struct analisis *analisis,
                    const struct registro *proceso)
{
    m->proceso = proceso;
    flujo_abrir(&m->archivo, analisis_archivo(analisis, proceso, "log"));
    do
        mensajes_avanzar(m);
    while (m->linea && strncmp(m->linea, "Parent PID: ", 12) != 0);
}

struct guardado {
    const char *clave;
    struct llamada llamada;
};

static int por_clave(const void *uno, const void *otro)
{
    return strcmp(((const struct guardado *)uno)->clave, ((const struct guardado *)otro)->clave);
}

static const struct llamada *guardar(const struct llamada *l)
{
    static void *guardados;
    char clave[3 * PATH_MAX];
    snprintf(clave, sizeof clave, "%s\n%s:%ld\n%s+%lx", l->funcion ? l->funcion : "",
             l->archivo ? l->archivo : "", l->linea, l->objeto ? l->objeto : "", l->direccion);
    struct guardado **hallado = tfind(&(struct guardado){.clave = clave}, &guardados, por_clave);
    if (hallado)
        return &(*hallado)->llamada;
    struct guardado *nuevo = malloc(sizeof *nuevo);
    if (!nuevo)
        fallar_llamada("malloc");
    *nuevo = (struct guardado){componer("%s", clave), *l};
    nuevo->llamada.funcion = l->funcion ? componer("%s", l->funcion) : NULL;
    nuevo->llamada.archivo = l->archivo ? componer("%s", l->archivo) : NULL;
    nuevo->llamada.objeto = l->objeto ? componer("%s", l->objeto) : NULL;
    if (!tsearch(nuevo, &guardados, por_clave))
        fallar_llamada("tsearch");
    return &nuevo->llamada;
}

/* Valgrind cambia algunas funciones de la libc por las suyas. Un strcpy dice algo; un malloc, no.
 */
static void agregar_marco(struct pila *pila, const struct mensajes *m, const char *texto)
{
    if (strcmp(texto, "???") == 0) { /* en una pila pisada, cualquier dato pasa por un marco */
        pila->fuera_del_codigo |= pila->n == 0;
        return;
    }
    struct marco marco;
    struct llamada l = marco_leer(texto, &marco);
    situar(&l, m->proceso->origen, (unsigned long)mensaje_direccion(m, " "));
    if (l.objeto && strstr(l.objeto, "/vgpreload_")) {
        if (!l.funcion || marco_es(l.funcion, "*alloc* *memalign free operator*"))
            return;
        l = (struct llamada){.funcion = l.funcion, .alias = "libc"};
    }
    /* fopen y opendir acaban en un salto a estas, y su propio marco no queda en la pila. */
    if (l.funcion && strcmp(l.funcion, "__fopen_internal") == 0)
        l.funcion = "fopen";
    if (l.funcion && strcmp(l.funcion, "__alloc_dir") == 0)
        l.funcion = "opendir";

    /* De una recursión basta la última llamada: si no, cada nodo de un árbol tendría su pila. */
    const char *anterior = pila->n ? pila->marcos[pila->n - 1]->funcion : NULL;
    if (anterior && l.funcion && strcmp(anterior, l.funcion) == 0)
        return;

    const struct llamada *guardada = pila->marcos[pila->n++] = guardar(&l);
    bool propia = es_propia(guardada);
    pila->de_un_hilo |= !pila->propia && marco_proposito(DE_DATOS, texto) == DE_UN_HILO;
    if (propia && pila->propia && !pila->desde)
        pila->desde = guardada;
    if (!pila->sitio || (propia && !pila->propia))
        pila->sitio = guardada;
    pila->propia |= propia;
}

struct pila mensajes_leer_pila(struct mensajes *m)
{
    struct pila pila = {0};
    for (mensajes_avanzar(m); m->linea; mensajes_avanzar(m)) {
        if (marco_es(m->linea, "at?0x*:?* by?0x*:?*") && pila.n < MAX_MARCOS)
            agregar_marco(&pila, m, registro_tras(m->linea, ": "));
        else if (!marco_es(m->linea,
                           "by?0x* Stack?overflow* ->?extended*")) /* se cuelan en medio */
            break;
    }
    return pila;
}

struct medida pila_marcos(const char *clave, const struct pila *pila)
{
    const char *numeros = "";
    for (int i = 0; i < pila->n; i++)
        numeros = componer("%s%s%zu", numeros, i ? " " : "", marcos_apuntar(pila->marcos[i]));
    return solo_si(pila->n, texto(clave, numeros));
}

struct medida pila_funcion(const struct pila *pila)
{
    return texto("función", pila->sitio && pila->sitio->funcion ? pila->sitio->funcion : "???");
}

const char *llamada_lugar(const struct llamada *l)
{
    const char *ruta = l->archivo ? l->archivo : l->objeto, *barra = ruta ? strrchr(ruta, '/') : 0;
    if (!ruta)
        return "";
    return componer(l->archivo ? "%s:%ld" : "%s", barra ? barra + 1 : ruta, l->linea);
}

struct medida pila_lugar(const struct pila *pila)
{
    const char *lugar = pila->sitio ? llamada_lugar(pila->sitio) : "";
    return solo_si(*lugar, texto("lugar", lugar));
}
