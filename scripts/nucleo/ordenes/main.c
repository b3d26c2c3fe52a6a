/*
 * El núcleo del kit: lee salidas, las juzga, las tabula y califica entregas. No se llama a mano;
 * cada script lo arranca como «nucleo RAÍZ ORDEN ARGUMENTO...». README.md es su mapa.
 */
#include "instrumentos/lanzador/lanzador.h"
#include "nucleo/base/archivo.h"
#include "nucleo/base/avisos.h"
#include "nucleo/base/kit.h"
#include "nucleo/base/texto.h"
#include "ordenes.h"

#include <stdlib.h>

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
    {"diagnosticar", diagnosticar, 1},
    /* Sus piezas. */
    {"dibujar", dibujar_svg, 2},
    {"guardar", guardar_archivo, 2},
    {"citar", citar_salida, 2},
    {"ejecutar", ser_el_lab, 1},
    {"programa", dar_programa, 1},
};

int guardar_archivo(char **argumentos)
{
    publicar_copia(argumentos[0], argumentos[1]);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    if (!texto_iniciar())
        fallar("este sistema no tiene la locale C.UTF-8");
    lanzador_iniciar();
    for (size_t i = 0; i < CUANTOS(ORDENES); i++) {
        if (argc < 3 + ORDENES[i].minimo || !igual(argv[2], ORDENES[i].nombre))
            continue;
        raiz = argv[1];
        int estado = ORDENES[i].cumplir(argv + 3);
        volcar();
        return estado;
    }
    fallar("este programa lo arrancan los scripts del kit");
}
