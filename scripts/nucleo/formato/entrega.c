/* Leer una entrega, que puede haber pasado por un editor o por un correo. */
#include "entrega.h"
#include "base/texto.h"
#include "sello.h"

#include <stdlib.h>

enum { MAX_PREAMBULO = 20, MAX_EXPLICACION_LEIDA = 100000, MAX_INTENTO = 9999 };

const char *const NOMBRE_DEL_PROBLEMA[PROBLEMAS] = {
    [SIN_PROBLEMA] = "calificada",
    [AJENA] = "ajena",
    [DANADA] = "dañada",
    [DEMASIADO_GRANDE] = "demasiado grande",
    [PARAMETROS_AJENOS] = "parámetros ajenos",
    [OTRO_LABORATORIO] = "otro laboratorio",
    [DUPLICADA] = "duplicada",
    [EN_CONFLICTO] = "en conflicto",
    [SELLADA] = "sellada",
    [OTRA_CLAVE] = "otra clave",
};

static const char *const TITULOS[SECCIONES] = {
    "== entorno ==", "== predicciones ==", "== salida ==", "== explicacion =="};

struct lector {
    struct por_lineas lineas;
    int formato;
    char *cruda, *limpia, *llana; /* la línea actual, que se reconoce por su forma llana */
    char *copia;                  /* donde se limpia */
    char *sello_escrito;

    /*
     * Limpiar una línea de código le cambiaría los tabuladores y las comillas. Solo se hace si no
     * queda ninguna recta en el archivo, porque entonces las ha curvado un editor.
     */
    bool con_comillas_rectas;
};

/* Lee de una copia sin retornos de carro. */
static struct lector abrir_lector(struct contenido archivo)
{
    struct contenido texto = {pedir(archivo.n + 1, 1), 0};
    for (size_t i = 0; i < archivo.n; i++)
        if (archivo.bytes[i] != '\r')
            texto.bytes[texto.n++] = archivo.bytes[i];
    return (struct lector){.lineas.resto = texto,
                           .con_comillas_rectas = strchr(texto.bytes, '"') != NULL};
}

/* Reutiliza el bloque, para que la memoria no crezca con el número de líneas. */
static char *copiar_en(char **bloque, const char *texto)
{
    size_t bytes = strlen(texto) + 1;
    *bloque = agrandar(*bloque, bytes, 1);
    return memcpy(*bloque, texto, bytes);
}

static bool avanzar(struct lector *lector)
{
    lector->cruda = siguiente_linea(&lector->lineas);
    if (!lector->cruda)
        return false;
    lector->limpia = limpiar(copiar_en(&lector->copia, lector->cruda));
    if (lector->formato >= 2)
        enderezar_comillas(lector->limpia);
    allanar(copiar_en(&lector->llana, lector->limpia));
    return true;
}

static enum problema rechazar(enum problema problema, const char *motivo)
{
    quejarse("%s", motivo);
    return problema;
}

static enum problema leer_cabecera(struct lector *lector)
{
    if (lector->lineas.resto.n == 0)
        return rechazar(AJENA, "el archivo está vacío");
    if (es_utf16(lector->lineas.resto.bytes))
        return rechazar(DANADA, "está en UTF-16; hay que guardarla como UTF-8");
    while (lector->lineas.numero <= MAX_PREAMBULO && avanzar(lector)) {
        const char *linea = lector->llana;
        if (cumple_patron("memlab, entrega*== fin*", linea))
            return rechazar(DANADA, "las líneas acaban en CR; hay que guardarla con LF o CRLF");
        if (cumple_patron(">*" CABECERA_DE_ENTREGA "*", linea))
            return rechazar(DANADA, "va citada con «>», como en un correo; hace falta el original");
        if (cumple_patron("*" CABECERA_DE_ENTREGA "* alumno:*", linea))
            return rechazar(DANADA, "tiene las líneas unidas; hace falta el archivo original");
        if (!empieza(linea, CABECERA_DE_ENTREGA))
            continue;
        const char *formato = linea + strlen(CABECERA_DE_ENTREGA);
        if (igual(formato, "1") || igual(formato, "2")) {
            lector->formato = *formato - '0';
            return SIN_PROBLEMA;
        }
        if (cumple_regex("^[0-9]+$", formato))
            return rechazar(AJENA, componer("es del formato %s, posterior a este kit", formato));
    }
    return rechazar(AJENA, "no es una entrega de practica.sh");
}

bool parece_entrega(struct contenido archivo)
{
    enum { PRINCIPIO = 64 * 1024 };
    archivo.n = archivo.n < PRINCIPIO ? archivo.n : PRINCIPIO;
    struct lector lector = abrir_lector(archivo);
    while (lector.lineas.numero <= MAX_PREAMBULO && avanzar(&lector))
        if (empieza(lector.llana, CABECERA_DE_ENTREGA))
            return true;
    return false;
}

static char *valor_en(const char *linea)
{
    return recortar(copiar(strchr(linea, ':') + 1));
}

