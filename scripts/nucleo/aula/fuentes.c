#include "fuentes.h"
#include "base/indice.h"
#include "base/texto.h"

enum { MAX_FUENTE_MIB = 64 };

bool fuentes_leer(const char *carpeta, struct fuentes *fuentes)
{
    *fuentes = (struct fuentes){.carpeta = carpeta};
    for (char **nombre = nombres_en(carpeta, "^([^.].*\\.(c|h|lua)|Makefile)$"); *nombre;
         nombre++) {
        struct fuente fuente = {.nombre = *nombre};
        if (!leer_archivo(componer("%s/%s", carpeta, *nombre), MAX_FUENTE_MIB, &fuente.texto))
            return false;
        AGREGAR(fuentes->lista, fuentes->n, fuente);
    }
    return true;
}

const char *makefile_de(const struct fuentes *fuentes)
{
    for (size_t i = 0; i < fuentes->n; i++)
        if (igual(fuentes->lista[i].nombre, "Makefile"))
            return fuentes->lista[i].texto.bytes;
    return NULL;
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

/* El nulo final evita que un texto se confunda con el siguiente. */
uint64_t ampliar_huella(uint64_t huella, struct contenido contenido)
{
    return ampliar_huella_con(huella, contenido.bytes, contenido.n + 1);
}

uint64_t huella_de_fuentes(const struct fuentes *fuentes)
{
    uint64_t huella = 0;
    for (size_t i = 0; i < fuentes->n; i++) {
        char *nombre = fuentes->lista[i].nombre;
        huella = ampliar_huella(huella, (struct contenido){nombre, strlen(nombre)});
        huella = ampliar_huella(huella, fuentes->lista[i].texto);
    }
    return huella;
}
