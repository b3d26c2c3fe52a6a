/* scripts/tabla.sh */
#include "argumentos.h"
#include "nucleo/base/avisos.h"
#include "nucleo/base/texto.h"
#include "nucleo/presentar/exportar.h"
#include "nucleo/presentar/tabla.h"
#include "ordenes.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

int tabular(char **argumentos)
{
    void (*escribir)(FILE *, const struct lectura *) = escribir_tablas;
    const char *ruta = NULL;
    for (; *argumentos; argumentos++) {
        if (igual(*argumentos, "--csv") || igual(*argumentos, "--json")) {
            if (escribir != escribir_tablas)
                fallar("elige un solo formato: --csv o --json");
            escribir = igual(*argumentos, "--csv") ? escribir_csv : escribir_json;
            continue;
        }
        no_es_opcion(*argumentos);
        if (ruta)
            fallar("sobra «%s»: se lee una sola salida", *argumentos);
        ruta = **argumentos ? *argumentos : NULL;
    }
    if (!ruta && isatty(STDIN_FILENO))
        fallar("falta la salida; por ejemplo: ./lab07/fases_memoria | %s", program_invocation_name);

    struct contenido archivo;
    struct lectura salida;
    const char *origen = ruta ? ruta : "-";
    exigir(leer_archivo(origen, MAX_SALIDA_MIB, &archivo) && leer_salida(archivo, origen, &salida));
    if (salida.n_medidas == 0)
        fallar("%s: no contiene ninguna medida", ruta ? ruta : "la entrada");
    escribir(stdout, &salida);
    lectura_liberar(&salida);
    return EXIT_SUCCESS;
}
