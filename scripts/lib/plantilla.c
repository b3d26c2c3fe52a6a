/* Un experimento: haz algo, mira qué ha cambiado, y repite. El mapa de common/ está en su README.
 */
#include "foto.h"

#include <stdlib.h>

static void observar(const char *nombre)
{
    fase("%s", nombre);
    foto_imprimir(foto_tomar());
    pausar();
}

int main(int argc, char **argv)
{
    preparar(argc, argv, "Uso: este programa admite «pausa».\n", NULL);
    observar("inicio");
    volatile char *bloque = malloc(16 * MIB); /* volatile: que el compilador no se lo ahorre */
    observar("bloque pedido");
    for (size_t i = 0; bloque && i < 16 * MIB; i++)
        bloque[i] = 1;
    observar("bloque escrito");
    free((void *)bloque);
    observar("bloque liberado");
    return fin();
}
