#include "filas.h"
#include "base/texto.h"

#include <stdlib.h>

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

static const struct formula *formula_de(const struct carga *carga, const char *texto)
{
    return formula_leer(texto, carga->definiciones, carga->n_definiciones);
}

static bool es_texto(const char *limite)
{
    if (igual(limite, "NA"))
        return true;
    return *limite == '"' && limite[1] && limite[strlen(limite) - 1] == '"';
}

static bool leer_limite(const struct carga *carga, const char *limite, struct rango *rango,
                        const struct formula **formula)
{
    if (igual(limite, "*") || es_texto(limite))
        return true;
    *formula = formula_de(carga, limite);
    if (*formula && (*formula)->depende > rango->depende)
        rango->depende = (*formula)->depende;
    return *formula != NULL;
}

static bool leer_rango(struct carga *carga, char **c)
{
    const char *minimo = c[2], *maximo = igual(c[3], "=") ? c[2] : c[3];
    if (!*c[1])
        return quejarse("falta la medida");
    if (!*minimo || !*maximo)
        return quejarse("falta un límite: «=» repite el mínimo y «*» es sin límite");
    if (igual(minimo, "*") && igual(maximo, "*"))
        return quejarse("una fila sin ningún límite no comprueba nada");
    if ((es_texto(minimo) || es_texto(maximo)) && !igual(minimo, maximo))
        return quejarse("con un texto, el máximo debe ser «=»");

    bool admite_na = cumple_patron("*?", c[1]);
    if (admite_na)
        c[1][strlen(c[1]) - 1] = '\0';
    struct rango rango = {carga->linea,
                          lugar_de(c[0], c[1]),
                          .texto = es_texto(minimo) ? minimo : NULL,
                          .requiere = cambiar(allanar(c[4]), ",", " "),
                          .motivo = c[5],
                          .control = carga->con_controles,
                          .admite_na = admite_na,
                          .de_frases = *c[1] == '"' && es_texto(c[1])};
    if (rango.de_frases && carga->incluyendo)
        return true;
    if (rango.de_frases && (!rango.control || rango.texto))
        return quejarse(
            "una frase va debajo de «controles», y sus límites dicen cuántas veces sale");
    if (!leer_limite(carga, minimo, &rango, &rango.minimo) ||
        !leer_limite(carga, maximo, &rango, &rango.maximo))
        return false;
    AGREGAR(carga->rangos->filas, carga->rangos->n_filas, rango);
    return true;
}

static bool leer_unidad(struct carga *carga, char **c)
{
    for (char *claves = allanar(c[2]), *clave; (clave = separar(&claves, " "));) {
        if (unidad_de(carga->rangos, clave))
            return quejarse("«%s» ya tiene unidad", clave);
        AGREGAR(carga->rangos->declaraciones, carga->rangos->n_declaraciones,
                ((struct declaracion){clave, c[1]}));
    }
    return true;
}

static bool leer_escala(struct carga *carga, char **c)
{
    struct escala escala = {allanar(c[1]), c[2], formula_de(carga, c[3])};
    AGREGAR(carga->rangos->escalas, carga->rangos->n_escalas, escala);
    return escala.uno != NULL;
}

static bool leer_definicion(struct carga *carga, char **c)
{
    if (!cumple_regex("^[a-z_][a-z_0-9]*$", allanar(c[1])))
        return quejarse("«%s» no es un nombre como margen", c[1]);
    struct definicion definicion = {c[1], formula_de(carga, c[2])};
    AGREGAR(carga->definiciones, carga->n_definiciones, definicion);
    return definicion.formula != NULL;
}

static bool leer_caso(struct carga *carga, char **c)
{
    AGREGAR(carga->rangos->casos, carga->rangos->n_casos, c[1]);
    return true;
}

static bool leer_moraleja(struct carga *carga, char **c)
{
    AGREGAR(carga->rangos->moraleja, carga->rangos->n_moraleja, c[1]);
    return true;
}

static bool leer_listado(struct carga *carga, char **c)
{
    carga->rangos->listado = c[1];
    return true;
}

static bool leer_maquina(struct carga *carga, char **c)
{
    for (char *medidas = c[2], *medida; (medida = separar(&medidas, ","));)
        AGREGAR(carga->rangos->de_la_maquina, carga->rangos->n_de_la_maquina,
                lugar_de(c[1], medida));
    return true;
}

static bool leer_con_cambio(struct carga *carga, char **c)
{
    for (char *medidas = c[1], *medida; (medida = separar(&medidas, ","));)
        AGREGAR(carga->rangos->con_cambio, carga->rangos->n_con_cambio, selector_de(medida));
    return true;
}

static bool leer_necesidades(struct carga *carga, char **c)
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
        AGREGAR(carga->rangos->necesidades, carga->rangos->n_necesidades,
                ((struct necesidad){recurso, cantidad, recortar(unidad)}));
    }
    return true;
}

static bool es_natural(const char *texto)
{
    return *texto && !texto[strspn(texto, DIGITOS)];
}

