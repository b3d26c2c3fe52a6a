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
    const struct {
        const char *nombre;
        char **valor;
    } opciones[] = {{"--lab", &peticion.lab},
                    {"--lista", &peticion.lista},
                    {"--moodle", &peticion.moodle},
                    {"--comentarios", &peticion.comentarios}};
    for (; *argumentos; argumentos++) {
        size_t i = 0;
        while (i < CUANTOS(opciones) && !igual(*argumentos, opciones[i].nombre))
            i++;
        if (i < CUANTOS(opciones) && (!argumentos[1] || !*argumentos[1]))
            fallar("a %s le falta su valor; mira --ayuda", *argumentos);
        else if (i < CUANTOS(opciones))
            *opciones[i].valor = *++argumentos;
        else if (**argumentos == '-')
            no_entiendo(*argumentos);
        else if (peticion.entregas)
            fallar("indica una carpeta, o un ZIP, y solo uno; mira --ayuda");
        else
            peticion.entregas = *argumentos;
    }
    if (!peticion.entregas)
        fallar("indica una carpeta, o un ZIP; mira --ayuda");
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
