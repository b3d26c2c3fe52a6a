/* «Segmentation fault»: strchr da NULL si no encuentra la letra, y nadie lo comprueba. */
#include <stdio.h>
#include <string.h>

static void cortar_en(char *frase, char letra)
{
    *strchr(frase, letra) = '\0';
}

int main(void)
{
    char frase[] = "sin ninguna coma";
    cortar_en(frase, ',');
    puts(frase);
}
