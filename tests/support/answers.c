/*
 * Usage: answers KIT labNN OUTPUT
 * Works out the right answers of many students and attempts, on each page size, by rewriting the
 * parameters of one output. Exits 1, and says why, if a constant answer or the answers of the
 * attempt before earn more than 40, or if the class gets fewer than 30 sets of answers.
 */
#include "base/avisos.h"
#include "base/texto.h"
#include "nucleo/formato/guardada.h"
#include "nucleo/kit/kit.h"
#include "nucleo/rangos/cargar.h"
#include "nucleo/rangos/preguntas.h"

#include <math.h>
#include <stdlib.h>

enum { STUDENTS = 1000, ATTEMPTS = 3, MOST_POINTS = 40, FEWEST_SETS = 30, MAX_QUESTIONS = 16 };

struct key {
    double answer[MAX_QUESTIONS];
};

static struct rangos ranges;
static struct guardada saved;

static void set_parameter(const char *name, double value)
{
    static char texts[64][MAX_NUMERO];
    for (size_t i = 0; i < saved.salida.n_parametros && i < CUANTOS(texts); i++)
        if (igual(saved.salida.parametros[i].nombre_llano, name))
            saved.salida.parametros[i].valor = escribir_numero(texts[i], value);
}

static double value_of(const struct formula *formula, struct contexto context)
{
    double value = evaluar(formula, &context);
    if (context.falta)
        fallar("%s", lo_que_falta(&context));
    return redondear(value);
}

/* An option is recovered as `parameter` or `parameter / unit`, so scaling undoes the formula. */
static void set_option(const struct opcion *option, double value)
{
    struct contexto context = {.rangos = &ranges, .salida = &saved.salida};
    const struct formula *parameter = option->usada;
    while (parameter->a)
        parameter = parameter->a;
    if (parameter->operacion == PARAMETRO) {
        set_parameter(parameter->nombre, 0x1p30);
        set_parameter(parameter->nombre, value * 0x1p30 / value_of(option->usada, context));
    }
    if (value_of(option->usada, context) != value)
        fallar("%s is not a multiple of one parameter", option->nombre);
}

static struct key key_of(struct turno turn)
{
    struct key key = {0};
    for (size_t i = 0; i < ranges.n_opciones; i++)
        set_option(&ranges.opciones[i], valor_de_opcion(&ranges.opciones[i], turn));
    for (size_t i = 0; i < ranges.n_preguntas; i++) {
        const struct pregunta *question = &ranges.preguntas[i];
        key.answer[i] = value_of(question->correcta, contexto_de(&ranges, question, &saved.salida));
    }
    return key;
}

static bool is_accepted(double said, double right)
{
    return fabs(said - right) <= TOLERANCIA * fabs(right);
}

/* Typed alone or with a unit. The best constant is at the low end of what some question accepts. */
static int most_for_a_constant(struct key key)
{
    int most = 0;
    for (size_t i = 0; i < ranges.n_preguntas; i++) {
        double said = key.answer[i] - 0.999 * TOLERANCIA * fabs(key.answer[i]);
        int alone = 0, with_unit = 0;
        for (size_t j = 0; j < ranges.n_preguntas; j++) {
            const char *from = ranges.preguntas[i].unidad, *to = ranges.preguntas[j].unidad;
            alone += is_accepted(said, key.answer[j]);
            with_unit += is_accepted(en_unidad(said, from, to), key.answer[j]);
        }
        most = (int)fmax(most, fmax(alone, with_unit));
    }
    return most;
}

static int right_in_a_replay(struct key shown, struct key next)
{
    int right = 0;
    for (size_t i = 0; i < ranges.n_preguntas; i++)
        right += is_accepted(shown.answer[i], next.answer[i]);
    return right;
}

static void demand_few(int right, const char *cheat, struct turno turn)
{
    if (100 * right <= MOST_POINTS * (int)ranges.n_preguntas)
        return;
    printf("%s gets %d of %zu for %s in attempt %d\n", cheat, right, ranges.n_preguntas,
           turn.alumno, turn.intento);
    exit(EXIT_FAILURE);
}

/* Returns the answers of the first attempt, as text. */
static char *try_student(const char *id)
{
    struct key shown = {0};
    for (struct turno turn = {id, ATTEMPTS}; turn.intento > 0; turn.intento--) {
        struct key next = shown;
        shown = key_of(turn);
        demand_few(most_for_a_constant(shown), "a constant", turn);
        if (turn.intento < ATTEMPTS)
            demand_few(right_in_a_replay(shown, next), "a replay",
                       (struct turno){id, turn.intento + 1});
    }
    struct contenido answers;
    FILE *text = escribir_en(&answers);
    for (size_t i = 0; i < ranges.n_preguntas; i++)
        fprintf(text, "%g ", shown.answer[i]);
    fclose(text);
    return answers.bytes;
}

int main(int argc, char **argv)
{
    texto_iniciar();
    if (argc != 4)
        fallar("usage: answers KIT labNN OUTPUT");
    raiz = argv[1];
    exigir(rangos_abrir(argv[2], &ranges) && guardada_abrir(argv[3], argv[2], &saved));
    if (ranges.n_preguntas > MAX_QUESTIONS)
        fallar("more than %d questions", MAX_QUESTIONS);
    for (int page = 4 * KIB; page <= 64 * KIB; page *= 4) {
        struct indice sets = {0};
        set_parameter("pagina", page);
        for (int student = 0; student < STUDENTS; student++)
            indice_anotar(&sets, try_student(componer("a%d", 2026000 + student)));
        printf("%zu sets of answers with pages of %d bytes\n", sets.n, page);
        if (sets.n < FEWEST_SETS)
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
