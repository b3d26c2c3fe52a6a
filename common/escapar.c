#include "escapar.h"

#include <stdbool.h>
#include <string.h>

/* Cuántos bytes anuncia el primero de un carácter UTF-8 que no es ASCII. */
static size_t bytes_anunciados(unsigned char primero)
{
    if (primero < 0xE0)
        return 2;
    if (primero < 0xF0)
        return 3;
    return 4;
}

/* Cuántos bytes mide el carácter UTF-8 imprimible que empieza aquí; 0 si no lo hay. */
static size_t imprimible(const unsigned char *byte)
{
    static const unsigned MINIMO[] = {[2] = 0xA0, [3] = 0x800, [4] = 0x10000};
    if (*byte < 0xC2 || *byte > 0xF4)
        return *byte >= ' ' && *byte <= '~' ? 1 : 0;
    size_t bytes = bytes_anunciados(*byte);
    unsigned codigo = *byte & (0x7FU >> bytes);
    for (size_t i = 1; i < bytes; i++) {
        if ((byte[i] & 0xC0) != 0x80)
            return 0;
        codigo = codigo << 6 | (byte[i] & 0x3FU);
    }
    bool mitad_de_utf16 = codigo >= 0xD800 && codigo <= 0xDFFF;
    if (codigo < MINIMO[bytes] || codigo > 0x10FFFF || mitad_de_utf16)
        return 0;
    return bytes;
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