/* Una línea «nombre: valor» de las que preceden a las secciones. */
static bool leer_dato(struct lector *lector, struct entrega *entrega)
{
    const char *linea = lector->llana;
    if (empieza(linea, "alumno:")) {
        entrega->alumno = valor_en(lector->limpia);
        entrega->alumno_sin_limpiar = valor_en(lector->cruda);
    } else if (empieza(linea, "laboratorio:")) {
        entrega->lab = valor_en(linea);
    } else if (empieza(linea, "fecha:")) {
        entrega->fecha = valor_en(linea);
    } else if (empieza(linea, "ejecucion:")) {
        entrega->ejecucion = valor_en(linea);
    } else if (empieza(linea, "suma:")) {
        lector->sello_escrito = valor_en(linea);
    } else if (empieza(linea, "intento:") && lector->formato >= 2) {
        long intento = strtol(valor_en(linea), NULL, 10);
        entrega->intento = intento >= 1 && intento <= MAX_INTENTO ? (int)intento : 1;
    }
    return !empieza(linea, "=3d=3d") ||
           quejarse(
               "un correo la ha codificado (quoted-printable); hace falta el original, "
               "adjunto");
}

/* Lee todo lo que cubre el sello, que llega hasta el título de la explicación. */
static bool leer_secciones(struct lector *lector, struct entrega *entrega)
{
    struct contenido sellado;
    FILE *seccion = NULL, *al_sello = escribir_en(&sellado);
    bool legible = true, es_codigo = false;
    for (int siguiente = ENTORNO; legible && siguiente < SECCIONES && avanzar(lector);) {
        const char *linea = lector->llana;
        if (seccion || !empieza(linea, "suma:"))
            fprintf(al_sello, "%s\n", linea);

        bool abre_las_fuentes = siguiente == TRABAJO && igual(linea, "== fuente ==");
        /* El identificador venía del teclado, y podía estar en otra codificación. */
        if (!es_utf8(linea) && (seccion || !empieza(linea, "alumno:"))) {
            legible = quejarse("la línea %ld no es texto UTF-8", lector->lineas.numero);
        } else if (abre_las_fuentes || igual(linea, TITULOS[siguiente])) {
            if (seccion)
                fclose(seccion);
            seccion = escribir_en(&entrega->seccion[siguiente++]);
            es_codigo = abre_las_fuentes && lector->con_comillas_rectas;
        } else if (seccion) {
            fprintf(seccion, "%s\n", es_codigo && *linea ? lector->cruda : lector->limpia);
        } else {
            legible = leer_dato(lector, entrega);
        }
    }
    if (seccion)
        fclose(seccion);
    fclose(al_sello);
    entrega->sello = sello_de(sellado.bytes);
    return legible;
}

/* Puede decir cualquier cosa, así que llega hasta la última marca de fin. */
static bool leer_explicacion(struct lector *lector, struct contenido *explicacion, bool *con_fin)
{
    FILE *texto = escribir_en(explicacion);
    long hasta = 0;
    bool hay_otra = false;
    while (!hay_otra && avanzar(lector)) {
        hay_otra = *con_fin && empieza(lector->llana, CABECERA_DE_ENTREGA);
        if (igual(lector->llana, FIN_DE_ENTREGA)) {
            hasta = ftell(texto);
            *con_fin = true;
        }
        if (*lector->limpia && ftell(texto) < MAX_EXPLICACION_LEIDA)
            fprintf(texto, "%s%s", ftell(texto) ? " " : "", lector->limpia);
    }
    fclose(texto);
    explicacion->n = (size_t)hasta;
    explicacion->bytes[hasta] = '\0';
    return !hay_otra || quejarse("el archivo contiene más de una entrega");
}

static bool tiene_dueno(const struct entrega *entrega)
{
    return (entrega->alumno && *entrega->alumno && entrega->lab && *entrega->lab) ||
           quejarse("no dice de quién o de qué laboratorio es");
}

static bool esta_entera(const struct entrega *entrega, bool con_fin)
{
    for (int i = 0; i < SECCIONES; i++)
        if (!entrega->seccion[i].bytes)
            return quejarse("está cortada o tiene líneas unidas: falta «%s»", TITULOS[i]);
    if (!con_fin)
        return quejarse("está cortada: falta su última línea");
    for (int i = 0; i < EXPLICACION; i++)
        if (strspn(entrega->seccion[i].bytes, "\n") == entrega->seccion[i].n)
            return quejarse("la sección «%s» está vacía", TITULOS[i]);
    return true;
}

enum problema entrega_leer(struct contenido archivo, struct entrega *entrega)
{
    struct lector lector = abrir_lector(archivo);
    enum problema problema = leer_cabecera(&lector);
    *entrega = (struct entrega){.formato = lector.formato, .intento = 1};
    if (problema)
        return problema;

    bool con_fin = false;
    struct contenido *explicacion = &entrega->seccion[EXPLICACION];
    if (!leer_secciones(&lector, entrega) ||
        (explicacion->bytes && !leer_explicacion(&lector, explicacion, &con_fin)) ||
        !tiene_dueno(entrega)) {
        entrega->alumno = NULL; /* no se le atribuye a nadie */
        return DANADA;
    }
    bool intacta = esta_entera(entrega, con_fin) &&
                   (lector.formato == 1 || sello_intacto(entrega->sello, lector.sello_escrito));
    return intacta ? SIN_PROBLEMA : DANADA;
}
