/* «Killed»: cada fotograma ocupa un bloque nuevo. Este se para en 1 GiB; el tuyo, quizá no. */
#include <stdlib.h>
#include <string.h>

enum { FOTOGRAMA = 1 << 20 };

int main(void)
{
    for (int i = 0; i < 1024; i++)
        memset(malloc(FOTOGRAMA), i, FOTOGRAMA);
}
