#include "zip.h"
#include "base/avisos.h"
#include "base/capturar.h"
#include "base/guardar.h"
#include "base/lanzador/lanzador.h"
#include "base/texto.h"
#include "nucleo/formato/numero.h"

#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* La contraseña evita que pregunte por una, y el locale conserva las tildes de los nombres. */
static struct captura bsdtar(const char *accion, const char *carpeta, size_t contar_hasta)
{
    return capturar((struct comando){LISTA("bsdtar", "--passphrase=ninguna", accion, "../zip"),
                                     carpeta, true, contar_hasta, LISTA("LC_ALL=C.UTF-8")});
}

/* No se fía de los tamaños que declara: lo descomprime sin guardarlo, y cuenta. */
static bool cabe(const char *dentro, struct cupo cupo, size_t *descomprimidos)
{
    struct captura lista = bsdtar("-tf", dentro, 0);
    size_t archivos = 0;
    for (struct por_lineas lineas = {.resto = lista.salida}; siguiente_linea(&lineas);)
        archivos++;
    captura_liberar(&lista);
    if (archivos > cupo.archivos)
        return quejarse("el ZIP pasa del límite de %zu archivos", cupo.archivos);

    struct captura volcado = bsdtar("-xOf", dentro, cupo.mib * MIB);
    bool desbordada = volcado.desbordada;
    *descomprimidos += volcado.contados;
    captura_liberar(&volcado);
    return !desbordada || quejarse("descomprimido, el ZIP pasa del límite de %zu MiB", cupo.mib);
}

static bool extraer(const char *dentro)
{
    struct captura extraccion = bsdtar("-xmf", dentro, 0);
    bool bien = acabo_bien(&extraccion);
    if (!bien && strstr(extraccion.errores.bytes, "too long")) { /* es de un solo alumno */
        bien = true;
        avisar("se salta un archivo del ZIP, porque su nombre es demasiado largo: %.100s…",
               extraccion.errores.bytes);
    } else if (!bien) {
        char *final = como_termino(&extraccion);
        quejarse("el ZIP está dañado, cortado o cifrado, o no cabe en el disco: bsdtar %s", final);
        soltar(final);
    }
    captura_liberar(&extraccion);
    const char *dar_permisos[] = {"chmod", "-R", "u+rwX", dentro, NULL};
    struct captura permisos = capturar((struct comando){dar_permisos, .callado = true});
    captura_liberar(&permisos);
    return bien;
}

static bool preparar_taller(const char *ruta, char **carpeta)
{
    *carpeta = NULL;
    if (!buscar_programa("bsdtar"))
        return quejarse(
            "para abrir un ZIP falta bsdtar; instálalo con scripts/preparar.sh --docente");
    static size_t talleres;
    char *taller = ruta_temporal(componer("zip%zu", talleres++));
    *carpeta = componer("%s/dentro", taller);
    /* bsdtar corre dentro de la carpeta, y llega al ZIP por este enlace. */
    char *real = ruta_real(ruta), *enlace = componer("%s/zip", taller);
    bool listo = real && mkdir(taller, 0700) == 0 && symlink(real, enlace) == 0 &&
                 mkdir(*carpeta, 0700) == 0;
    soltar(enlace);
    soltar(real);
    soltar(taller);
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
    soltar(carpeta);
}
