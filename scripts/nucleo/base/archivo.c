#include "archivo.h"
#include "avisos.h"
#include "instrumentos/lanzador/lanzador.h"
#include "texto.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TROZO = 16 * KIB };

static const char *causa_de_lectura(int error)
{
    switch (error) {
    case ENOENT:
    case ENOTDIR:
        return "el archivo no existe";
    case EISDIR:
        return "es un directorio";
    case EACCES:
        return "sin permiso de lectura";
    default:
        return strerror(error);
    }
}

/* Devuelve 0 o un errno. Se detiene en cuanto pasa del máximo. */
static int leer_hasta(int fd, size_t maximo, struct contenido *contenido)
{
    for (size_t capacidad = 0; contenido->n <= maximo;) {
        if (contenido->n == capacidad) {
            capacidad = capacidad ? 2 * capacidad : TROZO;
            if (capacidad > maximo)
                capacidad = maximo + 1;
            char *mayor = realloc(contenido->bytes, capacidad + 1);
            if (!mayor)
                return ENOMEM;
            contenido->bytes = mayor;
        }
        ssize_t leidos = read(fd, contenido->bytes + contenido->n, capacidad - contenido->n);
        if (leidos == -1)
            return errno;
        contenido->n += (size_t)leidos;
        contenido->bytes[contenido->n] = '\0';
        if (leidos == 0)
            return 0;
    }
    return EFBIG;
}

bool leer_archivo(const char *ruta, size_t max_mib, struct contenido *contenido)
{
    *contenido = (struct contenido){0};
    int fd = igual(ruta, "-") ? dup(STDIN_FILENO) : open(ruta, O_RDONLY | O_CLOEXEC);
    if (fd == -1)
        return quejarse("%s: %s", ruta, causa_de_lectura(errno));
    int error = leer_hasta(fd, max_mib * MIB, contenido);
    close(fd);
    if (!error)
        return true;
    free(contenido->bytes);
    *contenido = (struct contenido){0};
    if (error == EFBIG)
        return quejarse("%s: pasa del límite de %zu MiB", ruta, max_mib);
    return quejarse("%s: %s", ruta, causa_de_lectura(error));
}

struct contenido duplicar(struct contenido contenido)
{
    char *copia = pedir(contenido.n + 1, 1);
    return (struct contenido){memcpy(copia, contenido.bytes, contenido.n), contenido.n};
}

FILE *escribir_en(struct contenido *contenido)
{
    FILE *memoria = open_memstream(&contenido->bytes, &contenido->n);
    if (!memoria)
        fallar("memoria insuficiente");
    return memoria;
}

char *siguiente_linea(struct lineas *lineas)
{
    char *linea = lineas->resto.bytes;
    if (lineas->resto.n == 0)
        return NULL;
    char *salto = memchr(linea, '\n', lineas->resto.n);
    char *fin = salto ? salto : linea + lineas->resto.n;
    lineas->resto.bytes = salto ? salto + 1 : fin;
    lineas->resto.n -= (size_t)(lineas->resto.bytes - linea);
    lineas->numero++;
    *fin = '\0';
    for (char *nulo = strchr(linea, '\0'); nulo < fin; nulo = strchr(nulo + 1, '\0'))
        *nulo = '?';
    return linea;
}

bool es_utf16(const char *primera_linea)
{
    return empieza(primera_linea, "\xFF\xFE") || empieza(primera_linea, "\xFE\xFF");
}

bool es_legible(const char *primera_linea)
{
    if (es_utf16(primera_linea))
        return quejarse("está en UTF-16; guárdalo como UTF-8");
    char *copia = copiar(primera_linea), *linea = recortar(copia);
    bool varios_cr = strchr(linea, '\r') != strrchr(linea, '\r');
    free(copia);
    return !varios_cr || quejarse("las líneas acaban en CR; guárdalo con LF o CRLF");
}

static bool son_iguales(const char *una_ruta, const char *otra_ruta)
{
    char uno[TROZO], otro[TROZO];
    FILE *un_archivo = fopen(una_ruta, "r"), *otro_archivo = fopen(otra_ruta, "r");
    bool iguales = un_archivo && otro_archivo;
    for (size_t n = 1; iguales && n > 0;) {
        n = fread(uno, 1, TROZO, un_archivo);
        iguales = fread(otro, 1, TROZO, otro_archivo) == n && memcmp(uno, otro, n) == 0;
    }
    if (un_archivo)
        fclose(un_archivo);
    if (otro_archivo)
        fclose(otro_archivo);
    return iguales;
}

