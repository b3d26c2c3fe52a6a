#include "entregadas.h"
#include "nucleo/base/bloques.h"
#include "nucleo/base/texto.h"

#include <stdlib.h>

static const char TITULO[] = "\n== fuente ==", ARCHIVO[] = "archivo: ";

/*
 * Al leer una entrega se cambian sus tabuladores y sus comillas, y con ellos el programa. Lo leído
 * solo vale más que el archivo si un editor las ha curvado todas.
 */
static char *seccion_de(const char *archivo, const struct entrega *entrega)
{
    const char *titulo = strchr(archivo, '"') ? strstr(archivo, TITULO) : NULL;
    if (!titulo)
        return copiar(entrega->seccion[TRABAJO].bytes);
    char *sin_retornos = cambiar(titulo + strlen(TITULO), "\r", "");
    char *seccion = cambiar(sin_retornos, "\xC2\xA0", " "); /* los espacios duros de un correo */
    free(sin_retornos);
    return seccion;
}

static bool se_compila(const struct fuente *fuente)
{
    return es_del_programa(fuente) && !igual(fuente->nombre, "Makefile");
}

struct fuentes fuentes_entregadas(const char *archivo, const struct entrega *entrega)
{
    struct fuentes fuentes = {.carpeta = "su carpeta"};
    char *seccion = seccion_de(archivo, entrega);
    struct lineas lineas = {.resto = {seccion, strlen(seccion)}};
    FILE *texto = NULL;
    for (char *linea; (linea = siguiente_linea(&lineas)) && !empieza(linea, "==");) {
        linea += strspn(linea, " \t");
        if (*linea == '|' && texto)
            fprintf(texto, "%s\n", linea + (linea[1] == ' ' ? 2 : 1));
        if (!empieza(linea, ARCHIVO))
            continue;
        if (texto)
            fclose(texto);
        texto = NULL;
        struct fuente fuente = {.nombre = recortar(linea + strlen(ARCHIVO))};
        if (se_compila(&fuente)) {
            fuente.nombre = copiar(fuente.nombre);
            AGREGAR(fuentes.lista, fuentes.n, fuente);
            texto = escribir_en(&fuentes.lista[fuentes.n - 1].texto);
        }
    }
    if (texto)
        fclose(texto);
    free(seccion);
    return fuentes;
}
