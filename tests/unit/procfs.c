#include "cgroup.h"
#include "flujo.h"
#include "instrumentos/muestreo/vigilancia.h"
#include "lineas.h"
#include "smaps.h"
#include "unit.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>

static char root[32];
static int dir;

static int make_tree(__attribute__((unused)) void **state)
{
    snprintf(root, sizeof root, "/tmp/memlab-unit.XXXXXX");
    dir = mkdtemp(root) ? open(root, O_DIRECTORY) : -1;
    return dir == -1;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk)
{
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static int remove_tree(__attribute__((unused)) void **state)
{
    close(dir);
    return nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void put(const char *name, const char *text)
{
    int fd = openat(dir, name, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    assert_int_equal(write(fd, text, strlen(text)), strlen(text));
    close(fd);
}

static cifra field(const char *text, const char *key)
{
    return procfs_campo(AT_FDCWD, file_with(text, strlen(text)), key);
}

TEST(lines_of_any_length_come_back_one_for_one)
{
    enum { LINES = 12 };
    static char text[LINES * 3 * LINEA_MAX];
    for (int round = 0; round < 200; round++) {
        size_t lengths[LINES], used = 0;
        for (int i = 0; i < LINES; i++) {
            size_t near[] = {0, 80, LINEA_MAX - 2, 2 * LINEA_MAX - 2};
            lengths[i] = near[random_below(4)] + random_below(5) + (i == LINES - 1);
            memset(text + used, 'a' + i, lengths[i]);
            used += lengths[i];
            text[used++] = '\n';
        }
        struct lineas file;
        lineas_abrir(&file, AT_FDCWD, file_with(text, used - random_below(2)));
        for (int i = 0; i < LINES; i++) {
            const char *line = lineas_leer(&file);
            size_t kept = lengths[i] < LINEA_MAX ? lengths[i] : LINEA_MAX;
            assert_int_equal(strlen(line), kept);
            assert_int_equal(strspn(line, (char[]){(char)('a' + i), 0}), kept);
            assert_int_equal(file.recortada, lengths[i] >= LINEA_MAX);
        }
        assert_null(lineas_leer(&file));
        assert_int_equal(lineas_cerrar(&file), 0);
    }
}

TEST(getline_and_the_stack_reader_agree)
{
    enum { LINES = 6 };
    static char text[LINES * 3 * LINEA_MAX];
    for (int round = 0; round < 500; round++) {
        size_t used = 0;
        for (int i = 0; i < LINES; i++) {
            size_t near[] = {0, 80, LINEA_MAX - 3, 2 * LINEA_MAX - 3};
            size_t length = near[random_below(4)] + random_below(6);
            memset(text + used, 'a' + i, length);
            used += length;
            text[used++] = "x\r\r\0"[random_below(4)];
            text[used++] = '\n';
        }
        for (size_t i = 0; round % 2 && i < 3; i++)
            text[i] = "\xEF\xBB\xBF"[i];
        const char *path = file_with(text, used - random_below(3));
        struct lineas file;
        struct flujo stream;
        lineas_abrir(&file, AT_FDCWD, path);
        flujo_abrir(&stream, path);
        for (const char *line; (line = lineas_leer(&file));) {
            assert_string_equal(flujo_leer(&stream), line);
            assert_int_equal(stream.numero, file.numero);
            assert_int_equal(stream.recortada, file.recortada);
            assert_int_equal(stream.sin_salto, file.sin_salto);
            assert_int_equal(stream.con_nulos, file.con_nulos);
        }
        assert_null(flujo_leer(&stream));
        assert_int_equal(flujo_cerrar(&stream), lineas_cerrar(&file));
    }
}

TEST(only_whole_keys_match)
{
    const char *text = "Pss_Anon: 1 kB\nPss: 2 kB\nPss_File: 3 kB\nSwapPss: 4 kB\n";
    assert_int_equal(field(text, "Pss"), 2);
    assert_int_equal(field(text, "Swap"), na(CAUSA_AUSENTE));
}

TEST(any_spacing_is_read)
{
    assert_int_equal(field("Rss:123456789 kB\n", "Rss"), 123456789);
    assert_int_equal(field("VmSize:\t  8 kB", "VmSize"), 8);
    assert_int_equal(field("\xEF\xBB\xBFpgfault 7\r\n", "pgfault"), 7);
}

TEST(what_cannot_be_read_is_na)
{
    assert_int_equal(field("Rss: lots\n", "Rss"), na(CAUSA_ILEGIBLE));
    assert_int_equal(field("Rss: 1,024 kB\n", "Rss"), na(CAUSA_ILEGIBLE));
    assert_int_equal(field("Rss: 99999999999999999999 kB\n", "Rss"), na(CAUSA_DESBORDE));
    assert_int_equal(procfs_campo(dir, "absent", "Rss"), na(ENOENT));
    assert_int_equal(procfs_campo(dir, ".", "Rss"), na(EISDIR));
}

static const char SMAPS[] =
    "1000-3000 rw-p 00000000 00:00 0 \nRss: 8 kB\nPss: 8 kB\nSwap: 4 kB\n"
    "3000-5000 r--s 00000000 08:01 7   /a b\nRss: 4 kB\nPss: 2 kB\n";

TEST(smaps_is_summed_only_where_there_is_no_rollup)
{
    put("smaps", SMAPS);
    struct uso total = smaps_total(dir);
    assert_int_equal(total.kib[RSS], 12);
    assert_int_equal(total.kib[PSS], 10);
    assert_int_equal(total.kib[SWAP], na(CAUSA_AUSENTE));
    put("smaps_rollup", "Rss: 99 kB\n");
    assert_int_equal(smaps_total(dir).kib[RSS], 99);
}

TEST(an_empty_or_foreign_smaps_is_not_zero)
{
    put("smaps", "");
    assert_int_equal(smaps_total(dir).kib[RSS], na(ESRCH));
    put("smaps", "hello\n");
    assert_int_equal(smaps_total(dir).kib[RSS], na(CAUSA_ILEGIBLE));
}

TEST(a_region_is_exact_absent_or_merged)
{
    put("smaps", SMAPS);
    struct mapeo region = smaps_region(dir, (void *)0x3000, 0x2000);
    assert_string_equal(region.permisos, "r--s");
    assert_int_equal(region.uso.kib[RSS], 4);
    assert_int_equal(smaps_region(dir, (void *)0x1000, 0x4000).uso.kib[RSS], 12);
    assert_string_equal(smaps_region(dir, (void *)0x5000, 0x1000).permisos, "");
    assert_int_equal(smaps_region(dir, (void *)0x1000, 0x1000).uso.kib[RSS], na(CAUSA_FUNDIDA));
}

TEST(a_cgroup_v2_has_the_tightest_limit_above_it)
{
    mkdirat(dir, "a", 0700);
    mkdirat(dir, "a/b", 0700);
    put("cgroup", "0::/a/b\n");
    put("a/b/memory.current", "4096\n");
    put("a/b/memory.max", "max\n");
    struct cgroup group = cgroup_buscar(root, dir, "cgroup");
    assert_int_equal(cgroup_uso(&group), 4096);
    assert_int_equal(cgroup_limite(&group), SIN_LIMITE);
    put("a/memory.max", "8192\n");
    assert_int_equal(cgroup_limite(&group), 8192);
}

TEST(a_cgroup_v1_spells_no_limit_as_a_huge_number)
{
    mkdirat(dir, "memory", 0700);
    put("cgroup", "4:memory:/\n0::/\n");
    put("memory/memory.usage_in_bytes", "12288\n");
    struct cgroup group = cgroup_buscar(root, dir, "cgroup");
    assert_int_equal(cgroup_uso(&group), 12288);
    assert_true(es_na(cgroup_limite(&group)));
    const char *huge[] = {"9223372036854771712\n", "9223372036854710272\n", "18446744073709551615"};
    for (size_t i = 0; i < 3; i++) {
        put("memory/memory.limit_in_bytes", huge[i]);
        assert_int_equal(cgroup_limite(&group), SIN_LIMITE);
    }
}

#define IN_TREE(test) cmocka_unit_test_setup_teardown(test, make_tree, remove_tree)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_of_any_length_come_back_one_for_one),
        cmocka_unit_test(getline_and_the_stack_reader_agree),
        cmocka_unit_test(only_whole_keys_match),
        cmocka_unit_test(any_spacing_is_read),
        IN_TREE(what_cannot_be_read_is_na),
        IN_TREE(smaps_is_summed_only_where_there_is_no_rollup),
        IN_TREE(an_empty_or_foreign_smaps_is_not_zero),
        IN_TREE(a_region_is_exact_absent_or_merged),
        IN_TREE(a_cgroup_v2_has_the_tightest_limit_above_it),
        IN_TREE(a_cgroup_v1_spells_no_limit_as_a_huge_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
