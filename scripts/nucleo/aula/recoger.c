#include "recoger.h"
#include "autoria.h"
#include "base/guardar.h"
#include "base/lanzador/lanzador.h"
#include "base/texto.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_ARCHIVOS = 20000, MAX_CARPETAS_ANIDADAS = 32, MAX_ZIP_ANIDADOS = 3 };
enum { MAX_DE_UN_ALUMNO = 100, MAX_DE_UNA_CARPETA = 1000, MAX_MIB_DE_UN_ALUMNO = 1024 };
static const struct cupo DE_LA_CLASE = {1024, 200000}, DE_UN_ALUMNO = {128, 10000};

struct recogida {
    const struct baremo *baremo;
    struct clase clase;
    size_t descomprimidos; /* los bytes del alumno de turno */
};

struct ubicacion {
    const char *ruta;   /* es absoluta, porque bsdtar corre en otra carpeta */
    const char *nombre; /* el que conoce el docente */
    int carpetas, zips; /* los que lo contienen */
    bool de_un_alumno;  /* está en su carpeta de Moodle, o en un ZIP suyo */
};

static void recorrer(struct recogida *recogida, struct ubicacion carpeta);

/* Cada archivo se lee en su propia arena, y de ella solo se conserva la nota. */
static void recibir(struct recogida *recogida, struct ubicacion sitio, struct nota nota)
{
    struct arena *del_archivo = arena_usar(NULL);
    nota.archivo = sitio.nombre;
    nota.titular = NINGUNO;
    AGREGAR(recogida->clase.notas, recogida->clase.n, copiar_nota(nota));
    arena_usar(del_archivo);
}

/* En la carpeta de Moodle de un alumno, todo cuenta; fuera, solo lo que no es de nadie. */
static bool cuenta_para_el_limite(const struct nota *nota, struct ubicacion sitio)
{
    return strstr(sitio.nombre, MARCA_DE_MOODLE) ||
           (!nota->alumno && !strstr(nota->archivo, MARCA_DE_MOODLE));
}

/* Si lo recibido desde ese punto son demasiados archivos, quedan en una sola fila. */
static void limitar(struct recogida *recogida, struct ubicacion sitio, size_t desde, size_t maximo)
{
    struct nota *notas = recogida->clase.notas;
    size_t archivos = 0, entregas = 0, quedan = desde;
    for (size_t i = desde; i < recogida->clase.n; i++)
        archivos += cuenta_para_el_limite(&notas[i], sitio);
    if (archivos <= maximo)
        return;
    for (size_t i = desde; i < recogida->clase.n; i++)
        if (!cuenta_para_el_limite(&notas[i], sitio) ||
            (notas[i].alumno && ++entregas <= maximo / 2))
            notas[quedan++] = notas[i];
    recogida->clase.n = quedan;
    char *causa = componer("pasa del límite de %zu archivos", maximo);
    recibir(recogida, sitio, (struct nota){.problema = DEMASIADO_GRANDE, .detalle = causa});
}

enum tipo_de_archivo { OTRO_TIPO, ZIP, ZIP_DE_MOODLE, WORD, PDF, COMPRIMIDO };

/* Lo dicen sus primeros bytes. Un documento de Word o de LibreOffice también es un ZIP. */
static enum tipo_de_archivo tipo_de(const char *ruta)
{
    char inicio[4 * KIB] = "";
    FILE *archivo = fopen(ruta, "r");
    if (!archivo)
        return OTRO_TIPO;
    size_t n = fread(inicio, 1, sizeof inicio - 1, archivo);
    fclose(archivo);
    if (empieza(inicio, "PK\3\4") || empieza(inicio, "PK\5\6")) {
        if (memmem(inicio, n, MARCA_DE_MOODLE, strlen(MARCA_DE_MOODLE)))
            return ZIP_DE_MOODLE;
        bool documento = memmem(inicio, n, "[Content_Types]", 15) ||
                         memmem(inicio, n, "word/", 5) || memmem(inicio, n, "opendocument", 12) ||
                         cumple_regex("\\.(docx|odt)$", ruta);
        return documento && !cumple_regex("\\.[zZ][iI][pP]$", ruta) ? WORD : ZIP;
    }
    if (empieza(inicio, "\xD0\xCF\x11\xE0") || empieza(inicio, "{\\rtf"))
        return WORD;
    if (empieza(inicio, "%PDF"))
        return PDF;
    if (empieza(inicio, "Rar!") || empieza(inicio, "7z\xBC") || empieza(inicio, "\x1F\x8B"))
        return COMPRIMIDO;
    return OTRO_TIPO;
}

