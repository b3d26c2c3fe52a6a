#include "cifra.h"
#include "escapar.h"
#include "unit.h"

#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <wchar.h>

TEST(na_keeps_its_cause_through_arithmetic)
{
    assert_int_equal(causa_de(sumar(5, na(EACCES))), EACCES);
    assert_int_equal(causa_de(restar(5, na(ESRCH))), ESRCH);
    assert_int_equal(causa_de(multiplicar(na(ENOENT), 0)), ENOENT);
    assert_int_equal(restar(3, 5), -2);
    assert_false(es_na(restar(3, 5)));
}

TEST(a_program_names_its_own_causes)
{
    enum { FIRST = CAUSA_PROPIA, UNNAMED, LAST = CAUSA_PROPIA + MAX_CAUSAS_PROPIAS - 1 };
    causa_definir(FIRST, "first");
    causa_definir(LAST, "last");
    assert_string_equal(causa_texto(causa_de(sumar(1, na(FIRST)))), "first");
    assert_string_equal(causa_texto(causa_de(restar(1, na(LAST)))), "last");
    assert_non_null(causa_texto(UNNAMED));
}

TEST(overflow_is_na)
{
    assert_int_equal(causa_de(sumar(LLONG_MAX, 1)), CAUSA_DESBORDE);
    assert_int_equal(causa_de(restar(-LLONG_MAX / 2, LLONG_MAX / 2)), CAUSA_DESBORDE);
    assert_int_equal(causa_de(multiplicar(1LL << 32, 1LL << 31)), CAUSA_DESBORDE);
}

TEST(digits_are_read_as_strtoll_reads_them)
{
    for (int round = 0; round < 20000; round++) {
        char text[32] = "", *end;
        for (size_t i = 0, length = 1 + random_below(22); i < length; i++)
            text[i] = (char)('0' + random_below(10));
        errno = 0;
        long long expected = strtoll(text, &end, 10);
        const char *rest = text;
        assert_int_equal(cifra_leer(&rest), errno ? na(CAUSA_DESBORDE) : expected);
        assert_ptr_equal(rest, end);
    }
}

TEST(escaped_text_is_printable_utf8_and_loses_nothing)
{
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    for (int round = 0; round < 20000; round++) {
        char text[8] = "", escaped[64] = "", back[8] = "";
        for (size_t i = 0; i < sizeof text - 1; i++)
            text[i] = (char)(random_below(2) ? 1 + random_below(255) : 0x80 + random_below(64));
        FILE *memory = fmemopen(escaped, sizeof escaped, "w");
        escapar(memory, text, "\"\\");
        fclose(memory);

        wchar_t wide[64];
        assert_int_not_equal(mbstowcs(wide, escaped, 64), (size_t)-1);
        for (const wchar_t *c = wide; *c; c++)
            assert_true((*c >= 0x20 && *c < 0x7F) || (*c >= 0xA0 && *c <= 0x10FFFF));

        char *out = back;
        for (const char *in = escaped; *in; in++) {
            if (*in == '\\' && *++in == 'x') {
                *out++ = (char)strtol((char[]){in[1], in[2], 0}, NULL, 16);
                in += 2;
            } else {
                *out++ = *in;
            }
        }
        assert_string_equal(back, text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(na_keeps_its_cause_through_arithmetic),
        cmocka_unit_test(a_program_names_its_own_causes),
        cmocka_unit_test(overflow_is_na),
        cmocka_unit_test(digits_are_read_as_strtoll_reads_them),
        cmocka_unit_test(escaped_text_is_printable_utf8_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
