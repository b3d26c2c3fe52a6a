#include "argumentos.h"
#include "nucleo/base/avisos.h"
#include "nucleo/base/texto.h"

#include <getopt.h>
#include <stdlib.h>

enum { SUELTO = 1 }; /* lo que devuelve getopt_long si no es una opción */

/* Entera: una abreviatura dejaría de valer el día que llegase otra opción parecida. */
static const struct admitida *buscar_admitida(const char *escrita, const struct admitida *admitidas,
                                              size_t n)
{
    size_t bytes = strcspn(escrita, "=");
    for (size_t i = 0; i < n; i++)
        if (empieza(escrita, "--") && bytes == strlen("--") + strlen(admitidas[i].nombre) &&
            empieza(escrita + strlen("--"), admitidas[i].nombre))
            return &admitidas[i];
    fallar("no entiendo «%s»; mira --ayuda", escrita);
}

/* El valor es NULL si falta. */
static void anotar(const struct admitida *opcion, const char *escrita, char *valor)
{
    bool con_igual = strchr(escrita, '=') != NULL;
    if (!opcion->valor) {
        if (con_igual)
            fallar("--%s no lleva ningún valor; mira --ayuda", opcion->nombre);
        *opcion->puesta = true;
        return;
    }
    if (!valor || !*valor || (!con_igual && empieza(valor, "--")))
        fallar("a --%s le falta su valor; mira --ayuda", opcion->nombre);
    if (*opcion->valor && !igual(*opcion->valor, valor))
        fallar("--%s está dos veces, con «%s» y con «%s»: deja solo una", opcion->nombre,
               *opcion->valor, valor);
    *opcion->valor = valor;
}

size_t leer_argumentos(char **argumentos, const struct admitida *admitidas, size_t n)
{
    struct option *largas = pedir(n + 1, sizeof *largas);
    for (size_t i = 0; i < n; i++)
        largas[i] =
            (struct option){.name = admitidas[i].nombre,
                            .has_arg = admitidas[i].valor ? required_argument : no_argument};

    /* getopt_long se salta el primero, que sería el nombre del programa. */
    char **argv = (char **)unir_listas((const char *[]){"", NULL}, (const char **)argumentos);
    int argc = (int)contar((const char **)argv);
    size_t sueltos = 0;
    for (;;) {
        const char *escrita = argv[optind];
        if (escrita && igual(escrita, "-")) { /* la entrada estándar; musl se pararía en ella */
            argumentos[sueltos++] = argv[optind++];
            continue;
        }
        optarg = NULL;
        int clase = getopt_long(argc, argv, "-:", largas, NULL); /* en orden, y sin sus mensajes */
        if (clase == -1 || !escrita)
            break;
        if (clase == SUELTO)
            argumentos[sueltos++] = optarg;
        else
            anotar(buscar_admitida(escrita, admitidas, n), escrita, optarg);
    }
    while (optind < argc)
        argumentos[sueltos++] = argv[optind++];
    argumentos[sueltos] = NULL;
    return sueltos;
}
