#include "apuntes.h"
#include "base/lanzador/lanzador.h"
#include "carpeta.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *carpeta, *juzgado;

/* Vale hasta la siguiente llamada. */
static const char *ruta_de(int ejecucion, const char *nombre)
{
    static char ruta[PATH_MAX];
    snprintf(ruta, sizeof ruta, "%s/ejecucion%d/%s", carpeta, ejecucion, nombre);
    return ruta;
}

static void apuntar(int ejecucion, const char *nombre, const char *bytes, size_t n)
{
    if (!carpeta || n == 0)
        return;
    mkdir(ruta_de(ejecucion, ""), 0700);
    FILE *archivo = fopen(ruta_de(ejecucion, nombre), "a");
    bool escrito = archivo && fwrite(bytes, 1, n, archivo) == n;
    if ((archivo && fclose(archivo) == EOF) || !escrito) {
        lanzador_borrar(carpeta);
        carpeta = NULL;
    }
}

void preparar_apuntes(const char *programa)
{
    juzgado = programa;
    carpeta = getenv("MEMLAB_APUNTES");
    if (carpeta) {
        lanzador_borrar(carpeta); /* los de una medida anterior */
        mkdir(carpeta, 0700);
    }
}

static bool es_del_juez(const char *palabra)
{
    return strstr(palabra, carpeta_del_juez()) || strstr(palabra, "=../");
}

/* Un archivo que el juez le da al programa se va con el juez: se apunta una copia. */
static void apuntar_palabra(int ejecucion, const char *palabra)
{
    char copia[PATH_MAX];
    if (es_del_juez(palabra) && *palabra == '/') {
        const char *nombre = strrchr(palabra, '/') + 1;
        struct datos archivo = cargar(palabra);
        apuntar(ejecucion, nombre, archivo.bytes, archivo.n);
        snprintf(copia, sizeof copia, "%s", ruta_de(ejecucion, nombre));
        palabra = copia;
    }
    apuntar(ejecucion, ".orden", palabra, strlen(palabra) + 1);
}

/* De un envoltorio que informa al juez, como Valgrind o Lua, solo queda qué herramienta es. */
int apuntar_orden(const char *const *orden)
{
    static int ejecuciones;
    size_t programa = 0;
    bool informa = false;
    ejecuciones++;
    for (; carpeta && orden[programa] && strcmp(orden[programa], juzgado) != 0; programa++)
        informa |= es_del_juez(orden[programa]);
    for (size_t i = 0; carpeta && orden[i]; i++)
        if (i == 0 || i >= programa || !informa || strstr(orden[i], "--tool="))
            apuntar_palabra(ejecuciones, orden[i]);
    return ejecuciones;
}

void apuntar_entrada(int ejecucion, const struct datos *entrada)
{
    apuntar(ejecucion, "entrada.txt", entrada->bytes, entrada->n);
}

void apuntar_veredicto(int ejecucion, const struct datos *esperado, bool se_ve)
{
    static int veredictos;
    char enlace[PATH_MAX];
    if (esperado)
        apuntar(ejecucion, "esperado.txt", esperado->bytes, esperado->n);
    if (esperado && se_ve)
        apuntar(ejecucion, ".se-ve", "\n", 1);
    snprintf(enlace, sizeof enlace, "%s/%d", carpeta ? carpeta : "", ++veredictos);
    if (carpeta && symlink(ruta_de(ejecucion, ""), enlace) == -1)
        carpeta = NULL;
}
