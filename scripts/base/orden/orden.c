#include "orden.h"
#include "base/texto.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

const char *raiz = ".";

char *ruta_del_kit(const char *ruta)
{
    return componer("%s/%s", raiz, ruta);
}

/* bash cambia unas variables y añade otras: por eso comun.sh nos da, numeradas, las que recibió. */
static void recuperar_entorno(void)
{
    const char *cuantas = getenv("MEMLAB_ENTORNO");
    if (!cuantas)
        return;
    size_t n = strtoul(cuantas, NULL, 10);
    char **original = pedir(n + 1, sizeof *original);
    for (size_t i = 0; i < n; i++)
        original[i] = getenv(componer("MEMLAB_ENTORNO_%zu", i));
    environ = original;
}

char **orden_iniciar(int argc, char **argv)
{
    lanzador_iniciar();
    if (!texto_iniciar())
        fallar("este sistema no tiene la locale C.UTF-8");
    if (argc < 2)
        fallar("este programa lo arrancan los scripts del kit");
    raiz = argv[1];
    recuperar_entorno();
    return argv + 2;
}

void orden_seguir(const char *programa, const char *const *argumentos, const char *entrada)
{
    fflush(stdout); /* si falla, lo dirá el siguiente paso, cuando haya guardado lo suyo */
    if (entrada &&
        (dup2(open(entrada, O_RDONLY | O_CLOEXEC), STDIN_FILENO) == -1 || unlink(entrada) == -1))
        fallar_llamada("no se pudo leer %s", entrada);
    lanzador_ceder(ruta_del_kit(programa),
                   unir_listas(LISTA(program_invocation_name, raiz), argumentos));
}
