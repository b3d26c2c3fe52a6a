#include "../unit/unit.h"
#include "base/texto.h"
#include "nucleo/formato/entrega.h"
#include "nucleo/rangos/cargar.h"
#include "nucleo/rangos/cotejo.h"
#include "nucleo/rangos/evaluar.h"

#include <math.h>
#include <stdlib.h>

static struct contenido bytes_of(const char *text)
{
    return (struct contenido){copiar(text), strlen(text)};
}

static double value_of(const char *text)
{
    const struct formula *formula = formula_leer(text, NULL, 0);
    assert_non_null(formula);
    struct contexto context = {0};
    double value = evaluar(formula, &context);
    return context.falta ? NAN : value;
}

#define AS_IN_C(expression) assert_true(value_of(#expression) == (expression))

TEST(precedence_and_signs_are_those_of_c)
{
    AS_IN_C(8.0 / -2);
    AS_IN_C(2 - 3 - 4 * -5);
    AS_IN_C(64.0 / 4 / 2 * 3);
    AS_IN_C(- -1 + 2 < 2 * 2);
    AS_IN_C((1 == 1) * 7 - -(2 > 3));
    assert_true(value_of("max(1 > 2, 3)") == 3);
    assert_true(value_of("min(1 < 2, 2 == 2 * 1) / -techo(0.5)") == -1);
    assert_true(value_of("potencia2(1025) + entero(-1.5) + techo(-1.5)") == 2046);
    assert_true(isnan(value_of("1 / (2 - 2)")));
}

/* Writes a random formula, and returns what C makes of the same operations. */
static double random_formula(FILE *text, int depth)
{
    if (depth == 0) {
        uint64_t digit = 1 + random_below(9);
        fprintf(text, "%d", (int)digit);
        return (double)digit;
    }
    static const char *const MIDDLE[] = {"+", " - ", "*", "/ -", "<", " == ", ","};
    uint64_t kind = random_below(CUANTOS(MIDDLE));
    fputs(kind == 6 ? "max(" : "(", text);
    double a = random_formula(text, (int)random_below((uint64_t)depth));
    fputs(MIDDLE[kind], text);
    double b = random_formula(text, depth - 1);
    fputc(')', text);
    double results[] = {a + b, a - b, a * b, b != 0 ? a / -b : NAN, a < b, a == b, fmax(a, b)};
    return isnan(a) || isnan(b) ? NAN : results[kind];
}

TEST(seeded_formulas_agree_with_c)
{
    for (int round = 0; round < 5000; round++) {
        struct contenido text;
        FILE *stream = escribir_en(&text);
        double wanted = random_formula(stream, 5);
        fclose(stream);
        double got = value_of(text.bytes);
        assert_true(got == wanted || (isnan(got) && isnan(wanted)));
    }
}

TEST(anything_else_is_no_formula)
{
    static const char *const WRONG[] = {"",     "1 +",     "(1",  "1 2", "1 < 2 < 3", "min(1)",
                                        "f(1)", "1,5",     "+1",  "1.",  "32.768",    "{}",
                                        "{a",   "suma(1)", "2^3", "1=1", "1−2",       "a.b"};
    for (size_t i = 0; i < CUANTOS(WRONG); i++)
        assert_null(formula_leer(WRONG[i], NULL, 0));
}

static enum dictamen verdict(const char *ranges_text, const char *output_text)
{
    struct rangos ranges;
    struct lectura output, environment = lectura_vacia();
    struct veredictos verdicts = {0};
    assert_true(rangos_leer(bytes_of(ranges_text), bytes_of(""), "ranges", FORMATO, &ranges));
    assert_true(leer_salida(bytes_of(output_text), "output", &output));
    assert_true(
        cotejar((struct comparacion){&ranges, &environment, &output, "output", TODO}, &verdicts));
    return verdicts.lista[0].dictamen;
}

TEST(sizes_convert_and_other_kinds_are_wrong)
{
    const char *size = "unidad | KiB | Rss\n| Rss | 32768 | = | | r";
    assert_int_equal(verdict(size, "Rss=32 MiB"), BIEN);
    assert_int_equal(verdict(size, "Rss=32768 kB"), BIEN);
    assert_int_equal(verdict(size, "Rss=33554432 bytes"), BIEN);
    assert_int_equal(verdict(size, "Rss=32768 MiB"), MAL);
    assert_int_equal(verdict(size, "Rss=32768"), MAL);
    assert_int_equal(verdict(size, "Rss=32768 ms"), MAL);
    assert_int_equal(verdict(size, "Rss=32768 páginas"), MAL);
    assert_int_equal(verdict("unidad | KiB | Rss\n| Rss | 0 | = | | r", "Rss=0 s"), MAL);

    const char *count = "unidad | | minflt\n| minflt | 8 | = | | r";
    assert_int_equal(verdict(count, "minflt=8 fallos"), BIEN);
    assert_int_equal(verdict(count, "minflt=8 KiB"), MAL);
    assert_int_equal(verdict("| Rss | 32 | = | | no unit named", "Rss=32 MiB"), BIEN);
    assert_int_equal(verdict("unidad | x | 1 | = | | a phase", "FASE: unidad\nx=1"), BIEN);
}

