#include "fuentes.h"
#include "base/indice.h"
#include "base/texto.h"

enum { MAX_FUENTE_MIB = 64, MAX_GUARDADAS_KIB = 256, MAX_ARCHIVOS = 100 };

#define ROTULO "archivo: "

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
uint64_t huella_de_fuentes(const struct fuentes *fuentes)
{
    uint64_t huella = 0;
    for (const struct fuente *f = fuentes->lista; f < fuentes->lista + fuentes->n; f++) {
        huella = ampliar_huella_con(huella, f->nombre, strlen(f->nombre) + 1);
        huella = ampliar_huella_con(huella, f->texto.bytes, f->texto.n + 1);
    }
    return huella;
}

/* Con «|» delante, ninguna línea suya pasa por el título de una sección. */
struct contenido guardar_fuentes(const struct fuentes *fuentes)
{
    struct contenido seccion;
    FILE *texto = escribir_en(&seccion);
    for (const struct fuente *f = fuentes->lista; f < fuentes->lista + fuentes->n; f++) {
        fprintf(texto, ROTULO "%s\n", imprimible(copiar(f->nombre)));
        struct por_lineas lineas = {.resto = duplicar(f->texto)};
        for (char *linea; (linea = siguiente_linea(&lineas));) {
            linea[strcspn(linea, "\r")] = '\0';
            fprintf(texto, "|%s%s\n", *linea ? " " : "",
                    es_utf8(linea) ? linea : imprimible(linea));
        }
        if (ftell(texto) > MAX_GUARDADAS_KIB * 1024)
            fallar("las fuentes de %s pasan del límite de %d KiB", fuentes->carpeta,
                   MAX_GUARDADAS_KIB);
    }
    fclose(texto);
    return seccion;
}

struct fuentes fuentes_guardadas(const char *seccion)
{
    struct fuentes fuentes = {.carpeta = "su carpeta"};
    FILE *texto = NULL;
    char *resto = cambiar(seccion, "\u00A0", " "); /* un correo pone espacios duros */
    for (char *linea; (linea = strsep(&resto, "\n"));) {
        linea += strspn(linea, " \t");
        if (*linea == '|' && texto)
            fprintf(texto, "%s\n", linea + (linea[1] == ' ' ? 2 : 1));
        if (!empieza(linea, ROTULO))
            continue;
        if (texto)
            fclose(texto);
        texto = NULL;
        struct fuente fuente = {.nombre = recortar(linea + strlen(ROTULO))};
        if (es_del_programa(&fuente) && !igual(fuente.nombre, "Makefile")) {
            AGREGAR(fuentes.lista, fuentes.n, fuente);
            texto = escribir_en(&fuentes.lista[fuentes.n - 1].texto);
        }
    }
    if (texto)
        fclose(texto);
    return fuentes;
}

char *programa_guardado(const struct fuentes *fuentes)
{
    bool valen = fuentes->n <= MAX_ARCHIVOS;
    for (size_t i = 0; valen && i < fuentes->n; i++)
        valen = cumple_regex("^[^./][^/]{0,60}\\.(c|h|lua)$", fuentes->lista[i].nombre);
    if (valen)
        return nombre_del_programa(fuentes);
    quejarse("trae más de %d archivos, o uno con un nombre que no vale", MAX_ARCHIVOS);
    return NULL;
}
