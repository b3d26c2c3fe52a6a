#include "guardar.h"
#include "lanzador/lanzador.h"
#include "texto.h"

#include <errno.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_NOMBRE = 80 };

bool crear_carpeta(const char *ruta)
{
    const char *superior = dirname(copiar(ruta));
    if (access(superior, F_OK) == -1 && !igual(superior, ruta) && !crear_carpeta(superior))
        return false;
    return mkdir(ruta, 0777) == 0 || errno == EEXIST ||
           quejarse("no se puede escribir en %s (%s); cambia de carpeta", ruta, strerror(errno));
}

char *ruta_temporal(const char *nombre)
{
    const char *carpeta = lanzador_temporal();
    if (!carpeta)
        fallar_llamada("no se puede crear un directorio temporal");
    return componer("%s/%s", carpeta, nombre);
}

bool se_puede_guardar(void)
{
    struct stat datos;
    return access(lstat("resultados", &datos) == 0 ? "resultados/." : ".", W_OK | X_OK) == 0;
}

char *destino_de(const char *prefijo, const char *nombre)
{
    if (!se_puede_guardar())
        fallar("no se puede escribir en %s/resultados; cambia de carpeta",
               ruta_real(".") ? ruta_real(".") : ".");
    const char *barra = strrchr(nombre, '/');
    char *limpio = componer("%.*s", MAX_NOMBRE, barra ? barra + 1 : nombre);
    for (char *c = limpio; *c; c++)
        if (!strchr(LETRAS DIGITOS "._+-", *c))
            *c = '_';
    return componer("resultados/%s-%s", prefijo, limpio);
}

static bool son_iguales(const char *una_ruta, const char *otra_ruta)
{
    char uno[BUFSIZ], otro[BUFSIZ];
    FILE *un_archivo = fopen(una_ruta, "re"), *otro_archivo = fopen(otra_ruta, "re");
    bool iguales = un_archivo && otro_archivo;
    for (size_t n = 1; iguales && n > 0;) {
        n = fread(uno, 1, BUFSIZ, un_archivo);
        iguales = fread(otro, 1, BUFSIZ, otro_archivo) == n && memcmp(uno, otro, n) == 0;
    }
    if (un_archivo)
        fclose(un_archivo);
    if (otro_archivo)
        fclose(otro_archivo);
    return iguales;
}

/* Escribe el contenido y, si hay un origen, lo que quede en él: puede no caber en la memoria. */
static bool escribir(const char *ruta, struct contenido contenido, FILE *origen)
{
    FILE *archivo = fopen(ruta, "we");
    if (!archivo)
        return false;
    if (contenido.n)
        fwrite(contenido.bytes, 1, contenido.n, archivo);
    bool bien = (!origen || copiar_flujo(origen, archivo)) && !ferror(archivo);
    return fclose(archivo) == 0 && bien;
}

bool escribir_archivo(const char *ruta, struct contenido contenido)
{
    return escribir(ruta, contenido, NULL) ||
           quejarse("no se pudo escribir %s (%s)", ruta, strerror(errno));
}

static bool sustituir(const char *temporal, const char *destino, const char *anterior, bool callado)
{
    if (*anterior && access(destino, F_OK) == 0 && !son_iguales(temporal, destino)) {
        if (rename(destino, anterior) == -1)
            return false;
        if (!callado)
            avisar("ya existía %s: queda como %s", destino, anterior);
    }
    return rename(temporal, destino) == 0;
}

static void publicar_desde(struct contenido contenido, FILE *origen, const char *destino,
                           const char *anterior, bool callado)
{
    if (mkdir(dirname(copiar(destino)), 0777) == -1 && errno != EEXIST)
        fallar("no se puede crear la carpeta de %s", destino);
    const char *temporal = componer("%s.%d.tmp", destino, getpid());
    const char *apartado = anterior ? anterior : componer("%s.anterior", destino);

    sigset_t antes = lanzador_aplazar();
    if (!escribir(temporal, contenido, origen) ||
        !sustituir(temporal, destino, apartado, callado)) {
        int error = errno;
        unlink(temporal);
        fallar("no se pudo escribir %s (%s)", destino, strerror(error));
    }
    lanzador_atender(antes);
}

void publicar(struct contenido contenido, const char *destino, const char *anterior)
{
    publicar_desde(contenido, NULL, destino, anterior, false);
}

void publicar_anexo(struct contenido contenido, const char *destino)
{
    publicar_desde(contenido, NULL, destino, NULL, true);
}

void publicar_copia(const char *ruta, const char *destino)
{
    FILE *origen = abrir_archivo(ruta);
    exigir(origen != NULL);
    publicar_desde((struct contenido){0}, origen, destino, NULL, false);
    fclose(origen);
}

void reemplazar(struct contenido contenido, const char *destino)
{
    publicar(contenido, destino, "");
}
