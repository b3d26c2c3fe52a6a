#include "programa.h"
#include "nucleo/base/avisos.h"
#include "nucleo/base/kit.h"
#include "ordenes.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Llama a una función de labs.sh. Sus argumentos no pasan por el intérprete. */
static struct ejecucion llamar(const char *funcion, const char *lab, const char *opciones,
                               bool callado)
{
    char *biblioteca = componer("%s/scripts/lib/labs.sh", raiz);
    const char *inicio[] = {
        "bash",  "-c", ". \"$1\"; \"${@:2}\"", program_invocation_short_name, biblioteca,
        funcion, lab};
    char *palabras = copiar(opciones ? opciones : ""), *resto;
    const char **argumentos = pedir(CUANTOS(inicio) + strlen(palabras) + 1, sizeof *argumentos);
    const char **siguiente = mempcpy(argumentos, inicio, sizeof inicio);
    for (char *p = strtok_r(palabras, " ", &resto); p; p = strtok_r(NULL, " ", &resto))
        *siguiente++ = p;
    struct ejecucion ejecucion = ejecutar((struct comando){argumentos, .callado = callado});
    free(argumentos);
    free(palabras);
    free(biblioteca);
    return ejecucion;
}

void exigir_que_compile(const char *lab)
{
    struct ejecucion ejecucion = llamar("programa_de", lab, NULL, false);
    if (!acabo_bien(&ejecucion))
        exit(ESTADO_ILEGIBLE); /* ya ha dicho por qué */
    ejecucion_liberar(&ejecucion);
}

struct ejecucion ejecutar_lab(const char *lab, const char *opciones, bool callado)
{
    return llamar("ejecutar_lab", lab, opciones, callado);
}

struct ejecucion ejecutar_entorno(void)
{
    char *script = componer("%s/scripts/entorno.sh", raiz);
    struct ejecucion ejecucion =
        ejecutar((struct comando){.argumentos = (const char *[]){"bash", script, NULL}});
    free(script);
    return ejecucion;
}

int dar_programa(char **argumentos)
{
    exigir_lab(argumentos[0]);
    struct ejecucion ejecucion = llamar("programa_de", argumentos[0], NULL, false);
    fputs(ejecucion.salida.bytes, stdout);
    int estado = acabo_bien(&ejecucion) ? EXIT_SUCCESS : ESTADO_ILEGIBLE;
    ejecucion_liberar(&ejecucion);
    return estado;
}
