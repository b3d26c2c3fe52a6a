/* Descomprime un ZIP ajeno con bsdtar, que se niega a escribir fuera de su carpeta. */
#include "base/capturar.h"
#include "base/guardar.h"
#include "base/texto.h"
#include "nucleo/formato/numero.h"
#include "recoger.h"

/* La contraseña evita que pregunte por una, y la locale conserva las tildes de los nombres. */
static struct captura bsdtar(const char *accion, const char *zip, const char *carpeta,
                             size_t contar_hasta)
{
    return capturar((struct comando){LISTA("bsdtar", "--passphrase=ninguna", accion, zip), carpeta,
                                     true, contar_hasta, LISTA("LC_ALL=C.UTF-8")});
}

/* Un ZIP puede mentir sobre sus tamaños, así que se descomprime sin guardarlo, y se cuenta. */
static bool cabe(const char *zip, struct cupo cupo, size_t *descomprimidos)
{
    struct por_lineas lista = {.resto = bsdtar("-tf", zip, NULL, 0).salida};
    while (siguiente_linea(&lista))
        if ((size_t)lista.numero > cupo.archivos)
            return quejarse("el ZIP pasa del límite de %zu archivos", cupo.archivos);
    struct captura volcado = bsdtar("-xOf", zip, NULL, cupo.mib * MIB);
    *descomprimidos += volcado.contados;
    return !volcado.desbordada ||
           quejarse("descomprimido, el ZIP pasa del límite de %zu MiB", cupo.mib);
}

static bool extraer(const char *zip, const char *carpeta)
{
    /* Sin esos permisos no se podría borrar la carpeta, así que una señal espera a que los tenga.
     */
    sigset_t senales = lanzador_aplazar();
    struct captura extraccion = bsdtar("-xmf", zip, carpeta, 0);
    capturar((struct comando){LISTA("chmod", "-R", "u+rwX", carpeta), .callado = true});
    lanzador_atender(senales);
    if (acabo_bien(&extraccion))
        return true;
    if (!strstr(extraccion.errores.bytes, "too long"))
        return quejarse("el ZIP está dañado, cortado o cifrado, o no cabe en el disco: bsdtar %s",
                        como_termino(&extraccion));
    avisar("se salta un archivo del ZIP, porque su nombre es demasiado largo: %.100s…",
           extraccion.errores.bytes);
    return true;
}

enum problema abrir_zip(const char *ruta, struct cupo cupo, const char *carpeta,
                        size_t *descomprimidos)
{
    if (!buscar_programa("bsdtar")) {
        quejarse("para abrir un ZIP falta bsdtar; instálalo con scripts/preparar.sh --docente");
        return DANADA;
    }
    if (!cabe(ruta, cupo, descomprimidos))
        return DEMASIADO_GRANDE;
    return crear_carpeta(carpeta) && extraer(ruta, carpeta) ? SIN_PROBLEMA : DANADA;
}
