#include "zip.h"
#include "instrumentos/lanzador/lanzador.h"
#include "nucleo/base/avisos.h"
#include "nucleo/base/ejecutar.h"
#include "nucleo/base/texto.h"

#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Las palabras que van delante del nombre del ZIP. La contraseña evita que pregunten por una. */
struct programa {
    const char *nombre, *contrasena, *listar, *volcar, *extraer;
};

/* unzip estropea las tildes de los nombres, tal como los guarda Moodle. */
static const struct programa PROGRAMAS[] = {
    {"bsdtar", "--passphrase=ninguna", "-tf", "-xOf", "-xmf"},
    {"unzip", "-Pninguna", "-lqq", "-p", "-oqq"},
};

static const struct programa *elegir_programa(void)
{
    static const struct programa *elegido;
    for (size_t i = 0; !elegido && i < CUANTOS(PROGRAMAS); i++)
        if (hay_programa(PROGRAMAS[i].nombre))
            elegido = &PROGRAMAS[i];
    return elegido;
}

static struct ejecucion llamar(const char *accion, const char *carpeta, size_t contar_hasta)
{
    const struct programa *programa = elegir_programa();
    const char *argumentos[] = {
        "env", "LC_ALL=C.UTF-8", programa->nombre, programa->contrasena, accion, "../zip", NULL};
    return ejecutar((struct comando){argumentos, carpeta, true, contar_hasta});
}

/* No se fía de los tamaños que declara: lo descomprime sin guardarlo, y cuenta. */
static bool cabe(const char *dentro, struct cupo cupo, size_t *descomprimidos)
{
    struct ejecucion lista = llamar(elegir_programa()->listar, dentro, 0);
    size_t archivos = 0;
    for (struct lineas lineas = {.resto = lista.salida}; siguiente_linea(&lineas);)
        archivos++;
    ejecucion_liberar(&lista);
    if (archivos > cupo.archivos)
        return quejarse("el ZIP pasa del límite de %zu archivos", cupo.archivos);

    struct ejecucion volcado = llamar(elegir_programa()->volcar, dentro, cupo.mib * MIB);
    bool desbordada = volcado.desbordada;
    *descomprimidos += volcado.contados;
    ejecucion_liberar(&volcado);
    return !desbordada || quejarse("descomprimido, el ZIP pasa del límite de %zu MiB", cupo.mib);
}

static bool extraer(const char *dentro)
{
    struct ejecucion extraccion = llamar(elegir_programa()->extraer, dentro, 0);
    /* El 1 de unzip es solo un aviso, como el de haber quitado un «../» de un nombre. */
    bool con_aviso = igual(elegir_programa()->nombre, "unzip") && extraccion.estado == 1;
    bool bien = acabo_bien(&extraccion) || con_aviso;
    if (con_aviso && strstr(extraccion.errores.bytes, "mismatching"))
        avisar(
            "unzip estropea las tildes de este ZIP; instala bsdtar (libarchive-tools), y repite");
    if (!bien && strstr(extraccion.errores.bytes, "too long")) { /* es de un solo alumno */
        bien = true;
        avisar("se salta un archivo del ZIP, porque su nombre es demasiado largo: %.100s…",
               extraccion.errores.bytes);
    } else if (!bien) {
        char *final = como_termino(&extraccion);
        quejarse("el ZIP está dañado, cortado o cifrado, o no cabe en el disco: %s %s",
                 elegir_programa()->nombre, final);
        free(final);
    }
    ejecucion_liberar(&extraccion);
    const char *dar_permisos[] = {"chmod", "-R", "u+rwX", dentro, NULL};
    struct ejecucion permisos = ejecutar((struct comando){dar_permisos, .callado = true});
    ejecucion_liberar(&permisos);
    return bien;
}

static bool preparar_taller(const char *ruta, char **carpeta)
{
    *carpeta = NULL;
    if (!elegir_programa())
        return quejarse("para abrir un ZIP hace falta unzip o bsdtar; o descomprímelo antes");
    char *taller = carpeta_temporal();
    if (!taller)
        return false;
    *carpeta = componer("%s/dentro", taller);
    /* Con un enlace de nombre fijo, unzip no toma el del archivo por un patrón. */
    char *real = realpath(ruta, NULL), *enlace = componer("%s/zip", taller);
    bool listo = real && symlink(real, enlace) == 0 && mkdir(*carpeta, 0700) == 0;
    free(enlace);
    free(real);
    free(taller);
    return listo || quejarse("no se puede escribir en un directorio temporal");
}

enum problema abrir_zip(const char *ruta, struct cupo cupo, char **carpeta, size_t *descomprimidos)
{
    if (!preparar_taller(ruta, carpeta))
        return DANADA;
    if (!cabe(*carpeta, cupo, descomprimidos))
        return DEMASIADO_GRANDE;
    return extraer(*carpeta) ? SIN_PROBLEMA : DANADA;
}

void borrar_zip(char *carpeta)
{
    if (carpeta)
        lanzador_borrar(dirname(carpeta));
    free(carpeta);
}
