#include "cruce.h"
#include "autoria.h"
#include "base/texto.h"
#include "nombres.h"

/* El que dice dentro o, si no se puede leer, el de su nombre. Puede ser NULL. */
static const char *id_del_archivo(const struct nota *nota)
{
    if (nota->alumno)
        return nota->alumno;
    const char *barra = strrchr(nota->archivo, '/'), *nombre = barra ? barra + 1 : nota->archivo;
    const char *fin = strstr(nombre, "-lab") ? strstr(nombre, "-lab") : strstr(nombre, "-reto");
    return fin ? componer("%.*s", (int)(fin - nombre), nombre) : NULL;
}

/* El número solo no basta, porque los grupos y las demás tareas usan los mismos números. */
static size_t titular_en_moodle(const struct lista *lista, const struct nota *nota)
{
    size_t numerada = buscar_persona(lista, PARTICIPANTE, NUMERO((double)nota->participante));
    if (numerada >= lista->n)
        return NINGUNO;
    const struct persona *persona = &lista->personas[numerada];
    bool a_ciegas = es_anonimo(nota->dueno) || (!*persona->nombre && persona->grupo == NINGUNO);
    if (a_ciegas || numerada == nota->persona_del_id || se_parecen(nota->dueno, persona->nombre))
        return numerada;
    return NINGUNO;
}

/* Una lista no tiene los números de Moodle. Si el nombre no decide, queda el identificador. */
static size_t titular_en_lista(const struct lista *lista, struct nota *nota)
{
    size_t nombrada = buscar_persona(lista, NOMBRE, nota->dueno), del_id = nota->persona_del_id;
    if (nombrada < lista->n)
        return nombrada;
    if (del_id >= lista->n)
        return NINGUNO;
    if (es_anonimo(nota->dueno) || se_parecen(nota->dueno, lista->personas[del_id].nombre))
        return del_id;
    nota->carpeta_desconocida = nombrada == NINGUNO;
    return nota->carpeta_desconocida ? del_id : NINGUNO;
}

/* Si el docente lo guardó en la carpeta de otra persona, los dos lo reclaman. */
static size_t titular_fuera_de_moodle(const struct lista *lista, const struct nota *nota)
{
    size_t titular = buscar_persona(lista, ID, nota->dueno);
    if (titular >= lista->n)
        titular = buscar_persona(lista, NOMBRE, nota->dueno);
    if (titular >= lista->n)
        titular = nota->persona_del_id;
    return titular < lista->n ? titular : NINGUNO;
}

static size_t titular_de(const struct lista *lista, struct nota *nota)
{
    if (!nota->participante)
        return titular_fuera_de_moodle(lista, nota);
    size_t grupo = buscar_grupo(lista, nota->dueno);
    if (grupo != NINGUNO)
        return grupo;
    return lista->de_moodle ? titular_en_moodle(lista, nota) : titular_en_lista(lista, nota);
}

/* Si su identificador es el de su titular, o el de alguien de su grupo. */
static bool trae_el_id_del_titular(const struct lista *lista, const struct nota *nota)
{
    size_t persona = nota->persona_del_id;
    return persona < lista->n && nota->titular != NINGUNO &&
           (nota->titular == persona || nota->titular == lista->personas[persona].grupo);
}

/* Solo disputa una nota lo que se puede calificar y viene de Moodle o tiene una fila. */
static const char *en_su_lab(const struct nota *nota, const char *clave)
{
    bool disputa = !nota->problema && (nota->participante || nota->titular != NINGUNO);
    return disputa && clave ? componer("%s/%s", nota->lab, clave) : NULL;
}

static const char *su_lab(const struct nota *nota)
{
    return en_su_lab(nota, "");
}

static const char *su_ejecucion(const struct nota *nota)
{
    return en_su_lab(nota, nota->huella);
}

static const char *su_id(const struct nota *nota)
{
    return en_su_lab(nota, nota->id);
}

static const char *su_titular(const struct nota *nota)
{
    return en_su_lab(nota, nota->titular == NINGUNO ? NULL : su_persona(nota));
}

/* Si la tarea se entrega por grupos, lo que llega por correo es también de todo el grupo. */
static void dar_a_su_grupo(const struct lista *lista, struct nota *del_lab)
{
    bool por_grupos = false;
    for (const struct nota *nota = del_lab; nota; nota = nota->siguiente)
        por_grupos |= nota->titular != NINGUNO && nota->titular >= lista->n;
    for (struct nota *nota = del_lab; por_grupos && nota; nota = nota->siguiente)
        if (!nota->participante && lista->personas[nota->titular].grupo != NINGUNO)
            nota->titular = lista->personas[nota->titular].grupo;
}

