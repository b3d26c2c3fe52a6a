/* «Hice free y no baja»: el heap solo encoge por arriba, y ahí queda un bloque vivo. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LINEAS = 20000 };
static char *lineas[LINEAS];

int main(void)
{
    for (int i = 0; i < LINEAS; i++)
        lineas[i] = memset(malloc(1000), 'x', 1000);
    for (int i = 0; i < LINEAS - 1; i++)
        free(lineas[i]);
    sleep(2);
    free(lineas[LINEAS - 1]);
}
