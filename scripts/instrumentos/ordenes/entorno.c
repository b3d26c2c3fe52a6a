/* Es scripts/entorno.sh y, sin la raíz del kit ni las herramientas, también lab00/entorno. */
#include "base/orden/argumentos.h"
#include "base/orden/orden.h"
#include "cpu.h"
#include "instrumentos/entorno/prueba.h"
#include "opciones.h"

#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

static const char AYUDA[] =
    "Uso: entorno\n"
    "Prueba qué sabe hacer este kernel: 1 es sí; 0 es no, con su causa.\n";

int main(int argc, char **argv)
{
    bool es_el_script = argc >= 2 && argv[1][0] == '/';
    char *lista = NULL;
    if (es_el_script) {
        char **argumentos = orden_iniciar(argc, argv);
        leer_argumentos(argumentos, &(struct admitida){"requiere", .valor = &lista}, 1);
        nada_mas(argumentos);
    } else {
        nada_mas(leer_opciones(argc, argv, AYUDA, NULL));
    }

    struct utsname sistema;
    if (uname(&sistema) == -1)
        fallar_llamada("uname");
    printf("página: %zu; CPU: %d\n", PAGINA, cpus_permitidas());
    fase("máquina");
    linea(NULL, texto("kernel", sistema.release), texto("arquitectura", sistema.machine));
    linea(NULL, texto("compilador", __VERSION__));

    probar_limites();
    fase("capacidades");
    probar_contadores();
    probar_expulsion();
    probar_direcciones();
    if (es_el_script)
        probar_herramientas(lista);
    return fin();
}
