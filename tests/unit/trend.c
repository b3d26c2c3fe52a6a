#include "base/tendencia.h"
#include "unit.h"

enum { ROUNDS = 2000, LONGEST = 64, LEAST = 256 };

static long long values[LONGEST];

static long long below(long long bound)
{
    return (long long)random_below((uint64_t)bound);
}

static size_t some_length(void)
{
    return LONGEST / 2 + random_below(LONGEST / 2 + 1);
}

TEST(a_leak_goes_on_whatever_was_loaded_first_or_released_last)
{
    for (int round = 0; round < ROUNDS; round++) {
        size_t n = some_length();
        long long table = below(1 << 20), step = LEAST / 8 + below(1000);
        for (size_t i = 0; i < n; i++)
            values[i] = (i < 2 ? 0 : table) + step * (long long)i + below(step);
        if (below(2))
            values[n - 1] = 0;
        struct tendencia trend = tendencia_de(values, n, LEAST);
        assert_int_equal(trend.marcha, SIGUE);
        assert_in_range(trend.subida, step * (long long)n / 2, step * (long long)n * 3 / 2);
    }
}

TEST(a_leak_under_buffers_that_come_and_go_is_seen)
{
    for (int round = 0; round < ROUNDS; round++) {
        size_t n = some_length();
        for (size_t i = 0; i < n; i++)
            values[i] = 100 * (long long)i + (i % 2 ? below(100000) : 0);
        assert_true(tendencia_de(values, n, LEAST).marcha >= SUBIO);
    }
}

TEST(a_vector_that_doubles_is_seen)
{
    for (int round = 0; round < ROUNDS; round++) {
        size_t n = some_length();
        long long per_step = 1000 + below(100000), capacity = 1;
        for (size_t i = 0; i < n; i++) {
            while (capacity < per_step * (long long)i)
                capacity *= 2;
            values[i] = capacity;
        }
        assert_true(tendencia_de(values, n, LEAST).marcha >= SUBIO);
    }
}

TEST(a_ring_that_fills_early_and_one_step_are_not_growth)
{
    for (int round = 0; round < ROUNDS; round++) {
        size_t n = some_length(), full = 1 + random_below(n / 3), jump = random_below(n);
        for (size_t i = 0; i < n; i++)
            values[i] = 1000 * (long long)(i < full ? i : full);
        assert_true(tendencia_de(values, n, LEAST).marcha <= SE_LLENO);
        for (size_t i = 0; i < n; i++)
            values[i] = i < jump ? 5000 : 900000;
        assert_int_equal(tendencia_de(values, n, LEAST).marcha, ESTABLE);
    }
}

TEST(a_cache_that_fills_ever_more_slowly_does_not_go_on)
{
    for (int round = 0; round < ROUNDS; round++) {
        size_t n = some_length();
        long long room = 1 << 20, share = 5 + below(5);
        for (size_t i = 0; i < n; i++, room -= room / share)
            values[i] = (1 << 20) - room;
        assert_true(tendencia_de(values, n, LEAST).marcha != SIGUE);
    }
}

TEST(noise_alone_never_goes_on)
{
    for (int round = 0; round < 10 * ROUNDS; round++) {
        size_t n = some_length();
        for (size_t i = 0; i < n; i++)
            values[i] = i ? 50000 + below(50000) : 0;
        assert_true(tendencia_de(values, n, LEAST).marcha != SIGUE);
    }
}

TEST(too_few_values_or_too_small_a_rise_say_nothing)
{
    for (size_t i = 0; i < LONGEST; i++)
        values[i] = 3 * (long long)i;
    assert_int_equal(tendencia_de(values, LONGEST, LEAST).marcha, ESTABLE);
    for (size_t n = 0; n < 5; n++)
        assert_int_equal(tendencia_de(values, n, 1).marcha, ESTABLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_leak_goes_on_whatever_was_loaded_first_or_released_last),
        cmocka_unit_test(a_leak_under_buffers_that_come_and_go_is_seen),
        cmocka_unit_test(a_vector_that_doubles_is_seen),
        cmocka_unit_test(a_ring_that_fills_early_and_one_step_are_not_growth),
        cmocka_unit_test(a_cache_that_fills_ever_more_slowly_does_not_go_on),
        cmocka_unit_test(noise_alone_never_goes_on),
        cmocka_unit_test(too_few_values_or_too_small_a_rise_say_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
