#include "nombres.h"
#include "base/texto.h"

#include <stdlib.h>

/* Sin lo que Moodle quita de un nombre de archivo, y con un solo espacio por los separadores. */
static char *depurar(char *texto, const char *separadores)
{
    char *destino = texto;
    for (const char *origen = texto; *origen; origen++) {
        if (strchr("&<>\"`|':\\/", *origen))
            continue;
        if (!strchr(separadores, *origen))
            *destino++ = *origen;
        else if (destino > texto && destino[-1] != ' ')
            *destino++ = ' ';
    }
    *destino = '\0';
    return recortar(texto);
}

char *id_comparable(const char *id)
{
    while (id[0] == '0' && id[1] && !id[strspn(id, DIGITOS)])
        id++;
    return identidad(id);
}

char *nombre_de_grupo(const char *texto)
{
    return depurar(identidad(texto), " _");
}

static int por_orden(const void *una, const void *otra)
{
    return strcmp(*(char *const *)una, *(char *const *)otra);
}

char *palabras_del_nombre(const char *nombre)
{
    char *depurado = depurar(llano(nombre), " _,;.-"), **palabras = palabras_de(depurado);
    qsort(palabras, largo_de((const char **)palabras), sizeof *palabras, por_orden);
    char *juntas = pedir(strlen(depurado) + sizeof "  ", 1), *fin = stpcpy(juntas, " ");
    for (char **palabra = palabras; *palabra; palabra++)
        fin = stpcpy(stpcpy(fin, *palabra), " ");
    return juntas;
}

static bool es_ascii(const char *texto)
{
    while (*texto && (unsigned char)*texto <= 0x7F)
        texto++;
    return !*texto;
}

/* Al descomprimir se estropean las tildes: una palabra con letras raras no prueba nada. */
static bool cabe_en_el_nombre(const char *corto, const char *largo)
{
    const char *otras = palabras_del_nombre(largo);
    bool alguna = false, todas = true;
    for (char **palabra = palabras_de(palabras_del_nombre(corto)); *palabra; palabra++) {
        bool esta = strstr(otras, componer(" %s ", *palabra)) != NULL;
        alguna |= esta;
        todas &= esta || !es_ascii(*palabra);
    }
    return alguna && todas;
}

bool se_parecen(const char *uno, const char *otro)
{
    return cabe_en_el_nombre(uno, otro) || cabe_en_el_nombre(otro, uno);
}

bool es_anonimo(const char *carpeta)
{
    return empieza(carpeta, "Participant");
}
