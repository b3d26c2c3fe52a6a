/* La segunda mitad de memoria.sh: guarda el registro que le da el instrumento. */
#include "argumentos.h"
#include "nucleo/base/archivo.h"
#include "nucleo/base/avisos.h"
#include "ordenes.h"

#include <stdlib.h>
#include <string.h>

int diagnosticar(char **argumentos)
{
    char *destino = NULL, *estado = NULL;
    bool con_duenos = false;
    struct admitida admitidas[] = {
        {"destino", &destino, NULL}, {"estado", &estado, NULL}, {"quien", NULL, &con_duenos}};
    leer_argumentos(argumentos, admitidas, CUANTOS(admitidas));
    struct contenido registro;
    exigir(leer_archivo(argumentos[0], MAX_SALIDA_MIB, &registro));
    if (destino)
        publicar(registro, componer("%s.txt", destino), NULL);
    const char *visible = strstr(registro.bytes, "\nFASE: ejecución");
    fputs(visible ? visible : "", stdout);
    return estado ? (int)strtol(estado, NULL, 10) : EXIT_SUCCESS;
}
