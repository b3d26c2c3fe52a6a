#include "kit.h"
#include "base.h"
#include "texto.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int es_de_un_lab(const struct dirent *entrada)
{
    return encaja("^lab[0-9][0-9]\\.txt$", entrada->d_name);
}

const char *const *todos_los_labs(void)
{
    static const char **labs;
    if (labs)
        return labs;
    struct dirent **entradas;
    char *carpeta = componer("%s/expected", raiz);
    int n = scandir(carpeta, &entradas, es_de_un_lab, alphasort);
    if (n == -1)
        fallar("no se puede leer %s (%s)", carpeta, strerror(errno));
    labs = pedir((size_t)n + 1, sizeof *labs);
    for (int i = 0; i < n; i++) {
        labs[i] = cambiar(entradas[i]->d_name, ".txt", "");
        free(entradas[i]);
    }
    free(entradas);
    free(carpeta);
    return labs;
}

size_t contar(const char *const *lista)
{
    size_t n = 0;
    while (lista && lista[n])
        n++;
    return n;
}

char *archivo_del_lab(const char *lab, const char *nombre)
{
    char *ruta = componer("%s/labs/%s/%s", raiz, lab, nombre);
    if (access(ruta, F_OK) == 0)
        return ruta;
    free(ruta);
    return NULL;
}

void exigir_lab(const char *lab)
{
    char *carpeta = encaja("^lab[0-9][0-9]$", lab) ? archivo_del_lab(lab, "") : NULL;
    if (carpeta) {
        free(carpeta);
        return;
    }
    struct contenido lista;
    FILE *frase = escribir_en(&lista);
    for (const char *const *otro = todos_los_labs(); *otro; otro++)
        fprintf(frase, " %s", *otro);
    fclose(frase);
    fallar("no existe el laboratorio «%s»; hay:%s", lab, lista.bytes);
}

void recordar_medir(const char *lab)
{
    char *medir = archivo_del_lab(lab, "medir.sh");
    if (medir)
        avisar("la salida completa de %s no es la de su programa, sino la de labs/%s/medir.sh", lab,
               lab);
    free(medir);
}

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