TEST(changes_parameters_and_references_convert_too)
{
    const char *ranges = "unidad | KiB | x y\nunidad | B | n\nb | Δx | n / 1024 + {y} | = | | r";
    assert_int_equal(verdict(ranges, "n: 1 MiB\nFASE: a\nx=1 MiB\nFASE: b\nx=2049 KiB; y=1024 B"),
                     BIEN);
    assert_int_equal(verdict(ranges, "n: 1048576\nFASE: a\nx=0 B\nFASE: b\nx=1 MiB; y=0 B"), BIEN);
    assert_int_equal(verdict(ranges, "n: 0 s\nFASE: a\nx=1 KiB\nFASE: b\nx=1 KiB; y=0 B"), FALTA);
    assert_int_equal(verdict(ranges, "n: 0\nFASE: a\nx=1 s\nFASE: b\nx=1 KiB; y=0 B"), MAL);
}

TEST(relations_reach_the_same_subject_other_phases_and_names)
{
    const char *between = "| *.b | {.a} | {.c} | | r";
    assert_int_equal(verdict(between, "p: a=1; b=2; c=3\nq: c=9; b=8\nr: x=0\nq: a=7"), BIEN);
    assert_int_equal(verdict(between, "p: a=1; b=2; c=3\nq: a=7; b=2; c=9"), MAL);

    const char *output =
        "s=9; m=5\nFASE: t=1.5\nx=4\nn 7: y=7\nFASE: t=2\nx=NA\nFASE: t=4\nx=5; dt=2";
    assert_int_equal(verdict("| s | suma({t=* > x}) | = | | r", output), BIEN);
    assert_int_equal(verdict("| m | mayor({t=* > x}) | = | | r", output), BIEN);
    assert_int_equal(verdict("| m | suma({t=* > z}) | = | | r", output), FALTA);
    assert_int_equal(verdict("t=4 | dt | {Δ#} | {#} - 2 | | r", output), BIEN);
    assert_int_equal(verdict("t=1.5 | n *.y | {.#} | = | | r", output), BIEN);
    assert_int_equal(verdict("t=* | x | 4 | 5 | | r", output), FALTA);
    assert_int_equal(verdict("t=* | x? | 4 | 5 | | r", output), BIEN);
    assert_int_equal(verdict("define | k | dado(n, 4)\n| s | k * 2 + 1 | = | | r", output), BIEN);
    assert_int_equal(verdict("define | k | 1 + dado({m}, 4)\n| s | k * 2 - 3 | = | | r", output),
                     BIEN);
}

TEST(a_read_that_must_fail_needs_its_cause)
{
    assert_int_equal(verdict("| x | NA | = | | r", "x=NA; causa=\"no existe\""), BIEN);
    assert_int_equal(verdict("| x | NA | = | | r", "x=NA"), MAL);
    assert_int_equal(verdict("| x | NA | = | | r", "x=0; causa=\"no existe\""), MAL);
}

TEST(definitions_cannot_blow_a_formula_up)
{
    const char *eightfold =
        "define | a | 1 + 1\n"
        "define | b | a + a + a + a + a + a + a + a\n"
        "define | c | b + b + b + b + b + b + b + b\n"
        "define | d | c + c + c + c + c + c + c + c\n"
        "| x | d | = | | r";
    struct rangos ranges;
    assert_false(rangos_leer(bytes_of(eightfold), bytes_of(""), "ranges", FORMATO, &ranges));
    assert_non_null(strstr(queja(), "pasa de 2000"));
}

TEST(a_submission_reads_back_and_no_cut_of_it_does)
{
    char id[] = "Peña", lab[] = "lab07", date[] = "1", line[] = "x=1\n";
    char words[] = "uno\n== fin de la entrega ==\ndos\n";
    struct entrega read,
        written = {FORMATO, 1, id, lab, date, date, .seccion[EXPLICACION] = {words, strlen(words)}};
    for (int i = 0; i < EXPLICACION; i++)
        written.seccion[i] = (struct contenido){line, strlen(line)};
    struct contenido file = entrega_redactar(&written);

    size_t first_end = (size_t)(strstr(file.bytes, "ega ==") - file.bytes) + strlen("ega ==");
    for (size_t n = 0; n < first_end; n++) {
        struct contenido cut = duplicar((struct contenido){file.bytes, n});
        assert_int_not_equal(entrega_leer(cut, &read), SIN_PROBLEMA);
    }
    assert_int_equal(entrega_leer(file, &read), SIN_PROBLEMA);
    assert_string_equal(read.alumno, id);
    assert_string_equal(read.seccion[SALIDA].bytes, "x=1\n\n");
    assert_string_equal(read.seccion[EXPLICACION].bytes, "uno == fin de la entrega == dos");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(precedence_and_signs_are_those_of_c),
        cmocka_unit_test(seeded_formulas_agree_with_c),
        cmocka_unit_test(anything_else_is_no_formula),
        cmocka_unit_test(sizes_convert_and_other_kinds_are_wrong),
        cmocka_unit_test(changes_parameters_and_references_convert_too),
        cmocka_unit_test(relations_reach_the_same_subject_other_phases_and_names),
        cmocka_unit_test(a_read_that_must_fail_needs_its_cause),
        cmocka_unit_test(definitions_cannot_blow_a_formula_up),
        cmocka_unit_test(a_submission_reads_back_and_no_cut_of_it_does),
    };
    texto_iniciar();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
