#include "dialogo.h"
#include "base/avisos.h"
#include "base/guardar.h"
#include "base/texto.h"
#include "teclado.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_DIAGNOSTICO = 2000 }; /* en caracteres */

#define NO_SE "^no (lo )?se\\.?$"
#define PRIMER_GRUPO "^[1-9][0-9]{0,2}"

#define CIFRAS DIGITOS "., "
#define OPERADORES "+-*/()"
#define NO_ENTIENDO "No lo entiendo. Escribe un número o una cuenta: 32 768, 1,5 MiB o 56+1024*16."

enum { MAX_CIFRAS = 20 };

/* Lo que llega al copiar de un documento, y lo que se teclea en su lugar. */
static const char *const TIPOGRAFICOS[][2] = {
    {"\u202F", " "}, {"−", "-"}, {"×", "*"}, {"·", "*"}, {"÷", "/"}};

/* Cómo agrupa la gente los miles, y qué deja entonces para los decimales. */
static const struct {
    const char *forma, *separador;
} MILES[] = {{PRIMER_GRUPO "( [0-9]{3})+([.,][0-9]+)?$", " "},
             {PRIMER_GRUPO "(\\.[0-9]{3})+(,[0-9]+)?$", "."},
             {PRIMER_GRUPO "(,[0-9]{3})+(\\.[0-9]+)?$", ","}};

static bool leer_cifras(const char *cifras, double *valor)
{
    if (cumple_regex(PRIMER_GRUPO "[.,][0-9]{3}$", cifras))
        return quejarse(
            "«%s» es ambiguo: ¿miles o decimales? Escribe los miles sin separador, o "
            "con un espacio.",
            cifras);
    char *juntas = NULL;
    for (size_t i = 0; i < CUANTOS(MILES) && !juntas; i++)
        if (cumple_regex(MILES[i].forma, cifras))
            juntas = cambiar(cifras, MILES[i].separador, "");
    char *numero = cambiar(juntas ? juntas : cifras, ",", ".");
    bool vale = es_numero(numero) && strlen(numero) <= MAX_CIFRAS;
    *valor = strtod(numero, NULL);
    soltar(numero);
    soltar(juntas);
    return vale || quejarse(NO_ENTIENDO);
}

static bool leer_unidad(const char *dada, const char *unidad, double *factor)
{
    *factor = es_tamano(dada) ? equivale(dada, unidad) : 0;
    if (*factor != 0)
        return true;
    if (cumple_regex("^[mg]b?$", dada))
        return quejarse("Esa unidad es ambigua: ¿de 1000 o de 1024? Usa KiB, MiB o GiB.");
    char *pedida = llano(unidad), *plural = componer("%ss", dada);
    bool vale = !*dada || igual(dada, pedida) || igual(plural, pedida);
    soltar(plural);
    soltar(pedida);
    *factor = 1;
    return vale || quejarse("Escribe solo un número, o una cuenta con + - * / y paréntesis, en %s.",
                            unidad);
}

/* Copia una cuenta con sus números como los lee una fórmula: sin miles, y con punto decimal. */
static bool escribir_como_formula(FILE *formula, const char *cuenta)
{
    bool vale = true;
    while (vale && *cuenta) {
        if (strchr(OPERADORES " ", *cuenta)) {
            fputc(*cuenta++, formula);
            continue;
        }
        size_t bytes = strspn(cuenta, CIFRAS);
        char *cifras = componer("%.*s", (int)bytes, cuenta);
        double numero = 0;
        vale = leer_cifras(recortar(cifras), &numero);
        fprintf(formula, "%.12f", numero);
        cuenta += bytes;
        soltar(cifras);
    }
    return vale;
}

static bool calcular(const char *texto, double *valor)
{
    const struct formula *formula = formula_leer(texto, NULL, 0);
    if (!formula)
        return quejarse(NO_ENTIENDO);
    struct contexto contexto = {0}; /* solo hay números, así que no consulta ninguna salida */
    *valor = evaluar(formula, &contexto);
    if (contexto.falta)
        return quejarse("Esa cuenta divide entre cero.");
    return fabs(*valor) < pow(10, MAX_CIFRAS) || quejarse("Esa cuenta da un número enorme.");
}

static bool leer_cuenta(const char *cuenta, double *valor)
{
    struct contenido formula;
    FILE *texto = escribir_en(&formula);
    bool vale = escribir_como_formula(texto, cuenta + (*cuenta == '+'));
    fclose(texto);
    vale = vale && calcular(formula.bytes, valor);
    soltar(formula.bytes);
    return vale;
}

