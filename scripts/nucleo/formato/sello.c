#include "sello.h"
#include "base/texto.h"

#include <inttypes.h>

char *enderezar_comillas(char *texto)
{
    static const struct {
        const char *curva;
        char recta;
    } COMILLAS[] = {{"“", '"'}, {"”", '"'}, {"„", '"'}, {"‘", '\''}, {"’", '\''}};
    char *destino = texto;
    for (const char *origen = texto; *origen; destino++) {
        size_t bytes = 1;
        char signo = *origen;
        for (size_t i = 0; *origen == "“"[0] && i < CUANTOS(COMILLAS); i++)
            if (empieza(origen, COMILLAS[i].curva)) {
                signo = COMILLAS[i].recta;
                bytes = strlen(COMILLAS[i].curva);
            }
        origen += bytes;
        *destino = signo;
    }
    *destino = '\0';
    return texto;
}

/* El paso de FNV-1a. */
static uint32_t mezclar(uint32_t suma, char byte)
{
    return (suma ^ (unsigned char)byte) * 16777619U;
}

char *sello_de(const char *texto_llano)
{
    uint32_t de_lineas = 0, de_signos = 0;
    for (const char *byte = texto_llano; *byte; byte++) {
        bool linea_en_blanco = *byte == '\n' && (byte == texto_llano || byte[-1] == '\n');
        if (!linea_en_blanco)
            de_lineas = mezclar(de_lineas, *byte);
        if (*byte != ' ' && *byte != '\n')
            de_signos = mezclar(de_signos, *byte);
    }
    return componer("%08" PRIx32 "-%08" PRIx32, de_lineas, de_signos);
}

bool sello_intacto(const char *calculado, const char *escrito)
{
    if (!escrito)
        return quejarse("le han quitado la línea «suma»; hace falta el archivo original");
    if (igual(escrito, calculado))
        return true;
    const char *de_signos = strchr(escrito, '-');
    if (de_signos && igual(de_signos, strchr(calculado, '-')))
        return quejarse(
            "tiene líneas partidas o unidas, como las deja un correo; hace falta el archivo "
            "original, adjunto");
    return quejarse(
        "ha cambiado fuera de la explicación, y su suma no coincide; hace falta el archivo "
        "original");
}
