#include "../unit/unit.h"
#include "base/avisos.h"
#include "base/texto.h"
#include "nucleo/aula/respuesta.h"
#include "nucleo/formato/numero.h"

#include <fnmatch.h>
#include <iconv.h>
#include <math.h>
#include <stdlib.h>

static void random_text(char *text, size_t size, const char *alphabet)
{
    size_t length = random_below(size);
    for (size_t i = 0; i < length; i++)
        text[i] = alphabet[random_below(strlen(alphabet))];
    text[length] = '\0';
}

static void gives(char *(*change)(char *), const char *text, const char *wanted)
{
    assert_string_equal(change(copiar(text)), wanted);
}

TEST(globs_match_as_fnmatch_does)
{
    for (int round = 0; round < 100000; round++) {
        char pattern[8], text[8];
        random_text(pattern, sizeof pattern, "ab**");
        random_text(text, sizeof text, "ab");
        assert_int_equal(cumple_patron(pattern, text), fnmatch(pattern, text, 0) == 0);
    }
}

TEST(utf8_is_what_iconv_accepts)
{
    iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
    for (int round = 0; round < 100000; round++) {
        char text[7], wide[32], *in = text, *out = wide;
        random_text(text, sizeof text, "a\xC0\xC2\xE0\xED\xEF\xF0\xF4\xF8\x80\x8F\x90\xA0\xBF");
        size_t in_left = strlen(text), out_left = sizeof wide;
        bool accepted = iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1;
        assert_int_equal(es_utf8(text), accepted);
        assert_true(es_utf8(imprimible(text)));
    }
    iconv_close(converter);
}

TEST(a_line_loses_what_editors_and_terminals_add)
{
    gives(limpiar, BOM "\033[1;31m\ta\u00A0b\033[0m \r", "a b");
    gives(limpiar, "a\033b\rc\xC2\x9B\xFF", "a?b?c?\xFF");
    gives(allanar, "Región  AÑO n\u0303 Ç", "region ano n Ç");
    gives(imprimible, "a\xEF\xBF\xBFñ\xFF", "a?ñ?");
    gives(sin_comillas, "\"a\\\\\\\"\\x1b\"", "a\\\"\\x1b");
}

static bool same_student(const char *one, const char *other)
{
    return igual(identidad(one), identidad(other));
}

TEST(ids_ignore_case_but_not_accents)
{
    assert_true(same_student("PEÑA", "Peña"));
    assert_true(same_student("Pen\u0303a", "PEÑA"));
    assert_true(same_student("ÇELİK Ж", "çelik ж"));
    assert_false(same_student("Pena", "Peña"));
    assert_false(same_student("Pe\xF1", "Pe\xF2"));
}

TEST(numbers_survive_printing)
{
    assert_string_equal(NUMERO(5e9), "5000000000");
    assert_string_equal(NUMERO(-1e-9), "0");
    assert_string_equal(NUMERO(1e22), "10000000000000000000000");
    assert_int_equal(strlen(NUMERO(-1.7e308)), 310);
    for (int round = 0; round < 20000; round++) {
        double x = ((double)random_below(1ULL << 40) - 0x1p39) / 64;
        assert_true(es_numero(NUMERO(x)));
        assert_true(leer_numero(NUMERO(x)) == x);
    }
}

TEST(units_convert_only_within_their_kind)
{
    assert_true(equivale("MiB", "KiB") == 1024 && equivale("kB", "bytes") == 1024);
    assert_true(equivale("ms", "s") == 0.001 && equivale("fallos", "") == 1);
    static const char *const OTHERS[] = {"", "páginas", "MB", "ms", "%"};
    for (size_t i = 0; i < CUANTOS(OTHERS); i++)
        assert_true(equivale(OTHERS[i], "KiB") == 0 && equivale("KiB", OTHERS[i]) == 0);
}

static double answer(const char *typed, const char *unit)
{
    double value = 0;
    assert_true(leer_respuesta(typed, unit, &value));
    return value;
}

TEST(answers_are_taken_as_people_type_them)
{
    static const char *const RIGHT[] = {
        "32768",        "32 768",      "32 MiB", "32mib", " +32\u00A0768 kB\r",
        "33.554.432 B", "0,03125 GiB", "32768,0"};
    static const char *const AMBIGUOUS[] = {"32.768", "32,768", "32 MB"};
    static const char *const WRONG[] = {"",     "mucho",     "3 4",   "1e3",
                                        "2**4", "8 páginas", "$(id)", "1.2.3"};
    for (size_t i = 0; i < CUANTOS(RIGHT); i++)
        assert_true(answer(RIGHT[i], "KiB") == 32768);
    assert_true(answer("1,5 MiB", "KiB") == 1536);
    assert_true(answer("-8 fallos", "fallos") == -8);
    for (size_t i = 0; i < CUANTOS(AMBIGUOUS); i++) {
        assert_false(leer_respuesta(AMBIGUOUS[i], "KiB", &(double){0}));
        assert_non_null(strstr(queja(), "ambigu"));
    }
    for (size_t i = 0; i < CUANTOS(WRONG); i++)
        assert_false(leer_respuesta(WRONG[i], "KiB", &(double){0}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(globs_match_as_fnmatch_does),
        cmocka_unit_test(utf8_is_what_iconv_accepts),
        cmocka_unit_test(a_line_loses_what_editors_and_terminals_add),
        cmocka_unit_test(ids_ignore_case_but_not_accents),
        cmocka_unit_test(numbers_survive_printing),
        cmocka_unit_test(units_convert_only_within_their_kind),
        cmocka_unit_test(answers_are_taken_as_people_type_them),
    };
    texto_iniciar();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
