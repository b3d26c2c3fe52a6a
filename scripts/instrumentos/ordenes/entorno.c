/* Es scripts/entorno.sh y, sin la raíz del kit ni las herramientas, también lab00/entorno. */
#include "cpu.h"
#include "instrumentos/entorno/prueba.h"
#include "instrumentos/orden/orden.h"
#include "opciones.h"

#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

static const char AYUDA[] =
    "Uso: entorno\n"
    "Prueba qué sabe hacer este kernel: 1 es sí; 0 es no, con su causa.\n";

/* Lo que el usuario le dio a entorno.sh: nada, o --requiere y su lista. */
static const char *leer_lista(char **argumentos)
{
    if (!argumentos[0])
        return NULL;
    if (strcmp(argumentos[0], "--requiere") != 0)
        orden_no_entiendo(argumentos[0]);
    if (!argumentos[1] || argumentos[2])
        orden_fallar("--requiere lleva una sola lista, entre comillas; mira --ayuda");
    return argumentos[1];
}

int main(int argc, char **argv)
{
    bool es_el_script = argc >= 3 && argv[1][0] == '/';
    const char *lista = NULL;
    if (es_el_script)
        lista = leer_lista(orden_iniciar(argc, argv));
    else
        nada_mas(leer_opciones(argc, argv, AYUDA, NULL));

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
    if (!es_el_script)
        return fin();
    probar_herramientas(lista);
    puts("\nFIN");
    return orden_acabar(0);
}
