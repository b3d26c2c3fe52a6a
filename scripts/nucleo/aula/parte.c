#include "parte.h"
#include "autoria.h"
#include "base/texto.h"

#include <stdlib.h>

static const char *const TITULOS[ASUNTOS] = {
    [CONFLICTOS] = "En conflicto; escribe sus notas en la hoja (aquí van sobre 100)",
    [SIN_FILA] = "Sin una fila segura; corrige la hoja, si es la de esta tarea, o quítalos",
    [CARPETAS] = "Carpetas que la lista no nombra; ponlas en su columna «Nombre» o «Equipo»",
    [SIN_CALIFICAR] = "No se pueden calificar; pide otro archivo, o pon tú la nota",
    [COPIAS] = "Copias, que conservan su nota; cámbiala si procede",
    [REJUZGADAS] = "Al rejuzgar cambia el veredicto, y cuenta el nuevo; mira por qué",
    [TARDIOS] = "No entregan su primer intento, y cuenta uno posterior; pídeselo",
    [SELLADAS] = "Cajas selladas, sin nota hasta que repitas con --secreto",
    [NO_SON_NUMEROS] = "No son números, y dejan pendiente la media; corrígelos",
    [PENDIENTES] = "Sin entrega, pero pendientes; resuelve lo de arriba, o escribe su nota",
    [AUSENTES] = "Sin entrega",
    [SIN_ARCHIVO] = "Conservan su nota, aunque aquí no hay una entrega suya",
    [CAMBIADAS] = "Cambian notas que puso el kit; si ya las subiste, corrígelas también allí",
    [CONSERVADAS] = "Se conservan tus notas; vacía la celda si quieres la del kit",
    [PESOS] = "La nota es la media de",
};

#define VALOR(nota) ((nota)->puntos == SIN_NOTA ? "nada" : NUMERO((nota)->puntos))

static struct {
    char **textos;
    size_t n;
} apuntes[ASUNTOS];

void apuntar_asunto(enum asunto asunto, const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    char *texto = vcomponer(formato, argumentos);
    va_end(argumentos);
    AGREGAR(apuntes[asunto].textos, apuntes[asunto].n, presentable(texto));
}

static void decir(enum asunto asunto)
{
    bool seguidos = asunto == CARPETAS || asunto >= TARDIOS; /* son nombres, y caben en una línea */
    if (!apuntes[asunto].n)
        return;
    fprintf(stderr, "%s:", TITULOS[asunto]);
    for (size_t i = 0; i < apuntes[asunto].n; i++)
        fprintf(stderr, "%s%s", !seguidos ? "\n  " : i ? "; " : " ", apuntes[asunto].textos[i]);
    fputs(seguidos ? ".\n" : "\n", stderr);
}

struct confusion {
    const char *nombre;
    int alumnos;
};

static int por_alumnos(const void *una, const void *otra)
{
    const struct confusion *a = una, *b = otra;
    return a->alumnos != b->alumnos ? b->alumnos - a->alumnos : strcmp(a->nombre, b->nombre);
}

/* Quien repite una cuenta una vez. */
static void resumir_confusiones(struct clase clase)
{
    struct indice nombres = {0}, vistas = {0};
    struct confusion *lista = NULL;
    size_t n = 0, *personas = agrupar(clase, su_persona);
    for (size_t i = 0; i < clase.n; i++) {
        const struct nota *nota = &clase.notas[i];
        for (size_t j = 0; !nota->problema && j < nota->n_respuestas; j++) {
            const struct error *error = nota->respuestas[j].error;
            if (!error)
                continue;
            size_t numero = indice_anotar(&nombres, error->confusion), antes = vistas.n;
            if (numero >= n)
                AGREGAR(lista, n, ((struct confusion){error->confusion, 0}));
            char *suya = componer("%zu %zu", numero, personas[i]);
            lista[numero].alumnos += indice_anotar(&vistas, suya) == antes;
        }
    }
    if (n) {
        qsort(lista, n, sizeof *lista, por_alumnos);
        fputs("Confusiones más frecuentes:\n", stderr);
    }
    for (size_t i = 0; i < n; i++)
        poner_linea(stderr, "  %3d  %s", lista[i].alumnos, lista[i].nombre);
}

/* El docente ya ha escrito la nota de todas sus filas. */
static bool esta_resuelta(const struct nota *nota)
{
    return nota->filas_con_nota && !nota->filas_sin_nota;
}

/* Dos que se disputan la nota son un solo asunto. */
static void apuntar_conflicto(const struct nota *nota)
{
    const struct nota *rival = nota->rival;
    if (rival && rival->rival == nota && !esta_resuelta(rival)) {
        if (nota < rival)
            apuntar_asunto(CONFLICTOS, "%s y %s: %s; valdrían %s y %s", nota->archivo,
                           rival->archivo, nota->detalle, VALOR(nota), VALOR(rival));
    } else if (nota->copia) {
        apuntar_asunto(CONFLICTOS, "%s: es la misma ejecución que %s; valdría %s", nota->archivo,
                       nota->copia->archivo, VALOR(nota));
    } else {
        apuntar_asunto(CONFLICTOS, "%s: %s; valdría %s", nota->archivo, nota->detalle, VALOR(nota));
    }
}

