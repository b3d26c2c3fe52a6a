/* Lo que el docente lee por stderr. */
#include "autoria.h"
#include "libreta.h"
#include "nucleo/base/texto.h"

#include <stdlib.h>

/* El título solo sale delante de la primera línea. Libera la línea. */
static void decir(const char **titulo, char *linea)
{
    if (*titulo)
        fprintf(stderr, "%s:\n", *titulo);
    *titulo = NULL;
    poner_linea(stderr, "  %s", linea);
    free(linea);
}

static void senalar(const char **titulo, const struct nota *nota)
{
    if (tiene_nota(nota))
        decir(titulo, componer("%s: %s", quien_es(nota), nota->archivo));
    else
        decir(titulo, componer("%s: %s, %s", quien_es(nota), nota->archivo, nota->detalle));
}

struct recuento {
    char *texto;
    int alumnos;
};

/* Empieza en {0}. */
struct recuentos {
    struct indice textos, vistos;
    struct recuento *lista;
    size_t n;
};

/* Quien repite cuenta una vez. */
static void sumar(struct recuentos *recuentos, const char *texto, size_t persona)
{
    size_t numero = indice_anotar(&recuentos->textos, texto), antes = recuentos->vistos.n;
    if (numero == recuentos->n)
        AGREGAR(recuentos->lista, recuentos->n, ((struct recuento){copiar(texto), 0}));
    char *suyo = componer("%zu %zu", numero, persona);
    recuentos->lista[numero].alumnos += indice_anotar(&recuentos->vistos, suyo) == antes;
    free(suyo);
}

static int por_alumnos(const void *uno, const void *otro)
{
    const struct recuento *a = uno, *b = otro;
    return a->alumnos != b->alumnos ? b->alumnos - a->alumnos : strcmp(a->texto, b->texto);
}

static void decir_y_liberar(const char *titulo, struct recuentos *recuentos)
{
    if (recuentos->n)
        qsort(recuentos->lista, recuentos->n, sizeof *recuentos->lista, por_alumnos);
    for (struct recuento *r = recuentos->lista; r < recuentos->lista + recuentos->n; r++) {
        decir(&titulo, componer("%3d  %s", r->alumnos, r->texto));
        free(r->texto);
    }
    free(recuentos->lista);
    indice_liberar(&recuentos->textos);
    indice_liberar(&recuentos->vistos);
}

static void resumir_respuestas(struct clase clase)
{
    struct recuentos confusiones = {0}, nuevas = {0};
    size_t *personas = agrupar_por_persona(clase);
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        size_t persona = personas[nota - clase.notas];
        for (size_t i = 0; !nota->problema && i < nota->n_respuestas; i++) {
            const struct respuesta *respuesta = &nota->respuestas[i];
            if (respuesta->error)
                sumar(&confusiones, respuesta->error->confusion, persona);
            if (respuesta->preguntada)
                continue;
            char *nombre = nombre_de_pregunta(respuesta->pregunta);
            char *lugar = componer("expected/%s.txt, línea %ld: %s", nota->lab,
                                   respuesta->pregunta->linea, nombre);
            sumar(&nuevas, lugar, persona);
            free(lugar);
            free(nombre);
        }
    }
    free(personas);
    decir_y_liberar("Confusiones más frecuentes", &confusiones);
    decir_y_liberar(
        "Alumnos a los que no se hizo una pregunta, añadida después; les cuenta como fallada",
        &nuevas);
}

/* Cada pareja, una vez. */
static void nombrar_copias(struct clase clase)
{
    const struct nota *fin = clase.notas + clase.n;
    const char *copias = "Copias, con la misma ejecución",
               *calcos = "Copias, con la misma explicación";
    for (const struct nota *nota = clase.notas; nota < fin; nota++)
        if (nota->copia && strcmp(nota->copia, nota->archivo) < 0)
            decir(&copias, componer("%s y %s", nota->archivo, nota->copia));
    for (const struct nota *nota = clase.notas; nota < fin; nota++)
        if (!nota->copia && nota->calco && strcmp(nota->calco, nota->archivo) < 0)
            decir(&calcos, componer("%s y %s", nota->archivo, nota->calco));
}

static char *su_id(const struct nota *nota)
{
    if (!nota->alumno || !nota->dueno)
        return NULL;
    char *id = identidad(nota->alumno), *clave = componer("%s %s", nota->lab, id);
    free(id);
    return clave;
}

