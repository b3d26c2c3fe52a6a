#include "kit.h"
#include "archivo.h"
#include "avisos.h"
#include "texto.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *raiz = ".";

static int es_de_un_lab(const struct dirent *entrada)
{
    return encaja("^lab[0-9][0-9]\\.txt$", entrada->d_name);
}

static int es_de_un_lab_o_reto(const struct dirent *entrada)
{
    return encaja("^(lab|reto)[0-9][0-9]\\.txt$", entrada->d_name);
}

static const char **listar(int (*filtro)(const struct dirent *))
{
    struct dirent **entradas;
    char *carpeta = componer("%s/expected", raiz);
    int n = scandir(carpeta, &entradas, filtro, alphasort);
    if (n == -1)
        fallar("no se puede leer %s (%s)", carpeta, strerror(errno));
    const char **labs = pedir((size_t)n + 1, sizeof *labs);
    for (int i = 0; i < n; i++) {
        labs[i] = cambiar(entradas[i]->d_name, ".txt", "");
        free(entradas[i]);
    }
    free(entradas);
    free(carpeta);
    return labs;
}

const char *const *todos_los_labs(void)
{
    static const char **labs;
    if (!labs)
        labs = listar(es_de_un_lab);
    return labs;
}

const char *const *labs_y_retos(void)
{
    static const char **labs;
    if (!labs)
        labs = listar(es_de_un_lab_o_reto);
    return labs;
}

size_t contar(const char *const *lista)
{
    size_t n = 0;
    while (lista && lista[n])
        n++;
    return n;
}

static char *si_existe(char *ruta)
{
    if (access(ruta, F_OK) == 0)
        return ruta;
    free(ruta);
    return NULL;
}

bool es_carpeta(const char *lab)
{
    bool con_fuentes = false;
    DIR *carpeta = opendir(lab);
    for (const struct dirent *entrada; carpeta && (entrada = readdir(carpeta));)
        con_fuentes |= encaja("^[^.].*\\.(c|h|lua)$", entrada->d_name);
    if (carpeta)
        closedir(carpeta);
    return con_fuentes;
}

char *nombre_del_lab(const char *lab)
{
    char *ruta = encaja("(^|/)\\.\\.?/*$", lab) ? realpath(lab, NULL) : NULL;
    if (!ruta)
        ruta = copiar(lab);
    char *nombre = copiar(basename(ruta));
    free(ruta);
    return nombre;
}

static bool se_llama(const char *lab, const char *expresion)
{
    char *nombre = nombre_del_lab(lab);
    char *carpeta =
        encaja(expresion, nombre) ? si_existe(componer("%s/labs/%s", raiz, nombre)) : NULL;
    bool existe = carpeta != NULL;
    free(carpeta);
    free(nombre);
    return existe;
}

bool es_del_kit(const char *lab)
{
    return se_llama(lab, "^(lab|reto)[0-9][0-9]$");
}

bool es_reto(const char *lab)
{
    return se_llama(lab, "^reto[0-9][0-9]$");
}

char *archivo_del_lab(const char *lab, const char *nombre)
{
    char *suyo = nombre_del_lab(lab);
    char *carpeta = es_del_kit(lab) ? componer("%s/labs/%s", raiz, suyo) : realpath(lab, NULL);
    char *ruta = carpeta ? si_existe(componer("%s/%s", carpeta, nombre)) : NULL;
    free(carpeta);
    free(suyo);
    return ruta;
}

char *ruta_de_sus_rangos(const char *lab)
{
    char *nombre = nombre_del_lab(lab), *ruta;
    if (es_carpeta(lab) && !es_del_kit(lab))
        ruta = componer("%s%srangos.txt", lab, casa("*/", lab) ? "" : "/");
    else
        ruta = componer("%s/expected/%s.txt", raiz, nombre);
    free(nombre);
    return ruta;
}

void exigir_lab(const char *lab)
{
    if (es_carpeta(lab))
        return;
    if (es_del_kit(lab) && encaja("^[^/]*/*$", lab))
        return;
    if (strchr(lab, '/'))
        fallar("%s no es una carpeta con un programa; scripts/nuevo.sh crea una", lab);
    struct contenido lista;
    FILE *frase = escribir_en(&lista);
    for (const char *const *otro = labs_y_retos(); *otro; otro++)
        fprintf(frase, " %s", *otro);
    fclose(frase);
    fallar("no existe el laboratorio «%s»; hay:%s", lab, lista.bytes);
}

void recordar_la_copia(const char *lab)
{
    char *copia = componer("trabajo/%s", lab);
    if (!es_carpeta(lab) && es_carpeta(copia))
        avisar("%s es el programa del kit; el tuyo es %s", lab, copia);
    free(copia);
}

void recordar_medir(const char *lab)
{
    char *medir = es_del_kit(lab) ? archivo_del_lab(lab, "medir.sh") : NULL;
    char *nombre = nombre_del_lab(lab);
    if (medir)
        avisar("la salida completa de %s no es la de su programa, sino la de labs/%s/medir.sh",
               nombre, nombre);
    free(nombre);
    free(medir);
}

bool esta_instalado(void)
{
    char *makefile = si_existe(componer("%s/Makefile", raiz));
    bool instalado = makefile == NULL;
    free(makefile);
    return instalado;
}
