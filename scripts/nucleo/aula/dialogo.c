#include "dialogo.h"
#include "nucleo/base/avisos.h"
#include "nucleo/base/texto.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_EXPLICACION = 20000, MAX_DIAGNOSTICO = 2000, MAX_BLANCOS = 10000 }; /* en caracteres */

#define PRIMER_GRUPO "^[1-9][0-9]{0,2}"

enum { MAX_CIFRAS = 20 };

/* Cómo agrupa la gente los miles, y qué deja entonces para los decimales. */
static const struct {
    const char *forma, *separador;
} MILES[] = {{PRIMER_GRUPO "( [0-9]{3})+([.,][0-9]+)?$", " "},
             {PRIMER_GRUPO "(\\.[0-9]{3})+(,[0-9]+)?$", "."},
             {PRIMER_GRUPO "(,[0-9]{3})+(\\.[0-9]+)?$", ","}};

static bool leer_cifras(const char *cifras, double *valor)
{
    if (encaja(PRIMER_GRUPO "[.,][0-9]{3}$", cifras))
        return quejarse(
            "«%s» es ambiguo: ¿miles o decimales? Escribe los miles sin separador, o "
            "con un espacio.",
            cifras);
    char *juntas = NULL;
    for (size_t i = 0; i < CUANTOS(MILES) && !juntas; i++)
        if (encaja(MILES[i].forma, cifras))
            juntas = cambiar(cifras, MILES[i].separador, "");
    char *numero = cambiar(juntas ? juntas : cifras, ",", ".");
    bool vale = es_numero(numero) && strlen(numero) <= MAX_CIFRAS;
    *valor = strtod(numero, NULL);
    free(numero);
    free(juntas);
    return vale || quejarse("No entiendo ese número. Por ejemplo: 32768, 32 768 o 1,5 MiB.");
}

static bool leer_unidad(const char *dada, const char *unidad, double *factor)
{
    *factor = es_tamano(dada) ? equivale(dada, unidad) : 0;
    if (*factor != 0)
        return true;
    if (encaja("^[mg]b?$", dada))
        return quejarse("Esa unidad es ambigua: ¿de 1000 o de 1024? Usa KiB, MiB o GiB.");
    char *pedida = llano(unidad), *plural = componer("%ss", dada);
    bool vale = !*dada || igual(dada, pedida) || igual(plural, pedida);
    free(plural);
    free(pedida);
    *factor = 1;
    return vale || quejarse("Escribe solo un número, en %s.", unidad);
}

bool leer_respuesta(const char *tecleada, const char *unidad, double *valor)
{
    char *sin_espacios_finos = cambiar(tecleada, "\u202F", " ");
    char *copia = cambiar(sin_espacios_finos, "−", "-"), *texto = allanar(limpiar(copia));
    if (encaja("^no (lo )?se\\.?$", texto)) {
        *valor = NAN;
        free(copia);
        free(sin_espacios_finos);
        return true;
    }
    double signo = *texto == '-' ? -1 : 1, factor = 1;
    if (*texto == '-' || *texto == '+')
        texto++;
    size_t bytes = strspn(texto, DIGITOS "., ");
    char *cifras = componer("%.*s", (int)bytes, texto);
    bool vale = leer_cifras(recortar(cifras), valor) && leer_unidad(texto + bytes, unidad, &factor);
    if (vale)
        *valor *= signo * factor;
    free(cifras);
    free(copia);
    free(sin_espacios_finos);
    return vale;
}

/* La siguiente, o NULL si se acabó la entrada. Una demasiado larga llega en varias. */
static char *leer_linea(void)
{
    static char linea[4 * MAX_EXPLICACION];
    static int blancos;
    size_t n = 0;
    volcar();
    for (int byte; n < sizeof linea - 1 && (byte = getchar()) != EOF;) {
        if (byte == '\0')
            fallar("la entrada trae bytes nulos: las respuestas deben ser texto UTF-8");
        blancos = isspace(byte) ? blancos + 1 : 0;
        if (blancos > MAX_BLANCOS)
            fallar("la entrada pasa del límite de %d espacios o saltos seguidos", MAX_BLANCOS);
        linea[n++] = (char)byte;
        if (byte == '\n')
            break;
    }
    linea[n] = '\0';
    linea[strcspn(linea, "\n")] = '\0';
    return n ? linea : NULL;
}

/* Las líneas en blanco de un archivo de respuestas no son respuestas. */
static const char *exigir_respuesta(void)
{
    char *linea = leer_linea();
    while (linea && !*recortar(linea) && !isatty(STDIN_FILENO))
        linea = leer_linea();
    if (!linea || !isatty(STDIN_FILENO))
        putchar('\n');
    volcar();
    if (!linea)
        fallar("la entrada se acabó antes que las preguntas; no se guarda ninguna entrega");
    if (!es_legible(linea))
        fallar("la entrada: %s", queja());
    return recortar(linea);
}

static double preguntar(const char *enunciado, const char *unidad)
{
    printf("\n%s\n", enunciado);
    for (;;) {
        double valor;
        printf("Tu predicción, en %s: ", unidad);
        if (leer_respuesta(exigir_respuesta(), unidad, &valor))
            return valor;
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
        double valor = preguntar(enunciado, pregunta->unidad);
        if (isnan(valor))
            fprintf(lista, "%s = no sé\n", nombre);
        else
            fprintf(lista, "%s = %s %s\n", nombre, NUMERO(valor), pregunta->unidad);
        free(nombre);
        free(enunciado);
    }
    fclose(lista);
    return predicciones;
}

struct contenido pedir_explicacion(void)
{
    puts(
        "\nExplica en pocas frases lo que ha pasado, sobre todo si fallaste alguna. Termina con "
        "una línea vacía.");
    struct contenido explicacion;
    FILE *texto = escribir_en(&explicacion);
    size_t escritos = 0;
    for (char *linea; escritos < MAX_EXPLICACION && (linea = leer_linea());) {
        bool vacia = !linea[strspn(linea, " \t\r\f\v")];
        if (vacia && escritos)
            break;
        if (vacia)
            continue;
        if (casa("*\r", linea))
            linea[strlen(linea) - 1] = '\0';
        char *corta = acortar(linea, MAX_EXPLICACION);
        fprintf(texto, "%s\n", corta);
        escritos += caracteres(corta) + 1;
        free(corta);
    }
    fclose(texto);
    if (escritos == 0)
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
    for (size_t i = 0; i < CUANTOS(PARTES); i++) {
        printf("%s ", PARTES[i].pregunta);
        char *respuesta = acortar(exigir_respuesta(), MAX_DIAGNOSTICO);
        fprintf(texto, "%s: %s\n", PARTES[i].rotulo, respuesta);
        free(respuesta);
    }
    fclose(texto);
    return diagnostico;
}