static char *su_carpeta(const struct nota *nota)
{
    if (!nota->alumno || !nota->participante)
        return NULL;
    return componer("%s %ld %s", nota->lab, nota->participante, nota->dueno);
}

/* Dos carpetas con un identificador, o una con dos: puede ser una errata, o un intento ajeno. */
static void nombrar_parejas(struct clase clase, char *(*clave_de)(const struct nota *),
                            const char *aviso)
{
    size_t *primera = agrupar(clase, clave_de);
    for (size_t i = 0; i < clase.n; i++) {
        const struct nota *nota = &clase.notas[i], *anterior = &clase.notas[primera[i]];
        if (nota == anterior || (misma_mano(nota, anterior) && mismo_id(nota, anterior)))
            continue;
        poner_linea(stderr, "%s: %s y %s", aviso, anterior->archivo, nota->archivo);
    }
    free(primera);
}

void dar_parte(struct clase clase)
{
    const struct nota *fin = clase.notas + clase.n;
    size_t calificadas = 0, apartadas = 0;
    for (const struct nota *nota = clase.notas; nota < fin; nota++) {
        calificadas += tiene_nota(nota);
        apartadas += nota->problema == DUPLICADA || nota->problema == OTRO_LABORATORIO;
    }
    fprintf(stderr, "Archivos: %zu; calificados: %zu; con algún problema: %zu", clase.n,
            calificadas, clase.n - calificadas - apartadas);
    if (apartadas)
        fprintf(stderr, "; de otro intento o de otro laboratorio: %zu", apartadas);
    fputs(".\n", stderr);
    resumir_respuestas(clase);
    nombrar_copias(clase);
    nombrar_parejas(clase, su_id, "Con el mismo identificador");
    nombrar_parejas(clase, su_carpeta, "Con dos identificadores en una carpeta");

    const char *tardios = "No entregan su primer intento, y cuenta uno posterior";
    const char *cambios = "Al rejuzgar, el veredicto no es el que traían";
    const char *sin_medir = "Quedan sin nota, porque no se pudo medir";
    const char *conflictos = "En conflicto, y sin nota hasta que decidas de quién son";
    for (const struct nota *nota = clase.notas; nota < fin; nota++)
        if (clase.intento == EL_PRIMERO && tiene_nota(nota) && nota->intento > 1)
            senalar(&tardios, nota);
    for (const struct nota *nota = clase.notas; nota < fin; nota++)
        if (nota->cambio)
            decir(&cambios, componer("%s: %s", nota->archivo, nota->cambio));
    for (const struct nota *nota = clase.notas; nota < fin; nota++)
        if (!nota->problema && !tiene_nota(nota))
            senalar(&sin_medir, nota);
    for (const struct nota *nota = clase.notas; nota < fin; nota++)
        if (nota->problema == EN_CONFLICTO)
            decir(&conflictos, componer("%s: %s; valdría %s", nota->archivo, nota->detalle,
                                        nota->puntos == SIN_NOTA ? "nada" : NUMERO(nota->puntos)));
}

void avisar_de_los_sueltos(const struct cruce *cruce, bool del_curso)
{
    const char *ausentes = "No han entregado nada", *sin_fila = "No corresponden a ninguna fila";
    const char *sin_nota = del_curso ? "No se pueden calificar, y cuentan 0 si no hay otro intento"
                                     : "Han entregado, pero quedan sin nota";
    const struct nota *notas = cruce->clase.notas, *fin = notas + cruce->clase.n;
    struct eleccion *de = elegir(cruce, NULL);
    for (size_t i = 0; i < cruce->n; i++)
        if (!de[i].nota)
            decir(&ausentes, copiar(nombre_de(&cruce->personas[i])));
    for (const struct nota *nota = notas; nota < fin; nota++) {
        if (!nota->problema || nota->problema == DUPLICADA || nota->problema == EN_CONFLICTO ||
            nota->titular == NINGUNO)
            continue;
        bool era_una = nota->problema != OTRO_LABORATORIO && !strstr(nota->archivo, TEXTO_EN_LINEA);
        if (del_curso ? era_una : de[nota->titular].nota == nota)
            senalar(&sin_nota, nota);
    }
    for (const struct nota *nota = notas; nota < fin; nota++)
        if (nota->titular == NINGUNO && nota->problema != DUPLICADA &&
            nota->problema != EN_CONFLICTO)
            senalar(&sin_fila, nota);
    free(de);
}
