/*
 * Massif olvida los nombres de una biblioteca tras su dlclose. Pero Valgrind dice entonces dónde
 * estaba su código, y addr2line hace el resto:
 *
 *     --7-- Archiving syms at 0x484b060-0x484b14c in /casa/reglas.so (have_dinfo 1)
 */
#include "base/texto.h"
#include "instrumentos/valgrind/mensajes.h"
#include "instrumentos/valgrind/simbolos.h"
#include "massif.h"

enum { MAX_CONSULTAS = 200 };

struct complementos {
    struct complemento {
        cifra inicio, fin; /* de su sección .text */
        const char *ruta;
    } * de;
    size_t n;
    struct indice direcciones; /* las que ya se consultaron */
    const char *nombres[MAX_CONSULTAS];
};

static struct complementos leer_complementos(const char *mensajes)
{
    struct complementos todos = {0};
    struct indice vistos = {0};
    for (struct mensajes m = mensajes_abrir(mensajes); m.linea; mensajes_avanzar(&m)) {
        if (!mensaje_es(&m, "Archiving syms at 0x*-0x* in /* (*") || !es_nuevo(&vistos, m.linea))
            continue;
        const char *ruta = strchr(m.linea, '/');
        struct complemento nuevo = {direccion_tras(m.linea, " at "), direccion_tras(m.linea, "-"),
                                    componer("%.*s", (int)(strrchr(ruta, '(') - ruta - 1), ruta)};
        AGREGAR(todos.de, todos.n, nuevo);
    }
    return todos;
}

/* Lo escribe como lo haría Massif. */
static const char *marco_en(const struct complemento *c, cifra direccion)
{
    struct camino camino = {0};
    simbolos_buscar(c->ruta, true, &(unsigned long){(unsigned long)(direccion - c->inicio)}, 1,
                    &camino);
    const struct marco *marco = camino_visible(camino).marcos;
    if (marco && *marco->archivo)
        return marco_en_texto(marco);
    return componer("%s (in %s)", marco ? marco->funcion : "???", c->ruta);
}

/* Si varios pasaron por la misma dirección, no se sabe de cuál es: «uno (a.c:3) o bien otro…». */
static const char *nombrar(struct complementos *todos, cifra direccion)
{
    const char *nombres = NULL, *clave = componer("%llx", direccion);
    size_t sabido = indice_buscar(&todos->direcciones, clave);
    if (sabido != NINGUNO)
        return todos->nombres[sabido];
    for (const struct complemento *c = todos->de; c < todos->de + todos->n; c++) {
        if (direccion < c->inicio || direccion >= c->fin || todos->direcciones.n == MAX_CONSULTAS)
            continue;
        const char *marco = marco_en(c, direccion);
        if (!nombres)
            nombres = marco;
        else if (!strstr(nombres, marco))
            nombres = componer("%.1000s o bien %s", nombres, marco);
    }
    if (!nombres)
        return "???";
    todos->nombres[indice_anotar(&todos->direcciones, clave)] = nombres;
    return nombres;
}

bool complementos_nombrar(const struct analizado *proceso)
{
    struct complementos todos = leer_complementos(archivo_de(proceso, "log"));
    if (!todos.n)
        return true;
    const char *perfil = archivo_de(proceso, "out"), *nuevo = archivo_de(proceso, "nuevo");
    FILE *destino = fopen(nuevo, "we");
    if (!destino)
        return false;
    for (struct mensajes m = mensajes_abrir(perfil); m.linea; mensajes_avanzar(&m)) {
        const char *nombre = "";
        if (mensaje_es(&m, "n*: * 0x*: ???")) {
            nombre = nombrar(&todos, direccion_tras(m.linea, " 0x"));
            *strchr(m.entera, '?') = '\0';
        }
        fprintf(destino, "%s%s\n", m.entera, nombre);
    }
    bool escrito = !ferror(destino);
    return fclose(destino) == 0 && escrito && rename(nuevo, perfil) == 0;
}
