#include "zip.h"
#include "instrumentos/lanzador/lanzador.h"
#include "nucleo/base/avisos.h"
#include "nucleo/base/ejecutar.h"
#include "nucleo/base/texto.h"

#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* La contraseña evita que pregunte por una, y el locale conserva las tildes de los nombres. */
static struct ejecucion bsdtar(const char *accion, const char *carpeta, size_t contar_hasta)
{
    const char *argumentos[] = {"env",  "LC_ALL=C.UTF-8", "bsdtar", "--passphrase=ninguna",
                                accion, "../zip",         NULL};
    return ejecutar((struct comando){argumentos, carpeta, true, contar_hasta});
}

/* No se fía de los tamaños que declara: lo descomprime sin guardarlo, y cuenta. */
static bool cabe(const char *dentro, struct cupo cupo, size_t *descomprimidos)
{
    struct ejecucion lista = bsdtar("-tf", dentro, 0);
    size_t archivos = 0;
    for (struct lineas lineas = {.resto = lista.salida}; siguiente_linea(&lineas);)
        archivos++;
    ejecucion_liberar(&lista);
    if (archivos > cupo.archivos)
        return quejarse("el ZIP pasa del límite de %zu archivos", cupo.archivos);

    struct ejecucion volcado = bsdtar("-xOf", dentro, cupo.mib * MIB);
    bool desbordada = volcado.desbordada;
    *descomprimidos += volcado.contados;
    ejecucion_liberar(&volcado);
    return !desbordada || quejarse("descomprimido, el ZIP pasa del límite de %zu MiB", cupo.mib);
}

static bool extraer(const char *dentro)
{
    struct ejecucion extraccion = bsdtar("-xmf", dentro, 0);
    bool bien = acabo_bien(&extraccion);
    if (!bien && strstr(extraccion.errores.bytes, "too long")) { /* es de un solo alumno */
        bien = true;
        avisar("se salta un archivo del ZIP, porque su nombre es demasiado largo: %.100s…",
               extraccion.errores.bytes);
    } else if (!bien) {
        char *final = como_termino(&extraccion);
        quejarse("el ZIP está dañado, cortado o cifrado, o no cabe en el disco: bsdtar %s", final);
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
    if (!hay_programa("bsdtar"))
        return quejarse(
            "para abrir un ZIP falta bsdtar; instálalo con scripts/preparar.sh --docente");
    char *taller = carpeta_temporal();
    if (!taller)
        return false;
    *carpeta = componer("%s/dentro", taller);
    /* bsdtar corre dentro de la carpeta, y llega al ZIP por este enlace. */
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
