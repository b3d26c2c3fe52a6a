#include "rangos.h"
#include "base.h"
#include "texto.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILAS = 1000, MAX_FILA = 2000, MAX_COLUMNAS = 6 };

static size_t contar_columnas(const char *fila)
{
    size_t n = 1;
    for (; *fila; fila++)
        n += *fila == '|';
    return n;
}

/* Parte la fila en tantas columnas como la cabecera. La última, que es prosa, admite barras. */
static bool partir(char *fila, const char *cabecera, char *columna[MAX_COLUMNAS])
{
    size_t n = contar_columnas(cabecera);
    if (contar_columnas(fila) < n)
        return quejarse("la fila debe tener %zu columnas: %s", n, cabecera);
    for (size_t i = 0; i < n - 1; i++)
        columna[i] = separar(&fila, "|");
    columna[n - 1] = recortar(fila);
    return true;
}

static struct lugar lugar_de(const char *fase, const char *medida)
{
    return (struct lugar){fase, medida, llano(fase), selector_de(medida)};
}

static void lugar_liberar(struct lugar *lugar)
{
    free(lugar->fase_llana);
    selector_liberar(&lugar->selector);
}

static bool es_texto(const char *limite)
{
    return *limite == '"' && limite[1] && limite[strlen(limite) - 1] == '"';
}

static bool leer_limite(const char *limite, struct formula **formula)
{
    if (igual(limite, "*") || es_texto(limite))
        return true;
    *formula = formula_leer(limite);
    return *formula != NULL;
}

static bool leer_rango(struct rangos *rangos, char *fila, long linea)
{
    char *c[MAX_COLUMNAS];
    if (!partir(fila, "fase | medida | mínimo | máximo | requiere | por qué", c))
        return false;
    const char *minimo = c[2], *maximo = igual(c[3], "=") ? c[2] : c[3];
    if (!*c[1])
        return quejarse("falta la medida");
    if (!*minimo || !*maximo)
        return quejarse("falta un límite: «=» repite el mínimo y «*» es sin límite");
    if (igual(minimo, "*") && igual(maximo, "*"))
        return quejarse("una fila sin ningún límite no comprueba nada");

    struct rango rango = {linea, lugar_de(c[0], c[1]), .texto = es_texto(minimo) ? minimo : NULL,
                          .requiere = allanar(c[4]), .motivo = c[5]};
    bool bien = leer_limite(minimo, &rango.minimo) && leer_limite(maximo, &rango.maximo);
    AGREGAR(rangos->filas, rangos->n_filas, rango);
    if (bien && (es_texto(minimo) || es_texto(maximo)) && !igual(minimo, maximo))
        return quejarse("con un texto, el máximo debe ser «=»");
    return bien;
}

static bool leer_unidad(struct rangos *rangos, char *fila)
{
    char *c[MAX_COLUMNAS];
    if (!partir(fila, "unidad | símbolo | claves", c))
        return false;
    for (char *claves = allanar(c[2]), *clave; (clave = separar(&claves, " "));) {
        if (unidad_de(rangos, clave))
            return quejarse("«%s» ya tiene unidad", clave);
        AGREGAR(rangos->declaraciones, rangos->n_declaraciones,
                ((struct declaracion){clave, c[1]}));
    }
    return true;
}

static bool es_natural(const char *texto)
{
    return *texto && !texto[strspn(texto, DIGITOS)];
}

static bool leer_opcion(struct rangos *rangos, char *fila)
{
    char *c[MAX_COLUMNAS];
    if (!partir(fila, "opción | --nombre | desde | hasta | paso | cómo se deduce de la salida", c))
        return false;
    if (!encaja("^--[a-z]+$", c[1]))
        return quejarse("«%s» no es una opción como --mib", c[1]);
    struct opcion opcion = {c[1], strtod(c[2], NULL), strtod(c[3], NULL), strtod(c[4], NULL), NULL};
    if (!es_natural(c[2]) || !es_natural(c[3]) || !es_natural(c[4]) || opcion.paso == 0 ||
        opcion.desde > opcion.hasta)
        return quejarse("desde, hasta y paso deben ser enteros, con desde <= hasta y paso > 0");
    opcion.usada = formula_leer(c[5]);
    AGREGAR(rangos->opciones, rangos->n_opciones, opcion);
    return opcion.usada != NULL;
}

