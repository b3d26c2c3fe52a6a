/* «¿Cuánto ocupa?»: este programa está bien. Pide 64 MiB, pero solo escribe en 16. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(void)
{
    char *tabla = malloc(64 << 20);
    memset(tabla, 1, 16 << 20);
    sleep(1);
    free(tabla);
}
