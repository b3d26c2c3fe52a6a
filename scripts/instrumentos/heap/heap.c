#include "heap.h"
#include "entrada.h"
#include "instrumentos/orden/orden.h"
#include "instrumentos/valgrind/arranque.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void heap_anunciar(void)
{
    if (!orden_buscar("valgrind"))
        orden_fallar("falta valgrind; instálalo con scripts/preparar.sh");
    avisar(
        "--heap ejecutará el comando tres veces más, bajo Massif y Memcheck: será mucho más "
        "lento, y repetirá sus efectos");
    entrada_recordar();
}

/* Devuelve el archivo con lo que dijo «perfilar MODO OPCIÓN... -- COMANDO...». */
static const char *repetir(const struct vigilancia *v, char **argv, const char *const *opciones)
{
    enum { PROPIOS = 10 };
    size_t n = 0, palabras = 0;
    while (v->orden[palabras])
        palabras++;
    const char *orden[PROPIOS + palabras], *modo = *opciones, *archivo = orden_temporal(modo);
    char yo[PATH_MAX] = "";
    if (!realpath("/proc/self/exe", yo))
        orden_fallar("no se encuentra la carpeta de los instrumentos");
    orden[n++] = orden_texto("%s/perfilar", dirname(yo));
    orden[n++] = argv[1];
    orden[n++] = argv[2];
    while (*opciones)
        orden[n++] = *opciones++;
    orden[n++] = "--";
    for (size_t i = 0; i <= palabras; i++)
        orden[n++] = v->orden[i];

    avisar("repitiendo bajo Valgrind (%s)…", modo);
    entrada_repetir();
    struct lanzamiento paso = {.orden = orden, .nombre = argv[0], .gracia_s = 10};
    paso.flujo[STDOUT_FILENO] = open(archivo, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    int estado = lanzador_ejecutar(&paso);
    close(paso.flujo[STDOUT_FILENO]);
    if (paso.parada)
        exit(128 + paso.parada);
    if (estado != v->comando.estado)
        avisar("terminó con estado %d, y no %d: quizá no hizo lo mismo", estado, v->comando.estado);
    return archivo;
}

static const char *por_que_no(const struct vigilancia *v)
{
    const char *programa = orden_buscar(*v->orden);
    if (v->comando.parada)
        return "el comando no llegó a su fin, así que no se repite";
    if (programa && valgrind_con_sanitizador(programa))
        return "ASan y sus parientes no funcionan bajo Valgrind: compila sin -fsanitize";
    return NULL;
}

void heap_explicar(const struct vigilancia *v, const struct resumen *resumen, const char *informe,
                   char **argv)
{
    const char *causa = por_que_no(v);
    if (causa) {
        printf("\nFASE: heap\n  malloc=NA; causa=\"%s\"\n", causa);
        return;
    }
    /* Si estaba solo, es el mayor aunque cambiara de nombre. */
    const char *de = resumen->pico.procesos > 1 ? orden_texto("--de=%s", resumen->mayores[0].nombre)
                                                : "--tool=massif";
    /* Massif olvida de quién es lo que no llega al umbral. La cabecera de glibc no pasa de 16 B. */
    const char *bloques =
        repetir(v, argv, LANZADOR_ORDEN("heap", de, "--threshold=0.1", "--heap-admin=16"));
    const char *paginas = repetir(v, argv, LANZADOR_ORDEN("paginas", de, "--threshold=0.1"));
    const char *fugas = repetir(v, argv, LANZADOR_ORDEN("memcheck", "--undef-value-errors=no"));
    orden_nucleo(NULL, LANZADOR_ORDEN("conciliar", informe, bloques, paginas, fugas));
}
