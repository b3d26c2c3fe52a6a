#include "simbolos.h"
#include "base/capturar.h"
#include "base/guardar.h"
#include "base/texto.h"
#include "binario.h"

#include <stdlib.h>

/* Las palabras pueden no caber en una orden, así que binutils las lee de un archivo. */
static bool preguntar(const char *const *orden, struct contenido palabras,
                      struct por_lineas *respuesta)
{
    if (!buscar_programa(*orden))
        return quejarse("falta %s: instala binutils", *orden);
    const char *ruta = ruta_temporal("pregunta");
    if (!escribir_archivo(ruta, palabras))
        return false;
    struct captura captura =
        capturar((struct comando){unir_listas(orden, LISTA(componer("@%s", ruta))), .callado = true,
                                  .entorno = LISTA("DEBUGINFOD_URLS=", "LC_ALL=C")});
    *respuesta = (struct por_lineas){.resto = captura.salida};
    return acabo_bien(&captura) || quejarse("%s %s", *orden, como_termino(&captura));
}

/* El origen es «ruta:línea», quizá con algo detrás, o lleva «?» en lo que no se sabe. */
static struct marco interpretar(const char *objeto, const char *firma, char *origen)
{
    char *dos_puntos = strrchr(origen, ':');
    int linea = dos_puntos && *origen != '?' ? (int)strtol(dos_puntos + 1, NULL, 10) : 0;
    if (linea > 0)
        *dos_puntos = '\0';
    return marco_crear(abreviar_firma(firma), objeto, linea > 0 ? origen : "", linea);
}

bool simbolos_buscar(const char *objeto, bool en_text, const unsigned long *direcciones, size_t n,
                     struct camino *caminos)
{
    struct contenido palabras;
    FILE *pregunta = escribir_en(&palabras);
    for (size_t i = 0; i < n; i++)
        fprintf(pregunta, "%lx\n", direcciones[i]);
    fclose(pregunta);
    struct por_lineas respuesta; /* repite cada dirección, y da dos líneas por marco */
    if (!preguntar(LISTA("addr2line", "-afiC", "-e", objeto, en_text ? "-j.text" : NULL), palabras,
                   &respuesta))
        return false;

    /* Tras strip solo quedan los símbolos exportados, y daría el nombre del más cercano. */
    bool con_simbolos = binario_examinar(objeto).con_simbolos;
    size_t vistas = 0;
    for (const char *firma; (firma = siguiente_linea(&respuesta));) {
        if (empieza(firma, "0x")) {
            vistas++;
            continue;
        }
        char *origen = siguiente_linea(&respuesta);
        if (!origen || *firma == '?' || vistas < 1 || vistas > n)
            continue;
        struct marco marco = interpretar(objeto, firma, origen);
        if (con_simbolos || *marco.archivo)
            AGREGAR(caminos[vistas - 1].marcos, caminos[vistas - 1].n, marco);
    }
    return true;
}

static bool esta_cifrado(const char *nombre)
{
    return nombre && (empieza(nombre, "_Z") || empieza(nombre, "_R"));
}

bool simbolos_descifrar(const char **nombres, size_t n)
{
    struct contenido palabras;
    FILE *pregunta = escribir_en(&palabras);
    for (size_t i = 0; i < n; i++)
        if (esta_cifrado(nombres[i]))
            fprintf(pregunta, "%s\n", nombres[i]);
    fclose(pregunta);
    struct por_lineas respuesta = {0};
    if (palabras.n && !preguntar(LISTA("c++filt", "-i"), palabras, &respuesta))
        return false;
    for (size_t i = 0; i < n; i++)
        if (esta_cifrado(nombres[i]))
            nombres[i] = siguiente_linea(&respuesta);
    return true;
}