/* Una línea con todas las que repiten algo de esta. La ejecución de un conflicto ya se ha dicho. */
static void apuntar_copias(const struct nota *nota, struct clase clase)
{
    if (!nota->copia && !nota->misma_explicacion)
        return;
    struct contenido lista;
    FILE *texto = escribir_en(&lista);
    for (const struct nota *otra = nota + 1; otra < clase.notas + clase.n; otra++) {
        if (otra->copia == nota && nota->problema != EN_CONFLICTO && otra->problema != EN_CONFLICTO)
            fprintf(texto, "; %s repite su ejecución", otra->archivo);
        else if (otra->misma_explicacion == nota && otra->copia != nota)
            fprintf(texto, "; %s repite su explicación", otra->archivo);
    }
    fclose(texto);
    if (lista.n)
        apuntar_asunto(COPIAS, "%s%s", nota->archivo, lista.bytes);
}

static char *su_id_en_moodle(const struct nota *nota)
{
    return nota->participante && !nota->problema && !nota->copia ? su_id(nota) : NULL;
}

/* Con una hoja serían conflictos. */
static void apuntar_ids_repetidos(struct clase clase)
{
    size_t *primera = agrupar(clase, su_id_en_moodle);
    for (size_t i = 0; i < clase.n; i++) {
        const struct nota *nota = &clase.notas[i], *anterior = &clase.notas[primera[i]];
        if (nota->remitente != anterior->remitente && igual(nota->lab, anterior->lab))
            apuntar_asunto(COPIAS, "%s; %s repite su identificador", anterior->archivo,
                           nota->archivo);
    }
}

/* Sin nadie pendiente, da igual que sean de un grupo. */
static void apuntar_carpetas(struct clase clase)
{
    struct indice dichas = {0};
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        size_t antes = dichas.n;
        if (apuntes[PENDIENTES].n && nota->carpeta_desconocida && tiene_nota(nota) &&
            indice_anotar(&dichas, nota->dueno) == antes)
            apuntar_asunto(CARPETAS, "%s", nota->dueno);
    }
}

/* De lo que alguien sube sin que sea una entrega, basta nombrar el primer archivo. */
static bool se_calla(const struct nota *nota, struct clase clase)
{
    bool es_un_ensayo = nota->problema == OTRA_CLAVE && !nota->sellada;
    if (nota->problema == DUPLICADA || nota->problema == OTRO_LABORATORIO || es_un_ensayo)
        return !nota->filas_sin_nota;
    const struct nota *anterior = nota > clase.notas ? nota - 1 : NULL;
    return nota->adjunto || (nota->problema == AJENA && anterior && anterior->problema == AJENA &&
                             !anterior->adjunto && anterior->remitente == nota->remitente);
}

static void apuntar_archivo(const struct nota *nota, bool con_hoja)
{
    if (nota->cambio)
        apuntar_asunto(REJUZGADAS, "%s: %s", nota->archivo, nota->cambio);
    if (tiene_nota(nota) && con_hoja && nota->titular == NINGUNO)
        apuntar_asunto(SIN_FILA, "%s: es de «%s», y valdría %d", nota->archivo, nota->alumno,
                       nota->puntos);
    if (tiene_nota(nota) || esta_resuelta(nota))
        return;
    if (nota->problema == EN_CONFLICTO)
        apuntar_conflicto(nota);
    else if (nota->problema == SELLADA)
        apuntar_asunto(SELLADAS, "%s", quien_es(nota));
    else
        apuntar_asunto(SIN_CALIFICAR, "%s: %s", nota->archivo, nota->detalle);
}

void dar_parte(struct clase clase, bool con_hoja)
{
    size_t calificadas = 0, apartadas = 0;
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        calificadas += tiene_nota(nota);
        apartadas += nota->problema == DUPLICADA || nota->problema == OTRO_LABORATORIO;
        if (!se_calla(nota, clase))
            apuntar_archivo(nota, con_hoja);
        apuntar_copias(nota, clase);
        if (clase.intento == EL_PRIMERO && tiene_nota(nota) && nota->intento > 1)
            apuntar_asunto(TARDIOS, "%s", quien_es(nota));
    }
    fprintf(stderr, "Archivos: %zu; calificados: %zu; con algún problema: %zu", clase.n,
            calificadas, clase.n - calificadas - apartadas);
    if (apartadas)
        fprintf(stderr, "; de otro intento o de otro laboratorio: %zu", apartadas);
    fputs(".\n", stderr);
    if (con_hoja) {
        apuntar_carpetas(clase);
    } else {
        resumir_confusiones(clase);
        apuntar_ids_repetidos(clase);
    }
    for (enum asunto asunto = CONFLICTOS; asunto < ASUNTOS; asunto++)
        decir(asunto);
}
