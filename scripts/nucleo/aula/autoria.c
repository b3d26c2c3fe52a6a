#include "autoria.h"
#include "nombres.h"
#include "nucleo/base/texto.h"

#include <stdlib.h>

enum { PALABRAS_DE_UN_CALCO = 12 }; /* con menos, dos personas pueden decir lo mismo */

/* «Ana Gil_12_assignsubmission_file» es su carpeta, o el principio de un archivo suelto. */
static bool es_de_moodle(struct nota *nota)
{
    const char *inicio = nota->archivo, *marca = strstr(inicio, MARCA_DE_MOODLE);
    if (!marca)
        return false;
    const char *numero = marca;
    while (numero > inicio && strchr(DIGITOS, numero[-1]))
        numero--;
    if (numero == marca || numero == inicio || numero[-1] != '_')
        return false;
    const char *nombre = numero;
    while (nombre > inicio && nombre[-1] != '/')
        nombre--;
    const char *fin = marca + strlen(MARCA_DE_MOODLE);
    fin += strcspn(fin, "_/");
    if (*fin == '_')
        fin++;
    nota->participante = strtol(numero, NULL, 10);
    nota->dueno = componer("%.*s", (int)(numero - 1 - nombre), nombre);
    nota->carpeta = componer("%.*s", (int)(fin - nombre), nombre);
    return true;
}

/* Los bytes de las carpetas en las que están todos, que no son de nadie. */
static size_t carpetas_comunes(struct clase clase)
{
    const char *primero = clase.notas[0].archivo, *ultimo = clase.notas[clase.n - 1].archivo;
    size_t comunes = 0;
    for (size_t i = 0; primero[i] && primero[i] == ultimo[i]; i++)
        if (primero[i] == '/')
            comunes = i + 1;
    return comunes;
}

void buscar_duenos(struct clase clase)
{
    size_t comunes = clase.n > 1 ? carpetas_comunes(clase) : 0;
    for (struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        const char *resto = nota->archivo + comunes, *barra = strchr(resto, '/');
        if (!es_de_moodle(nota) && barra)
            nota->dueno = componer("%.*s", (int)(barra - resto), resto);
    }
}

static bool misma_carpeta(const struct nota *una, const struct nota *otra)
{
    return una->participante == otra->participante &&
           igual(una->dueno ? una->dueno : "", otra->dueno ? otra->dueno : "");
}

bool mismo_id(const struct nota *una, const struct nota *otra)
{
    char *de_una = identidad(una->alumno), *de_otra = identidad(otra->alumno);
    bool es_el_mismo = igual(de_una, de_otra);
    free(de_una);
    free(de_otra);
    return es_el_mismo;
}

/* Cada tarea de Moodle numera a su manera: de una descarga a otra, solo queda el nombre. */
static bool mismo_nombre_en_otra_tarea(const struct nota *una, const struct nota *otra)
{
    if (!una->participante || !otra->participante || !igual(una->dueno, otra->dueno))
        return false;
    size_t descarga = (size_t)(strstr(una->archivo, una->carpeta) - una->archivo);
    return strncmp(una->archivo, otra->archivo, descarga) != 0 ||
           !empieza(otra->archivo + descarga, otra->carpeta);
}

/* Una carpeta de Moodle es de una persona o de un grupo; otra cualquiera puede ser de muchas. */
bool misma_mano(const struct nota *una, const struct nota *otra)
{
    if (misma_carpeta(una, otra))
        return una->participante || mismo_id(una, otra);
    return mismo_nombre_en_otra_tarea(una, otra) && mismo_id(una, otra);
}

static char *su_fila_o_su_carpeta(const struct nota *nota)
{
    if (nota->problema)
        return NULL;
    return nota->titular == NINGUNO ? persona_de(nota) : componer("fila %zu", nota->titular);
}

static char *su_nombre_y_su_id(const struct nota *nota)
{
    if (nota->problema || !nota->participante || nota->titular != NINGUNO)
        return NULL;
    char *id = identidad(nota->alumno), *clave = componer("%s/%s", nota->dueno, id);
    free(id);
    return clave;
}

size_t *agrupar_por_persona(struct clase clase)
{
    size_t *persona = agrupar(clase, su_fila_o_su_carpeta);
    size_t *tocaya = agrupar(clase, su_nombre_y_su_id);
    for (size_t i = 0; i < clase.n; i++) /* une su carpeta a la de una descarga anterior */
        if (tocaya[i] != i && misma_mano(&clase.notas[i], &clase.notas[tocaya[i]]))
            persona[persona[i]] = persona[tocaya[i]];
    for (size_t i = 0; i < clase.n; i++)
        persona[i] = persona[persona[i]];
    free(tocaya);
    return persona;
}

bool son_rivales(const struct nota *una, const struct nota *otra)
{
    if (misma_carpeta(una, otra) || igual(una->huella, otra->huella))
        return false;
    if (una->participante && otra->participante)
        return !mismo_nombre_en_otra_tarea(una, otra) || es_anonimo(una->dueno);
    /* Sin Moodle, solo se sabe que nadie hace dos veces el mismo intento. */
    return una->intento == otra->intento && una->formato > 1 && otra->formato > 1;
}

