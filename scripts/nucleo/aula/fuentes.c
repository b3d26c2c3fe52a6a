#include "fuentes.h"
#include "base/avisos.h"
#include "base/texto.h"
#include "nucleo/kit/kit.h"

#include <stdlib.h>

enum { MAX_FUENTE_MIB = 64 };

bool fuentes_leer(const char *carpeta, struct fuentes *fuentes)
{
    *fuentes = (struct fuentes){.carpeta = carpeta};
    char **nombres = nombres_en(carpeta, "^([^.].*\\.(c|h|lua)|Makefile)$");
    bool bien = true;
    for (char **nombre = nombres; *nombre; nombre++) {
        struct fuente fuente = {.nombre = *nombre};
        char *ruta = componer("%s/%s", carpeta, *nombre);
        bien = bien && leer_archivo(ruta, MAX_FUENTE_MIB, &fuente.texto);
        AGREGAR(fuentes->lista, fuentes->n, fuente);
        soltar(ruta);
    }
    soltar(nombres);
    return bien;
}

void fuentes_liberar(struct fuentes *fuentes)
{
    for (size_t i = 0; i < fuentes->n; i++) {
        soltar(fuentes->lista[i].nombre);
        soltar(fuentes->lista[i].texto.bytes);
    }
    soltar(fuentes->lista);
}

bool traen_makefile(const struct fuentes *fuentes)
{
    for (size_t i = 0; i < fuentes->n; i++)
        if (igual(fuentes->lista[i].nombre, "Makefile"))
            return true;
    return false;
}

bool es_del_programa(const struct fuente *fuente)
{
    return !igual(fuente->nombre, "juez.c") && !igual(fuente->nombre, "medir.lua");
}

static bool es_main_de_c(const struct fuente *fuente)
{
    return cumple_patron("*.c", fuente->nombre) && strstr(fuente->texto.bytes, "main") &&
           cumple_regex("(^|\n|(int|void)[[:space:]]+)main[[:space:]]*\\(", fuente->texto.bytes);
}

static bool es_de_lua(const struct fuente *fuente)
{
    return cumple_patron("*.lua", fuente->nombre);
}

/* Deja en la lista los dos primeros que lo cumplen. */
static void buscar_programas(const struct fuentes *fuentes, bool (*cumple)(const struct fuente *),
                             const char *hallados[2])
{
    for (size_t i = 0, n = 0; i < fuentes->n && n < 2; i++)
        if (es_del_programa(&fuentes->lista[i]) && cumple(&fuentes->lista[i]))
            hallados[n++] = fuentes->lista[i].nombre;
}

char *nombre_del_programa(const struct fuentes *fuentes)
{
    const char *hallados[2] = {NULL};
    buscar_programas(fuentes, es_main_de_c, hallados);
    if (!hallados[0])
        buscar_programas(fuentes, es_de_lua, hallados);

    const char *archivo = hallados[0];
    if (!archivo)
        quejarse("%s: ningún archivo tiene main", fuentes->carpeta);
    else if (hallados[1])
        quejarse("%s: hay más de un programa (%s y %s); deja uno solo en la carpeta",
                 fuentes->carpeta, archivo, hallados[1]);
    else if (strpbrk(archivo, " \t\r\n$#:%=;'\"`&|()<>*?\\"))
        quejarse("%s: make no admite el nombre «%s»; usa letras, cifras y guiones",
                 fuentes->carpeta, archivo);
    else if (cumple_patron("*.c", archivo))
        return componer("%.*s", (int)(strlen(archivo) - strlen(".c")), archivo);
    else
        return copiar(archivo);
    return NULL;
}

/* Si alguna tiene, tras unas comillas, ese principio de la ruta de un #include. */
static bool incluyen(const struct fuentes *fuentes, const char *antes, const char *nombre,
                     const char *despues)
{
    char *buscado = componer("\"%s%s%s", antes, nombre, despues);
    bool hallado = false;
    for (size_t i = 0; i < fuentes->n && !hallado; i++)
        hallado = es_del_programa(&fuentes->lista[i]) &&
                  !igual(fuentes->lista[i].nombre, "Makefile") &&
                  strstr(fuentes->lista[i].texto.bytes, buscado);
    soltar(buscado);
    return hallado;
}

/* Las carpetas de instrumentos que incluyen, y las que incluyen estas. */
static void anotar_instrumentos(const struct fuentes *fuentes, char **carpetas, bool *usada)
{
    for (size_t i = 0; carpetas[i]; i++) {
        if (usada[i] || !incluyen(fuentes, "instrumentos/", carpetas[i], "/"))
            continue;
        usada[i] = true;
        struct fuentes suyas;
        char *ruta = componer("%s/scripts/instrumentos/%s", raiz, carpetas[i]);
        exigir(fuentes_leer(ruta, &suyas));
        anotar_instrumentos(&suyas, carpetas, usada);
        fuentes_liberar(&suyas);
        soltar(ruta);
    }
}

char *lo_que_usan(const struct fuentes *fuentes)
{
    struct contenido usadas;
    FILE *lista = escribir_en(&usadas);
    bool con_instrumentos = incluyen(fuentes, "instrumentos/", "", "");
    bool con_common = con_instrumentos;

    char **cabeceras = nombres_del_kit("common", "\\.h$");
    for (char **cabecera = cabeceras; *cabecera; cabecera++)
        con_common = con_common || incluyen(fuentes, "", *cabecera, "\"");
    lista_liberar(cabeceras);
    if (con_common)
        fputs("common", lista);

    if (con_instrumentos) {
        char **carpetas = nombres_del_kit("scripts/instrumentos", "^[a-z_]+$");
        bool *usada = pedir(largo_de((const char **)carpetas), sizeof *usada);
        anotar_instrumentos(fuentes, carpetas, usada);
        fputs(" scripts/base scripts/base/lanzador", lista);
        for (size_t i = 0; carpetas[i]; i++)
            if (usada[i])
                fprintf(lista, " scripts/instrumentos/%s", carpetas[i]);
        soltar(usada);
        lista_liberar(carpetas);
    }
    fclose(lista);
    return usadas.bytes;
}

/* Es la función FNV-1a, con el nulo final para que un texto no se confunda con el siguiente. */
uint64_t ampliar_huella(uint64_t huella, struct contenido contenido)
{
    for (size_t i = 0; i <= contenido.n; i++)
        huella = (huella ^ (unsigned char)contenido.bytes[i]) * 0x100000001B3;
    return huella;
}

static uint64_t ampliar_con_fuentes(uint64_t huella, const struct fuentes *fuentes)
{
    for (size_t i = 0; i < fuentes->n; i++) {
        char *nombre = fuentes->lista[i].nombre;
        huella = ampliar_huella(huella, (struct contenido){nombre, strlen(nombre)});
        huella = ampliar_huella(huella, fuentes->lista[i].texto);
    }
    return huella;
}

uint64_t huella_de_fuentes(const struct fuentes *fuentes)
{
    uint64_t huella = ampliar_con_fuentes(0xCBF29CE484222325, fuentes);
    char *usadas = lo_que_usan(fuentes), *resto = usadas;
    for (const char *usada; (usada = separar(&resto, " ")) && *usada;) {
        struct fuentes del_kit;
        char *carpeta = componer("%s/%s", raiz, usada);
        exigir(fuentes_leer(carpeta, &del_kit));
        huella = ampliar_con_fuentes(huella, &del_kit);
        fuentes_liberar(&del_kit);
        soltar(carpeta);
    }
    soltar(usadas);
    return huella;
}
