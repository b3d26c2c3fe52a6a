#include "lista.h"
#include "base/texto.h"
#include "nombres.h"

#define TITULO_DEL_GRUPO "grupos?|groups?"
#define TITULO_DEL_NOMBRE                                                                          \
    "alumn[oa](/a)?|estudiante|student|(full|first|last|sur|given|family|student)? ?name|"         \
    "(primer |segundo )?(nombres?|apellidos?)"                                                     \
    "(\\(s\\)| ?[12]| completo| paterno| materno| del .*|( y|,) .*)?"

enum { FILAS_DE_UN_ROTULO = 10 }; /* más abajo, un título sería un dato de una lista sin cabecera */

static const char *clave_del_dato(enum dato_personal dato, const char *texto)
{
    const char *normal = dato == NOMBRE ? palabras_del_nombre(texto) : id_comparable(texto);
    return componer("%d %s", dato, normal);
}

size_t buscar_persona(const struct lista *lista, enum dato_personal dato, const char *texto)
{
    size_t numero = indice_buscar(&lista->datos, clave_del_dato(dato, texto ? texto : ""));
    if (numero != NINGUNO)
        return lista->de_quien[numero];
    return dato == ID ? buscar_persona(lista, USUARIO_DEL_CORREO, texto) : NINGUNO;
}

size_t buscar_grupo(const struct lista *lista, const char *nombre)
{
    size_t grupo = indice_buscar(&lista->grupos, nombre_de_grupo(nombre));
    return grupo == NINGUNO ? NINGUNO : lista->hoja->n + grupo;
}

const char *nombre_de(const struct persona *persona)
{
    return *persona->nombre ? persona->nombre : texto_de(persona->renglon, 0);
}

/* Es de la última persona que se ha apuntado. */
static void apuntar_dato(struct lista *lista, enum dato_personal dato, const char *texto)
{
    if (!*texto)
        return;
    size_t conocidos = lista->datos.n;
    size_t numero = indice_anotar(&lista->datos, clave_del_dato(dato, texto));
    if (numero == conocidos)
        AGREGAR(lista->de_quien, conocidos, lista->n - 1);
    else if (lista->de_quien[numero] != lista->n - 1)
        lista->de_quien[numero] = VARIAS;
}

enum papel { SIN_PAPEL, DE_ID, DE_NOMBRE };

static enum papel *papeles_de(const struct hoja *hoja, size_t id)
{
    enum papel *papeles = pedir(hoja->columnas, sizeof *papeles);
    for (size_t i = 0; i < hoja->columnas; i++) {
        if (i == id || se_titula(hoja->cabecera, i, TITULO_DE_UN_ID "|" TITULO_DEL_CORREO))
            papeles[i] = DE_ID;
        else if (se_titula(hoja->cabecera, i, TITULO_DEL_NOMBRE))
            papeles[i] = DE_NOMBRE;
    }
    return papeles;
}

static void apuntar_persona(struct lista *lista, struct renglon *renglon, const enum papel *papeles,
                            const char *grupo)
{
    struct persona persona = {renglon, "", NINGUNO};
    for (size_t i = 0; i < renglon->n; i++)
        if (papeles[i] == DE_NOMBRE)
            persona.nombre = recortar(componer("%s %s", persona.nombre, texto_de(renglon, i)));
    grupo = nombre_de_grupo(grupo);
    if (*grupo)
        persona.grupo = lista->hoja->n + indice_anotar(&lista->grupos, grupo);
    AGREGAR(lista->personas, lista->n, persona);
    apuntar_dato(lista, NOMBRE, persona.nombre);
    for (size_t i = 0; i < renglon->n; i++) {
        const char *id = papeles[i] == DE_ID ? texto_de(renglon, i) : "", *arroba = strchr(id, '@');
        apuntar_dato(lista, ID, id);
        if (arroba)
            apuntar_dato(lista, USUARIO_DEL_CORREO, componer("%.*s", (int)(arroba - id), id));
    }
}

