// Loses a trace of each query, beside a steady table of 64 MB.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ROUTES = 16000000 };

static unsigned *load_routes(void)
{
    unsigned *routes = malloc(ROUTES * sizeof *routes);
    for (unsigned i = 0; i < ROUTES; i++)
        routes[i] = i * 2654435761u % ROUTES;
    return routes;
}

static unsigned *trace(const unsigned *routes, unsigned from)
{
    unsigned *hops = malloc(256 * sizeof *hops);
    for (int i = 0; i < 256; i++)
        hops[i] = from = routes[from];
    return hops;
}

int main(void)
{
    unsigned *routes = load_routes();
    for (unsigned query = 1;; query++) {
        printf("%u\n", trace(routes, query)[255]);
        usleep(1000);
    }
}
