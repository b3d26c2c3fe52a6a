#include "escapar.h"

#include <string.h>

/* Cuántos bytes mide el carácter UTF-8 imprimible que empieza aquí; 0 si no lo hay. */
static size_t imprimible(const unsigned char *byte)
{
    static const unsigned MINIMO[] = {[2] = 0xA0, [3] = 0x800, [4] = 0x10000};
    if (*byte < 0xC2 || *byte > 0xF4)
        return *byte >= ' ' && *byte <= '~';
    size_t bytes = *byte < 0xE0 ? 2 : *byte < 0xF0 ? 3 : 4;
    unsigned codigo = *byte & (0x7FU >> bytes);
    for (size_t i = 1; i < bytes; i++) {
        if ((byte[i] & 0xC0) != 0x80)
            return 0;
        codigo = codigo << 6 | (byte[i] & 0x3FU);
    }
    return codigo >= MINIMO[bytes] && codigo <= 0x10FFFF && codigo >> 11 != 0x1B ? bytes : 0;
}

void escapar(FILE *destino, const char *texto, const char *especiales)
{
    while (*texto) {
        size_t bytes = imprimible((const unsigned char *)texto);
        if (bytes == 0)
            fprintf(destino, "\\x%02x", (unsigned char)*texto++);
        else if (strchr(especiales, *texto))
            putc('\\', destino);
        for (; bytes > 0; bytes--)
            putc(*texto++, destino);
    }
}