static char *sin_tipograficos(const char *tecleada)
{
    char *texto = copiar(tecleada);
    for (size_t i = 0; i < CUANTOS(TIPOGRAFICOS); i++) {
        char *antes = texto;
        texto = cambiar(antes, TIPOGRAFICOS[i][0], TIPOGRAFICOS[i][1]);
        soltar(antes);
    }
    return texto;
}

bool leer_respuesta(const char *tecleada, const char *unidad, double *valor)
{
    char *copia = sin_tipograficos(tecleada), *texto = allanar(limpiar(copia));
    size_t bytes = strspn(texto, CIFRAS OPERADORES);
    char *cuenta = componer("%.*s", (int)bytes, texto);
    double factor = 1;
    bool vale = leer_cuenta(recortar(cuenta), valor) && leer_unidad(texto + bytes, unidad, &factor);
    /* En «512 + 2 MiB», la unidad puede ser de toda la suma o solo del 2. */
    if (vale && factor != 1 && cumple_regex("[0-9)] ?[+-][^)]*$", cuenta))
        vale =
            quejarse("Es ambiguo: si la unidad es de toda la suma, pon la suma entre paréntesis.");
    if (vale)
        *valor *= factor;
    soltar(cuenta);
    soltar(copia);
    return vale;
}

char *entender_cifra(const char *tecleada, const char *unidad)
{
    double valor;
    return leer_respuesta(tecleada, unidad, &valor) ? componer("%s %s", NUMERO(valor), unidad)
                                                    : NULL;
}

static struct {
    char *ruta, **respuestas;
    size_t n, siguiente;
} borrador;

#define SIN_MAS_ENTRADA "la entrada se acabó antes que las preguntas; no se guarda ninguna entrega"
#define EN_EL_BORRADOR "Tus respuestas quedan en %s: repite el comando, y te las ofrecerá."

/* NULL tras un Ctrl-D, si puede faltar. Las líneas en blanco de un archivo no son respuestas. */
static char *exigir_respuesta(bool puede_faltar)
{
    static char nada[] = "";
    char *linea = leer_linea();
    while (linea && !*recortar(linea) && !isatty(STDIN_FILENO))
        linea = leer_linea();
    if (hay_interrupcion())
        return linea ? recortar(linea) : nada;
    if (!linea || !isatty(STDIN_FILENO))
        putchar('\n');
    entregar_salida();
    if (!linea && puede_faltar && isatty(STDIN_FILENO))
        return NULL;
    if (!linea && borrador.n)
        fallar(SIN_MAS_ENTRADA ". " EN_EL_BORRADOR, borrador.ruta);
    if (!linea)
        fallar(SIN_MAS_ENTRADA);
    if (!es_legible(linea))
        fallar("la entrada: %s", queja());
    return recortar(linea);
}

void abrir_borrador(char *ruta)
{
    struct contenido texto;
    borrador.ruta = ruta;
    if (!isatty(STDIN_FILENO) || !leer_archivo(ruta, 1, &texto))
        return;
    struct por_lineas lineas = {.resto = texto};
    for (char *linea; (linea = siguiente_linea(&lineas));)
        AGREGAR(borrador.respuestas, borrador.n, copiar(limpiar(linea)));
    puts("Entre corchetes va lo que contestaste la otra vez: Enter lo deja igual.");
    soltar(texto.bytes);
}

void tirar_borrador(void)
{
    unlink(borrador.ruta);
}

static void apuntar(const char *respuesta)
{
    if (borrador.siguiente == borrador.n)
        AGREGAR(borrador.respuestas, borrador.n, NULL);
    soltar(borrador.respuestas[borrador.siguiente]);
    borrador.respuestas[borrador.siguiente++] = copiar(respuesta);
    struct contenido texto;
    FILE *lista = escribir_en(&texto);
    for (size_t i = 0; i < borrador.n; i++)
        fprintf(lista, "%s\n", borrador.respuestas[i]);
    fclose(lista);
    reemplazar(texto, borrador.ruta);
    soltar(texto.bytes);
    al_interrumpir(
        componer("No hay entrega nueva, y el intento no cuenta. " EN_EL_BORRADOR, borrador.ruta));
}

