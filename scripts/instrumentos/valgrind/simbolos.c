#include "simbolos.h"
#include "binario.h"
#include "fallar.h"
#include "flujo.h"
#include "instrumentos/lanzador/lanzador.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { PLAZO_S = 60, MAX_FIRMA = 4096 };

static FILE *crear_temporal(const char *nombre, char ruta[PATH_MAX])
{
    const char *carpeta = lanzador_temporal();
    FILE *archivo = NULL;
    if (carpeta && snprintf(ruta, PATH_MAX, "%s/%s", carpeta, nombre) < PATH_MAX)
        archivo = fopen(ruta, "w+e");
    if (!archivo)
        fallar_llamada("no se pudo crear un archivo temporal");
    return archivo;
}

/* El origen es «ruta:línea», quizá con algo detrás, o lleva «?» en lo que no se sabe. */
static struct simbolo interpretar(const char *objeto, const char *firma, const char *origen)
{
    static char marco[MAX_FIRMA + PATH_MAX], lugar[NAME_MAX + 32];
    const char *dos_puntos = strrchr(origen, ':'), *barra = strrchr(origen, '/');
    const char *archivo = barra ? barra + 1 : origen;
    long linea = dos_puntos && *origen != '?' ? strtol(dos_puntos + 1, NULL, 10) : 0;
    if (linea > 0) {
        snprintf(lugar, sizeof lugar, "%.*s:%ld", (int)(dos_puntos - archivo), archivo, linea);
        snprintf(marco, sizeof marco, "%s (%s)", firma, lugar);
    } else {
        snprintf(marco, sizeof marco, "%s (in %s)", firma, objeto);
    }
    struct simbolo simbolo = {0, marco, linea > 0 ? lugar : NULL, marco_interes(marco)};
    /* Aquí se sabe además la carpeta: lo que viene con el compilador pide por encargo. */
    if (strstr(origen, "/include/c++/") || fnmatch("/usr/include/*", origen, 0) == 0 ||
        fnmatch("/rustc/*", origen, 0) == 0)
        simbolo.interes = MIN(simbolo.interes, INTERMEDIARIO);
    return simbolo;
}

bool simbolos_buscar(const char *objeto, bool en_text, const unsigned long *direcciones, size_t n,
                     void (*recibir)(struct simbolo simbolo, void *datos), void *datos)
{
    char ruta[PATH_MAX], firma[MAX_FIRMA];
    FILE *pregunta = crear_temporal("direcciones", ruta), *salida = crear_temporal("nombres", ruta);
    for (size_t i = 0; i < n; i++)
        fprintf(pregunta, "%lx\n", direcciones[i]);
    fseek(pregunta, 0, SEEK_SET);
    struct lanzamiento addr2line = {
        .orden = LANZADOR_ORDEN("addr2line", "-afiC", "-e", objeto, en_text ? "-j.text" : NULL),
        .trato = LANZADOR_AUXILIAR,
        .entorno = LANZADOR_ORDEN("DEBUGINFOD_URLS=", "LC_ALL=C"),
        .flujo = {fileno(pregunta), fileno(salida), LANZADOR_NADA},
        .max_s = PLAZO_S};
    lanzador_ejecutar(&addr2line);
    fclose(pregunta);
    fclose(salida);

    /* Tras strip solo quedan los símbolos exportados, y daría el más cercano: el de otra función.
     */
    bool con_simbolos = binario_examinar(objeto).con_simbolos;
    size_t vistas = 0;
    struct flujo respuesta; /* repite cada dirección, y da dos líneas por símbolo */
    flujo_abrir(&respuesta, ruta);
    for (const char *linea; (linea = flujo_leer(&respuesta));) {
        if (strncmp(linea, "0x", 2) == 0) {
            vistas++;
            continue;
        }
        snprintf(firma, sizeof firma, "%s", linea);
        const char *origen = flujo_leer(&respuesta);
        if (!origen || *firma == '?' || vistas < 1 || vistas > n)
            continue;
        struct simbolo simbolo = interpretar(objeto, firma, origen);
        simbolo.direccion = vistas - 1;
        if (con_simbolos || simbolo.lugar)
            recibir(simbolo, datos);
    }
    flujo_cerrar(&respuesta);
    return !addr2line.error;
}
