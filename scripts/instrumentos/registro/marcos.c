#include "marcos.h"
#include "base/capturar.h"
#include "lineas.h"
#include "salida.h"
#include "vector.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct apuntado {
    size_t numero;
    const char *funcion, *lugar;
    const char *archivo; /* solo si es del usuario */
    long linea;
    bool propio;
};

static struct apuntado **apuntados;
static size_t n_apuntados;
static void *por_nombre;

/* Los lenguajes reservan estos nombres para lo que el compilador mete en cada programa. */
static bool es_un_nombre_reservado(const char *funcion)
{
    static const char *const RESERVADOS[] = {"__*",     "_start",   "_GLOBAL__*", "std::*",
                                             "core::*", "alloc::*", NULL};
    for (const char *const *patron = RESERVADOS; *patron; patron++)
        if (fnmatch(*patron, funcion, 0) == 0)
            return true;
    return false;
}

bool es_propia(const struct llamada *llamada)
{
    return llamada->funcion && *llamada->funcion && (llamada->objeto || llamada->archivo) &&
           !es_del_sistema(llamada->objeto) && !es_del_sistema(llamada->archivo) &&
           !es_un_nombre_reservado(llamada->funcion);
}

static const char *sin_carpeta(const char *ruta)
{
    return strrchr(ruta, '/') ? strrchr(ruta, '/') + 1 : ruta;
}

static const char *lugar_de(const struct llamada *llamada)
{
    if (llamada->archivo && llamada->linea > 0)
        return componer("%s:%ld", sin_carpeta(llamada->archivo), llamada->linea);
    const char *objeto = llamada->alias ? llamada->alias : llamada->objeto;
    if (objeto && llamada->direccion)
        return componer("%s+0x%lx", sin_carpeta(objeto), llamada->direccion);
    return componer("%s", objeto ? sin_carpeta(objeto) : "");
}

static int comparar(const void *uno, const void *otro)
{
    const struct apuntado *a = uno, *b = otro;
    int orden = strcmp(a->lugar, b->lugar);
    if (!orden)
        orden = strcmp(a->funcion, b->funcion);
    return orden ? orden : strcmp(a->archivo, b->archivo);
}

size_t marcos_apuntar(const struct llamada *llamada)
{
    bool propio = es_propia(llamada);
    struct apuntado *nuevo = malloc(sizeof *nuevo);
    if (!nuevo)
        fallar_llamada("malloc");
    *nuevo = (struct apuntado){
        .numero = n_apuntados + 1,
        .funcion = componer("%s", llamada->funcion ? llamada->funcion : ""),
        .lugar = lugar_de(llamada),
        .archivo = componer("%s", propio && llamada->archivo ? llamada->archivo : ""),
        .linea = llamada->linea,
        .propio = propio};
    struct apuntado **hallado = tsearch(nuevo, &por_nombre, comparar);
    if (!hallado)
        fallar_llamada("tsearch");
    if (*hallado != nuevo) {
        free(nuevo);
        return (*hallado)->numero;
    }
    apuntados = vector_crecer(apuntados, n_apuntados, sizeof(struct apuntado *));
    apuntados[n_apuntados++] = nuevo;
    return nuevo->numero;
}

/* Devuelve "" si el archivo no está, o si ya no tiene esa línea. */
static const char *linea_de_codigo(const char *ruta, long numero)
{
    enum { MAX_CITA = 160 };
    struct stat datos;
    if (stat(ruta, &datos) == -1 || !S_ISREG(datos.st_mode))
        return "";
    struct lineas archivo;
    lineas_abrir(&archivo, AT_FDCWD, ruta);
    char *linea = lineas_leer(&archivo);
    while (linea && archivo.numero < numero)
        linea = lineas_leer(&archivo);
    char *cita = componer("%.*s", MAX_CITA, linea ? linea + strspn(linea, " \t") : "");
    lineas_cerrar(&archivo);
    for (char *tabulador = cita; (tabulador = strchr(tabulador, '\t'));)
        *tabulador = ' ';
    return cita;
}

void marcos_imprimir(void)
{
    fase("marcos");
    for (size_t i = 0; i < n_apuntados; i++) {
        const struct apuntado *m = apuntados[i];
        const char *fuente = m->linea > 0 ? linea_de_codigo(m->archivo, m->linea) : "";
        linea(quien("marco %zu", m->numero), solo_si(*m->funcion, texto("función", m->funcion)),
              texto("lugar", m->lugar), solo_si(m->propio, cuenta("propio", 1)),
              solo_si(*fuente, texto("fuente", fuente)));
    }
}
