#include "simbolos.h"
#include "base/capturar.h"
#include "base/guardar.h"
#include "binario.h"
#include "fallar.h"
#include "flujo.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { PLAZO_S = 60, MAX_FIRMA = 4096 };

static FILE *crear_temporal(const char *nombre)
{
    FILE *archivo = fopen(ruta_temporal(nombre), "w+e");
    if (!archivo)
        fallar_llamada("no se pudo crear un archivo temporal");
    return archivo;
}

/* Le pasa la pregunta a la orden, la cierra, y abre su respuesta. */
static const char *preguntar(const char *const *orden, FILE *pregunta, struct flujo *respuesta)
{
    FILE *salida = crear_temporal("respuesta");
    bool escrita = fseek(pregunta, 0, SEEK_SET) == 0;
    struct lanzamiento l = {.orden = orden,
                            .trato = LANZADOR_AUXILIAR,
                            .entorno = LISTA("DEBUGINFOD_URLS=", "LC_ALL=C"),
                            .flujo = {fileno(pregunta), fileno(salida), LANZADOR_NADA},
                            .max_s = PLAZO_S};
    int estado = lanzador_ejecutar(&l);
    fclose(pregunta);
    fclose(salida);
    flujo_abrir(respuesta, ruta_temporal("respuesta"));
    if (l.error == ENOENT)
        return componer("falta %s: instala binutils", *orden);
    if (!escrita)
        return "no se pudo escribir un archivo temporal";
    return estado ? componer("%s %s", *orden, lanzador_como_termino(estado)) : NULL;
}

/* El origen es «ruta:línea», quizá con algo detrás, o lleva «?» en lo que no se sabe. */
static struct simbolo interpretar(const char *objeto, const char *firma, char *origen)
{
    static char marco[MAX_FIRMA + PATH_MAX];
    char *dos_puntos = strrchr(origen, ':');
    long linea = dos_puntos && *origen != '?' ? strtol(dos_puntos + 1, NULL, 10) : 0;
    if (linea <= 0) {
        snprintf(marco, sizeof marco, "%s (in %s)", firma, objeto);
        return (struct simbolo){.firma = firma, .marco = marco};
    }
    *dos_puntos = '\0';
    const char *barra = strrchr(origen, '/');
    snprintf(marco, sizeof marco, "%s (%s:%ld)", firma, barra ? barra + 1 : origen, linea);
    return (struct simbolo){.firma = firma, .archivo = origen, .linea = linea, .marco = marco};
}

const char *simbolos_buscar(const char *objeto, bool en_text, const unsigned long *direcciones,
                            size_t n, void (*recibir)(struct simbolo simbolo, void *datos),
                            void *datos)
{
    FILE *pregunta = crear_temporal("pregunta");
    for (size_t i = 0; i < n; i++)
        fprintf(pregunta, "%lx\n", direcciones[i]);
    struct flujo respuesta; /* repite cada dirección, y da dos líneas por símbolo */
    const char *fallo =
        preguntar(LISTA("addr2line", "-afiC", "-e", objeto, en_text ? "-j.text" : NULL), pregunta,
                  &respuesta);

    /* Tras strip solo quedan los símbolos exportados, y daría el nombre del más cercano. */
    bool con_simbolos = binario_examinar(objeto).con_simbolos;
    char firma[MAX_FIRMA];
    size_t vistas = 0;
    for (const char *linea; (linea = flujo_leer(&respuesta));) {
        if (strncmp(linea, "0x", 2) == 0) {
            vistas++;
            continue;
        }
        snprintf(firma, sizeof firma, "%s", linea);
        char *origen = flujo_leer(&respuesta);
        if (!origen || *firma == '?' || vistas < 1 || vistas > n)
            continue;
        struct simbolo simbolo = interpretar(objeto, firma, origen);
        simbolo.direccion = vistas - 1;
        if (con_simbolos || simbolo.archivo)
            recibir(simbolo, datos);
    }
    flujo_cerrar(&respuesta);
    return fallo;
}

static bool esta_cifrado(const char *nombre)
{
    return strncmp(nombre, "_Z", 2) == 0 || strncmp(nombre, "_R", 2) == 0;
}

const char *simbolos_descifrar(const char **const *nombres, size_t n)
{
    FILE *pregunta = NULL;
    for (size_t i = 0; i < n; i++) {
        if (!esta_cifrado(*nombres[i]))
            continue;
        pregunta = pregunta ? pregunta : crear_temporal("pregunta");
        fprintf(pregunta, "%s\n", *nombres[i]);
    }
    if (!pregunta)
        return NULL;
    struct flujo respuesta;
    const char *fallo = preguntar(LISTA("c++filt", "-i"), pregunta, &respuesta);
    for (size_t i = 0; i < n; i++) {
        const char *firma = esta_cifrado(*nombres[i]) ? flujo_leer(&respuesta) : NULL;
        if (firma)
            *nombres[i] = componer("%s", firma);
    }
    flujo_cerrar(&respuesta);
    return fallo;
}
