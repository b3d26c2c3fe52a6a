#include "arranque.h"
#include "base/capturar.h"
#include "base/texto.h"

#include <stdlib.h>

enum { MAX_DESCRIPTORES = 65536, MAX_QUEJA = 260 };

const char **valgrind_orden(const char *const *opciones, const char *const *comando)
{
    /* No arranca con un límite enorme, como el de algunos contenedores. */
    struct rlimit limite;
    if (getrlimit(RLIMIT_NOFILE, &limite) == 0 && limite.rlim_cur > MAX_DESCRIPTORES)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){MAX_DESCRIPTORES, MAX_DESCRIPTORES});

    /* Con la primera opción no lee .valgrindrc ni VALGRIND_OPTS. */
    const char **orden =
        unir_listas(LISTA("valgrind", "--command-line-only=yes", "--vgdb=no"), opciones);
    if (binario_examinar(*comando).de_musl) /* su libc no tiene soname */
        orden = unir_listas(orden, LISTA("--soname-synonyms=somalloc=NONE"));
    return unir_listas(unir_listas(orden, LISTA("--")), comando);
}

/* Una causa se imprime sin escapar, así que debe ser una línea de ASCII sin comillas. */
static const char *como_causa(char *mensaje)
{
    size_t n = 0;
    for (const char *c = mensaje; *c && n < MAX_QUEJA; c++) {
        if (*c > ' ' && *c <= '~' && !strchr("\"\\", *c))
            mensaje[n++] = *c;
        else if (n && mensaje[n - 1] != ' ')
            mensaje[n++] = ' ';
    }
    mensaje[n] = '\0';
    return mensaje;
}

static const char *probar(const char *herramienta, const char *const *opciones)
{
    if (!buscar_programa("valgrind"))
        return "Valgrind no está instalado";
    const char *temporal = lanzador_temporal(); /* si muere, no borra sus archivos */
    struct captura prueba = capturar(
        (struct comando){valgrind_orden(opciones, LISTA("true")), .callado = true,
                         .entorno = LISTA(componer("TMPDIR=%s", temporal ? temporal : ""))});
    if (acabo_bien(&prueba))
        return NULL;
    return componer("Valgrind no arranca con %s: %s", herramienta,
                    prueba.errores.n ? como_causa(prueba.errores.bytes) : como_termino(&prueba));
}

static const char *probar_memcheck(void)
{
    return probar("Memcheck", LISTA("--tool=memcheck", "-q", "--read-inline-info=no",
                                    "--undef-value-errors=no", "--leak-check=no"));
}

void valgrind_evitar_debuginfod(bool para_memcheck)
{
    const char *valor = getenv("DEBUGINFOD_URLS");
    if (!valor)
        return;
    const char *servidores = copiar(valor);
    unsetenv("DEBUGINFOD_URLS");
    if (para_memcheck && probar_memcheck()) /* en Arch, de ahí salen los símbolos de ld.so */
        setenv("DEBUGINFOD_URLS", servidores, 1);
}

/* Memcheck necesita todo lo que necesita Massif, y los símbolos de ld.so: basta arrancarlo a él. */
const char *valgrind_queja(void)
{
    valgrind_evitar_debuginfod(true);
    const char *causa = probar("Massif", LISTA("--tool=massif", "--version"));
    return causa ? causa : probar_memcheck();
}