static bool mismo_lugar(const struct lugar *uno, const struct lugar *otro)
{
    return igual(uno->fase_llana, otro->fase_llana) &&
           uno->selector.delta == otro->selector.delta &&
           igual(uno->selector.sujeto, otro->selector.sujeto) &&
           igual(uno->selector.clave, otro->selector.clave);
}

static bool leer_pregunta(struct rangos *rangos, char *fila, long linea)
{
    char *c[MAX_COLUMNAS];
    if (!partir(fila, "pregunta | fase | medida | respuesta | unidad | enunciado", c))
        return false;
    if (!*c[2] || !*c[4] || !*c[5])
        return quejarse("a la pregunta le falta la medida, la unidad o el enunciado");
    struct pregunta pregunta = {linea, lugar_de(c[1], c[2]), formula_leer(c[3]), c[4],
                                .enunciado = c[5]};
    AGREGAR(rangos->preguntas, rangos->n_preguntas, pregunta);
    for (size_t i = 0; i + 1 < rangos->n_preguntas; i++)
        if (mismo_lugar(&rangos->preguntas[i].lugar, &pregunta.lugar))
            return quejarse("ya hay una pregunta sobre esa medida");
    return pregunta.correcta != NULL;
}

static bool leer_error(struct rangos *rangos, char *fila)
{
    char *c[MAX_COLUMNAS];
    if (!partir(fila, "error | confusión | fórmula", c))
        return false;
    if (rangos->n_preguntas == 0)
        return quejarse("un error debe ir debajo de su pregunta");
    struct error error = {.confusion = c[1]};
    char *buscada = llano(error.confusion);
    for (size_t i = 0; i < rangos->n_consejos; i++)
        if (igual(rangos->consejos[i].confusion, buscada))
            error.consejo = rangos->consejos[i].texto;
    free(buscada);
    if (!error.consejo)
        return quejarse("«%s» no está en expected/confusiones.txt", error.confusion);
    error.respuesta = formula_leer(c[2]);
    struct pregunta *pregunta = &rangos->preguntas[rangos->n_preguntas - 1];
    AGREGAR(pregunta->errores, pregunta->n_errores, error);
    return error.respuesta != NULL;
}

static bool leer_fila(struct rangos *rangos, char *fila, long linea)
{
    if (strlen(fila) > MAX_FILA)
        return quejarse("la fila pasa del límite de %d bytes", MAX_FILA);
    char inicio[MAX_FILA + 1];
    snprintf(inicio, sizeof inicio, "%.*s", (int)strcspn(fila, "|"), fila);
    const char *clase = strchr(fila, '|') ? allanar(recortar(inicio)) : "";
    if (igual(clase, "opcion"))
        return leer_opcion(rangos, fila);
    if (igual(clase, "pregunta"))
        return leer_pregunta(rangos, fila, linea);
    if (igual(clase, "error"))
        return leer_error(rangos, fila);
    /* Con seis columnas es un rango, aunque su fase se llame así. */
    if (igual(clase, "unidad") && contar_columnas(fila) < MAX_COLUMNAS)
        return leer_unidad(rangos, fila);
    return leer_rango(rangos, fila, linea);
}

static bool leer_consejo(struct rangos *rangos, char *fila, long linea)
{
    (void)linea;
    char *c[MAX_COLUMNAS];
    if (!partir(fila, "confusión | lo que se le dice a quien cae en ella", c))
        return false;
    AGREGAR(rangos->consejos, rangos->n_consejos, ((struct consejo){allanar(c[0]), c[1]}));
    return true;
}

