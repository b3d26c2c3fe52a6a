#include "opciones.h"
#include "salida.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_OPCIONES = 12, PRIMERA = 256 /* más allá de toda opción de una letra */ };

cifra leer_numero(const char *nombre, const char *argumento, cifra minimo, cifra maximo)
{
    const char *resto = argumento;
    cifra valor = cifra_leer(&resto);
    if (es_na(valor) || *resto || valor < minimo || valor > maximo)
        fallar("%s debe ser un número entero entre %lld y %lld, no «%s»", nombre, minimo, maximo,
               argumento);
    return valor;
}

static void guardar(const struct opcion *opcion)
{
    char nombre[32];
    snprintf(nombre, sizeof nombre, "--%s", opcion->nombre);
    if (opcion->numero)
        *opcion->numero = leer_numero(nombre, optarg, opcion->minimo, opcion->maximo);
    else if (opcion->texto)
        *opcion->texto = optarg;
    else
        *opcion->bandera = true;
}

char **leer_opciones(int argc, char **argv, const char *ayuda, const struct opcion *tabla)
{
    struct option largas[MAX_OPCIONES + 3] = {{"help", no_argument, NULL, 'h'},
                                              {"ayuda", no_argument, NULL, 'h'}};
    for (int i = 0; tabla && i < MAX_OPCIONES && tabla[i].nombre; i++)
        largas[i + 2] = (struct option){
            tabla[i].nombre, tabla[i].bandera ? no_argument : required_argument, NULL, PRIMERA + i};

    salida_iniciar();
    for (int leida; (leida = getopt_long(argc, argv, ":h", largas, NULL)) != -1;) {
        if (tabla && leida >= PRIMERA) {
            guardar(&tabla[leida - PRIMERA]);
        } else if (leida == 'h') {
            fputs(ayuda, stdout);
            volcar();
            exit(EXIT_SUCCESS);
        } else if (leida == ':') {
            fallar("a %s le falta su valor", argv[optind - 1]);
        } else if (optopt >= '0' && optopt <= '9') {
            fallar("un número negativo no es válido aquí; mira --ayuda");
        } else if (optopt > 0 && optopt < PRIMERA) {
            fallar("opción desconocida: -%c; mira --ayuda", optopt);
        } else {
            fallar("opción desconocida: %s; mira --ayuda", argv[optind - 1]);
        }
    }
    return argv + optind;
}

void nada_mas(char **argumentos)
{
    if (*argumentos)
        fallar("sobra el argumento «%s»; mira --ayuda", *argumentos);
}
