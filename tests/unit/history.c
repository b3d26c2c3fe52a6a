/* The sampler's fixed-size history and series, on runs too long to wait for. */
#include "unit.h"

#include "instrumentos/muestreo/historia.h"
#include "instrumentos/muestreo/serie.h"

enum { STEP_US = 20000, STEPS = MAX_PUNTOS };

static struct historia history;

static void add(cifra us, cifra rss, cifra faults)
{
    historia_anotar(&history, (struct consumo){.us = us, .suma.rss = rss, .minflt = faults});
}

TEST(five_hours_keep_their_peak_their_ends_and_their_shape)
{
    for (int round = 0; round < 3; round++) {
        history = (struct historia){0};
        cifra samples = 5L * 3600 * 50, spike = (cifra)random_below((uint64_t)samples);
        for (cifra i = 0; i < samples; i++)
            add(i * STEP_US, i == spike ? 9999 : 1 + (cifra)random_below(5000), i);

        const struct consumo *points = history.puntos, *peak = points;
        assert_in_range(history.n, MAX_PUNTOS / 3, MAX_PUNTOS);
        assert_int_equal(points[0].us, 0);
        assert_int_equal(points[history.n - 1].minflt, samples - 1);
        for (size_t i = 1; i < history.n; i++) {
            assert_in_range(points[i].us - points[i - 1].us, 1000,
                            samples * STEP_US / (MAX_PUNTOS / 6));
            if (points[i].suma.rss > peak->suma.rss)
                peak = &points[i];
        }
        assert_int_equal(peak->suma.rss, 9999);
        assert_int_equal(peak->us, spike * STEP_US);
    }
}

TEST(the_burst_is_where_the_faults_fell)
{
    for (int round = 0; round < 10; round++) {
        history = (struct historia){0};
        cifra burst = 1 + (cifra)random_below(STEPS - 1);
        for (cifra i = 0; i < STEPS; i++)
            add(i * STEP_US, 1000, i + (i >= burst ? 10000 : 0));
        struct rafaga found = historia_rafaga(&history);
        assert_int_equal(found.fallos, 10001);
        assert_int_equal(found.desde, (burst - 1) * STEP_US);
        assert_int_equal(found.hasta, burst * STEP_US);
    }
}

/* Each reading is its own instant, so a value says which reading it came from. */
TEST(a_series_holds_the_last_reading_before_each_instant)
{
    for (int round = 0; round < 200; round++) {
        struct serie series = {0};
        cifra readings[STEPS], start = (cifra)random_below(1 << 30), now = 0;
        uint64_t longest_pause = 1 + random_below(1ULL << round % 30);
        int n = 1 + (int)random_below(STEPS);
        for (int i = 0; i < n; i++, now += 1 + (cifra)random_below(longest_pause))
            serie_anotar(&series, start + now, readings[i] = now);

        assert_in_range(series.n, series.paso_us > 1000 ? MAX_VALORES / 2 : 1, MAX_VALORES);
        assert_int_equal(series.valores[series.n - 1], readings[n - 1]);
        for (int i = 0, last = 0; i < series.n; i++) {
            while (last + 1 < n && readings[last + 1] <= i * series.paso_us)
                last++;
            assert_int_equal(series.valores[i], readings[last]);
        }
    }
}

TEST(a_series_never_turns_a_failed_reading_into_a_figure)
{
    struct serie series = {0};
    serie_anotar(&series, 0, na(CAUSA_AUSENTE));
    assert_null(serie_medida("key", &series).clave);
    serie_anotar(&series, 1000, 7);
    serie_anotar(&series, 2000, na(CAUSA_AUSENTE));
    assert_string_equal(serie_medida("key", &series).texto, "7");
    serie_anotar(&series, 4000, 9);
    assert_string_equal(serie_medida("key", &series).texto, "7 7 7 7 9");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_hours_keep_their_peak_their_ends_and_their_shape),
        cmocka_unit_test(the_burst_is_where_the_faults_fell),
        cmocka_unit_test(a_series_holds_the_last_reading_before_each_instant),
        cmocka_unit_test(a_series_never_turns_a_failed_reading_into_a_figure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
