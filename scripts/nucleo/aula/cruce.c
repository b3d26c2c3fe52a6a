#include "cruce.h"
#include "autoria.h"
#include "nombres.h"
#include "nucleo/base/texto.h"

#include <stdlib.h>

#define VARIAS (NINGUNO - 1) /* una seña que comparten dos personas */

/* NULL si el texto no dice nada, como «, », que son dos celdas vacías. */
static char *clave_de(enum sena sena, const char *texto)
{
    char *normal = sena == POR_NOMBRE ? palabras_del_nombre(texto) : identidad(texto);
    char *clave = normal[strspn(normal, " ")] ? componer("%d%s", sena, normal) : NULL;
    free(normal);
    return clave;
}

void apuntar_persona(struct cruce *cruce, struct renglon *renglon, const char *nombre,
                     const char *grupo)
{
    char *clave = nombre_de_grupo(grupo);
    struct persona persona = {renglon, copiar(nombre), NINGUNO, NINGUNO};
    if (*clave)
        persona.grupo = indice_anotar(&cruce->grupos, clave);
    AGREGAR(cruce->personas, cruce->n, persona);
    free(clave);
}

void apuntar_sena(struct cruce *cruce, enum sena sena, const char *texto)
{
    char *clave = sena == POR_NOMBRE && es_numero(texto) ? NULL : clave_de(sena, texto);
    if (!clave)
        return;
    size_t conocidas = cruce->senas.n, numero = indice_anotar(&cruce->senas, clave);
    if (numero == conocidas)
        AGREGAR(cruce->de_quien, conocidas, cruce->n - 1);
    else if (cruce->de_quien[numero] != cruce->n - 1)
        cruce->de_quien[numero] = VARIAS;
    if (sena == POR_ID)
        cruce->personas[cruce->n - 1].id = numero;
    free(clave);
}

static size_t buscar_sena(const struct cruce *cruce, enum sena sena, const char *texto)
{
    char *clave = clave_de(sena, texto ? texto : "");
    size_t numero = clave ? indice_buscar(&cruce->senas, clave) : NINGUNO;
    free(clave);
    return numero;
}

/* Una persona, VARIAS o NINGUNO. El texto puede ser NULL. */
static size_t quien(const struct cruce *cruce, enum sena sena, const char *texto)
{
    size_t numero = buscar_sena(cruce, sena, texto);
    return numero == NINGUNO ? NINGUNO : cruce->de_quien[numero];
}

/* El titular, si es la carpeta de un grupo. Entonces su número no es el de ningún participante. */
static size_t grupo_de(const struct cruce *cruce, const struct nota *nota)
{
    if (!nota->participante)
        return NINGUNO;
    size_t persona = quien(cruce, POR_PARTICIPANTE, NUMERO((double)nota->participante));
    if (persona < cruce->n && persona == quien(cruce, POR_NOMBRE, nota->dueno))
        return NINGUNO;
    char *clave = nombre_de_grupo(nota->dueno);
    size_t grupo = indice_buscar(&cruce->grupos, clave);
    free(clave);
    return grupo == NINGUNO ? NINGUNO : cruce->n + grupo;
}

static bool figura_en(const struct cruce *cruce, size_t persona, size_t titular)
{
    if (titular < cruce->n)
        return persona == titular;
    return cruce->personas[persona].grupo == titular - cruce->n;
}

/* Si la carpeta lleva el nombre de esa persona, y no más bien el de otra. */
static bool es_su_carpeta(const struct cruce *cruce, size_t persona, const struct nota *nota)
{
    if (persona >= cruce->n || !nota->dueno)
        return false;
    size_t exacta = quien(cruce, POR_NOMBRE, nota->dueno);
    if (exacta < cruce->n)
        return exacta == persona;
    /* Una fila de Moodle solo trae el nombre; la de una lista, también otras celdas. */
    const char *nombre = cruce->personas[persona].nombre;
    return cabe_en_el_nombre(nota->dueno, nombre) ||
           (cruce->manda == POR_PARTICIPANTE && cabe_en_el_nombre(nombre, nota->dueno));
}

static void dudar(struct nota *nota, const char *causa)
{
    char *detalle = componer("%s (trae el identificador «%s»)", causa, nota->alumno);
    marcar(nota, EN_CONFLICTO, detalle);
    free(detalle);
}

static void revisar_el_id(const struct cruce *cruce, struct nota *nota)
{
    size_t persona = quien(cruce, POR_ID, nota->alumno);
    if (!nota->problema && persona < cruce->n && !figura_en(cruce, persona, nota->titular))
        dudar(nota, "la carpeta es de una persona, y el identificador, de otra");
}

static void atribuir_por_carpeta(const struct cruce *cruce, struct nota *nota, bool hay_grupos)
{
    size_t persona = quien(cruce, POR_PARTICIPANTE, NUMERO((double)nota->participante));
    nota->aparente = persona;
    nota->titular = grupo_de(cruce, nota);
    if (nota->titular == NINGUNO && persona < cruce->n) {
        bool a_ciegas = !*cruce->personas[persona].nombre || es_anonimo(nota->dueno);
        bool con_su_id = quien(cruce, POR_ID, nota->alumno) == persona;
        if ((a_ciegas && !hay_grupos) || con_su_id || es_su_carpeta(cruce, persona, nota))
            nota->titular = persona;
        else if (!nota->problema)
            dudar(nota,
                  "en la hoja, su número es de otra persona: ¿es de un grupo, o de otra tarea?");
    }
    if (nota->titular != NINGUNO)
        revisar_el_id(cruce, nota);
}

