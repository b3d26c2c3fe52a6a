/* The sampler's fixed-size history and its rule of growth, on runs too long to wait for. */
#include "unit.h"

#include "instrumentos/muestreo/historia.h"
#include "instrumentos/muestreo/serie.h"

#include <sys/param.h>

enum { STEP_US = 20000, STEPS = 500 };

static struct historia history;

static void add(cifra us, cifra rss, cifra faults)
{
    historia_anotar(&history, (struct punto){.us = us, .memoria.rss = rss, .minflt = faults});
}

TEST(five_hours_keep_their_peak_their_ends_and_their_shape)
{
    for (int round = 0; round < 3; round++) {
        history = (struct historia){0};
        cifra samples = 5L * 3600 * 50, spike = (cifra)random_below((uint64_t)samples);
        for (cifra i = 0; i < samples; i++)
            add(i * STEP_US, i == spike ? 9999 : 1 + (cifra)random_below(5000), i);

        const struct punto *points = history.puntos, *peak = points;
        assert_in_range(history.n, MAX_PUNTOS / 3, MAX_PUNTOS);
        assert_int_equal(points[0].us, 0);
        assert_int_equal(points[history.n - 1].minflt, samples - 1);
        for (size_t i = 1; i < history.n; i++) {
            assert_in_range(points[i].us - points[i - 1].us, 1000, samples * STEP_US / 100);
            if (points[i].memoria.rss > peak->memoria.rss)
                peak = &points[i];
        }
        assert_int_equal(peak->memoria.rss, 9999);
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

enum shape {
    LEAK,
    LEAK_THEN_EXIT,
    LEAKING_SAW,
    LATE_LEAK,
    LEAK_IN_BURSTS,
    LEAK_AFTER_A_STEP,
    FLAT,
    FILLS_LATE,
    NEARS_A_BOUND,
    RANDOM_JOBS,
    WARM_UP,
    ONE_STEP,
    SAW,
    TALLER_JOBS,
    SHRINKING,
    SHAPES
};

static cifra height(enum shape shape, cifra i)
{
    const cifra heights[SHAPES] = {
        [LEAK] = 20 * i,
        [LEAK_THEN_EXIT] = i < STEPS - 10 ? 200 * i : 0,
        [LEAKING_SAW] = 100 * i + i % 40 * 500,
        [LATE_LEAK] = MAX(0, i - STEPS / 2) * 20,
        [LEAK_IN_BURSTS] = i / (STEPS / 6) * 3000,
        [LEAK_AFTER_A_STEP] = 4 * i + (i > STEPS / 3 ? 900000 : 0),
        [FILLS_LATE] = MIN(i, STEPS * 4 / 5) * 200,
        [NEARS_A_BOUND] = 50000 - (50000 >> i * 10 / STEPS),
        [RANDOM_JOBS] = (cifra)random_below(50000),
        [WARM_UP] = MIN(i, STEPS / 2) * 200,
        [ONE_STEP] = i > STEPS * 9 / 10 ? 50000 : 0,
        [SAW] = i % 40 * 500,
        [TALLER_JOBS] = i % 20 * i,
        [SHRINKING] = 200 * (STEPS - i),
    };
    return 20000 + heights[shape] + (cifra)random_below(32);
}

TEST(only_sustained_growth_counts)
{
    for (int round = 0; round < 40; round++) {
        cifra step_us = 1000 + (cifra)random_below(10000000), base = (cifra)random_below(1 << 30);
        for (enum shape shape = 0; shape < SHAPES; shape++) {
            struct serie series = {0};
            for (cifra i = 0; i < STEPS; i++)
                serie_anotar(&series, i * step_us, base + height(shape, i));
            struct tendencia trend = serie_tendencia(&series, 256);
            if (trend.crece != (shape < FLAT))
                fail_msg("shape %d, a step of %lld us", shape, step_us);
            if (shape == LEAK)
                assert_in_range(trend.subida * step_us * 100 / trend.us, 1900, 2100);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_hours_keep_their_peak_their_ends_and_their_shape),
        cmocka_unit_test(the_burst_is_where_the_faults_fell),
        cmocka_unit_test(only_sustained_growth_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
