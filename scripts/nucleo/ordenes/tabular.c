/* scripts/tabla.sh */
#include "base/avisos.h"
#include "base/orden/argumentos.h"
#include "base/texto.h"
#include "nucleo/presentar/exportar.h"
#include "nucleo/presentar/tabla.h"
#include "ordenes.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

int tabular(char **argumentos)
{
    bool csv = false, json = false;
    const struct admitida opciones[] = {{"csv", .puesta = &csv}, {"json", .puesta = &json}};
    size_t n = leer_argumentos(argumentos, opciones, CUANTOS(opciones));
    if (csv && json)
        fallar("elige un solo formato: --csv o --json");
    if (n > 1)
        fallar("sobra «%s»: se lee una sola salida", argumentos[1]);
    const char *ruta = n && *argumentos[0] ? argumentos[0] : NULL;
    if (!ruta && isatty(STDIN_FILENO))
        fallar("falta la salida; por ejemplo: ./lab07/fases_memoria | %s", program_invocation_name);

    struct contenido archivo;
    struct lectura salida;
    const char *origen = ruta ? ruta : "-";
    exigir(leer_archivo(origen, MAX_SALIDA_MIB, &archivo) && leer_salida(archivo, origen, &salida));
    if (salida.n_medidas == 0)
        fallar("%s: no contiene ninguna medida", ruta ? ruta : "la entrada");
    if (salida.partida) {
        quejarse_de_la_partida(&salida, origen);
        avisar("%s", queja());
    }
    if (csv)
        escribir_csv(stdout, &salida);
    else if (json)
        escribir_json(stdout, &salida);
    else
        escribir_tablas(stdout, &salida);
    return EXIT_SUCCESS;
}
