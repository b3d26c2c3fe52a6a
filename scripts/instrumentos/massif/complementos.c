/*
 * En cada dlclose, el registro dice dónde estaba el código, y addr2line hace el resto:
 *
 *     --7-- Archiving syms at 0x484b060-0x484b14c in /casa/reglas.so (have_dinfo 1)
 */
#include "base/capturar.h"
#include "flujo.h"
#include "instrumentos/valgrind/simbolos.h"
#include "massif.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CONSULTAS = 200 };

struct complemento {
    unsigned long inicio, fin; /* de su sección .text */
    char *ruta;
};

struct complementos {
    struct complemento *de;
    size_t n, consultas;
    struct {
        unsigned long direccion;
        const char *marco;
    } sabidos[MAX_CONSULTAS];
};

static void apuntar(struct complementos *todos, char *linea)
{
    static const char ROTULO[] = "-- Archiving syms at ";
    char *resto = strstr(linea, ROTULO), *cola = strrchr(linea, '(');
    if (!resto || !cola)
        return;
    unsigned long inicio = strtoul(resto + strlen(ROTULO), &resto, 16);
    unsigned long fin = *resto == '-' ? strtoul(resto + 1, &resto, 16) : 0;
    if (strncmp(resto, " in ", 4) != 0 || cola < resto + 5)
        return;
    const char *ruta = resto + 4;
    cola[-1] = '\0';
    for (size_t i = 0; i < todos->n; i++)
        if (todos->de[i].inicio == inicio && strcmp(todos->de[i].ruta, ruta) == 0)
            return;
    todos->de = vector_crecer(todos->de, todos->n, sizeof *todos->de);
    todos->de[todos->n++] = (struct complemento){inicio, fin, componer("%s", ruta)};
}

/* El primero que es del usuario o, si no hay, el de más afuera. */
static void elegir(struct simbolo simbolo, void *datos)
{
    const char **marco = datos;
    if (marco_interes(*marco) != PROPIO)
        *marco = componer("%s", simbolo.marco);
}

/* Si varios pasaron por la misma dirección, no se sabe de cuál es: «uno (a.c:3) o bien otro…». */
static const char *nombrar(struct complementos *todos, unsigned long direccion)
{
    for (size_t i = 0; i < todos->consultas; i++)
        if (todos->sabidos[i].direccion == direccion)
            return todos->sabidos[i].marco;
    if (todos->consultas == MAX_CONSULTAS)
        return "???";
    const char *nombres = NULL;
    for (const struct complemento *c = todos->de; c < todos->de + todos->n; c++) {
        if (direccion < c->inicio || direccion >= c->fin)
            continue;
        const char *marco = componer("??? (in %s)", c->ruta);
        unsigned long en_text = direccion - c->inicio;
        simbolos_buscar(c->ruta, true, &en_text, 1, elegir, (void *)&marco);
        if (!nombres)
            nombres = marco;
        else if (!strstr(nombres, marco))
            nombres = componer("%.1000s o bien %s", nombres, marco);
    }
    if (!nombres)
        return "???";
    todos->sabidos[todos->consultas].marco = nombres;
    todos->sabidos[todos->consultas++].direccion = direccion;
    return nombres;
}

static bool reescribir(struct complementos *todos, const char *origen, FILE *destino)
{
    struct flujo perfil;
    flujo_abrir(&perfil, origen);
    for (const char *linea; (linea = flujo_leer(&perfil));) {
        char *direccion = strstr(linea, " 0x"), *resto = NULL;
        unsigned long valor = direccion ? strtoul(direccion, &resto, 16) : 0;
        if (resto && strcmp(resto, ": ???") == 0)
            fprintf(destino, "%.*s: %s\n", (int)(resto - linea), linea, nombrar(todos, valor));
        else
            fprintf(destino, "%s\n", linea);
    }
    bool escrito = flujo_cerrar(&perfil) == 0 && !ferror(destino);
    return fclose(destino) == 0 && escrito;
}

bool complementos_nombrar(const struct analisis *analisis, const struct registro *proceso)
{
    struct complementos todos = {0};
    struct flujo registro;
    flujo_abrir(&registro, analisis_archivo(analisis, proceso, "log"));
    for (char *linea; (linea = flujo_leer(&registro));)
        apuntar(&todos, linea);
    flujo_cerrar(&registro);
    if (!todos.de)
        return true;

    char *nuevo = componer("%s", analisis_archivo(analisis, proceso, "nuevo"));
    const char *perfil = analisis_archivo(analisis, proceso, "out");
    FILE *destino = fopen(nuevo, "we");
    bool escrito = destino && reescribir(&todos, perfil, destino) && rename(nuevo, perfil) == 0;
    free(todos.de);
    return escrito;
}
