#include "autoria.h"
#include "base/texto.h"
#include "nombres.h"

#include <stdlib.h>

enum { PALABRAS_PARA_SOSPECHAR = 12 }; /* con menos, dos personas pueden decir lo mismo */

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
    nota->descarga = componer("%.*s", (int)(nombre - inicio), inicio);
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

static const char *su_nombre_en_su_descarga(const struct nota *nota)
{
    return nota->participante ? componer("%s%s", nota->descarga, nota->dueno) : NULL;
}

/* Cada tarea de Moodle numera a su manera: el número solo distingue a los tocayos de una tarea. */
static void distinguir_tocayos(struct nota *grupo)
{
    bool con_tocayos = es_anonimo(grupo->dueno);
    for (const struct nota *nota = grupo; nota; nota = nota->siguiente)
        con_tocayos |= nota->participante != grupo->participante;
    for (struct nota *nota = grupo; con_tocayos && nota; nota = nota->siguiente)
        nota->remitente =
            componer("tocayo %s%s %ld", nota->descarga, nota->dueno, nota->participante);
}

static const char *su_descarga(const struct nota *nota)
{
    return nota->descarga;
}

static void mirar_la_descarga(struct nota *grupo)
{
    struct indice *labs = pedir(1, sizeof *labs), con_entrega = {0};
    for (const struct nota *nota = grupo; nota; nota = nota->siguiente) {
        if (nota->lab)
            indice_anotar(labs, nota->lab);
        if (nota->alumno)
            indice_anotar(&con_entrega, nota->remitente);
    }
    for (struct nota *nota = grupo; nota; nota = nota->siguiente) {
        nota->labs_de_su_descarga = labs;
        nota->adjunto = nota->problema == AJENA && !nota->alumno && !nota->sin_abrir &&
                        indice_buscar(&con_entrega, nota->remitente) != NINGUNO;
    }
}

void buscar_remitentes(struct clase clase)
{
    size_t comunes = clase.n > 1 ? carpetas_comunes(clase) : 0;
    for (struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        const char *resto = nota->archivo + comunes, *barra = strchr(resto, '/');
        nota->id = nota->alumno ? id_comparable(nota->alumno) : NULL;
        if (es_de_moodle(nota)) {
            nota->remitente = componer("participante %s", nota->dueno);
            continue;
        }
        /* Fuera de Moodle, una carpeta puede ser de muchos. */
        nota->dueno = barra ? componer("%.*s", (int)(barra - resto), resto) : NULL;
        nota->remitente =
            componer("carpeta %s/%s", barra ? nota->dueno : "", nota->id ? nota->id : resto);
    }
    for (struct nota **grupo = agrupar(clase, su_nombre_en_su_descarga); *grupo; grupo++)
        distinguir_tocayos(*grupo);
    for (struct nota **grupo = agrupar(clase, su_descarga); *grupo; grupo++)
        mirar_la_descarga(*grupo);
}

/* Una copia no desplaza a lo de otra persona, aunque traiga su identificador. */
const char *su_persona(const struct nota *nota)
{
    if (nota->titular != NINGUNO)
        return componer("fila %zu", nota->titular);
    if (nota->participante || nota->repite[SU_EJECUCION] || !nota->id)
        return nota->remitente;
    return componer("id %s", nota->id);
}

static const char *su_ejecucion(const struct nota *nota)
{
    return nota->huella;
}

/* Sus palabras, sin puntuación. En un diagnóstico, la herramienta y los rótulos son de todos. */
static const char *su_explicacion(const struct nota *nota)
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
    return palabras - rotulos >= PALABRAS_PARA_SOSPECHAR ? clave.bytes : NULL;
}

static const char *su_id_en_moodle(const struct nota *nota)
{
    if (!nota->participante || nota->problema || nota->repite[SU_EJECUCION])
        return NULL;
    return componer("%s/%s", nota->lab, nota->id);
}

/* Las de otros remitentes repiten a la primera del grupo, y las del suyo, a la última de esas. */
static void emparejar(struct nota *grupo, enum repetido repetido)
{
    const struct nota *de_otro = NULL;
    for (const struct nota *nota = grupo; nota; nota = nota->siguiente)
        if (!igual(nota->remitente, grupo->remitente))
            de_otro = nota;
    for (struct nota *nota = grupo; nota; nota = nota->siguiente)
        nota->repite[repetido] = igual(nota->remitente, grupo->remitente) ? de_otro : grupo;
}

void buscar_copias(struct clase clase)
{
    static const char *(*const CLAVES[REPETIDOS])(const struct nota *) = {
        su_ejecucion, su_explicacion, su_id_en_moodle};
    for (enum repetido repetido = SU_EJECUCION; repetido < REPETIDOS; repetido++)
        for (struct nota **grupo = agrupar(clase, CLAVES[repetido]); *grupo; grupo++)
            emparejar(*grupo, repetido);
}

/* El último es el más reciente; el primero, el de número más bajo. */
static bool cuenta_antes(const struct nota *una, const struct nota *otra, enum intento cuenta)
{
    /* Con la mejor de una caja sellada, bastaría entregar muchas respuestas a ciegas. */
    if (cuenta == EL_MEJOR && una->puntos != otra->puntos && !una->sellada)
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
        [SIN_PROBLEMA] = 4,     [EN_CONFLICTO] = 3, [DANADA] = 2,     [PARAMETROS_AJENOS] = 2,
        [DEMASIADO_GRANDE] = 2, [SELLADA] = 2,      [OTRA_CLAVE] = 2, [OTRO_LABORATORIO] = 1};
    return INTERES[nota->problema];
}

bool es_preferible(const struct nota *una, const struct nota *otra, enum intento cuenta)
{
    if (!otra)
        return true;
    if (una->sellada != otra->sellada) /* ningún ensayo vale en su lugar */
        return una->sellada;
    if (una->problema || otra->problema)
        return interes(una) > interes(otra);
    return cuenta_antes(una, otra, cuenta);
}

const struct nota *la_que_cuenta(const struct nota *grupo, enum intento cuenta)
{
    const struct nota *elegida = NULL;
    for (const struct nota *nota = grupo; nota; nota = nota->siguiente)
        if (es_preferible(nota, elegida, cuenta))
            elegida = nota;
    return elegida;
}

/* Sin una fila, dos identificadores de una misma carpeta pueden ser de dos compañeros de grupo. */
static const char *sus_intentos(const struct nota *nota)
{
    if (nota->problema)
        return NULL;
    const char *id = nota->titular == NINGUNO ? nota->id : "";
    return componer("%s/%s/%s", nota->lab, su_persona(nota), id);
}

void descartar_duplicadas(struct clase clase)
{
    for (struct nota **grupo = agrupar(clase, sus_intentos); *grupo; grupo++) {
        const struct nota *elegida = la_que_cuenta(*grupo, clase.intento);
        for (struct nota *nota = *grupo; nota; nota = nota->siguiente)
            if (nota != elegida)
                marcar(nota, DUPLICADA, componer_provisional("cuenta %s", elegida->archivo));
    }
}