/* La que tiene más identificadores de la clase y, a igualdad, la titulada como uno; o NINGUNO. */
static size_t columna_del_id(const struct hoja *hoja, struct clase clase)
{
    struct indice ids = {0};
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++)
        if (nota->id && *nota->id)
            indice_anotar(&ids, nota->id);
    size_t titulada = buscar_titulo(hoja->cabecera, TITULO_DE_UN_ID), mejor = NINGUNO, maximo = 0;
    for (size_t columna = 0; columna < hoja->columnas; columna++) {
        size_t puntos = columna == titulada;
        for (const struct renglon *r = hoja->renglones; r < hoja->renglones + hoja->n; r++)
            puntos += indice_buscar(&ids, id_comparable(texto_de(r, columna))) != NINGUNO ? 2 : 0;
        if (puntos > maximo) {
            maximo = puntos;
            mejor = columna;
        }
    }
    return mejor;
}

struct lista leer_lista(struct hoja *hoja, struct clase clase)
{
    static const char CONOCIDOS[] =
        TITULO_DE_UN_ID "|" TITULO_DEL_CORREO "|" TITULO_DEL_NOMBRE "|grupo|codigo|nota";
    if (hoja->n == 0)
        fallar("la lista está vacía");
    hoja->cabecera = buscar_cabecera(hoja, CONOCIDOS, FILAS_DE_UN_ROTULO);
    size_t id = columna_del_id(hoja, clase), grupo = buscar_titulo(hoja->cabecera, "equipo|team");
    if (grupo == NINGUNO)
        grupo = buscar_titulo(hoja->cabecera, TITULO_DEL_GRUPO);
    const enum papel *papeles = papeles_de(hoja, id);
    struct lista lista = {.hoja = hoja};
    struct renglon *renglon = hoja->cabecera ? hoja->cabecera + 1 : hoja->renglones;
    for (; renglon < hoja->renglones + hoja->n; renglon++)
        if (*texto_de(renglon, id == NINGUNO ? 0 : id))
            apuntar_persona(&lista, renglon, papeles, texto_de(renglon, grupo));
    return lista;
}

static size_t exigir_columna(const struct hoja *hoja, const char *titulo)
{
    size_t columna = buscar_titulo(hoja->cabecera, titulo);
    if (columna == NINGUNO)
        fallar(
            "a la hoja le falta la columna «%s». Solo se leen hojas en español o en inglés: pon "
            "Moodle en uno de esos idiomas, y descarga la hoja de calificaciones de la tarea",
            cambiar(titulo, "|", "» o «"));
    return columna;
}

struct lista leer_moodle(struct hoja *hoja)
{
    static const char MAXIMA[] = "Calificación máxima|Maximum Grade";
    static const char CON_PUNTOS[] = "debe calificarse con una puntuación, y no con una escala";
    struct renglon *cabecera = buscar_cabecera(hoja, TITULO_DEL_PARTICIPANTE, hoja->n);
    hoja->cabecera = cabecera;
    if (buscar_titulo(cabecera, MAXIMA) == NINGUNO &&
        buscar_titulo(cabecera, "escala|scale") != NINGUNO)
        fallar("esta tarea usa una escala: %s", CON_PUNTOS);
    size_t participante = exigir_columna(hoja, TITULO_DEL_PARTICIPANTE);
    size_t grupo = buscar_titulo(cabecera, TITULO_DEL_GRUPO);
    struct lista lista = {hoja, .de_moodle = true, .columnas.estado = NINGUNO};
    lista.columnas.nota = exigir_columna(hoja, "Calificación|Grade");
    lista.columnas.maxima = exigir_columna(hoja, MAXIMA);
    lista.columnas.comentario = buscar_titulo(cabecera, TITULO_DEL_COMENTARIO);

    const enum papel *papeles = papeles_de(hoja, NINGUNO);
    for (struct renglon *r = cabecera + 1; r < hoja->renglones + hoja->n; r++) {
        if (r->n != cabecera->n && *texto_de(r, 0))
            fallar("la fila de «%s» tiene %zu columnas, y la cabecera, %zu: Moodle la rechazaría",
                   texto_de(r, 0), r->n, cabecera->n);
        const char *numero = strpbrk(texto_de(r, participante), DIGITOS);
        const char *maxima = texto_de(r, lista.columnas.maxima);
        if (!numero)
            continue;
        if (!(leer_nota(maxima) > 0))
            fallar("la calificación máxima, «%s», no es un número: la tarea %s", maxima,
                   CON_PUNTOS);
        apuntar_persona(&lista, r, papeles, texto_de(r, grupo));
        apuntar_dato(&lista, PARTICIPANTE, numero);
    }
    if (!lista.n)
        fallar("la hoja no tiene ningún participante");
    return lista;
}
