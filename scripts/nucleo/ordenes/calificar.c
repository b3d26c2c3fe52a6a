/* scripts/calificar.sh: un filtro, de una carpeta de entregas a una hoja de notas. */
#include "argumentos.h"
#include "nucleo/aula/autoria.h"
#include "nucleo/aula/buzon.h"
#include "nucleo/aula/comentarios.h"
#include "nucleo/aula/examen.h"
#include "nucleo/aula/libreta.h"
#include "nucleo/base/kit.h"
#include "nucleo/base/texto.h"
#include "ordenes.h"

#include <stdlib.h>

struct peticion {
    char *entregas, *lab, *lista, *moodle, *comentarios;
};

struct mesa {
    struct baremo baremo;
    struct clase clase;
};

static struct peticion leer_peticion(char **argumentos)
{
    struct peticion peticion = {0};
    const struct admitida opciones[] = {{"lab", .valor = &peticion.lab},
                                        {"lista", .valor = &peticion.lista},
                                        {"moodle", .valor = &peticion.moodle},
                                        {"comentarios", .valor = &peticion.comentarios}};
    size_t n = leer_argumentos(argumentos, opciones, CUANTOS(opciones));
    if (n != 1)
        fallar("indica una carpeta, o un ZIP%s; mira --ayuda", n ? ", y solo uno" : "");
    peticion.entregas = argumentos[0];
    if (peticion.lista && peticion.moodle)
        fallar("o --lista o --moodle, pero no las dos");
    if (peticion.lab)
        exigir_lab(allanar(peticion.lab));
    return peticion;
}

static void recibir(struct recibido recibido, void *datos)
{
    struct mesa *mesa = datos;
    struct nota nota = {.archivo = copiar(recibido.nombre)};
    if (recibido.problema)
        marcar(&nota, recibido.problema, recibido.detalle);
    else
        examinar(&nota, recibido.contenido, &mesa->baremo);
    AGREGAR(mesa->clase.notas, mesa->clase.n, nota);
}

static int por_archivo(const void *una, const void *otra)
{
    return strcmp(((const struct nota *)una)->archivo, ((const struct nota *)otra)->archivo);
}

/* Una hoja tiene sitio para una nota por alumno. */
static void exigir_un_solo_lab(struct clase clase)
{
    const char *lab = NULL;
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        if (nota->problema)
            continue;
        if (lab && !igual(lab, nota->lab))
            fallar("hay entregas de %s y de %s: di con --lab de cuál son estas notas", lab,
                   nota->lab);
        lab = nota->lab;
    }
}

int calificar(char **argumentos)
{
    struct peticion peticion = leer_peticion(argumentos);
    const char *ruta_de_la_hoja = peticion.moodle ? peticion.moodle : peticion.lista;
    struct hoja hoja = ruta_de_la_hoja ? hoja_abrir(ruta_de_la_hoja) : (struct hoja){0};
    char *lab = peticion.lab ? nombre_del_lab(peticion.lab) : NULL;
    struct mesa mesa = {.baremo = baremo_abrir(lab)};
    vaciar_buzon(peticion.entregas, recibir, &mesa);

    struct clase clase = mesa.clase;
    if (clase.n)
        qsort(clase.notas, clase.n, sizeof *clase.notas, por_archivo);
    buscar_duenos(clase);
    buscar_copias(clase);
    descartar_duplicadas(clase);
    if (ruta_de_la_hoja)
        exigir_un_solo_lab(clase);
    resumir_notas(stderr, clase);

    struct contenido resultado; /* sale entero, o no sale */
    FILE *destino = escribir_en(&resultado);
    if (peticion.moodle)
        rellenar_moodle(destino, &hoja, clase);
    else if (peticion.lista)
        rellenar_lista(destino, &hoja, clase);
    else
        escribir_notas(destino, clase);
    fclose(destino);
    if (peticion.comentarios)
        escribir_comentarios(peticion.comentarios, clase);
    fwrite(resultado.bytes, 1, resultado.n, stdout);

    free(resultado.bytes);
    for (size_t i = 0; i < clase.n; i++)
        nota_liberar(&clase.notas[i]);
    free(clase.notas);
    baremo_liberar(&mesa.baremo);
    hoja_liberar(&hoja);
    free(lab);
    return EXIT_SUCCESS;
}
