/*
 * A short program that prints what the course's listing of lab 07 prints, and nothing else.
 * Its argument names a mistake to make.
 */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { BYTES = 64 << 20 };

static const char *mistake = "";

static void snapshot(const char *phase)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("\nFASE: %s\nmaxrss=%ld KiB; minflt=%ld; majflt=%ld\n", phase, usage.ru_maxrss,
           usage.ru_minflt, usage.ru_majflt);
    FILE *rollup = fopen("/proc/self/smaps_rollup", "r");
    if (!rollup)
        _exit(1);
    for (char line[256], key[32], kib[32], word[40]; fgets(line, sizeof line, rollup);) {
        if (sscanf(line, "%31[^:]: %31s", key, kib) != 2)
            continue;
        snprintf(word, sizeof word, " %s ", key);
        if (strstr(" Rss Pss Private_Clean Private_Dirty Swap ", word))
            printf("%s=%s KiB\n", key, kib);
    }
    fclose(rollup);
}

static void touch_half(volatile char *half)
{
    for (long i = 0; i < BYTES / 2; i += getpagesize())
        if (strcmp(mistake, "reads") == 0)
            (void)half[i];
        else
            half[i] = 1;
}

int main(int argc, char **argv)
{
    if (argc > 1)
        mistake = argv[1];
    printf("PID: %d; página: %d; región: %d bytes\n", getpid(), getpagesize(), BYTES);
    snapshot("inicio");
    char *region = mmap(NULL, BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    printf("Base del mapeo: %p\n", (void *)region);
    snapshot("reserva inaccesible");
    mprotect(region, BYTES, PROT_READ | PROT_WRITE);
    madvise(region, BYTES, MADV_NOHUGEPAGE);
    snapshot("RW sin tocar");
    touch_half(region);
    snapshot("primera mitad escrita");
    touch_half(strcmp(mistake, "same-half") == 0 ? region : region + BYTES / 2);
    snapshot("toda la región escrita");
    if (strcmp(mistake, "no-discard") != 0)
        madvise(region, BYTES, strcmp(mistake, "lazy") == 0 ? MADV_FREE : MADV_DONTNEED);
    snapshot("contenido descartado, mapeo conservado");
    munmap(region, BYTES);
    snapshot("región desmapeada");
}