static void atribuir_por_id(const struct cruce *cruce, struct nota *nota)
{
    size_t persona = quien(cruce, POR_ID, nota->alumno), de_la_carpeta = grupo_de(cruce, nota);
    if (de_la_carpeta == NINGUNO)
        de_la_carpeta = quien(cruce, POR_ID, nota->dueno);
    if (de_la_carpeta >= VARIAS)
        de_la_carpeta = quien(cruce, POR_NOMBRE, nota->dueno);
    nota->aparente = persona;
    nota->titular = de_la_carpeta < VARIAS ? de_la_carpeta : persona;
    if (nota->titular == VARIAS)
        nota->titular = NINGUNO;
    if (nota->problema)
        return;
    if (persona == VARIAS && de_la_carpeta >= VARIAS)
        dudar(nota, "la lista tiene dos filas con su identificador");
    else if (persona == NINGUNO && nota->titular < cruce->n)
        dudar(nota, "su identificador no es el de la lista");
    else if (nota->titular != NINGUNO)
        revisar_el_id(cruce, nota);
}

static char *lo_que_reclama(const struct nota *nota)
{
    if (nota->problema || nota->titular == NINGUNO || !nota->dueno)
        return NULL;
    return componer("%s %zu", nota->lab, nota->titular);
}

/* Dos personas dicen ser la misma. Si la hoja da la razón a una sola, esa conserva su nota. */
static void buscar_disputas(const struct cruce *cruce)
{
    struct nota *notas = cruce->clase.notas;
    size_t n = cruce->clase.n, *primera = agrupar(cruce->clase, lo_que_reclama);
    struct disputa {
        const struct nota *suya; /* la primera cuya carpeta lleva el nombre del titular */
        bool entre_todas, entre_las_suyas;
    } *disputas = pedir(n + 1, sizeof *disputas);
    for (size_t i = 0; i < n; i++) {
        struct disputa *disputa = &disputas[primera[i]];
        disputa->entre_todas |= son_rivales(&notas[primera[i]], &notas[i]);
        if (!es_su_carpeta(cruce, notas[i].titular, &notas[i]))
            continue;
        if (!disputa->suya)
            disputa->suya = &notas[i];
        disputa->entre_las_suyas |= son_rivales(disputa->suya, &notas[i]);
    }
    for (size_t i = 0; i < n; i++) {
        const struct disputa *disputa = &disputas[primera[i]];
        if (disputa->entre_las_suyas ||
            (disputa->entre_todas && !es_su_carpeta(cruce, notas[i].titular, &notas[i])))
            dudar(&notas[i], "otra carpeta trae una entrega distinta de la misma persona");
    }
    free(disputas);
    free(primera);
}

void cruzar(struct cruce *cruce, enum sena manda)
{
    struct nota *notas = cruce->clase.notas;
    cruce->manda = manda;
    bool hay_grupos = false;
    for (size_t i = 0; i < cruce->clase.n; i++)
        hay_grupos |= grupo_de(cruce, &notas[i]) != NINGUNO;
    for (size_t i = 0; i < cruce->clase.n; i++) {
        if (manda == POR_ID)
            atribuir_por_id(cruce, &notas[i]);
        else
            atribuir_por_carpeta(cruce, &notas[i], hay_grupos);
    }
    buscar_disputas(cruce);
}

struct eleccion *elegir(const struct cruce *cruce, const char *lab)
{
    struct clase clase = cruce->clase;
    struct eleccion *de = pedir(cruce->n + cruce->grupos.n + 1, sizeof *de);
    /* En una lista, un conflicto alcanza a toda fila que lleve su identificador. */
    struct eleccion *del_id = pedir(cruce->senas.n + 1, sizeof *del_id);
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        if (lab && !(nota->lab && igual(nota->lab, lab)))
            continue;
        if (nota->aparente < cruce->n && nota->problema != OTRO_LABORATORIO)
            de[nota->aparente].desmentida = true;
        if (nota->titular != NINGUNO && es_preferible(nota, de[nota->titular].nota, clase.intento))
            de[nota->titular].nota = nota;
        bool en_duda = nota->problema == EN_CONFLICTO && cruce->manda == POR_ID;
        size_t id = en_duda ? buscar_sena(cruce, POR_ID, nota->alumno) : NINGUNO;
        if (id != NINGUNO)
            del_id[id].nota = nota;
    }
    for (size_t i = 0; i < cruce->n; i++) {
        size_t grupo = cruce->personas[i].grupo, id = cruce->personas[i].id;
        const struct nota *del_grupo = grupo == NINGUNO ? NULL : de[cruce->n + grupo].nota;
        if (del_grupo && es_preferible(del_grupo, de[i].nota, clase.intento))
            de[i].nota = del_grupo;
        const struct nota *dudosa = id == NINGUNO ? NULL : del_id[id].nota;
        if (dudosa && es_preferible(dudosa, de[i].nota, clase.intento))
            de[i].nota = dudosa;
    }
    free(del_id);
    return de;
}

const char *nombre_de(const struct persona *persona)
{
    return *persona->nombre ? persona->nombre : texto_de(persona->renglon, 0);
}

void cruce_liberar(struct cruce *cruce)
{
    for (size_t i = 0; i < cruce->n; i++)
        free(cruce->personas[i].nombre);
    free(cruce->personas);
    free(cruce->de_quien);
    indice_liberar(&cruce->senas);
    indice_liberar(&cruce->grupos);
}