static bool leer_opcion(struct carga *carga, char **c)
{
    if (!cumple_regex("^--[a-z]+$", c[1]))
        return quejarse("«%s» no es una opción como --mib", c[1]);
    struct opcion opcion = {c[1], strtod(c[2], NULL), strtod(c[3], NULL), strtod(c[4], NULL), NULL};
    if (!es_natural(c[2]) || !es_natural(c[3]) || !es_natural(c[4]) || opcion.paso == 0 ||
        opcion.desde > opcion.hasta || opcion.hasta > 1e15)
        return quejarse("desde, hasta y paso deben ser enteros, con desde <= hasta y paso > 0");
    opcion.usada = formula_de(carga, c[5]);
    AGREGAR(carga->rangos->opciones, carga->rangos->n_opciones, opcion);
    return opcion.usada != NULL;
}

static bool leer_pregunta(struct carga *carga, char **c)
{
    if (!*c[2] || !*c[4] || !*c[5])
        return quejarse("a la pregunta le falta la medida, la unidad o el enunciado");
    struct pregunta pregunta = {carga->linea, lugar_de(c[1], c[2]), formula_de(carga, c[3]), c[4],
                                .enunciado = c[5]};
    if (!es_nuevo(&carga->preguntadas, allanar(nombrar(c[1], c[2]))))
        return quejarse("ya hay una pregunta sobre esa medida");
    AGREGAR(carga->rangos->preguntas, carga->rangos->n_preguntas, pregunta);
    return pregunta.correcta != NULL;
}

static bool leer_error(struct carga *carga, char **c)
{
    if (carga->rangos->n_preguntas == 0)
        return quejarse("un error debe ir debajo de su pregunta");
    struct error_previsto error = {.confusion = c[1]};
    const char *buscada = llano(error.confusion);
    for (size_t i = 0; i < carga->n_consejos; i++)
        if (igual(carga->consejos[i].confusion, buscada))
            error.consejo = carga->consejos[i].texto;
    if (!error.consejo)
        return quejarse("«%s» no está en expected/confusiones.txt", error.confusion);
    error.respuesta = formula_de(carga, c[2]);
    struct pregunta *pregunta = &carga->rangos->preguntas[carga->rangos->n_preguntas - 1];
    AGREGAR(pregunta->errores, pregunta->n_errores, error);
    return error.respuesta != NULL;
}

/* Una fila es de la clase que nombra su primera columna. Si no nombra ninguna, es un rango. */
static const struct clase_de_fila {
    const char *nombre, *cabecera;
    bool (*leer)(struct carga *carga, char **columnas);
    enum { DE_CIFRAS, DE_SU_LAB, DE_PRACTICA } uso; /* «incluye» solo trae las primeras */
} CLASES[] = {
    {"", "fase | medida | mínimo | máximo | requiere | por qué", leer_rango, DE_CIFRAS},
    {"unidad", "unidad | símbolo | claves", leer_unidad, DE_CIFRAS},
    {"se dice", "se dice | clave | en qué | cuánto es uno", leer_escala, DE_CIFRAS},
    {"define", "define | nombre | fórmula", leer_definicion, DE_CIFRAS},
    {"moraleja", "moraleja | texto", leer_moraleja, DE_CIFRAS},
    {"listado", "listado | texto", leer_listado, DE_CIFRAS},
    {"maquina", "máquina | fase | medida, medida… | por qué", leer_maquina, DE_CIFRAS},
    {"necesita", "necesita | recurso cantidad, recurso cantidad…", leer_necesidades, DE_CIFRAS},
    {"caso", "caso | opciones | por qué", leer_caso, DE_SU_LAB},
    {"con cambio", "con cambio | medida, medida…", leer_con_cambio, DE_SU_LAB},
    {"opcion", "opción | --nombre | desde | hasta | paso | cómo se deduce de la salida",
     leer_opcion, DE_PRACTICA},
    {"pregunta", "pregunta | fase | medida | respuesta | unidad | enunciado", leer_pregunta,
     DE_PRACTICA},
    {"error", "error | confusión | fórmula", leer_error, DE_PRACTICA},
};

/* Con tantas columnas como un rango, lo es, aunque su fase se llame como una clase. */
static const struct clase_de_fila *clase_de(const char *nombre, size_t columnas)
{
    for (const struct clase_de_fila *clase = CLASES; clase < CLASES + CUANTOS(CLASES); clase++)
        if (igual(clase->nombre, nombre) && (clase->uso == DE_PRACTICA || columnas < MAX_COLUMNAS))
            return clase;
    return CLASES;
}

bool leer_fila(struct carga *carga, const char *nombre, char *fila)
{
    const struct clase_de_fila *clase = clase_de(nombre, contar_columnas(fila));
    if ((clase->uso == DE_PRACTICA && carga->de_otro_formato) ||
        (clase->uso != DE_CIFRAS && carga->incluyendo))
        return true;
    char *c[MAX_COLUMNAS];
    return partir(fila, clase->cabecera, c) && clase->leer(carga, c);
}

bool leer_consejo(struct carga *carga, char *fila)
{
    char *c[MAX_COLUMNAS];
    if (!partir(fila, "confusión | lo que se le dice a quien cae en ella", c))
        return false;
    AGREGAR(carga->consejos, carga->n_consejos, ((struct consejo){allanar(c[0]), c[1]}));
    return true;
}
