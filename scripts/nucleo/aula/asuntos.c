#include "asuntos.h"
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

struct frecuencia {
    const char *texto;
    int veces;
};

static int por_frecuencia(const void *una, const void *otra)
{
    const struct frecuencia *a = una, *b = otra;
    return a->veces != b->veces ? b->veces - a->veces : strcmp(a->texto, b->texto);
}

void escribir_recuento(FILE *destino, const char *const *textos, size_t n)
{
    struct indice distintos = {0};
    struct frecuencia *frecuencias = pedir(n, sizeof *frecuencias);
    for (size_t i = 0; i < n; i++) {
        struct frecuencia *frecuencia = &frecuencias[indice_anotar(&distintos, textos[i])];
        frecuencia->texto = textos[i];
        frecuencia->veces++;
    }
    qsort(frecuencias, distintos.n, sizeof *frecuencias, por_frecuencia);
    for (size_t i = 0; i < distintos.n; i++)
        fprintf(destino, "%5d  %s\n", frecuencias[i].veces, presentable(frecuencias[i].texto));
}

/* Quien repite una cuenta una vez. */
static void resumir_confusiones(struct clase clase)
{
    const char **confusiones = NULL;
    size_t n = 0;
    for (struct nota **grupo = agrupar(clase, su_persona); *grupo; grupo++) {
        struct indice suyas = {0};
        for (const struct nota *nota = *grupo; nota; nota = nota->siguiente) {
            for (size_t i = 0; !nota->problema && i < nota->n_respuestas; i++) {
                const struct error_previsto *error = nota->respuestas[i].error;
                if (error && es_nuevo(&suyas, error->confusion))
                    AGREGAR(confusiones, n, error->confusion);
            }
        }
    }
    if (n)
        fputs("Confusiones más frecuentes:\n", stderr);
    escribir_recuento(stderr, confusiones, n);
}

/* El docente ya ha escrito la nota de todas sus filas. */
static bool esta_resuelta(const struct nota *nota)
{
    return nota->filas_con_nota && !nota->filas_sin_nota;
}

/* Dos que se disputan la nota son un solo asunto. */
static void apuntar_conflicto(const struct nota *nota)
{
    const struct nota *rival = nota->rival, *copia = nota->repite[SU_EJECUCION];
    if (rival && rival->rival == nota && !esta_resuelta(rival)) {
        if (nota < rival)
            apuntar_asunto(CONFLICTOS, "%s y %s: %s; valdrían %s y %s", nota->archivo,
                           rival->archivo, nota->detalle, VALOR(nota), VALOR(rival));
    } else if (copia) {
        apuntar_asunto(CONFLICTOS, "%s: es la misma ejecución que %s; valdría %s", nota->archivo,
                       copia->archivo, VALOR(nota));
    } else {
        apuntar_asunto(CONFLICTOS, "%s: %s; valdría %s", nota->archivo, nota->detalle, VALOR(nota));
    }
}

/* Cada pareja se dice una vez, y no se dice lo que ya es un conflicto. */
static void apuntar_copias(const struct nota *nota, bool con_hoja)
{
    const struct nota *otra = nota->repite[SU_EJECUCION];
    if (otra && otra < nota && otra->problema != EN_CONFLICTO && nota->problema != EN_CONFLICTO)
        apuntar_asunto(COPIAS, "%s y %s tienen la misma ejecución", otra->archivo, nota->archivo);
    otra = nota->repite[SU_EXPLICACION];
    if (otra && otra < nota && otra != nota->repite[SU_EJECUCION])
        apuntar_asunto(COPIAS, "%s y %s tienen la misma explicación", otra->archivo, nota->archivo);
    otra = nota->repite[SU_ID];
    if (otra && otra < nota && !nota->problema && !con_hoja)
        apuntar_asunto(COPIAS, "%s y %s tienen el mismo identificador", otra->archivo,
                       nota->archivo);
}

/* Sin nadie pendiente, da igual que sean de un grupo. */
static void apuntar_carpetas(struct clase clase)
{
    struct indice dichas = {0};
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        if (apuntes[PENDIENTES].n && nota->carpeta_desconocida && tiene_nota(nota) &&
            es_nuevo(&dichas, nota->dueno))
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
                             !anterior->adjunto && igual(anterior->remitente, nota->remitente));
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

void decir_asuntos(struct clase clase, bool con_hoja)
{
    size_t calificadas = 0, apartadas = 0;
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        calificadas += tiene_nota(nota);
        apartadas += nota->problema == DUPLICADA || nota->problema == OTRO_LABORATORIO;
        if (!se_calla(nota, clase))
            apuntar_archivo(nota, con_hoja);
        apuntar_copias(nota, con_hoja);
        if (clase.intento == EL_PRIMERO && tiene_nota(nota) && nota->intento > 1)
            apuntar_asunto(TARDIOS, "%s", quien_es(nota));
    }
    fprintf(stderr, "Archivos: %zu; calificados: %zu; con algún problema: %zu", clase.n,
            calificadas, clase.n - calificadas - apartadas);
    if (apartadas)
        fprintf(stderr, "; de otro intento o de otro laboratorio: %zu", apartadas);
    fputs(".\n", stderr);
    if (con_hoja)
        apuntar_carpetas(clase);
    else
        resumir_confusiones(clase);
    for (enum asunto asunto = CONFLICTOS; asunto < ASUNTOS; asunto++)
        decir(asunto);
}
