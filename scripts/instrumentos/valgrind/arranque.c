#include "arranque.h"
#include "base/lanzador/lanzador.h"
#include "vector.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DESCRIPTORES = 65536, MAX_QUEJA = 300 };

struct palabras {
    const char **de;
    size_t n;
};

static void agregar(struct palabras *orden, const char *palabra)
{
    orden->de = (const char **)vector_crecer((void *)orden->de, orden->n, sizeof *orden->de);
    orden->de[orden->n++] = palabra;
}

const char **valgrind_orden(const char *const *opciones, const char *const *comando)
{
    /* No arranca con un límite enorme, como el de algunos contenedores. */
    struct rlimit limite;
    if (getrlimit(RLIMIT_NOFILE, &limite) == 0 && limite.rlim_cur > MAX_DESCRIPTORES)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){MAX_DESCRIPTORES, MAX_DESCRIPTORES});

    struct palabras orden = {0};
    agregar(&orden, "valgrind");
    agregar(&orden, "--command-line-only=yes"); /* ni .valgrindrc ni VALGRIND_OPTS */
    agregar(&orden, "--vgdb=no");
    if (binario_examinar(comando[0]).de_musl) /* su libc no tiene soname */
        agregar(&orden, "--soname-synonyms=somalloc=NONE");
    while (*opciones)
        agregar(&orden, *opciones++);
    agregar(&orden, "--");
    while (*comando)
        agregar(&orden, *comando++);
    agregar(&orden, NULL);
    return orden.de;
}

/* Deja su mensaje en una sola línea, de ASCII y sin blancos repetidos. */
static void recoger_queja(void *datos, int flujo, const char *bytes, size_t n)
{
    char *queja = datos;
    size_t largo = strlen(queja);
    (void)flujo;
    for (size_t i = 0; i < n && largo < MAX_QUEJA; i++) {
        if (bytes[i] > ' ' && bytes[i] <= '~' && !strchr("\"\\", bytes[i]))
            queja[largo++] = bytes[i];
        else if (queja[largo - 1] != ' ')
            queja[largo++] = ' ';
    }
    queja[largo] = '\0';
}

static const char *probar(const char *herramienta, const char *const *opciones)
{
    static char queja[MAX_QUEJA + 1];
    snprintf(queja, sizeof queja, "Valgrind no arranca con %s: ", herramienta);
    size_t sin_mensaje = strlen(queja);
    char temporal[PATH_MAX + 8]; /* si muere, no borra sus archivos */
    snprintf(temporal, sizeof temporal, "TMPDIR=%s",
             lanzador_temporal() ? lanzador_temporal() : "");
    const char **orden = valgrind_orden(opciones, LISTA("true"));
    struct lanzamiento prueba = {.orden = orden,
                                 .trato = LANZADOR_AUXILIAR,
                                 .flujo = {LANZADOR_NADA, LANZADOR_NADA, LANZADOR_TUBO},
                                 .entorno = LISTA(temporal),
                                 .al_recibir = recoger_queja,
                                 .datos = queja};
    int estado = lanzador_ejecutar(&prueba);
    free((void *)orden);
    if (prueba.error == ENOENT)
        return "Valgrind no está instalado";
    if (!queja[sin_mensaje])
        snprintf(queja + sin_mensaje, sizeof queja - sin_mensaje, "%s",
                 lanzador_como_termino(estado));
    return estado ? queja : NULL;
}

static const char *probar_memcheck(void)
{
    return probar("Memcheck", LISTA("--tool=memcheck", "-q", "--read-inline-info=no",
                                    "--undef-value-errors=no", "--leak-check=no"));
}

void valgrind_evitar_debuginfod(bool para_memcheck)
{
    const char *valor = getenv("DEBUGINFOD_URLS");
    char *servidores = valor ? strdup(valor) : NULL;
    if (!servidores)
        return;
    unsetenv("DEBUGINFOD_URLS");
    if (para_memcheck && probar_memcheck()) /* en Arch, de ahí salen los símbolos de ld.so */
        setenv("DEBUGINFOD_URLS", servidores, 1);
    free(servidores);
}

/* Memcheck necesita todo lo que necesita Massif, y los símbolos de ld.so: basta arrancarlo a él. */
const char *valgrind_queja(void)
{
    valgrind_evitar_debuginfod(true);
    const char *queja = probar("Massif", LISTA("--tool=massif", "--version"));
    return queja ? queja : probar_memcheck();
}