static bool leer_filas(struct rangos *rangos, struct contenido contenido, const char *origen,
                       bool (*leer)(struct rangos *, char *fila, long linea))
{
    struct lineas lineas = {.resto = contenido};
    int filas = 0;
    for (char *linea; (linea = siguiente_linea(&lineas));) {
        bool bien = lineas.numero > 1 || es_legible(linea);
        char *fila = limpiar(linea);
        if (bien && *fila && *fila != '#') {
            if (!es_utf8(fila))
                bien = quejarse("no es texto UTF-8; guárdalo como UTF-8");
            else if (++filas > MAX_FILAS)
                bien = quejarse("pasa del límite de %d filas", MAX_FILAS);
            else
                bien = leer(rangos, fila, lineas.numero);
        }
        if (!bien)
            return quejarse("%s, línea %ld: %s", origen, lineas.numero, queja());
    }
    return true;
}

/* Se mira al final, porque una opción puede ir debajo de la pregunta que la nombra. */
static bool revisar_enunciado(const struct rangos *rangos, const char *enunciado)
{
    for (const char *llave = enunciado; (llave = strchr(llave, '{')); llave++) {
        char hueco[MAX_FILA + 1];
        size_t bytes = strcspn(llave + 1, "{}");
        snprintf(hueco, sizeof hueco, "%.*s", (int)bytes, llave + 1);
        bool vale = llave[1 + bytes] != '}' || !encaja("^[[:alpha:]]+$", hueco);
        for (size_t i = 0; i < rangos->n_opciones; i++)
            vale |= igual(rangos->opciones[i].nombre + strlen("--"), hueco);
        if (!vale)
            return quejarse("«{%s}» no es ninguna de las filas «opción»", hueco);
    }
    return true;
}

bool rangos_leer(struct contenido propio, struct contenido confusiones, const char *origen,
                 struct rangos *rangos)
{
    *rangos = (struct rangos){.propio = propio, .confusiones = confusiones};
    if (!leer_filas(rangos, confusiones, "expected/confusiones.txt", leer_consejo) ||
        !leer_filas(rangos, propio, origen, leer_fila))
        return false;
    if (rangos->n_filas == 0)
        return quejarse("%s: no tiene ningún rango", origen);
    for (size_t i = 0; i < rangos->n_preguntas; i++)
        if (!revisar_enunciado(rangos, rangos->preguntas[i].enunciado))
            return quejarse("%s, línea %ld: %s", origen, rangos->preguntas[i].linea, queja());
    return true;
}

bool rangos_abrir(const char *lab, struct rangos *rangos)
{
    char *propio = componer("%s/expected/%s.txt", raiz, lab);
    char *confusiones = componer("%s/expected/confusiones.txt", raiz);
    *rangos = (struct rangos){0};
    bool bien = leer_archivo(propio, 1, &rangos->propio) &&
                leer_archivo(confusiones, 1, &rangos->confusiones) &&
                rangos_leer(rangos->propio, rangos->confusiones, propio + strlen(raiz) + 1, rangos);
    free(propio);
    free(confusiones);
    return bien;
}

static void pregunta_liberar(struct pregunta *pregunta)
{
    lugar_liberar(&pregunta->lugar);
    formula_liberar(pregunta->correcta);
    for (size_t i = 0; i < pregunta->n_errores; i++)
        formula_liberar(pregunta->errores[i].respuesta);
    free(pregunta->errores);
}

void rangos_liberar(struct rangos *rangos)
{
    for (size_t i = 0; i < rangos->n_filas; i++) {
        lugar_liberar(&rangos->filas[i].lugar);
        formula_liberar(rangos->filas[i].minimo);
        formula_liberar(rangos->filas[i].maximo);
    }
    for (size_t i = 0; i < rangos->n_opciones; i++)
        formula_liberar(rangos->opciones[i].usada);
    for (size_t i = 0; i < rangos->n_preguntas; i++)
        pregunta_liberar(&rangos->preguntas[i]);
    free(rangos->filas);
    free(rangos->declaraciones);
    free(rangos->opciones);
    free(rangos->preguntas);
    free(rangos->consejos);
    free(rangos->propio.bytes);
    free(rangos->confusiones.bytes);
    *rangos = (struct rangos){0};
}

const char *unidad_de(const struct rangos *rangos, const char *clave)
{
    for (size_t i = 0; i < rangos->n_declaraciones; i++)
        if (igual(rangos->declaraciones[i].clave, clave))
            return rangos->declaraciones[i].unidad;
    return NULL;
}
