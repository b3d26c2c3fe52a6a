/* Isolates the middle page of three, and fails if the kernel merges it with the other two. */
#include "region.h"
#include "smaps.h"

#include <sys/mman.h>

int main(void)
{
    size_t page = bytes_por_pagina();
    char *three = mmap(NULL, 3 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (three == MAP_FAILED)
        return 2;
    char *middle = region_aislar(three + page, page);
    return es_na(smaps_region(ESTE_PROCESO, middle, page).uso.kib[RSS]);
}
