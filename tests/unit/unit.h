/* cmocka, in-memory files and a seeded generator for the unit tests. */
#ifndef UNIT_H
#define UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

static inline uint64_t random_below(uint64_t bound)
{
    static uint64_t seed = 0x9E3779B97F4A7C15;
    seed ^= seed << 13;
    seed ^= seed >> 7;
    seed ^= seed << 17;
    return seed % bound;
}

/* The path of a file with these bytes. It lasts until the next call. */
static inline const char *file_with(const char *bytes, size_t length)
{
    static char path[32];
    static int fd = -1;
    if (fd != -1)
        close(fd);
    fd = memfd_create("fixture", 0);
    assert_int_equal(write(fd, bytes, length), length);
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    return path;
}

#endif
