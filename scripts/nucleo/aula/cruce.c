#include "cruce.h"
#include "autoria.h"
#include "base/texto.h"
#include "nombres.h"

#include <stdlib.h>

#define VARIAS (NINGUNO - 1) /* el dato es de más de una persona */

static char *clave_del_dato(enum dato dato, const char *texto)
{
    char *normal = dato == NOMBRE ? palabras_del_nombre(texto) : id_comparable(texto);
    return componer("%d %s", dato, normal);
}

static void apuntar_dato(struct cruce *cruce, enum dato dato, const char *texto)
{
    if (!*texto)
        return;
    char *clave = clave_del_dato(dato, texto);
    size_t conocidos = cruce->datos.n, numero = indice_anotar(&cruce->datos, clave);
    if (numero == conocidos)
        AGREGAR(cruce->de_quien, conocidos, cruce->n - 1);
    else if (cruce->de_quien[numero] != cruce->n - 1)
        cruce->de_quien[numero] = VARIAS;
}

void apuntar_persona(struct cruce *cruce, struct renglon *renglon, const char *nombre,
                     const char *grupo)
{
    char *clave = nombre_de_grupo(grupo);
    struct persona persona = {renglon, copiar(nombre), NINGUNO};
    if (*clave)
        persona.grupo = indice_anotar(&cruce->grupos, clave);
    AGREGAR(cruce->personas, cruce->n, persona);
    apuntar_dato(cruce, NOMBRE, nombre);
}

void apuntar_participante(struct cruce *cruce, const char *numero)
{
    cruce->con_participantes = true;
    apuntar_dato(cruce, PARTICIPANTE, numero);
}

void apuntar_id(struct cruce *cruce, const char *id)
{
    apuntar_dato(cruce, ID, id);
    char *usuario = componer("%.*s", (int)strcspn(id, "@"), id);
    if (!igual(usuario, id))
        apuntar_dato(cruce, USUARIO_DEL_CORREO, usuario);
}

/* Devuelve una persona, VARIAS o NINGUNO. El texto puede ser NULL. */
static size_t quien(const struct cruce *cruce, enum dato dato, const char *texto)
{
    char *clave = clave_del_dato(dato, texto ? texto : "");
    size_t numero = indice_buscar(&cruce->datos, clave);
    if (numero != NINGUNO)
        return cruce->de_quien[numero];
    return dato == ID ? quien(cruce, USUARIO_DEL_CORREO, texto) : NINGUNO;
}

static size_t grupo_llamado(const struct cruce *cruce, const char *nombre)
{
    char *clave = nombre_de_grupo(nombre);
    size_t grupo = indice_buscar(&cruce->grupos, clave);
    return grupo == NINGUNO ? NINGUNO : cruce->n + grupo;
}

static bool figura_en(const struct cruce *cruce, size_t persona, size_t titular)
{
    if (persona >= cruce->n || titular == NINGUNO)
        return false;
    return titular < cruce->n ? persona == titular
                              : cruce->personas[persona].grupo == titular - cruce->n;
}

/* El número solo no basta, porque los grupos y las demás tareas usan los mismos números. */
static size_t titular_en_moodle(const struct cruce *cruce, const struct nota *nota, size_t del_id)
{
    size_t numerada = quien(cruce, PARTICIPANTE, NUMERO((double)nota->participante));
    size_t grupo = grupo_llamado(cruce, nota->dueno);
    if (grupo != NINGUNO || numerada >= cruce->n)
        return grupo;
    const struct persona *persona = &cruce->personas[numerada];
    bool a_ciegas = es_anonimo(nota->dueno) || (!*persona->nombre && persona->grupo == NINGUNO);
    bool es_ella = a_ciegas || numerada == del_id || se_parecen(nota->dueno, persona->nombre);
    return es_ella ? numerada : NINGUNO;
}

/* Una lista no tiene los números de Moodle. Si el nombre no decide, queda el identificador. */
static size_t titular_en_lista(const struct cruce *cruce, struct nota *nota, size_t del_id)
{
    size_t grupo = grupo_llamado(cruce, nota->dueno), nombrada = quien(cruce, NOMBRE, nota->dueno);
    if (grupo != NINGUNO)
        return grupo;
    if (nombrada < cruce->n)
        return nombrada;
    if (del_id >= cruce->n)
        return NINGUNO;
    if (es_anonimo(nota->dueno) || se_parecen(nota->dueno, cruce->personas[del_id].nombre))
        return del_id;
    nota->carpeta_desconocida = nombrada == NINGUNO;
    return nota->carpeta_desconocida ? del_id : NINGUNO;
}

/* Si el docente lo guardó en la carpeta de otra persona, los dos lo reclaman. */
static size_t titular_fuera_de_moodle(const struct cruce *cruce, const struct nota *nota,
                                      size_t del_id)
{
    size_t de_la_carpeta = quien(cruce, ID, nota->dueno);
    if (de_la_carpeta >= cruce->n)
        de_la_carpeta = quien(cruce, NOMBRE, nota->dueno);
    if (de_la_carpeta < cruce->n)
        return de_la_carpeta;
    return del_id < cruce->n ? del_id : NINGUNO;
}

/* Lo que reclama un archivo, con un número por cada texto distinto. */
struct reclamacion {
    struct nota *nota;
    size_t id, ejecucion, lab;
    size_t del_id; /* la persona que tiene ese identificador en la hoja */
    bool propio;   /* esa persona es quien lo entrega */
};

