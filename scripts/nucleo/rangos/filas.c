#include "filas.h"
#include "base/avisos.h"
#include "base/texto.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_COLUMNAS = 6 };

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

static struct formula *formula_de(const struct rangos *rangos, const char *texto)
{
    return formula_leer(texto, rangos->definiciones, rangos->n_definiciones);
}

static bool es_texto(const char *limite)
{
    if (igual(limite, "NA"))
        return true;
    return *limite == '"' && limite[1] && limite[strlen(limite) - 1] == '"';
}

static bool leer_limite(const struct rangos *rangos, const char *limite, struct formula **formula)
{
    if (igual(limite, "*") || es_texto(limite))
        return true;
    *formula = formula_de(rangos, limite);
    return *formula != NULL;
}

static bool leer_rango(struct rangos *rangos, char **c)
{
    const char *minimo = c[2], *maximo = igual(c[3], "=") ? c[2] : c[3];
    if (!*c[1])
        return quejarse("falta la medida");
    if (!*minimo || !*maximo)
        return quejarse("falta un límite: «=» repite el mínimo y «*» es sin límite");
    if (igual(minimo, "*") && igual(maximo, "*"))
        return quejarse("una fila sin ningún límite no comprueba nada");

    bool admite_na = cumple_patron("*?", c[1]);
    if (admite_na)
        c[1][strlen(c[1]) - 1] = '\0';
    struct rango rango = {rangos->linea,
                          lugar_de(c[0], c[1]),
                          .texto = es_texto(minimo) ? minimo : NULL,
                          .requiere = allanar(c[4]),
                          .motivo = c[5],
                          .control = rangos->con_controles,
                          .admite_na = admite_na,
                          .de_frases = *c[1] == '"' && es_texto(c[1])};
    bool bien =
        leer_limite(rangos, minimo, &rango.minimo) && leer_limite(rangos, maximo, &rango.maximo);
    AGREGAR(rangos->filas, rangos->n_filas, rango);
    if (bien && rango.de_frases && (!rango.control || rango.texto))
        return quejarse(
            "una frase va debajo de «controles», y sus límites dicen cuántas veces sale");
    if (bien && (es_texto(minimo) || es_texto(maximo)) && !igual(minimo, maximo))
        return quejarse("con un texto, el máximo debe ser «=»");
    return bien;
}

static bool leer_unidad(struct rangos *rangos, char **c)
{
    for (char *claves = allanar(c[2]), *clave; (clave = separar(&claves, " "));) {
        if (unidad_de(rangos, clave))
            return quejarse("«%s» ya tiene unidad", clave);
        AGREGAR(rangos->declaraciones, rangos->n_declaraciones,
                ((struct declaracion){clave, c[1]}));
    }
    return true;
}

static bool leer_escala(struct rangos *rangos, char **c)
{
    struct escala escala = {allanar(c[1]), c[2], formula_de(rangos, c[3])};
    AGREGAR(rangos->escalas, rangos->n_escalas, escala);
    return escala.uno != NULL;
}

static bool leer_definicion(struct rangos *rangos, char **c)
{
    if (!cumple_regex("^[a-z_][a-z_0-9]*$", allanar(c[1])))
        return quejarse("«%s» no es un nombre como margen", c[1]);
    struct formula *prueba = formula_de(rangos, c[2]);
    if (!prueba)
        return false;
    AGREGAR(rangos->definiciones, rangos->n_definiciones, ((struct definicion){c[1], c[2]}));
    return true;
}

static bool leer_caso(struct rangos *rangos, char **c)
{
    AGREGAR(rangos->casos, rangos->n_casos, c[1]);
    return true;
}

static bool leer_moraleja(struct rangos *rangos, char **c)
{
    AGREGAR(rangos->moraleja, rangos->n_moraleja, c[1]);
    return true;
}

static bool leer_listado(struct rangos *rangos, char **c)
{
    rangos->listado = c[1];
    return true;
}

static bool leer_maquina(struct rangos *rangos, char **c)
{
    for (char *medidas = c[2], *medida; (medida = separar(&medidas, ","));)
        AGREGAR(rangos->de_la_maquina, rangos->n_de_la_maquina, lugar_de(c[1], medida));
    return true;
}

static bool leer_con_cambio(struct rangos *rangos, char **c)
{
    for (char *medidas = c[1], *medida; (medida = separar(&medidas, ","));)
        AGREGAR(rangos->con_cambio, rangos->n_con_cambio, lugar_de("*", medida));
    return true;
}

static bool leer_necesidades(struct rangos *rangos, char **c)
{
    for (char *lista = c[1], *una; (una = separar(&lista, ","));) {
        if (!cumple_regex(
                "^((memoria|direcciones|archivo) +[0-9]+ *[KMG]iB|(procesos|descriptores) "
                "+[0-9]+)$",
                una))
            return quejarse(
                "«%s» no es como «memoria 200 MiB» (o direcciones, o archivo) ni como «procesos 8» "
                "(o descriptores)",
                una);
        char *recurso = separar(&una, " "), *unidad;
        double cantidad = strtod(una, &unidad);
        AGREGAR(rangos->necesidades, rangos->n_necesidades,
                ((struct necesidad){recurso, cantidad, recortar(unidad)}));
    }
    return true;
}

static bool es_natural(const char *texto)
{
    return *texto && !texto[strspn(texto, DIGITOS)];
}

