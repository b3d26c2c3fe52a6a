/* Lab 16's census, on a made-up /proc/PID whose pagemap also has swap and guard pages. */
#include "unit.h"

int lab_main(int argc, char **argv);
#define main lab_main
#include "../../labs/lab16/escaneo.c" /* NOLINT(bugprone-suspicious-include) */
#include "../../labs/lab16/mapa.c"    /* NOLINT(bugprone-suspicious-include) */
#undef main

#include <stdlib.h>

enum { FIRST = 7, SHARED = 900, END = 2000, KINDS = 8 };

/* The top byte of an entry, and its state in a private mapping and in a shared one. */
static const struct {
    uint64_t top;
    enum estado private, shared;
} KIND[KINDS] = {
    {0x00, AUSENTE, AUSENTE},       {0x81, EXCLUSIVA, EXCLUSIVA},  {0x80, COMPARTIDA, COMPARTIDA},
    {0xA0, DE_ARCHIVO, COMPARTIDA}, {0xA1, DE_ARCHIVO, EXCLUSIVA}, {0x40, EN_SWAP, EN_SWAP},
    {0x44, AUSENTE, AUSENTE},       {0x83, EXCLUSIVA, EXCLUSIVA},
};

static int census_of(struct censo *census, const uint64_t *entries, size_t pages, const char *name)
{
    char folder[] = "/tmp/census.XXXXXX";
    int dir = open(mkdtemp(folder), O_DIRECTORY);
    int maps = openat(dir, "maps", O_CREAT | O_WRONLY, 0600);
    int pagemap = openat(dir, "pagemap", O_CREAT | O_WRONLY, 0600);
    size_t page = bytes_por_pagina();
    dprintf(maps, "%zx-%zx rw-p 0 00:01 4 %s\n%zx-%zx rw-s 0 00:01 5 /a b\n", FIRST * page,
            SHARED * page, name, SHARED * page, END * page);
    assert_int_equal(write(pagemap, entries, pages * 8), pages * 8);
    *census = (struct censo){0};
    int error = censar(dir, census);
    censo_sumar(census);
    unlinkat(dir, "maps", 0);
    unlinkat(dir, "pagemap", 0);
    close(maps);
    close(pagemap);
    close(dir);
    rmdir(folder);
    return error;
}

TEST(any_interval_counts_what_a_loop_over_its_pages_counts)
{
    for (int round = 0; round < 40; round++) {
        uint64_t entries[END] = {0}, kind = 0, run = 1 + random_below(round % 2 ? 3 : 700);
        enum estado states[END];
        cifra present = 0, exclusive = 0, swapped = 0;
        for (size_t i = FIRST; i < END; i++) {
            if (random_below(run) == 0)
                kind = random_below(KINDS);
            entries[i] = KIND[kind].top << 56 | random_below(1ULL << 56);
            states[i] = i < SHARED ? KIND[kind].private : KIND[kind].shared;
            present += KIND[kind].top >= 0x80;
            exclusive += (cifra)(KIND[kind].top & 1);
            swapped += states[i] == EN_SWAP;
        }
        struct censo census;
        assert_int_equal(census_of(&census, entries, END, "/lib"), 0);
        assert_int_equal(census.total.presentes, present);
        assert_int_equal(census.total.exclusivas, exclusive);
        assert_int_equal(census.total.en[EN_SWAP], swapped);
        for (int query = 0; query < 50; query++) {
            uint64_t from = FIRST + random_below(END - FIRST), got[ESTADOS], want[ESTADOS] = {0};
            uint64_t to = from + 1 + random_below(END - from);
            for (uint64_t i = from; i < to; i++)
                want[states[i]]++;
            censo_contar(&census, from, to, got);
            assert_memory_equal(got, want, sizeof want);
        }
    }
}

/* Older kernels give the huge zero page the file's bit, and PAGEMAP_SCAN does not flag it. */
TEST(an_anonymous_mapping_never_has_file_pages)
{
    static const char *const NAMES[] = {"", "[heap]", "[anon:mine]"};
    uint64_t entries[END] = {[FIRST] = 0xA0ULL << 56};
    for (size_t i = 0; i < 3; i++) {
        struct censo census;
        assert_int_equal(census_of(&census, entries, END, NAMES[i]), 0);
        assert_int_equal(census.total.en[DE_ARCHIVO], 0);
        assert_int_equal(census.total.en[DE_CEROS], 1);
    }
}

TEST(any_one_page_that_changes_makes_a_new_frame)
{
    for (int round = 0; round < 40; round++) {
        uint64_t entries[END] = {0};
        for (size_t i = FIRST; i < FIRST + 8; i++)
            entries[i] = KIND[random_below(3)].top << 56;
        struct censo before, after;
        census_of(&before, entries, END, "");
        uint64_t *entry = &entries[FIRST + random_below(8)], was = *entry;
        *entry = KIND[random_below(3)].top << 56;
        census_of(&after, entries, END, "");
        assert_int_equal(censo_igual(&before, &after), *entry == was);
    }
}

TEST(a_pagemap_that_ends_early_is_a_process_that_left_not_absent_pages)
{
    static const uint64_t entries[END];
    struct censo census;
    assert_int_equal(census_of(&census, entries, END - 1, "/lib"), ESRCH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_interval_counts_what_a_loop_over_its_pages_counts),
        cmocka_unit_test(an_anonymous_mapping_never_has_file_pages),
        cmocka_unit_test(any_one_page_that_changes_makes_a_new_frame),
        cmocka_unit_test(a_pagemap_that_ends_early_is_a_process_that_left_not_absent_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
