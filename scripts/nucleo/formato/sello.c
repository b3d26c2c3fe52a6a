#include "sello.h"
#include "base/avisos.h"
#include "base/texto.h"

#include <inttypes.h>
#include <stdio.h>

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

void sellar(struct sello *sello, const char *linea_llana)
{
    if (!*linea_llana)
        return;
    for (const char *byte = linea_llana; *byte; byte++) {
        sello->lineas = mezclar(sello->lineas, *byte);
        if (*byte != ' ')
            sello->signos = mezclar(sello->signos, *byte);
    }
    sello->lineas = mezclar(sello->lineas, '\n');
}

char *escribir_sello(char texto[BYTES_DEL_SELLO], struct sello sello)
{
    snprintf(texto, BYTES_DEL_SELLO, "%08" PRIx32 "-%08" PRIx32, sello.lineas, sello.signos);
    return texto;
}

bool sello_intacto(struct sello sello, const char *escrito)
{
    char calculado[BYTES_DEL_SELLO];
    escribir_sello(calculado, sello);
    if (!escrito)
        return quejarse("le han quitado la línea «suma»; hace falta el archivo original");
    if (igual(escrito, calculado))
        return true;
    const char *signos = strchr(escrito, '-');
    if (signos && igual(signos, strchr(calculado, '-')))
        return quejarse(
            "tiene líneas partidas o unidas, como las deja un correo; hace falta el archivo "
            "original, adjunto");
    return quejarse(
        "ha cambiado fuera de la explicación, y su suma no coincide; hace falta el archivo "
        "original");
}
