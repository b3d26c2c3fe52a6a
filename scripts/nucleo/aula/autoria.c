#include "autoria.h"
#include "nucleo/base/texto.h"

#include <stdlib.h>

static const char MOODLE[] = "_assignsubmission_";

/* «Ana Gil_12_assignsubmission_file» es su carpeta o, si vienen sueltos, el principio del archivo.
 */
static bool es_de_moodle(struct nota *nota)
{
    const char *marca = strstr(nota->archivo, MOODLE), *numero = marca, *nombre;
    while (numero && numero > nota->archivo && strchr(DIGITOS, numero[-1]))
        numero--;
    if (numero == marca || numero == nota->archivo || numero[-1] != '_')
        return false;
    for (nombre = numero - 1; nombre > nota->archivo && nombre[-1] != '/';)
        nombre--;
    const char *fin = marca + strlen(MOODLE);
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

/* Dos archivos son de la misma mano si coinciden la carpeta y el identificador. */
static char *mano_de(const struct nota *nota)
{
    char *id = identidad(nota->alumno);
    char *mano = componer("%ld/%s/%s", nota->participante, nota->dueno ? nota->dueno : "", id);
    free(id);
    return mano;
}

static bool misma_mano(const struct nota *una, const struct nota *otra)
{
    char *a = mano_de(una), *b = mano_de(otra);
    bool misma = igual(a, b);
    free(a);
    free(b);
    return misma;
}

void buscar_copias(struct clase clase)
{
    struct indice huellas = {0};
    size_t *grupo = pedir(clase.n + 1, sizeof *grupo);
    struct nota **primera = pedir(clase.n + 1, sizeof(struct nota *));
    for (size_t i = 0; i < clase.n; i++) {
        struct nota *nota = &clase.notas[i];
        if (!nota->huella)
            continue;
        grupo[i] = indice_anotar(&huellas, nota->huella);
        if (!primera[grupo[i]]) {
            primera[grupo[i]] = nota;
        } else if (!misma_mano(nota, primera[grupo[i]])) {
            nota->copia = primera[grupo[i]]->archivo;
            primera[grupo[i]]->copia = nota->archivo;
        }
    }
    for (size_t i = 0; i < clase.n; i++)
        if (clase.notas[i].huella && !clase.notas[i].copia)
            clase.notas[i].copia = primera[grupo[i]]->copia;
    free(primera);
    free(grupo);
    indice_liberar(&huellas);
}

static bool es_posterior(const struct nota *una, const struct nota *otra)
{
    int orden = strcmp(una->fecha, otra->fecha);
    return orden ? orden > 0 : una->intento >= otra->intento;
}

/* Lo que está en la carpeta de un participante, o es una copia, no desplaza a lo de otra persona.
 */
static char *clave_de_intentos(const struct nota *nota)
{
    char *id = identidad(nota->alumno);
    const char *carpeta = nota->copia && nota->dueno ? nota->dueno : "";
    char *clave = componer("%s/%ld/%s/%s", nota->lab, nota->participante, carpeta, id);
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
        if (quien[i] == conocidos || es_posterior(&notas[i], &notas[vigente[quien[i]]]))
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
