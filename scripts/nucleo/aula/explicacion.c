#include "explicacion.h"
#include "base/texto.h"
#include "teclado.h"

enum { MAX_DIAGNOSTICO = 2000 }; /* en caracteres */

static const char INSISTIR[] =
    "No has escrito nada, y tu docente lo leerá. Escríbelo ahora, o pulsa Enter para dejarlo así.";

/* Hasta una línea vacía. Una tubería puede traer varias antes del texto. Cuenta sus caracteres. */
static size_t copiar_parrafo(FILE *texto)
{
    size_t escritos = 0;
    for (char *linea; escritos < MAX_EXPLICACION && (linea = leer_linea());) {
        bool vacia = !linea[strspn(linea, " \t\r\f\v")];
        if (vacia && (escritos || en_un_terminal()))
            break;
        if (vacia)
            continue;
        if (cumple_patron("*\r", linea))
            linea[strlen(linea) - 1] = '\0';
        char *corta = acortar(linea, MAX_EXPLICACION);
        fprintf(texto, "%s\n", corta);
        escritos += caracteres(corta) + 1;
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
    if (escritos == 0 && !hay_interrupcion() && en_un_terminal()) {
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
    size_t i = 0;
    for (; i < CUANTOS(PARTES) && !hay_interrupcion(); i++) {
        printf("%s ", PARTES[i].pregunta);
        const char *tecleada = leer_contestacion();
        if (tecleada && !*tecleada) {
            printf("%s\n%s ", INSISTIR, PARTES[i].pregunta);
            tecleada = leer_contestacion();
        }
        if (!tecleada)
            break;
        fprintf(texto, "%s: %s\n", PARTES[i].rotulo, acortar(tecleada, MAX_DIAGNOSTICO));
    }
    fclose(texto);
    if (i == 0) /* sin nada escrito, el alumno se está echando atrás */
        atender_interrupcion(SIN_ENTREGA);
    if (i < CUANTOS(PARTES) && !hay_interrupcion()) {
        if (i == 0 || !en_un_terminal())
            fallar(SIN_MAS_ENTRADA " " SIN_ENTREGA);
        avisar("la entrega va con el diagnóstico a medias");
    }
    return diagnostico;
}