/* Dos archivos de una tarea chocan si comparten algo, y no consta que sean de la misma persona. */
static bool chocan(const struct cruce *cruce, const struct reclamacion *a,
                   const struct reclamacion *b)
{
    const struct nota *una = a->nota, *otra = b->nota;
    bool con_titular = una->titular != NINGUNO && otra->titular != NINGUNO;
    bool misma_fila = con_titular && una->titular == otra->titular;
    if (a->lab != b->lab || (a->id != b->id && a->ejecucion != b->ejecucion && !misma_fila))
        return false;
    if (una->participante && otra->participante && una->remitente != otra->remitente)
        return true;
    if (a->propio && b->propio && a->del_id == b->del_id)
        return false;
    return misma_fila ? a->id != b->id && una->titular < cruce->n : con_titular;
}

static void dudar(struct nota *nota, const char *causa)
{
    char *detalle = componer("%s (trae el identificador «%s»)", causa, nota->alumno);
    marcar(nota, EN_CONFLICTO, detalle);
}

static void resolver(const struct cruce *cruce, const struct reclamacion *esta,
                     const struct reclamacion *todas, size_t n)
{
    struct nota *nota = esta->nota;
    if (nota->titular == NINGUNO)
        return;
    const struct reclamacion *rival = NULL;
    for (const struct reclamacion *otra = todas; otra < todas + n && !rival; otra++)
        if ((!esta->propio || otra->propio) && chocan(cruce, esta, otra))
            rival = otra;
    nota->rival = rival ? rival->nota : NULL;
    if (esta->del_id < cruce->n && !figura_en(cruce, esta->del_id, nota->titular))
        dudar(nota, "la carpeta es de una persona, y el identificador, de otra");
    else if (!nota->participante && esta->del_id == NINGUNO)
        dudar(nota, "su identificador no es el de la hoja");
    else if (rival && rival->ejecucion == esta->ejecucion)
        dudar(nota, "otra persona entrega la misma ejecución");
    else if (rival && rival->id == esta->id)
        dudar(nota, "otra persona entrega con el mismo identificador");
    else if (rival)
        dudar(nota, "hay entregas a su nombre con dos identificadores");
}

/* Si la tarea se entrega por grupos, lo que llega por correo es también de todo el grupo. */
static void dar_a_su_grupo(const struct cruce *cruce, const struct reclamacion *todas, size_t n)
{
    bool *por_grupos = pedir(cruce->clase.n, sizeof *por_grupos);
    for (const struct reclamacion *r = todas; r < todas + n; r++)
        por_grupos[r->lab] |= r->nota->titular != NINGUNO && r->nota->titular >= cruce->n;
    for (const struct reclamacion *r = todas; r < todas + n; r++)
        if (por_grupos[r->lab] && !r->nota->participante && r->nota->titular < cruce->n &&
            cruce->personas[r->nota->titular].grupo != NINGUNO)
            r->nota->titular = cruce->n + cruce->personas[r->nota->titular].grupo;
}

void cruzar(struct cruce *cruce)
{
    struct clase clase = cruce->clase;
    size_t *ids = agrupar(clase, su_id), *ejecuciones = agrupar(clase, su_ejecucion);
    size_t *labs = agrupar(clase, su_lab), n = 0;
    struct reclamacion *reclamaciones = pedir(clase.n + 1, sizeof *reclamaciones);
    for (size_t i = 0; i < clase.n; i++) {
        struct nota *nota = &clase.notas[i];
        char *id = id_del_archivo(nota);
        size_t del_id = quien(cruce, ID, id);
        if (!nota->participante)
            nota->titular = titular_fuera_de_moodle(cruce, nota, del_id);
        else if (cruce->con_participantes)
            nota->titular = titular_en_moodle(cruce, nota, del_id);
        else
            nota->titular = titular_en_lista(cruce, nota, del_id);
        bool propio = figura_en(cruce, del_id, nota->titular) && !nota->carpeta_desconocida;
        if (!nota->problema)
            reclamaciones[n++] =
                (struct reclamacion){nota, ids[i], ejecuciones[i], labs[i], del_id, propio};
    }
    dar_a_su_grupo(cruce, reclamaciones, n);
    for (size_t i = 0; i < n; i++)
        resolver(cruce, &reclamaciones[i], reclamaciones, n);
}

struct tarea reunir_tarea(const struct cruce *cruce, const char *lab)
{
    struct clase clase = cruce->clase;
    struct tarea tarea = {pedir(cruce->n + cruce->grupos.n + 1, sizeof(struct nota *)), true};
    for (struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        if (nota->adjunto || (lab && !puede_ser_de(nota, lab, clase)))
            continue;
        if (nota->titular != NINGUNO && es_preferible(nota, tarea.de[nota->titular], clase.intento))
            tarea.de[nota->titular] = nota;
        bool sin_dueno =
            nota->titular == NINGUNO || nota->carpeta_desconocida || nota->problema == EN_CONFLICTO;
        if (nota->problema != OTRO_LABORATORIO && (sin_dueno || es_ilegible(nota)))
            tarea.completa = false;
    }
    for (size_t i = 0; i < cruce->n; i++) {
        size_t grupo = cruce->personas[i].grupo;
        struct nota *del_grupo = grupo == NINGUNO ? NULL : tarea.de[cruce->n + grupo];
        if (del_grupo && es_preferible(del_grupo, tarea.de[i], clase.intento))
            tarea.de[i] = del_grupo;
    }
    return tarea;
}

const char *nombre_de(const struct persona *persona)
{
    return *persona->nombre ? persona->nombre : texto_de(persona->renglon, 0);
}
