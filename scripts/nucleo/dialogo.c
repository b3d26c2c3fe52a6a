#include "dialogo.h"
#include "base.h"
#include "ordenes.h"
#include "respuesta.h"
#include "texto.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_EXPLICACION = 20000, MAX_DIAGNOSTICO = 2000 }; /* en caracteres */

/* La siguiente, o NULL si se acabó la entrada. Una demasiado larga llega en varias. */
static char *leer_linea(void)
{
    static char linea[4 * MAX_EXPLICACION];
    volcar();
    if (!fgets(linea, sizeof linea, stdin))
        return NULL;
    linea[strcspn(linea, "\n")] = '\0';
    return linea;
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