/* Por trozos, porque un perfil de Massif puede no caber en la memoria. */
static bool escribir_copia(const char *ruta, FILE *origen)
{
    char trozo[TROZO];
    FILE *archivo = fopen(ruta, "w");
    bool escrito = archivo != NULL;
    for (size_t n; escrito && (n = fread(trozo, 1, TROZO, origen)) > 0;)
        escrito = fwrite(trozo, 1, n, archivo) == n;
    if (archivo && fclose(archivo) == EOF)
        escrito = false;
    return escrito && !ferror(origen);
}

bool escribir_archivo(const char *ruta, struct contenido contenido)
{
    FILE *archivo = fopen(ruta, "w");
    bool escrito = archivo && fwrite(contenido.bytes, 1, contenido.n, archivo) == contenido.n;
    if (archivo && fclose(archivo) == EOF)
        escrito = false;
    return escrito || quejarse("no se pudo escribir %s (%s)", ruta, strerror(errno));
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

/* Lo que haya en el origen o, si es NULL, el contenido. */
static void publicar_desde(FILE *origen, struct contenido contenido, const char *destino,
                           const char *anterior, bool callado)
{
    char *carpeta = copiar(destino), *temporal = componer("%s.%d.tmp", destino, getpid());
    char *apartado = anterior ? copiar(anterior) : componer("%s.anterior", destino);
    if (mkdir(dirname(carpeta), 0777) == -1 && errno != EEXIST)
        fallar("no se puede crear la carpeta de %s", destino);

    sigset_t antes = lanzador_aplazar();
    bool escrito =
        origen ? escribir_copia(temporal, origen) : escribir_archivo(temporal, contenido);
    if (!escrito || !sustituir(temporal, destino, apartado, callado)) {
        int error = errno;
        unlink(temporal);
        fallar("no se pudo escribir %s (%s)", destino, strerror(error));
    }
    lanzador_atender(antes);
    free(carpeta);
    free(temporal);
    free(apartado);
}

void publicar(struct contenido contenido, const char *destino, const char *anterior)
{
    publicar_desde(NULL, contenido, destino, anterior, false);
}

void publicar_anexo(struct contenido contenido, const char *destino)
{
    publicar_desde(NULL, contenido, destino, NULL, true);
}

void publicar_copia(const char *ruta, const char *destino)
{
    FILE *origen = fopen(ruta, "r");
    if (!origen)
        fallar("%s: %s", ruta, causa_de_lectura(errno));
    publicar_desde(origen, (struct contenido){0}, destino, NULL, false);
    fclose(origen);
}

void reemplazar(struct contenido contenido, const char *destino)
{
    publicar(contenido, destino, "");
}

char **nombres_en(const char *carpeta, const char *expresion)
{
    struct dirent **entradas;
    int n = scandir(carpeta, &entradas, NULL, alphasort);
    if (n == -1)
        fallar("no se puede leer %s (%s)", carpeta, strerror(errno));
    char **nombres = pedir((size_t)n + 1, sizeof *nombres), **siguiente = nombres;
    for (int i = 0; i < n; i++) {
        if (cumple_regex(expresion, entradas[i]->d_name))
            *siguiente++ = copiar(entradas[i]->d_name);
        free(entradas[i]);
    }
    free(entradas);
    return nombres;
}

const char *ruta_corta(const char *ruta)
{
    char *aqui = getcwd(NULL, 0), *principio = componer("%s/", aqui ? aqui : "");
    if (aqui && empieza(ruta, principio))
        ruta += strlen(principio);
    free(principio);
    free(aqui);
    return ruta;
}

bool crear_carpeta(const char *ruta)
{
    char *copia = copiar(ruta), *superior = dirname(copia);
    bool bien = access(superior, F_OK) == 0 || igual(superior, ruta) || crear_carpeta(superior);
    if (bien && mkdir(ruta, 0777) == -1 && errno != EEXIST)
        bien =
            quejarse("no se puede escribir en %s (%s); cambia de carpeta", ruta, strerror(errno));
    free(copia);
    return bien;
}

char *carpeta_temporal(void)
{
    const char *temporales = getenv("TMPDIR");
    char *carpeta = componer("%s/memlab.XXXXXX", temporales && *temporales ? temporales : "/tmp");
    if (mkdtemp(carpeta))
        return carpeta;
    free(carpeta);
    quejarse("no se puede crear un directorio temporal");
    return NULL;
}
