/* De las direcciones de una pila a la función del usuario. */
#include "instrumentos/orden/orden.h"
#include "instrumentos/valgrind/binario.h"
#include "instrumentos/valgrind/simbolos.h"
#include "quien.h"
#include "vector.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

struct marco {
    const char *funcion, *lugar, *objeto; /* "" si no se sabe */
    bool con_linea;
    enum interes interes;
};

/* Tiene varios marcos si el compilador integró unas funciones en otras: van de dentro afuera. */
struct direccion {
    const char *objeto;
    uint32_t valor;
    struct marco *marcos;
    size_t n;
};

static struct direccion *direcciones; /* en orden */
static size_t n_direcciones;
static bool sin_addr2line;

static const char *sin_carpeta(const char *ruta)
{
    return strrchr(ruta, '/') ? strrchr(ruta, '/') + 1 : ruta;
}

static int comparar(const void *una, const void *otra)
{
    const struct direccion *a = una, *b = otra;
    int orden = strcmp(a->objeto, b->objeto);
    return orden ? orden : (a->valor > b->valor) - (a->valor < b->valor);
}

static struct direccion direccion_de(struct tablon_marco marco)
{
    const char *ruta = quien_tablon()->texto + marco.objeto;
    bool vale = marco.objeto < TABLON_TEXTO - PATH_MAX && strnlen(ruta, PATH_MAX) < PATH_MAX;
    return (struct direccion){.objeto = vale ? ruta : "", .valor = marco.direccion};
}

static void reunir_direcciones(const size_t *sitios, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        const struct tablon_sitio *sitio = &quien_tablon()->sitios[sitios[i]];
        for (int j = 0; j < MIN(sitio->n_marcos, TABLON_MARCOS); j++) {
            direcciones = vector_crecer(direcciones, n_direcciones, sizeof *direcciones);
            direcciones[n_direcciones++] = direccion_de(sitio->marcos[j]);
        }
    }
    if (!n_direcciones)
        return;
    qsort(direcciones, n_direcciones, sizeof *direcciones, comparar);
    size_t distintas = 1;
    for (size_t i = 1; i < n_direcciones; i++)
        if (comparar(&direcciones[i], &direcciones[distintas - 1]) != 0)
            direcciones[distintas++] = direcciones[i];
    n_direcciones = distintas;
}

static void agregar_marco(struct direccion *d, const char *funcion, const char *lugar,
                          enum interes interes)
{
    /* Una biblioteca del sistema pide por encargo. */
    if (fnmatch("/usr/lib*", d->objeto, 0) == 0 || fnmatch("/lib*", d->objeto, 0) == 0)
        interes = MIN(interes, SOLO_ARCHIVO - 1);
    d->marcos = vector_crecer(d->marcos, d->n, sizeof *d->marcos);
    d->marcos[d->n++] = (struct marco){funcion, lugar ? lugar : sin_carpeta(d->objeto), d->objeto,
                                       lugar != NULL, interes};
}

static void recibir(struct simbolo simbolo, void *primera)
{
    char funcion[MARCO_MAX_NOMBRE];
    marco_abreviar(simbolo.marco, funcion);
    agregar_marco((struct direccion *)primera + simbolo.direccion, orden_texto("%s", funcion),
                  simbolo.lugar ? orden_texto("%s", simbolo.lugar) : NULL, simbolo.interes);
}

/* Todas son de un mismo objeto. */
static void preguntar(struct direccion *d, size_t n)
{
    unsigned long *valores = NULL;
    for (size_t i = 0; i < n; i++) {
        valores = vector_crecer(valores, i, sizeof *valores);
        valores[i] = d[i].valor;
    }
    sin_addr2line = !simbolos_buscar(d->objeto, false, valores, n, recibir, d);
    free(valores);
}

/* Tras strip, puede tener sus símbolos instalados aparte. Casi nunca: se prueba con unas pocas. */
static void nombrar_objeto(struct direccion *d, size_t n)
{
    size_t de_prueba = binario_examinar(d->objeto).con_simbolos ? n : MIN(n, 8);
    preguntar(d, de_prueba);
    bool contesta = false;
    for (size_t i = 0; i < de_prueba; i++)
        contesta |= d[i].n > 0;
    if (contesta && de_prueba < n)
        preguntar(d + de_prueba, n - de_prueba);
}

static void nombrar_direcciones(void)
{
    for (size_t desde = 0, hasta = 0; desde < n_direcciones; desde = hasta) {
        const char *objeto = direcciones[desde].objeto;
        while (hasta < n_direcciones && strcmp(direcciones[hasta].objeto, objeto) == 0)
            hasta++;
        enum interes sin_nombre = SIN_NOMBRE;
        if (*objeto)
            sin_nombre = marco_interes(orden_texto("??? (in %s)", objeto));
        /* La libc y libstdc++ nunca serán el dueño, y sus símbolos tardan más que todo lo demás. */
        if (sin_nombre == SOLO_ARCHIVO)
            nombrar_objeto(direcciones + desde, hasta - desde);
        for (size_t i = desde; i < hasta; i++)
            if (direcciones[i].n == 0)
                agregar_marco(&direcciones[i], "", NULL, sin_nombre);
    }
}

static const char *que_le_falta(struct marco marco)
{
    if (marco.con_linea && *marco.funcion)
        return NULL;
    if (!*marco.lugar)
        return "la sonda no pudo apuntar su pila de llamadas";
    if (sin_addr2line)
        return "falta addr2line: instala binutils";
    if (access(marco.objeto, R_OK) == -1)
        return orden_texto("%s ya no existe o no se puede leer", marco.lugar);
    if (!*marco.funcion)
        return orden_texto("%s no tiene símbolos: compílalo con -g, y sin strip", marco.lugar);
    return orden_texto("%s no dice sus líneas: compílalo con -g", marco.lugar);
}

/* El primer marco del usuario, de dentro afuera; si no hay ninguno, el que más diga. */
static struct quien_dueno dueno_de(const struct tablon_sitio *sitio)
{
    struct marco dueno = {"", "", "", false, SIN_NOMBRE};
    const char *desde = "";
    for (int i = 0; i < MIN(sitio->n_marcos, TABLON_MARCOS) && !*desde; i++) {
        struct direccion clave = direccion_de(sitio->marcos[i]);
        const struct direccion *d =
            bsearch(&clave, direcciones, n_direcciones, sizeof clave, comparar);
        for (size_t j = 0; d && j < d->n && !*desde; j++) {
            struct marco marco = d->marcos[j];
            if (marco.interes > dueno.interes)
                dueno = marco;
            else if (marco.interes == PROPIO && strcmp(marco.funcion, dueno.funcion) != 0)
                desde = marco.funcion;
        }
    }
    return (struct quien_dueno){dueno.funcion, dueno.lugar, desde, que_le_falta(dueno)};
}

void quien_nombrar(const size_t *sitios, size_t n, struct quien_dueno *duenos)
{
    reunir_direcciones(sitios, n);
    nombrar_direcciones();
    for (size_t i = 0; i < n; i++)
        duenos[i] = dueno_de(&quien_tablon()->sitios[sitios[i]]);
    for (size_t i = 0; i < n_direcciones; i++)
        free(direcciones[i].marcos);
    free(direcciones);
    direcciones = NULL;
    n_direcciones = 0;
}
