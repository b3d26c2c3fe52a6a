/*
 * El núcleo del kit: lee salidas, las juzga, las tabula y califica entregas. No se llama a mano;
 * cada script lo arranca como «nucleo RAÍZ ORDEN ARGUMENTO...». README.md es su mapa.
 */
#include "base/orden/orden.h"
#include "base/texto.h"
#include "ordenes.h"

static const struct {
    const char *nombre;
    int (*cumplir)(char **argumentos);
    int minimo; /* de argumentos; las demás miran ellas mismas los suyos */
} ORDENES[] = {
    /* Las de los scripts. */
    {"comprobar", comprobar, 0},
    {"tabla", tabular, 0},
    {"graficar", graficar, 0},
    {"practica", practicar, 0},
    {"calificar", calificar, 0},
    {"informe", informar, 0},
    {"nuevo", crear_trabajo, 0},
    {"tiempo", medir_con_time, 0},
    {"massif", pedir_un_perfil, 0},
    /* Las que siguen a un instrumento. */
    {"diagnosticar", diagnosticar, 1},
    {"acabar-massif", acabar_un_perfil, 1},
    /* Las de los medir.sh. */
    {"citar", citar_salida, 2},
    {"ejecutar", ser_el_lab, 1},
    {"programa", dar_programa, 1},
};

int main(int argc, char **argv)
{
    char **argumentos = orden_iniciar(argc, argv);
    for (size_t i = 0; i < CUANTOS(ORDENES); i++) {
        if (argc < 3 + ORDENES[i].minimo || !igual(*argumentos, ORDENES[i].nombre))
            continue;
        int estado = ORDENES[i].cumplir(argumentos + 1);
        entregar_salida();
        return estado;
    }
    fallar("este programa lo arrancan los scripts del kit");
}
