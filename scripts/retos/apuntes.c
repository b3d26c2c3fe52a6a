/*
 * Lo que hace falta para repetir una ejecución sin el juez. Solo se apunta si el núcleo da una
 * carpeta en MEMLAB_APUNTES, y él decide después cuál falló. Cada ejecución tiene allí la suya:
 *
 *     .orden        sus palabras, cada una con su nulo
 *     entrada.txt   todo lo que se le envió
 *     esperado.txt  lo que tenía que responder
 *     .se-ve        existe si el fallo se ve en su salida o en su estado
 *
 * El enlace 1 lleva a la del primer veredicto, el 2 a la del segundo… Si algo no se puede escribir,
 * se borra todo, y el juez sigue.
 */
#include "base/lanzador/lanzador.h"
#include "carpeta.h"
#include "interno.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *carpeta, *juzgado;

/* Vale hasta la siguiente llamada. No pide memoria, porque se llama en cada envío (datos.h). */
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
    if (es_del_juez(palabra) && *palabra == '/') {
        const char *nombre = strrchr(palabra, '/') + 1;
        struct datos archivo = cargar(palabra);
        apuntar(ejecucion, nombre, archivo.bytes, archivo.n);
        palabra = copiar(ruta_de(ejecucion, nombre));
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
    if (esperado)
        apuntar(ejecucion, "esperado.txt", esperado->bytes, esperado->n);
    if (esperado && se_ve)
        apuntar(ejecucion, ".se-ve", "\n", 1);
    if (carpeta && symlink(ruta_de(ejecucion, ""), componer("%s/%d", carpeta, ++veredictos)) == -1)
        carpeta = NULL;
}
