#include "kit.h"
#include "base/avisos.h"
#include "base/texto.h"

#include <dirent.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char **nombres_del_kit(const char *carpeta, const char *expresion)
{
    char *ruta = componer("%s/%s", raiz, carpeta), **nombres = nombres_en(ruta, expresion);
    soltar(ruta);
    return nombres;
}

static const char **los_de_expected(const char *expresion)
{
    char **labs = nombres_del_kit("expected", expresion);
    for (char **lab = labs; *lab; lab++)
        (*lab)[strcspn(*lab, ".")] = '\0';
    return (const char **)labs;
}

const char *const *todos_los_labs(void)
{
    static const char **labs;
    if (!labs)
        labs = los_de_expected("^lab[0-9][0-9]\\.txt$");
    return labs;
}

const char *const *labs_y_retos(void)
{
    static const char **labs;
    if (!labs) {
        const char **con_rangos = los_de_expected("^(lab|reto)[0-9][0-9]\\.txt$");
        labs = unir_listas(con_rangos, (const char *[]){RETO_DE_LA_CAJA, NULL});
        soltar(con_rangos);
    }
    return labs;
}

static char *si_existe(char *ruta)
{
    if (access(ruta, F_OK) == 0)
        return ruta;
    soltar(ruta);
    return NULL;
}

bool es_carpeta(const char *lab)
{
    bool con_fuentes = false;
    DIR *carpeta = opendir(lab);
    for (const struct dirent *entrada; carpeta && (entrada = readdir(carpeta));)
        con_fuentes |= cumple_regex("^[^.].*\\.(c|h|lua)$", entrada->d_name);
    if (carpeta)
        closedir(carpeta);
    return con_fuentes;
}

char *nombre_del_lab(const char *lab)
{
    char *ruta = cumple_regex("(^|/)\\.\\.?/*$", lab) ? ruta_real(lab) : NULL;
    if (!ruta)
        ruta = copiar(lab);
    char *nombre = copiar(basename(ruta));
    soltar(ruta);
    return nombre;
}

static bool se_llama(const char *lab, const char *expresion)
{
    char *nombre = nombre_del_lab(lab);
    char *carpeta =
        cumple_regex(expresion, nombre) ? si_existe(componer("%s/labs/%s", raiz, nombre)) : NULL;
    bool existe = carpeta != NULL;
    soltar(carpeta);
    soltar(nombre);
    return existe;
}

bool es_del_kit(const char *lab)
{
    return se_llama(lab, "^(lab|reto)[0-9][0-9]$") ||
           cumple_regex("(^|/)" LAB_DEL_ENTORNO "/*$", lab);
}

bool es_reto(const char *lab)
{
    return se_llama(lab, "^reto[0-9][0-9]$");
}

bool es_caja(const char *lab)
{
    char *nombre = nombre_del_lab(lab);
    bool lo_es = igual(nombre, RETO_DE_LA_CAJA);
    soltar(nombre);
    return lo_es;
}

char *archivo_del_lab(const char *lab, const char *nombre)
{
    char *suyo = nombre_del_lab(lab);
    char *carpeta = es_del_kit(lab) ? componer("%s/labs/%s", raiz, suyo) : ruta_real(lab);
    char *ruta = carpeta ? si_existe(componer("%s/%s", carpeta, nombre)) : NULL;
    soltar(carpeta);
    soltar(suyo);
    return ruta;
}

char *medir_de(const char *lab)
{
    return es_del_kit(lab) ? archivo_del_lab(lab, "medir.sh") : NULL;
}

char *ruta_de_sus_rangos(const char *lab)
{
    char *nombre = nombre_del_lab(lab), *ruta;
    if (es_carpeta(lab) && !es_del_kit(lab))
        ruta = componer("%s%srangos.txt", lab, cumple_patron("*/", lab) ? "" : "/");
    else
        ruta = componer("%s/expected/%s.txt", raiz, nombre);
    soltar(nombre);
    return ruta;
}

struct contenido guion_de(const char *lab)
{
    struct contenido guion = {0};
    char *ruta = archivo_del_lab(lab, "README.md");
    if (ruta)
        leer_archivo(ruta, 1, &guion);
    soltar(ruta);
    return guion;
}

char *titulo_de(const char *lab)
{
    struct contenido guion = guion_de(lab);
    char *primera = siguiente_linea(&(struct por_lineas){.resto = guion});
    char *titulo =
        primera ? cambiar(limpiar(primera + strspn(primera, "#")), "`", "") : copiar(lab);
    soltar(guion.bytes);
    return titulo;
}

char *comando_del_kit(const char *script, ...)
{
    struct contenido comando;
    FILE *texto = escribir_en(&comando);
    char *ruta = componer("%s/scripts/%s", raiz, script);
    va_list resto;
    va_start(resto, script);
    for (const char *palabra = ruta_corta(ruta); palabra; palabra = va_arg(resto, const char *)) {
        char *citada = para_la_shell(palabra);
        fprintf(texto, "%s%s", ftell(texto) ? " " : "", citada);
        soltar(citada);
    }
    va_end(resto);
    fclose(texto);
    soltar(ruta);
    return comando.bytes;
}

void exigir_lab(const char *lab)
{
    if (es_caja(lab))
        fallar("%s no tiene fuentes ni juez: lo mides tú, como dice labs/%s/README.md",
               RETO_DE_LA_CAJA, RETO_DE_LA_CAJA);
    if (es_carpeta(lab))
        return;
    if (es_del_kit(lab) && cumple_regex("^[^/]*/*$", lab))
        return;
    if (strchr(lab, '/'))
        fallar("%s no es una carpeta con un programa; scripts/nuevo.sh crea una", lab);
    no_existe(lab);
}

void no_existe(const char *lab)
{
    struct contenido lista;
    FILE *frase = escribir_en(&lista);
    for (const char *const *otro = labs_y_retos(); *otro; otro++)
        fprintf(frase, " %s", *otro);
    fclose(frase);
    fallar("no existe el laboratorio «%s»; hay:%s", lab, lista.bytes);
}

void recordar_la_copia(const char *lab)
{
    char *copia = componer("trabajo/%s", lab);
    if (!es_carpeta(lab) && es_carpeta(copia))
        avisar("%s es el programa del kit; el tuyo es %s", lab, copia);
    soltar(copia);
}

void recordar_medir(const char *lab)
{
    char *medir = medir_de(lab);
    char *nombre = nombre_del_lab(lab);
    if (medir)
        avisar("la salida completa de %s no es la de su programa, sino la de labs/%s/medir.sh",
               nombre, nombre);
    soltar(nombre);
    soltar(medir);
}

bool esta_instalado(void)
{
    char *makefile = si_existe(componer("%s/Makefile", raiz));
    bool instalado = makefile == NULL;
    soltar(makefile);
    return instalado;
}
