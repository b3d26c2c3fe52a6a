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

static char *su_nombre_en_su_descarga(const struct nota *nota)
{
    return nota->participante ? componer("%s%s", nota->descarga, nota->dueno) : NULL;
}

/*
 * Cada tarea de Moodle numera a su manera, así que el número solo sirve para distinguir a los
 * tocayos de una descarga. Fuera de Moodle, una carpeta puede ser de muchos.
 */
static char *nombre_del_remitente(const struct nota *nota, bool con_tocayos)
{
    if (nota->participante && (con_tocayos || es_anonimo(nota->dueno)))
        return componer("tocayo %s%s %ld", nota->descarga, nota->dueno, nota->participante);
    if (nota->participante)
        return componer("participante %s", nota->dueno);
    char *id = id_comparable(nota->alumno ? nota->alumno : nota->archivo);
    return componer("carpeta %s/%s", nota->dueno ? nota->dueno : "", id);
}

static char *su_carpeta_de_moodle(const struct nota *nota)
{
    return nota->participante ? componer("%s%zu", nota->descarga, nota->remitente) : NULL;
}

static void buscar_adjuntos(struct clase clase)
{
    size_t *carpeta = agrupar(clase, su_carpeta_de_moodle);
    bool *con_entrega = pedir(clase.n + 1, sizeof *con_entrega);
    for (size_t i = 0; i < clase.n; i++)
        con_entrega[carpeta[i]] |= clase.notas[i].alumno != NULL;
    for (size_t i = 0; i < clase.n; i++) {
        struct nota *nota = &clase.notas[i];
        nota->adjunto =
            con_entrega[carpeta[i]] && nota->problema == AJENA && !nota->alumno && !nota->sin_abrir;
    }
}

void buscar_remitentes(struct clase clase)
{
    struct nota *notas = clase.notas;
    size_t comunes = clase.n > 1 ? carpetas_comunes(clase) : 0;
    for (struct nota *nota = notas; nota < notas + clase.n; nota++) {
        const char *resto = nota->archivo + comunes, *barra = strchr(resto, '/');
        if (!es_de_moodle(nota) && barra)
            nota->dueno = componer("%.*s", (int)(barra - resto), resto);
    }

    size_t *primera = agrupar(clase, su_nombre_en_su_descarga);
    bool *con_tocayos = pedir(clase.n + 1, sizeof *con_tocayos);
    for (size_t i = 0; i < clase.n; i++)
        con_tocayos[primera[i]] |= notas[i].participante != notas[primera[i]].participante;
    struct indice remitentes = {0};
    for (size_t i = 0; i < clase.n; i++) {
        char *nombre = nombre_del_remitente(&notas[i], con_tocayos[primera[i]]);
        notas[i].remitente = indice_anotar(&remitentes, nombre);
    }
    buscar_adjuntos(clase);
}

char *su_id(const struct nota *nota)
{
    return nota->alumno ? id_comparable(nota->alumno) : NULL;
}

char *su_lab(const struct nota *nota)
{
    return nota->lab ? copiar(nota->lab) : NULL;
}

char *su_ejecucion(const struct nota *nota)
{
    return nota->huella ? copiar(nota->huella) : NULL;
}

/* Una copia no desplaza a lo de otra persona, aunque traiga su identificador. */
char *su_persona(const struct nota *nota)
{
    if (nota->titular != NINGUNO)
        return componer("fila %zu", nota->titular);
    if (nota->participante || nota->copia || !nota->alumno)
        return componer("remitente %zu", nota->remitente);
    return su_id(nota);
}

char *id_del_archivo(const struct nota *nota)
{
    if (nota->alumno)
        return copiar(nota->alumno);
    const char *barra = strrchr(nota->archivo, '/'), *nombre = barra ? barra + 1 : nota->archivo;
    const char *fin = strstr(nombre, "-lab") ? strstr(nombre, "-lab") : strstr(nombre, "-reto");
    return fin ? componer("%.*s", (int)(fin - nombre), nombre) : NULL;
}

bool puede_ser_de(const struct nota *nota, const char *lab, struct clase clase)
{
    if (nota->lab)
        return igual(nota->lab, lab);
    bool con_otro = false;
    for (const struct nota *otra = clase.notas; otra < clase.notas + clase.n; otra++) {
        if (!otra->lab || !otra->descarga || !nota->descarga ||
            !igual(otra->descarga, nota->descarga))
            continue;
        if (igual(otra->lab, lab))
            return true;
        con_otro = true;
    }
    return !con_otro;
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
    return palabras - rotulos >= PALABRAS_PARA_SOSPECHAR ? clave.bytes : NULL;
}

/* Da a cada nota la de otra persona con su misma clave, o NULL. */
static const struct nota **emparejar(struct clase clase, char *(*clave_de)(const struct nota *))
{
    const struct nota **parejas = pedir(clase.n + 1, sizeof(const struct nota *));
    size_t *primera = agrupar(clase, clave_de);
    for (size_t i = 0; i < clase.n; i++) {
        const struct nota *nota = &clase.notas[i], *anterior = &clase.notas[primera[i]];
        if (nota->remitente != anterior->remitente) {
            parejas[i] = anterior;
            parejas[primera[i]] = nota;
        }
    }
    for (size_t i = 0; i < clase.n; i++)
        if (!parejas[i])
            parejas[i] = parejas[primera[i]];
    return parejas;
}

void buscar_copias(struct clase clase)
{
    const struct nota **copias = emparejar(clase, su_ejecucion);
    const struct nota **parejas = emparejar(clase, su_explicacion);
    for (size_t i = 0; i < clase.n; i++) {
        clase.notas[i].copia = copias[i];
        clase.notas[i].misma_explicacion = parejas[i];
    }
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

static char *clave_de_intentos(const struct nota *nota)
{
    if (nota->problema)
        return NULL;
    char *persona = su_persona(nota), *id = nota->titular == NINGUNO ? su_id(nota) : copiar("");
    return componer("%s/%s/%s", nota->lab, persona, id);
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
    }
}
