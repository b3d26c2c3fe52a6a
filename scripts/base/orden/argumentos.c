#include "argumentos.h"
#include "base/texto.h"
#include "orden.h"

#include <errno.h>

void no_entiendo(const char *argumento)
{
    if (cumple_regex("^(-h|--help|--ayuda)$", argumento))
        lanzador_ceder("bash", LISTA("bash", program_invocation_name, "--ayuda"));
    fallar("no entiendo «%s»; mira --ayuda", argumento);
}

static const struct admitida *buscar_admitida(const char *escrita, const struct admitida *admitidas,
                                              size_t n)
{
    const char *nombre = componer("%.*s", (int)strcspn(escrita, "="), escrita);
    for (size_t i = 0; i < n && empieza(nombre, "--"); i++)
        if (igual(nombre + strlen("--"), admitidas[i].nombre))
            return &admitidas[i];
    return NULL;
}

static void anotar_valor(const struct admitida *opcion, char *valor)
{
    if (!valor || !*valor)
        fallar("a --%s le falta su valor; mira --ayuda", opcion->nombre);
    if (*opcion->valor && !igual(*opcion->valor, valor))
        fallar("--%s está dos veces, con «%s» y con «%s»: deja solo una", opcion->nombre,
               *opcion->valor, valor);
    *opcion->valor = valor;
}

char **saltar_opciones(char **argumentos, const struct admitida *admitidas, size_t n)
{
    const struct admitida *opcion;
    while (*argumentos && (opcion = buscar_admitida(*argumentos, admitidas, n))) {
        char *signo = strchr(*argumentos++, '=');
        if (!opcion->valor && signo)
            fallar("--%s no lleva ningún valor; mira --ayuda", opcion->nombre);
        if (!opcion->valor)
            *opcion->puesta = true;
        else if (signo)
            anotar_valor(opcion, signo + 1);
        else
            anotar_valor(opcion, *argumentos && !empieza(*argumentos, "--") ? *argumentos++ : NULL);
    }
    return argumentos;
}

size_t leer_argumentos(char **argumentos, const struct admitida *admitidas, size_t n)
{
    size_t sueltos = 0;
    char **resto = saltar_opciones(argumentos, admitidas, n);
    while (*resto && !igual(*resto, "--")) {
        if (**resto == '-' && !igual(*resto, "-")) /* un guion solo es la entrada estándar */
            no_entiendo(*resto);
        argumentos[sueltos++] = *resto;
        resto = saltar_opciones(resto + 1, admitidas, n);
    }
    while (*resto && *++resto)
        argumentos[sueltos++] = *resto;
    argumentos[sueltos] = NULL;
    return sueltos;
}
