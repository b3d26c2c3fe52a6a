/* Reto 10's grader, over more students than any class has. */
#include "../unit/unit.h"
#include "base/texto.h"
#include "nucleo/aula/caja.h"
#include "nucleo/rangos/plan.h"

enum { STUDENTS = 3000 };

static const char *const KINDS[] = {"perdidos", "caché", "mapeos", "hilos", "memfd", "huecos"};

static struct plan plan_of(const char *id, int attempt)
{
    return plan_de(etiqueta_de((struct turno){id, attempt}));
}

/* What that ID earns at that attempt by describing those faults, with their bytes scaled. */
static int earns(char *id, int attempt, const struct papel *faults, double scale)
{
    struct entrega submission = {.alumno = id, .intento = attempt};
    FILE *lines = escribir_en(&submission.seccion[TRABAJO]);
    for (const struct papel *f = faults; f < faults + FALLOS_DE_LA_CAJA; f++)
        fprintf(lines, "%s %s | %s | %f B\n",
                f->previa == SIN_ORDEN ? "" : NOMBRE_DE_ORDEN[f->previa], NOMBRE_DE_ORDEN[f->orden],
                KINDS[f->efecto], (double)f->bytes * scale);
    fclose(lines);
    static char rehearsal[] = "Caja";
    submission.seccion[SALIDA] = (struct contenido){rehearsal, strlen(rehearsal)};
    struct nota grade = {0};
    corregir_caja(&grade, &submission, (struct contenido){0});
    return grade.puntos;
}

TEST(a_fault_counts_once_in_any_place_and_within_a_tenth)
{
    char id[] = "ana";
    struct plan plan = plan_of(id, 1);
    const struct papel *f = plan.papeles;
    assert_int_equal(earns(id, 1, f, 0.901), 100);
    assert_int_equal(earns(id, 1, f, 1.099), 100);
    assert_int_equal(earns(id, 1, f, 0.899), 50);
    assert_int_equal(earns(id, 1, f, 1.101), 50);
    assert_int_equal(earns(id, 1, (struct papel[]){f[2], f[0], f[1]}, 1), 100);
    assert_int_equal(earns(id, 1, (struct papel[]){f[0], f[0], f[0]}, 1), 33);
    struct papel backwards = {f[2].previa, f[2].orden, f[2].efecto, f[2].bytes};
    assert_int_equal(earns(id, 1, (struct papel[]){f[0], f[1], backwards}, 1), 67);
}

/* Three answers earn a third each at most, and only where their order is at fault. */
TEST(no_constant_answer_averages_over_20)
{
    int at_fault[ORDENES_DE_LA_CAJA + 1][ORDENES_DE_LA_CAJA] = {{0}};
    for (int i = 0; i < STUDENTS; i++) {
        struct plan plan = plan_of(NUMERO(20260000 + i), 1);
        for (const struct papel *f = plan.papeles; f < plan.papeles + FALLOS_DE_LA_CAJA; f++)
            assert_true(++at_fault[f->previa + 1][f->orden] <= STUDENTS / 5);
    }
}

TEST(nor_does_a_neighbours_or_the_last_attempts)
{
    int copied = 0, repeated = 0, lucky = 0;
    for (int i = 0; i < STUDENTS; i++) {
        char *id = NUMERO(20260000 + i);
        struct plan plan = plan_of(id, 1);
        int again = earns(id, 2, plan.papeles, 1);
        copied += earns(NUMERO(20260001 + i), 1, plan.papeles, 1);
        repeated += again;
        lucky += again > 20;
    }
    print_message("copied: %.1f; repeated: %.1f, and over 20 in %d of %d\n",
                  1.0 * copied / STUDENTS, 1.0 * repeated / STUDENTS, lucky, STUDENTS);
    assert_in_range(copied / STUDENTS, 0, 4);
    assert_in_range(repeated / STUDENTS, 0, 4);
    assert_in_range(lucky, 0, STUDENTS / 50);
}

int main(void)
{
    texto_iniciar();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_counts_once_in_any_place_and_within_a_tenth),
        cmocka_unit_test(no_constant_answer_averages_over_20),
        cmocka_unit_test(nor_does_a_neighbours_or_the_last_attempts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