/* Con un problema, deja una queja. */
static enum problema recorrer_zip(struct recogida *recogida, struct ubicacion zip)
{
    if (zip.zips == MAX_ZIP_ANIDADOS || recogida->descomprimidos / MIB > MAX_MIB_DE_UN_ALUMNO) {
        quejarse("pasa del límite de %d ZIP, uno dentro de otro, o de %d MiB entre todos los suyos",
                 MAX_ZIP_ANIDADOS, MAX_MIB_DE_UN_ALUMNO);
        return DEMASIADO_GRANDE;
    }
    struct ubicacion dentro = zip;
    dentro.ruta = ruta_temporal(componer("zip%d", ++dentro.zips));
    size_t antes = recogida->clase.n;
    enum problema problema = abrir_zip(zip.ruta, zip.de_un_alumno ? DE_UN_ALUMNO : DE_LA_CLASE,
                                       dentro.ruta, &recogida->descomprimidos);
    if (!problema)
        recorrer(recogida, dentro);
    lanzador_borrar(dentro.ruta);
    if (problema || recogida->clase.n > antes)
        return problema;
    quejarse("el ZIP está vacío");
    return DANADA;
}

static void recoger_archivo(struct recogida *recogida, struct ubicacion archivo, off_t bytes)
{
    static const char *const CAUSAS[] = {
        [WORD] = "es un documento de Word, o parecido; hace falta el .txt que escribe practica.sh",
        [PDF] = "es un PDF; hace falta el .txt que escribe practica.sh",
        [COMPRIMIDO] = "está comprimido, pero no es un ZIP"};
    enum tipo_de_archivo tipo = tipo_de(archivo.ruta);
    struct contenido contenido;
    /* Un ZIP mal descargado puede estar vacío, o ser una página web. */
    struct nota nota = {.sin_abrir = tipo == COMPRIMIDO || cumple_patron("*.zip", archivo.nombre)};
    if (tipo == ZIP || tipo == ZIP_DE_MOODLE) {
        size_t antes = recogida->clase.n;
        archivo.de_un_alumno |= tipo == ZIP;
        enum problema problema = recorrer_zip(recogida, archivo);
        if (!problema) {
            limitar(recogida, archivo, antes, MAX_DE_UN_ALUMNO);
            return;
        }
        marcar(&nota, problema, queja());
        nota.sin_abrir = true;
    } else if (tipo != OTRO_TIPO) {
        marcar(&nota, AJENA, CAUSAS[tipo]);
    } else if (bytes > MIB) {
        marcar(&nota, DEMASIADO_GRANDE, "pasa del límite de 1 MiB");
    } else if (leer_archivo(archivo.ruta, 1, &contenido)) {
        examinar(&nota, contenido, recogida->baremo);
    } else {
        marcar(&nota, DANADA, "no se puede leer: mira sus permisos");
    }
    recibir(recogida, archivo, nota);
}

static void recoger(struct recogida *recogida, struct ubicacion sitio)
{
    struct stat datos;
    bool existe = lstat(sitio.ruta, &datos) == 0;
    struct nota nota = {0};
    if (existe && S_ISREG(datos.st_mode)) {
        recoger_archivo(recogida, sitio, datos.st_size);
    } else if (!existe || !S_ISDIR(datos.st_mode) || access(sitio.ruta, R_OK | X_OK) == -1) {
        marcar(&nota, AJENA, "no es un archivo normal, o es una carpeta ilegible");
        nota.sin_abrir = true;
    } else if (sitio.carpetas == MAX_CARPETAS_ANIDADAS) {
        marcar(&nota, DEMASIADO_GRANDE, "pasa del límite de 32 carpetas, una dentro de otra");
    } else {
        size_t antes = recogida->clase.n;
        recorrer(recogida, sitio);
        limitar(recogida, sitio, antes,
                strstr(sitio.nombre, MARCA_DE_MOODLE) ? MAX_DE_UN_ALUMNO : MAX_DE_UNA_CARPETA);
    }
    if (nota.problema)
        recibir(recogida, sitio, nota);
}

