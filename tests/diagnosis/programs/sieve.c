// Does not check calloc. Under ulimit -v it is refused, and then crashes.
#include <stdio.h>
#include <stdlib.h>

static size_t count_primes(size_t limit)
{
    char *composite = calloc(limit, 1);
    size_t count = 0;
    for (size_t i = 2; i < limit; i++) {
        if (composite[i])
            continue;
        count++;
        for (size_t j = i * i; j < limit; j += i)
            composite[j] = 1;
    }
    free(composite);
    return count;
}

int main(void)
{
    printf("%zu\n", count_primes(1000));
    printf("%zu\n", count_primes(400000000));
}
