/* «Crece»: un servidor pide un búfer para cada petición, y no lo libera. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void atender(int peticion)
{
    memset(malloc(8192), peticion, 8192);
}

int main(void)
{
    for (int peticion = 0; usleep(1000) == 0; peticion++)
        atender(peticion);
}
