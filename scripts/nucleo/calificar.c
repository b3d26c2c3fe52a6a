/* scripts/calificar.sh. De una entrega no se ejecuta nada, ni se cree ningún veredicto. */
#include "guardada.h"
#include "juez.h"
#include "kit.h"
#include "notas.h"
#include "ordenes.h"
#include "preguntas.h"
#include "texto.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_ARCHIVOS = 20000, CARPETAS_ABIERTAS = 16 };

/* Es static porque nftw no le pasa datos a su visita. */
static struct {
    struct nota *notas;
    size_t n;
} clase;

static int apuntar_archivo(const char *ruta, const struct stat *datos, int tipo, struct FTW *nivel)
{
    if (tipo == FTW_D || nivel->level == 0)
        return 0;
    struct nota nota = {.archivo = copiar(ruta + strlen("./"))};
    if (tipo != FTW_F || !S_ISREG(datos->st_mode))
        marcar(&nota, "ajena", "no es un archivo normal, o es una carpeta ilegible");
    else if (datos->st_size > MIB)
        marcar(&nota, "demasiado grande", "pasa del límite de 1 MiB");
    AGREGAR(clase.notas, clase.n, nota);
    return clase.n > MAX_ARCHIVOS;
}

static int por_archivo(const void *una, const void *otra)
{
    return strcmp(((const struct nota *)una)->archivo, ((const struct nota *)otra)->archivo);
}

static void puntuar(struct nota *nota, const struct rangos *rangos, const struct entrega *entrega,
                    const struct lectura *salida)
{
    for (size_t i = 0; i < rangos->n_preguntas; i++) {
        struct correccion correccion =
            corregir(rangos, &rangos->preguntas[i], salida, entrega->seccion[PREDICCIONES]);
        if (*correccion.anulada) {
            free(nota->detalle);
            nota->detalle = copiar(correccion.anulada);
            continue;
        }
        nota->preguntas++;
        nota->aciertos += correccion.acierto;
        if (correccion.error)
            AGREGAR(nota->confusiones, nota->n_confusiones, correccion.error->confusion);
    }
}

/* Hay entregas cuyos números salieron de un identificador sin limpiar, con un espacio duro. */
static bool son_sus_numeros(const struct rangos *rangos, const struct entrega *entrega,
                            const struct guardada *guardada)
{
    return es_suya(rangos, entrega->alumno_sin_limpiar, &guardada->entorno, &guardada->salida) ||
           es_suya(rangos, entrega->alumno, &guardada->entorno, &guardada->salida);
}

static void corregir_entrega(struct nota *nota, const struct rangos *rangos,
                             const struct entrega *entrega)
{
    struct guardada guardada;
    struct veredictos veredictos = {0};
    if (!guardada_de_entrega(entrega, &guardada) ||
        !juzgar((struct expediente){rangos, &guardada.entorno, &guardada.salida, "sección «salida»",
                                    SOLO_LA_LECCION},
                &veredictos))
        marcar(nota, "dañada", queja());
    else if (!son_sus_numeros(rangos, entrega, &guardada))
        marcar(nota, "parámetros ajenos", queja());
    else
        puntuar(nota, rangos, entrega, &guardada.salida);
    memcpy(nota->rangos, veredictos.total, sizeof nota->rangos);
    veredictos_liberar(&veredictos);
    guardada_liberar(&guardada);
}

static void examinar(struct nota *nota, const struct rangos *rangos_por_lab)
{
    struct contenido archivo;
    struct entrega entrega;
    char *ruta = componer("./%s", nota->archivo); /* uno puede llamarse «-» */
    bool leido = leer_archivo(ruta, 1, &archivo);
    free(ruta);
    if (!leido) {
        marcar(nota, "dañada", queja() + strlen("./: ") + strlen(nota->archivo));
        return;
    }
    enum apertura apertura = entrega_leer(archivo, &entrega);
    if (apertura != ABIERTA)
        marcar(nota, apertura == AJENA ? "ajena" : "dañada", queja());
    if (entrega.alumno) {
        nota->alumno = copiar(entrega.alumno);
        nota->lab = copiar(entrega.lab);
        nota->fecha = copiar(entrega.fecha ? entrega.fecha : "");
        nota->explicacion = copiar(entrega.seccion[EXPLICACION].bytes);
    }

    const char *const *labs = todos_los_labs();
    size_t i = 0;
    while (apertura == ABIERTA && labs[i] && !igual(labs[i], entrega.lab))
        i++;
    if (apertura == ABIERTA && labs[i])
        corregir_entrega(nota, &rangos_por_lab[i], &entrega);
    else
        marcar(nota, "ajena", "ese laboratorio no está en expected/");
    entrega_liberar(&entrega);
    free(archivo.bytes);
}

static void entrar(const char *carpeta)
{
    struct stat datos;
    if (stat(carpeta, &datos) == -1 || !S_ISDIR(datos.st_mode))
        fallar("%s: no es una carpeta; si es un ZIP, descomprímelo antes", carpeta);
    if (chdir(carpeta) == -1 || access(".", R_OK) == -1)
        fallar("%s: sin permiso", carpeta);
}

int calificar(char **argumentos)
{
    if (*argumentos && **argumentos == '-')
        no_entiendo(*argumentos);
    if (!argumentos[0] || argumentos[1])
        fallar("indica una carpeta; mira --ayuda");
    entrar(*argumentos);
    const char *const *labs = todos_los_labs();
    struct rangos *rangos = pedir(contar(labs), sizeof *rangos);
    for (size_t i = 0; labs[i]; i++)
        exigir(rangos_abrir(labs[i], &rangos[i]));

    if (nftw(".", apuntar_archivo, CARPETAS_ABIERTAS, FTW_PHYS) == -1)
        fallar("%s: no se pudo recorrer entera", *argumentos);
    if (clase.n > MAX_ARCHIVOS)
        fallar("%s: tiene más de %d archivos; ¿es la carpeta correcta?", *argumentos, MAX_ARCHIVOS);
    if (clase.n)
        qsort(clase.notas, clase.n, sizeof *clase.notas, por_archivo);
    for (size_t i = 0; i < clase.n; i++)
        if (!clase.notas[i].problema)
            examinar(&clase.notas[i], rangos);

    descartar_duplicadas(clase.notas, clase.n);
    resumir_notas(stderr, clase.notas, clase.n);
    escribir_notas(stdout, clase.notas, clase.n);
    for (size_t i = 0; i < clase.n; i++)
        nota_liberar(&clase.notas[i]);
    for (size_t i = 0; labs[i]; i++)
        rangos_liberar(&rangos[i]);
    free(rangos);
    return EXIT_SUCCESS;
}
