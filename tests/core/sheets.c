#include "../unit/unit.h"
#include "base/avisos.h"
#include "base/texto.h"
#include "nucleo/aula/hoja.h"
#include "nucleo/formato/entrega.h"
#include "nucleo/rangos/preguntas.h"

#include <stdlib.h>

enum { ROWS = 4, COLUMNS = 5, LONGEST = 8 };

static void write_cell(FILE *sheet, const char *text)
{
    char *doubled = cambiar(text, "\"", "\"\"");
    fprintf(sheet, strpbrk(text, "\",;\n") || random_below(2) ? "\"%s\"" : "%s", doubled);
}

TEST(a_seeded_sheet_gives_its_cells_and_is_copied_whole)
{
    for (int round = 0; round < 2000; round++) {
        char cells[ROWS][COLUMNS][LONGEST + 1] = {0}, separator = ",;\t"[random_below(3)];
        const char *line_end = random_below(2) ? "\n" : "\r\n";
        struct contenido file, copy;
        FILE *stream = escribir_en(&file);
        fputs(random_below(2) ? BOM : "", stream);
        for (int cell = 0; cell < ROWS * COLUMNS; cell++) {
            char *text = cells[cell / COLUMNS][cell % COLUMNS];
            for (size_t i = 0, n = random_below(LONGEST); i < n; i++)
                text[i] = "ab\",;\n"[random_below(6)];
            write_cell(stream, text);
            if (cell % COLUMNS < COLUMNS - 1)
                fputc(separator, stream);
            else
                fputs(line_end, stream);
        }
        fclose(stream);

        struct hoja sheet = hoja_abrir(file_with(file.bytes, file.n));
        assert_int_equal(sheet.n, ROWS);
        for (size_t cell = 0; cell < ROWS * COLUMNS; cell++) {
            char *wanted = cambiar(cells[cell / COLUMNS][cell % COLUMNS], "\n", " ");
            assert_string_equal(texto_de(&sheet.renglones[cell / COLUMNS], cell % COLUMNS),
                                recortar(wanted));
        }
        stream = escribir_en(&copy);
        hoja_escribir(stream, &sheet);
        fclose(stream);
        assert_string_equal(copy.bytes, file.bytes);
    }
}

TEST(no_digit_above_the_explanation_changes_unnoticed)
{
    char id[] = "a2008", lab[] = "lab07", mark[] = "12", options[] = "--mib 88";
    char lines[] = "x=1; y=20 KiB\nFASE: 3\n";
    struct entrega read, written = {FORMATO, 3, id, lab, mark, mark, .opciones = options};
    for (int i = 0; i < EXPLICACION; i++)
        written.seccion[i] = (struct contenido){lines, strlen(lines)};
    struct contenido file = entrega_redactar(&written);

    for (const char *at = strchr(file.bytes, '\n'); (at = strpbrk(at + 1, DIGITOS));) {
        for (const char *digit = DIGITOS; *digit; digit++) {
            struct contenido changed = duplicar(file);
            changed.bytes[at - file.bytes] = *digit;
            assert_int_equal(entrega_leer(changed, &read), *digit == *at ? SIN_PROBLEMA : DANADA);
        }
    }
}

TEST(attempts_use_every_value_before_they_repeat_one)
{
    for (int values = 1; values <= 64; values++) {
        struct opcion option = {"--n", 0, values - 1, 1, NULL};
        bool used[64] = {false};
        for (int attempt = 1; attempt <= values; attempt++) {
            int value = (int)valor_de_opcion(&option, (struct turno){"ana", attempt});
            assert_false(used[value]);
            used[value] = true;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seeded_sheet_gives_its_cells_and_is_copied_whole),
        cmocka_unit_test(no_digit_above_the_explanation_changes_unnoticed),
        cmocka_unit_test(attempts_use_every_value_before_they_repeat_one),
    };
    texto_iniciar();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