static char *su_ejecucion(const struct nota *nota)
{
    return nota->huella ? copiar(nota->huella) : NULL;
}

/* Sus palabras, sin puntuación. En un diagnóstico, la herramienta y los rótulos son de todos. */
static char *su_explicacion(const struct nota *nota)
{
    if (nota->problema)
        return NULL;
    char *texto = llano(nota->explicacion), *mostro = strstr(texto, " mostro: ");
    char *resto = mostro ? mostro : texto;
    int palabras = 0, rotulos = mostro ? 2 : 0;
    struct contenido clave;
    FILE *lista = escribir_en(&clave);
    fputs(nota->lab, lista);
    for (char *palabra; (palabra = strsep(&resto, " .,;:!?\"()"));) {
        if (!*palabra)
            continue;
        fprintf(lista, " %s", palabra);
        palabras++;
    }
    fclose(lista);
    free(texto);
    if (palabras - rotulos >= PALABRAS_DE_UN_CALCO)
        return clave.bytes;
    free(clave.bytes);
    return NULL;
}

/* Da a cada nota el archivo de otra persona con su misma clave, o NULL. Hay que liberarlo. */
static const char **emparejar(struct clase clase, char *(*clave_de)(const struct nota *))
{
    const char **parejas = pedir(clase.n + 1, sizeof *parejas);
    size_t *primera = agrupar(clase, clave_de);
    for (size_t i = 0; i < clase.n; i++) {
        const struct nota *nota = &clase.notas[i], *anterior = &clase.notas[primera[i]];
        if (nota != anterior && !misma_mano(nota, anterior)) {
            parejas[i] = anterior->archivo;
            parejas[primera[i]] = nota->archivo;
        }
    }
    for (size_t i = 0; i < clase.n; i++)
        if (!parejas[i])
            parejas[i] = parejas[primera[i]];
    free(primera);
    return parejas;
}

void buscar_copias(struct clase clase)
{
    const char **copias = emparejar(clase, su_ejecucion);
    const char **calcos = emparejar(clase, su_explicacion);
    for (size_t i = 0; i < clase.n; i++) {
        clase.notas[i].copia = copias[i];
        clase.notas[i].calco = calcos[i];
    }
    free(calcos);
    free(copias);
}

/* El último es el más reciente; el primero, el de número más bajo. */
static bool cuenta_antes(const struct nota *una, const struct nota *otra, enum intento cuenta)
{
    if (cuenta == EL_MEJOR && una->puntos != otra->puntos)
        return una->puntos > otra->puntos;
    int orden = strcmp(una->fecha, otra->fecha);
    if (!orden || (cuenta == EL_PRIMERO && una->intento != otra->intento))
        orden = una->intento - otra->intento;
    return cuenta == EL_PRIMERO ? orden < 0 : orden >= 0;
}

/* De lo que no tiene nota, importa más un conflicto, y menos lo que ni es una entrega. */
static int interes(const struct nota *nota)
{
    static const int INTERES[PROBLEMAS] = {
        [SIN_PROBLEMA] = 4,      [EN_CONFLICTO] = 3,     [DANADA] = 2,
        [PARAMETROS_AJENOS] = 2, [DEMASIADO_GRANDE] = 2, [OTRO_LABORATORIO] = 1};
    return INTERES[nota->problema];
}

bool es_preferible(const struct nota *una, const struct nota *otra, enum intento cuenta)
{
    if (!otra)
        return true;
    if (una->problema || otra->problema)
        return interes(una) > interes(otra);
    if (!una->copia != !otra->copia && !mismo_id(una, otra)) /* la suya, antes que la de otro */
        return !una->copia;
    return cuenta_antes(una, otra, cuenta);
}

/* Lo de la carpeta de un participante, o una copia, no desplaza a lo de otra persona. */
static char *clave_de_intentos(const struct nota *nota)
{
    if (nota->problema)
        return NULL;
    char *id = identidad(nota->alumno);
    const char *carpeta = (nota->copia || nota->participante) && nota->dueno ? nota->dueno : "";
    char *clave =
        componer("%s/%zu/%ld/%s/%s", nota->lab, nota->titular, nota->participante, carpeta, id);
    free(id);
    return clave;
}

void descartar_duplicadas(struct clase clase)
{
    struct nota *notas = clase.notas;
    size_t *primera = agrupar(clase, clave_de_intentos);
    size_t *vigente = pedir(clase.n + 1, sizeof *vigente);
    for (size_t i = 0; i < clase.n; i++)
        if (primera[i] == i || cuenta_antes(&notas[i], &notas[vigente[primera[i]]], clase.intento))
            vigente[primera[i]] = i;
    for (size_t i = 0; i < clase.n; i++) {
        if (vigente[primera[i]] == i)
            continue;
        char *detalle = componer("cuenta %s", notas[vigente[primera[i]]].archivo);
        marcar(&notas[i], DUPLICADA, detalle);
        free(detalle);
    }
    free(vigente);
    free(primera);
}
