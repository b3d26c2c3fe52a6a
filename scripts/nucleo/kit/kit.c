#include "kit.h"
#include "base/texto.h"

#include <libgen.h>
#include <unistd.h>

/* La lista se guarda en la arena general, porque se pregunta por cada entrega de una clase. */
static const char **los_de_expected(const char *expresion, const char *const *otros)
{
    struct arena *anterior = arena_usar(NULL);
    char **labs = nombres_en(ruta_del_kit("expected"), expresion);
    for (char **lab = labs; *lab; lab++)
        (*lab)[strcspn(*lab, ".")] = '\0';
    const char **todos = unir_listas((const char **)labs, otros);
    arena_usar(anterior);
    return todos;
}

const char *const *todos_los_labs(void)
{
    static const char **labs;
    if (!labs)
        labs = los_de_expected("^lab[0-9][0-9]\\.txt$", NULL);
    return labs;
}

const char *const *labs_y_retos(void)
{
    static const char **labs;
    if (!labs)
        labs = los_de_expected("^(lab|reto)[0-9][0-9]\\.txt$", LISTA(RETO_DE_LA_CAJA));
    return labs;
}

static char *si_existe(char *ruta)
{
    return access(ruta, F_OK) == 0 ? ruta : NULL;
}

bool es_carpeta(const char *lab)
{
    return *lab && access(componer("%s/.", lab), R_OK) == 0 &&
           *nombres_en(lab, "^[^.].*\\.(c|h|lua)$");
}

char *nombre_del_lab(const char *lab)
{
    char *nombre = basename(copiar(lab));
    char *real = igual(nombre, ".") || igual(nombre, "..") ? ruta_real(lab) : NULL;
    return copiar(real ? basename(real) : nombre);
}

static bool se_llama(const char *lab, const char *expresion)
{
    const char *nombre = nombre_del_lab(lab);
    return cumple_regex(expresion, nombre) && si_existe(componer("%s/labs/%s", raiz, nombre));
}

bool es_del_kit(const char *lab)
{
    return se_llama(lab, "^(lab|reto)[0-9][0-9]$");
}

bool es_reto(const char *lab)
{
    return se_llama(lab, "^reto[0-9][0-9]$");
}

bool es_caja(const char *lab)
{
    return igual(nombre_del_lab(lab), RETO_DE_LA_CAJA);
}

char *archivo_del_lab(const char *lab, const char *nombre)
{
    const char *carpeta =
        es_del_kit(lab) ? componer("%s/labs/%s", raiz, nombre_del_lab(lab)) : ruta_real(lab);
    return carpeta ? si_existe(componer("%s/%s", carpeta, nombre)) : NULL;
}

char *medir_de(const char *lab)
{
    return es_del_kit(lab) ? archivo_del_lab(lab, "medir.sh") : NULL;
}

char *ruta_de_sus_rangos(const char *lab)
{
    if (es_carpeta(lab) && !es_del_kit(lab))
        return componer("%s%srangos.txt", lab, cumple_patron("*/", lab) ? "" : "/");
    return componer("%s/expected/%s.txt", raiz, nombre_del_lab(lab));
}

struct contenido guion_de(const char *lab)
{
    struct contenido guion = {0};
    const char *ruta = archivo_del_lab(lab, "README.md");
    if (ruta)
        leer_archivo(ruta, 1, &guion);
    return guion;
}

char *titulo_de(const char *lab)
{
    char *primera = siguiente_linea(&(struct por_lineas){.resto = guion_de(lab)});
    return primera ? cambiar(limpiar(primera + strspn(primera, "#")), "`", "") : copiar(lab);
}

char *comando_del_kit(const char *script, ...)
{
    char *comando = para_la_shell(ruta_corta(componer("%s/scripts/%s", raiz, script)));
    va_list resto;
    va_start(resto, script);
    for (const char *palabra; (palabra = va_arg(resto, const char *));)
        comando = componer("%s %s", comando, para_la_shell(palabra));
    va_end(resto);
    return comando;
}

void exigir_lab(const char *lab)
{
    if (es_caja(lab))
        fallar("%s no tiene fuentes ni juez: lo mides tú, como dice labs/%s/README.md",
               RETO_DE_LA_CAJA, RETO_DE_LA_CAJA);
    if (es_carpeta(lab) || (es_del_kit(lab) && cumple_regex("^[^/]*/*$", lab)))
        return;
    if (strchr(lab, '/'))
        fallar("%s no es una carpeta con un programa; scripts/nuevo.sh crea una", lab);
    no_existe(lab);
}

void no_existe(const char *lab)
{
    const char *lista = "";
    for (const char *const *otro = labs_y_retos(); *otro; otro++)
        lista = componer("%s %s", lista, *otro);
    fallar("no existe el laboratorio «%s»; hay:%s", lab, lista);
}

void recordar_la_copia(const char *lab)
{
    const char *copia = componer("trabajo/%s", lab);
    if (!es_carpeta(lab) && es_carpeta(copia))
        avisar("%s es el programa del kit; el tuyo es %s", lab, copia);
}

void recordar_medir(const char *lab)
{
    const char *nombre = nombre_del_lab(lab);
    if (medir_de(lab))
        avisar("la salida completa de %s no es la de su programa, sino la de labs/%s/medir.sh",
               nombre, nombre);
}