static bool leer_opcion(struct rangos *rangos, char **c)
{
    if (!cumple_regex("^--[a-z]+$", c[1]))
        return quejarse("«%s» no es una opción como --mib", c[1]);
    struct opcion opcion = {c[1], strtod(c[2], NULL), strtod(c[3], NULL), strtod(c[4], NULL), NULL};
    if (!es_natural(c[2]) || !es_natural(c[3]) || !es_natural(c[4]) || opcion.paso == 0 ||
        opcion.desde > opcion.hasta || opcion.hasta > 1e15)
        return quejarse("desde, hasta y paso deben ser enteros, con desde <= hasta y paso > 0");
    opcion.usada = formula_de(rangos, c[5]);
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

static bool leer_pregunta(struct rangos *rangos, char **c)
{
    if (!*c[2] || !*c[4] || !*c[5])
        return quejarse("a la pregunta le falta la medida, la unidad o el enunciado");
    struct pregunta pregunta = {rangos->linea, lugar_de(c[1], c[2]), formula_de(rangos, c[3]), c[4],
                                .enunciado = c[5]};
    AGREGAR(rangos->preguntas, rangos->n_preguntas, pregunta);
    for (size_t i = 0; i + 1 < rangos->n_preguntas; i++)
        if (mismo_lugar(&rangos->preguntas[i].lugar, &pregunta.lugar))
            return quejarse("ya hay una pregunta sobre esa medida");
    return pregunta.correcta != NULL;
}

static bool leer_error(struct rangos *rangos, char **c)
{
    if (rangos->n_preguntas == 0)
        return quejarse("un error debe ir debajo de su pregunta");
    struct error error = {.confusion = c[1]};
    char *buscada = llano(error.confusion);
    for (size_t i = 0; i < rangos->n_consejos; i++)
        if (igual(rangos->consejos[i].confusion, buscada))
            error.consejo = rangos->consejos[i].texto;
    soltar(buscada);
    if (!error.consejo)
        return quejarse("«%s» no está en expected/confusiones.txt", error.confusion);
    error.respuesta = formula_de(rangos, c[2]);
    struct pregunta *pregunta = &rangos->preguntas[rangos->n_preguntas - 1];
    AGREGAR(pregunta->errores, pregunta->n_errores, error);
    return error.respuesta != NULL;
}

/* Lo que sigue a «formato 1» solo vale para esas entregas; lo que sigue a «formato 2», desde esas.
 */
static bool leer_formato(struct rangos *rangos, const char *fila)
{
    if (!igual(fila, "formato 1") && !igual(fila, "formato 2"))
        return quejarse("debe ser «formato 1» o «formato 2»");
    rangos->de_otro_formato = igual(fila, "formato 1") != (rangos->formato == 1);
    return true;
}

/* Una fila es de la clase que nombra su primera columna. Si no nombra ninguna, es un rango. */
struct clase_de_fila {
    const char *cabecera;
    bool (*leer)(struct rangos *rangos, char **columnas);
    bool de_practica;
};

static const struct clase_de_fila RANGO = {"fase | medida | mínimo | máximo | requiere | por qué",
                                           .leer = leer_rango};

static const struct clase_de_fila CLASES[] = {
    {"opción | --nombre | desde | hasta | paso | cómo se deduce de la salida", .leer = leer_opcion,
     .de_practica = true},
    {"pregunta | fase | medida | respuesta | unidad | enunciado", .leer = leer_pregunta,
     .de_practica = true},
    {"error | confusión | fórmula", .leer = leer_error, .de_practica = true},
    {"unidad | símbolo | claves", .leer = leer_unidad},
    {"se dice | clave | en qué | cuánto es uno", .leer = leer_escala},
    {"define | nombre | fórmula", .leer = leer_definicion},
    {"caso | opciones | por qué", .leer = leer_caso},
    {"moraleja | texto", .leer = leer_moraleja},
    {"listado | texto", .leer = leer_listado},
    {"máquina | fase | medida, medida… | por qué", .leer = leer_maquina},
    {"con cambio | medida, medida…", .leer = leer_con_cambio},
    {"necesita | recurso cantidad, recurso cantidad…", .leer = leer_necesidades},
};

static const struct clase_de_fila *clase_de(const char *nombre, size_t columnas)
{
    for (size_t i = 0; i < CUANTOS(CLASES); i++) {
        char *cabecera = llano(CLASES[i].cabecera), *resto = cabecera;
        bool es_suya = igual(separar(&resto, "|"), nombre);
        soltar(cabecera);
        /* Con tantas columnas, es un rango cuya fase se llama como una clase. */
        if (es_suya && (CLASES[i].de_practica || columnas < MAX_COLUMNAS))
            return &CLASES[i];
    }
    return &RANGO;
}

bool leer_fila(struct rangos *rangos, char *fila)
{
    if (strlen(fila) > MAX_FILA)
        return quejarse("la fila pasa del límite de %d bytes", MAX_FILA);
    char inicio[MAX_FILA + 1], *c[MAX_COLUMNAS];
    snprintf(inicio, sizeof inicio, "%.*s", (int)strcspn(fila, "|"), fila);
    const char *nombre = allanar(recortar(inicio));
    size_t columnas = contar_columnas(fila);
    if (igual(nombre, "controles") && columnas == 1) {
        rangos->con_controles = true;
        return true;
    }
    if (empieza(nombre, "formato") && columnas == 1)
        return leer_formato(rangos, nombre);
    const struct clase_de_fila *clase = clase_de(nombre, columnas);
    if (clase->de_practica && rangos->de_otro_formato)
        return true;
    return partir(fila, clase->cabecera, c) && clase->leer(rangos, c);
}

bool leer_consejo(struct rangos *rangos, char *fila)
{
    char *c[MAX_COLUMNAS];
    if (!partir(fila, "confusión | lo que se le dice a quien cae en ella", c))
        return false;
    AGREGAR(rangos->consejos, rangos->n_consejos, ((struct consejo){allanar(c[0]), c[1]}));
    return true;
}