/* Los añaden el sistema, git o un Ctrl-C en practica.sh. */
static bool es_un_resto(const char *nombre)
{
    static const char *const RESTOS[] = {".",         "..",          "__MACOSX",
                                         ".git",      ".DS_Store",   "._*",
                                         "Thumbs.db", "desktop.ini", ".*.borrador-*"};
    for (size_t i = 0; i < CUANTOS(RESTOS); i++)
        if (cumple_patron(RESTOS[i], nombre))
            return true;
    return false;
}

static bool es_una_entrega(const char *ruta)
{
    struct stat datos;
    struct contenido contenido;
    return lstat(ruta, &datos) == 0 && S_ISREG(datos.st_mode) &&
           leer_archivo(ruta, 1, &contenido) && parece_entrega(contenido);
}

/* De una copia del kit solo es del alumno entregas/, o una entrega que haya sacado de allí. */
static void recorrer(struct recogida *recogida, struct ubicacion carpeta)
{
    bool es_el_kit = access(componer("%s/scripts/practica.sh", carpeta.ruta), F_OK) == 0;
    size_t antes = recogida->clase.n;
    for (char **entrada = nombres_en(carpeta.ruta, NULL); *entrada; entrada++) {
        if (es_un_resto(*entrada) || recogida->clase.n > MAX_ARCHIVOS)
            continue;
        struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
        struct ubicacion sitio = carpeta;
        sitio.ruta = componer("%s/%s", carpeta.ruta, *entrada);
        sitio.nombre = componer("%s%s%s", carpeta.nombre, *carpeta.nombre ? "/" : "", *entrada);
        sitio.carpetas++;
        sitio.de_un_alumno |= strstr(*entrada, MARCA_DE_MOODLE) != NULL;
        if (!carpeta.de_un_alumno)
            recogida->descomprimidos = 0;
        if (!es_el_kit || igual(*entrada, "entregas") || es_una_entrega(sitio.ruta))
            recoger(recogida, sitio);
        arena_usar(anterior);
        arena_vaciar(&de_paso);
    }
    if (es_el_kit && recogida->clase.n == antes) {
        struct nota nota = {0};
        marcar(&nota, AJENA, "es una copia del kit, sin ninguna entrega");
        recibir(recogida, carpeta, nota);
    }
}

static int por_archivo(const void *una, const void *otra)
{
    return strcmp(((const struct nota *)una)->archivo, ((const struct nota *)otra)->archivo);
}

struct clase recoger_entregas(const char *ruta, const struct baremo *baremo)
{
    struct recogida recogida = {.baremo = baremo};
    struct ubicacion raiz = {ruta_real(ruta), .nombre = ""};
    struct stat datos;
    if (!raiz.ruta || stat(ruta, &datos) == -1)
        fallar("%s: no es una carpeta ni un ZIP: no existe", ruta);
    if (access(ruta, S_ISDIR(datos.st_mode) ? R_OK | X_OK : R_OK) == -1)
        fallar("%s: sin permiso", ruta);
    enum tipo_de_archivo tipo = S_ISREG(datos.st_mode) ? tipo_de(ruta) : OTRO_TIPO;
    if (S_ISDIR(datos.st_mode))
        recorrer(&recogida, raiz);
    else if (tipo != ZIP && tipo != ZIP_DE_MOODLE)
        fallar("%s: no es una carpeta ni un ZIP", ruta);
    else if (recorrer_zip(&recogida, raiz) != SIN_PROBLEMA)
        fallar("%s: %s", ruta, queja());

    if (recogida.clase.n > MAX_ARCHIVOS)
        fallar("%s: tiene más de %d archivos; ¿es la carpeta correcta?", ruta, MAX_ARCHIVOS);
    if (recogida.clase.n)
        qsort(recogida.clase.notas, recogida.clase.n, sizeof *recogida.clase.notas, por_archivo);
    return recogida.clase;
}