/* De dos archivos que comparten algo, si la otra le quita la nota a la primera. */
static bool es_su_rival(const struct lista *lista, const struct nota *una, const struct nota *otra)
{
    if (una->con_id_propio && !otra->con_id_propio)
        return false;
    if (una->participante && otra->participante && !igual(una->remitente, otra->remitente))
        return true;
    if (una->con_id_propio && una->persona_del_id == otra->persona_del_id)
        return false;
    if (una->titular == otra->titular)
        return una->titular < lista->n && !igual(una->id, otra->id);
    return otra->titular != NINGUNO;
}

static bool reclaman_lo_mismo(const struct nota *una, const struct nota *otra)
{
    return una->titular == otra->titular && igual(una->id, otra->id) &&
           una->con_id_propio == otra->con_id_propio &&
           (una->participante ? igual(una->remitente, otra->remitente) : !otra->participante);
}

/*
 * El rival de una nota es el primero de la clase. De varias seguidas que reclaman lo mismo basta
 * mirar una, así que la búsqueda acaba enseguida aunque sean miles.
 */
static void buscar_rivales(const struct lista *lista, struct nota *grupo, const char *disputa)
{
    const struct nota **distintas = NULL;
    size_t n = 0;
    for (const struct nota *nota = grupo; nota; nota = nota->siguiente)
        if (!n || !reclaman_lo_mismo(nota, distintas[n - 1]))
            AGREGAR(distintas, n, nota);
    for (struct nota *nota = grupo; nota; nota = nota->siguiente) {
        if (nota->titular == NINGUNO)
            continue;
        size_t i = 0;
        while (i < n && !es_su_rival(lista, nota, distintas[i]))
            i++;
        if (i < n && (!nota->rival || distintas[i] < nota->rival)) {
            nota->rival = distintas[i];
            nota->disputa = disputa;
        }
    }
}

static void marcar_conflicto(const struct lista *lista, struct nota *nota)
{
    const char *causa = nota->disputa;
    if (nota->persona_del_id < lista->n && !trae_el_id_del_titular(lista, nota))
        causa = "la carpeta es de una persona, y el identificador, de otra";
    else if (!nota->participante && nota->persona_del_id == NINGUNO)
        causa = "su identificador no es el de la hoja";
    if (causa)
        marcar(nota, EN_CONFLICTO,
               componer("%s (trae el identificador «%s»)", causa, nota->alumno));
}

void cruzar(const struct lista *lista, struct clase clase)
{
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    for (struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        nota->persona_del_id = buscar_persona(lista, ID, id_del_archivo(nota));
        nota->titular = titular_de(lista, nota);
        nota->con_id_propio = trae_el_id_del_titular(lista, nota) && !nota->carpeta_desconocida;
        arena_vaciar(&de_paso);
    }
    arena_usar(anterior);
    for (struct nota **grupo = agrupar(clase, su_lab); *grupo; grupo++)
        dar_a_su_grupo(lista, *grupo);
    for (struct nota **grupo = agrupar(clase, su_ejecucion); *grupo; grupo++)
        buscar_rivales(lista, *grupo, "otra persona entrega la misma ejecución");
    for (struct nota **grupo = agrupar(clase, su_id); *grupo; grupo++)
        buscar_rivales(lista, *grupo, "otra persona entrega con el mismo identificador");
    for (struct nota **grupo = agrupar(clase, su_titular); *grupo; grupo++)
        buscar_rivales(lista, *grupo, "hay entregas a su nombre con dos identificadores");
    for (struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++)
        if (!nota->problema && nota->titular != NINGUNO)
            marcar_conflicto(lista, nota);
}

/* Un archivo que no dice su laboratorio puede ser de cualquiera de los de su descarga. */
static bool puede_ser_de(const struct nota *nota, const char *lab)
{
    const struct indice *labs = nota->labs_de_su_descarga;
    if (nota->lab)
        return igual(nota->lab, lab);
    return !labs || !labs->n || indice_buscar(labs, lab) != NINGUNO;
}

struct tarea reunir_tarea(const struct lista *lista, struct clase clase, const char *lab)
{
    struct tarea tarea = {pedir(lista->hoja->n + lista->grupos.n, sizeof(struct nota *)), true};
    for (struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        if (nota->adjunto || (lab && !puede_ser_de(nota, lab)))
            continue;
        if (nota->titular != NINGUNO && es_preferible(nota, tarea.de[nota->titular], clase.intento))
            tarea.de[nota->titular] = nota;
        bool sin_dueno =
            nota->titular == NINGUNO || nota->carpeta_desconocida || nota->problema == EN_CONFLICTO;
        if (nota->problema != OTRO_LABORATORIO && (sin_dueno || es_ilegible(nota)))
            tarea.completa = false;
    }
    for (size_t i = 0; i < lista->n; i++) {
        size_t grupo = lista->personas[i].grupo;
        struct nota *del_grupo = grupo == NINGUNO ? NULL : tarea.de[grupo];
        if (del_grupo && es_preferible(del_grupo, tarea.de[i], clase.intento))
            tarea.de[i] = del_grupo;
    }
    return tarea;
}