char *preguntar(const char *rotulo, interprete *entender, const char *unidad)
{
    const char *de_antes =
        borrador.siguiente < borrador.n ? borrador.respuestas[borrador.siguiente] : NULL;
    for (;;) {
        printf(de_antes ? "%s [%s]: " : "%s: ", rotulo, de_antes);
        char *tecleada = limpiar(exigir_respuesta(false));
        atender_interrupcion();
        if (!*tecleada && !de_antes) {
            puts("Falta tu respuesta. Si no la sabes, escribe «no sé».");
            continue;
        }
        char *dicha = copiar(*tecleada ? tecleada : de_antes), *llana = llano(dicha);
        char *respuesta = cumple_regex(NO_SE, llana) ? copiar("no sé") : entender(dicha, unidad);
        if (respuesta && isatty(STDIN_FILENO))
            apuntar(dicha);
        soltar(llana);
        soltar(dicha);
        if (respuesta)
            return respuesta;
        /* De una tubería llegaría ahora la respuesta a la pregunta siguiente. */
        if (!isatty(STDIN_FILENO))
            fallar("%s No se guarda ninguna entrega.", queja());
        puts(queja());
    }
}

struct contenido pedir_predicciones(const struct rangos *rangos, struct turno turno)
{
    struct contenido predicciones;
    FILE *lista = escribir_en(&predicciones);
    for (size_t i = 0; i < rangos->n_preguntas; i++) {
        const struct pregunta *pregunta = &rangos->preguntas[i];
        char *enunciado = enunciar(rangos, pregunta, turno), *nombre = nombre_de_pregunta(pregunta);
        char *rotulo = componer("Tu predicción, en %s", pregunta->unidad);
        printf("\n%s\n", enunciado);
        char *respuesta = preguntar(rotulo, entender_cifra, pregunta->unidad);
        fprintf(lista, "%s = %s\n", nombre, respuesta);
        soltar(respuesta);
        soltar(rotulo);
        soltar(nombre);
        soltar(enunciado);
    }
    fclose(lista);
    return predicciones;
}

static const char INSISTIR[] =
    "No has escrito nada, y tu docente lo leerá. Escríbelo ahora, o pulsa Enter para dejarlo así.";

/* Hasta una línea vacía. Una tubería puede traer varias antes del texto. Cuenta sus caracteres. */
static size_t copiar_parrafo(FILE *texto)
{
    size_t escritos = 0;
    for (char *linea; escritos < MAX_EXPLICACION && (linea = leer_linea());) {
        bool vacia = !linea[strspn(linea, " \t\r\f\v")];
        if (vacia && (escritos || isatty(STDIN_FILENO)))
            break;
        if (vacia)
            continue;
        if (cumple_patron("*\r", linea))
            linea[strlen(linea) - 1] = '\0';
        char *corta = acortar(linea, MAX_EXPLICACION);
        fprintf(texto, "%s\n", corta);
        escritos += caracteres(corta) + 1;
        soltar(corta);
    }
    return escritos;
}

struct contenido pedir_explicacion(void)
{
    puts(
        "\nExplica en pocas frases lo que ha pasado, sobre todo si fallaste alguna. Termina con "
        "una línea vacía.");
    struct contenido explicacion;
    FILE *texto = escribir_en(&explicacion);
    size_t escritos = copiar_parrafo(texto);
    if (escritos == 0 && !hay_interrupcion() && isatty(STDIN_FILENO)) {
        puts(INSISTIR);
        escritos = copiar_parrafo(texto);
    }
    fclose(texto);
    if (escritos == 0 && !hay_interrupcion())
        avisar("la entrega va sin explicación");
    if (escritos >= MAX_EXPLICACION)
        avisar("la explicación se corta a los %d caracteres", MAX_EXPLICACION);
    return explicacion;
}

struct contenido pedir_diagnostico(void)
{
    static const struct {
        const char *pregunta, *rotulo;
    } PARTES[] = {{"¿Qué herramienta te sirvió?", "Herramienta"},
                  {"¿Qué mostró?", "Mostró"},
                  {"¿Qué cambiaste?", "Cambié"}};
    struct contenido diagnostico;
    FILE *texto = escribir_en(&diagnostico);
    puts("\nTu diagnóstico, con una línea para cada pregunta.");
    for (size_t i = 0; i < CUANTOS(PARTES) && !hay_interrupcion(); i++) {
        printf("%s ", PARTES[i].pregunta);
        const char *tecleada = exigir_respuesta(i > 0);
        if (tecleada && !*tecleada && !hay_interrupcion()) {
            printf("%s\n%s ", INSISTIR, PARTES[i].pregunta);
            tecleada = exigir_respuesta(i > 0);
        }
        if (!tecleada) {
            avisar("la entrega va con el diagnóstico a medias");
            break;
        }
        char *respuesta = acortar(tecleada, MAX_DIAGNOSTICO);
        if (*respuesta || !hay_interrupcion())
            fprintf(texto, "%s: %s\n", PARTES[i].rotulo, respuesta);
        soltar(respuesta);
    }
    fclose(texto);
    return diagnostico;
}
