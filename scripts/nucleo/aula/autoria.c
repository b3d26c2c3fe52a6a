#include "autoria.h"
#include "nombres.h"
#include "nucleo/base/texto.h"

#include <stdlib.h>

enum { PALABRAS_DE_UN_CALCO = 12 }; /* con menos, dos personas pueden decir lo mismo */

/* «Ana Gil_12_assignsubmission_file» es su carpeta o, si vienen sueltos, el principio del archivo.
 */
static bool es_de_moodle(struct nota *nota)
{
    const char *marca = strstr(nota->archivo, MARCA_DE_MOODLE), *numero = marca, *nombre;
    while (numero && numero > nota->archivo && strchr(DIGITOS, numero[-1]))
        numero--;
    if (numero == marca || numero == nota->archivo || numero[-1] != '_')
        return false;
    for (nombre = numero - 1; nombre > nota->archivo && nombre[-1] != '/';)
        nombre--;
    const char *fin = marca + strlen(MARCA_DE_MOODLE);
    fin += strcspn(fin, "_/");
    fin += *fin == '_';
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
        if (es_de_moodle(nota) || !barra)
            continue;
        nota->carpeta = componer("%.*s", (int)(barra - resto), resto);
        nota->dueno = copiar(nota->carpeta);
    }
}

static bool misma_carpeta(const struct nota *una, const struct nota *otra)
{
    return una->participante == otra->participante &&
           igual(una->dueno ? una->dueno : "", otra->dueno ? otra->dueno : "");
}

/* Una carpeta de Moodle es de una persona o de un grupo; otra cualquiera puede ser de muchas. */
static bool misma_mano(const struct nota *una, const struct nota *otra)
{
    char *a = identidad(una->alumno), *b = identidad(otra->alumno);
    bool misma = misma_carpeta(una, otra) && (una->participante || igual(a, b));
    free(a);
    free(b);
    return misma;
}

/* Cada tarea de Moodle numera a su manera. Sin Moodle, nadie hace dos veces el mismo intento. */
bool son_rivales(const struct nota *una, const struct nota *otra)
{
    if (misma_carpeta(una, otra) || igual(una->huella, otra->huella))
        return false;
    if (!una->participante || !otra->participante)
        return una->intento == otra->intento && una->formato > 1 && otra->formato > 1;
    size_t descarga = (size_t)(strstr(una->archivo, una->carpeta) - una->archivo);
    bool de_la_misma = strncmp(una->archivo, otra->archivo, descarga) == 0 &&
                       empieza(otra->archivo + descarga, otra->carpeta);
    return de_la_misma || !igual(una->dueno, otra->dueno) || es_anonimo(una->dueno);
}

static char *su_ejecucion(const struct nota *nota)
{
    return nota->huella ? copiar(nota->huella) : NULL;
}

/* Sus palabras, sin puntuación. En un diagnóstico, la herramienta es la de todos. */
static char *su_explicacion(const struct nota *nota)
{
    if (nota->problema)
        return NULL;
    char *texto = llano(nota->explicacion), *inicio = strstr(texto, " mostro: ");
    int palabras = 0;
    struct contenido clave;
    FILE *lista = escribir_en(&clave);
    fputs(nota->lab, lista);
    for (char *resto = inicio ? inicio : texto, *palabra;
         (palabra = strsep(&resto, " .,;:!?\"()"));)
        if (*palabra) {
            fprintf(lista, " %s", palabra);
            palabras++;
        }
    fclose(lista);
    free(texto);
    if (palabras >= PALABRAS_DE_UN_CALCO)
        return clave.bytes;
    free(clave.bytes);
    return NULL;
}

/* Da a cada nota el archivo de otra persona con su misma clave, o NULL. Hay que liberarlo. */
static const char **emparejar(struct clase clase, char *(*clave_de)(const struct nota *))
{
    struct indice claves = {0};
    const char **parejas = pedir(clase.n + 1, sizeof *parejas);
    size_t *primera = pedir(clase.n + 1, sizeof *primera);
    size_t *por_clave = pedir(clase.n + 1, sizeof *por_clave);
    for (size_t i = 0; i < clase.n; i++) {
        char *clave = clave_de(&clase.notas[i]);
        size_t conocidas = claves.n, numero = clave ? indice_anotar(&claves, clave) : conocidas;
        if (numero == conocidas)
            por_clave[numero] = i;
        primera[i] = por_clave[numero];
        if (primera[i] != i && !misma_mano(&clase.notas[i], &clase.notas[primera[i]])) {
            parejas[i] = clase.notas[primera[i]].archivo;
            parejas[primera[i]] = clase.notas[i].archivo;
        }
        free(clave);
    }
    for (size_t i = 0; i < clase.n; i++)
        if (!parejas[i])
            parejas[i] = parejas[primera[i]];
    free(por_clave);
    free(primera);
    indice_liberar(&claves);
    return parejas;
}

void buscar_copias(struct clase clase)
{
    const char **copias = emparejar(clase, su_ejecucion),
               **calcos = emparejar(clase, su_explicacion);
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
    if (!otra || interes(una) != interes(otra))
        return !otra || interes(una) > interes(otra);
    if (una->problema)
        return false;
    if (!una->copia != !otra->copia)
        return !una->copia;
    return cuenta_antes(una, otra, cuenta);
}

/* Lo que está en la carpeta de un participante, o es una copia, no desplaza a lo de otra persona.
 */
static char *clave_de_intentos(const struct nota *nota)
{
    char *id = identidad(nota->alumno);
    const char *carpeta = (nota->copia || nota->participante) && nota->dueno ? nota->dueno : "";
    char *clave =
        componer("%s/%zu/%ld/%s/%s", nota->lab, nota->titular, nota->participante, carpeta, id);
    free(id);
    return clave;
}

void descartar_duplicadas(struct clase clase)
{
    struct indice quienes = {0};
    struct nota *notas = clase.notas;
    size_t *quien = pedir(clase.n + 1, sizeof *quien),
           *vigente = pedir(clase.n + 1, sizeof *vigente);
    for (size_t i = 0; i < clase.n; i++) {
        if (notas[i].problema)
            continue;
        char *clave = clave_de_intentos(&notas[i]);
        size_t conocidos = quienes.n;
        quien[i] = indice_anotar(&quienes, clave);
        if (quien[i] == conocidos ||
            cuenta_antes(&notas[i], &notas[vigente[quien[i]]], clase.intento))
            vigente[quien[i]] = i;
        free(clave);
    }
    for (size_t i = 0; i < clase.n; i++) {
        if (notas[i].problema || vigente[quien[i]] == i)
            continue;
        char *detalle = componer("cuenta %s", notas[vigente[quien[i]]].archivo);
        marcar(&notas[i], DUPLICADA, detalle);
        free(detalle);
    }
    free(quien);
    free(vigente);
    indice_liberar(&quienes);
}
