// Collects invoices for the whole run, adds them up, and frees them.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct invoice {
    long cents;
    char detail[1000];
    struct invoice *next;
};

int main(void)
{
    struct invoice *all = NULL;
    long total = 0;
    for (int i = 0; i < 30000; i++) {
        struct invoice *invoice = malloc(sizeof *invoice);
        *invoice = (struct invoice){.cents = i, .next = all};
        all = invoice;
        if (i % 25 == 0)
            usleep(1000);
    }
    while (all) {
        struct invoice *next = all->next;
        total += all->cents;
        free(all);
        all = next;
    }
    printf("%ld\n", total);
}
