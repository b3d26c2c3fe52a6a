#include "buzon.h"
#include "autoria.h"
#include "base/avisos.h"
#include "base/lanzador/lanzador.h"
#include "base/texto.h"
#include "nucleo/formato/entrega.h"
#include "zip.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_ARCHIVOS = 20000, MAX_CARPETAS_ANIDADAS = 32, MAX_ZIP_ANIDADOS = 3 };
enum { MAX_DE_UN_ALUMNO = 100, MAX_DE_UNA_CARPETA = 1000, MAX_MIB_DE_UN_ALUMNO = 1024 };
static const struct cupo DE_LA_CLASE = {1024, 200000}, DE_UN_ALUMNO = {128, 10000};

struct buzon {
    const struct baremo *baremo;
    struct clase clase;
    size_t descomprimidos; /* del alumno de turno */
    int zips_de_la_clase;  /* 1 si vino en uno */
    int carpetas, zips;    /* los que hay abiertos, uno dentro de otro */
};

/* Dónde está algo en el disco, y cómo se lo nombra al docente. */
struct sitio {
    const char *ruta, *nombre;
};

static void recorrer(struct buzon *buzon, struct sitio carpeta);

static struct nota *recibir(struct buzon *buzon, struct sitio sitio)
{
    struct nota nota = {copiar(sitio.nombre), .titular = NINGUNO};
    AGREGAR(buzon->clase.notas, buzon->clase.n, nota);
    return &buzon->clase.notas[buzon->clase.n - 1];
}

static void rechazar(struct buzon *buzon, struct sitio sitio, enum problema problema,
                     const char *detalle)
{
    marcar(recibir(buzon, sitio), problema, detalle);
}

static void dar_por_cerrado(struct buzon *buzon) /* lo último que se recibió */
{
    buzon->clase.notas[buzon->clase.n - 1].sin_abrir = true;
}

/* En la carpeta de Moodle de un alumno, todo cuenta; fuera, solo lo que no es de nadie. */
static bool sobra(const struct nota *nota, struct sitio sitio)
{
    return strstr(sitio.nombre, MARCA_DE_MOODLE) ||
           (!nota->alumno && !strstr(nota->archivo, MARCA_DE_MOODLE));
}

/* Si lo recibido desde ese punto son demasiados archivos, quedan en una sola fila. */
static void podar(struct buzon *buzon, struct sitio sitio, size_t desde, size_t maximo)
{
    struct nota *notas = buzon->clase.notas;
    size_t sobrantes = 0, entregas = 0, quedan = desde;
    for (size_t i = desde; i < buzon->clase.n; i++)
        sobrantes += sobra(&notas[i], sitio);
    if (sobrantes <= maximo)
        return;
    for (size_t i = desde; i < buzon->clase.n; i++) {
        if (!sobra(&notas[i], sitio) || (notas[i].alumno && ++entregas <= maximo / 2))
            notas[quedan++] = notas[i];
        else
            nota_liberar(&notas[i]);
    }
    buzon->clase.n = quedan;
    quejarse("pasa del límite de %zu archivos", maximo);
    rechazar(buzon, sitio, DEMASIADO_GRANDE, queja());
}

enum tipo { OTRA, ZIP, ZIP_DE_MOODLE, WORD, PDF, COMPRIMIDO };

static bool es_zip(enum tipo tipo)
{
    return tipo == ZIP || tipo == ZIP_DE_MOODLE;
}

/* Por sus primeros bytes. Un documento de Word o de LibreOffice también es un ZIP. */
static enum tipo tipo_de(const char *ruta)
{
    char inicio[4 * KIB] = "";
    FILE *archivo = fopen(ruta, "r");
    size_t n = archivo ? fread(inicio, 1, sizeof inicio - 1, archivo) : 0;
    if (archivo)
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
    return OTRA;
}

/* Con un problema, deja una queja. */
static enum problema recorrer_zip(struct buzon *buzon, struct sitio zip, struct cupo cupo)
{
    if (buzon->zips == MAX_ZIP_ANIDADOS) {
        quejarse("pasa del límite de %d ZIP, uno dentro de otro", MAX_ZIP_ANIDADOS);
        return DEMASIADO_GRANDE;
    }
    if (buzon->descomprimidos / MIB > MAX_MIB_DE_UN_ALUMNO) {
        quejarse("entre todos sus ZIP pasan del límite de %d MiB", MAX_MIB_DE_UN_ALUMNO);
        return DEMASIADO_GRANDE;
    }
    char *carpeta;
    size_t antes = buzon->clase.n;
    sigset_t senales = lanzador_aplazar();
    enum problema problema = abrir_zip(zip.ruta, cupo, &carpeta, &buzon->descomprimidos);
    buzon->zips++;
    if (!problema)
        recorrer(buzon, (struct sitio){carpeta, zip.nombre});
    buzon->zips--;
    borrar_zip(carpeta);
    lanzador_atender(senales);
    if (problema || buzon->clase.n > antes)
        return problema;
    quejarse("el ZIP está vacío");
    return DANADA;
}

static void leer(struct buzon *buzon, struct sitio archivo, bool solo_si_es_entrega)
{
    struct contenido contenido;
    bool leido = leer_archivo(archivo.ruta, 1, &contenido);
    if (leido && (!solo_si_es_entrega || parece_entrega(contenido)))
        examinar(recibir(buzon, archivo), contenido, buzon->baremo);
    else if (!solo_si_es_entrega)
        rechazar(buzon, archivo, DANADA, queja() + strlen(archivo.ruta) + strlen(": "));
    soltar(contenido.bytes);
}

static void recoger_archivo(struct buzon *buzon, struct sitio archivo, off_t bytes)
{
    static const char *const CAUSAS[] = {
        [WORD] = "es un documento de Word, o parecido; hace falta el .txt que escribe practica.sh",
        [PDF] = "es un PDF; hace falta el .txt que escribe practica.sh",
        [COMPRIMIDO] = "está comprimido, pero no es un ZIP"};
    enum tipo tipo = tipo_de(archivo.ruta);
    if (es_zip(tipo)) {
        bool de_una_tarea = tipo == ZIP_DE_MOODLE && buzon->zips <= buzon->zips_de_la_clase &&
                            !strstr(archivo.nombre, MARCA_DE_MOODLE);
        size_t antes = buzon->clase.n;
        enum problema problema =
            recorrer_zip(buzon, archivo, de_una_tarea ? DE_LA_CLASE : DE_UN_ALUMNO);
        if (!problema) {
            podar(buzon, archivo, antes, MAX_DE_UN_ALUMNO);
            return;
        }
        rechazar(buzon, archivo, problema, queja());
    } else if (tipo != OTRA) {
        rechazar(buzon, archivo, AJENA, CAUSAS[tipo]);
    } else if (bytes > MIB) {
        rechazar(buzon, archivo, DEMASIADO_GRANDE, "pasa del límite de 1 MiB");
    } else {
        leer(buzon, archivo, false);
    }
    /* Un ZIP mal descargado puede estar vacío, o ser una página web. */
    if (es_zip(tipo) || tipo == COMPRIMIDO || cumple_patron("*.zip", archivo.nombre))
        dar_por_cerrado(buzon);
}

/* De una copia del kit solo es del alumno entregas/, o una entrega que haya sacado de allí. */
static void recoger(struct buzon *buzon, struct sitio sitio, bool del_kit)
{
    struct stat datos;
    if (lstat(sitio.ruta, &datos) == -1)
        datos.st_mode = 0;
    if (del_kit) {
        if (S_ISREG(datos.st_mode))
            leer(buzon, sitio, true);
    } else if (S_ISREG(datos.st_mode)) {
        recoger_archivo(buzon, sitio, datos.st_size);
    } else if (!S_ISDIR(datos.st_mode) || access(sitio.ruta, R_OK | X_OK) == -1) {
        rechazar(buzon, sitio, AJENA, "no es un archivo normal, o es una carpeta ilegible");
        dar_por_cerrado(buzon);
    } else if (buzon->carpetas == MAX_CARPETAS_ANIDADAS) {
        rechazar(buzon, sitio, DEMASIADO_GRANDE,
                 "pasa del límite de 32 carpetas, una dentro de otra");
    } else {
        size_t antes = buzon->clase.n;
        recorrer(buzon, sitio);
        podar(buzon, sitio, antes,
              strstr(sitio.nombre, MARCA_DE_MOODLE) ? MAX_DE_UN_ALUMNO : MAX_DE_UNA_CARPETA);
    }
}

/* Lo demás lo añaden el sistema, git o un Ctrl-C en practica.sh. */
static int es_de_alguien(const struct dirent *entrada)
{
    static const char *const RESTOS[] = {".",         "..",          "__MACOSX",
                                         ".git",      ".DS_Store",   "._*",
                                         "Thumbs.db", "desktop.ini", ".*.borrador-*"};
    for (size_t i = 0; i < CUANTOS(RESTOS); i++)
        if (cumple_patron(RESTOS[i], entrada->d_name))
            return false;
    return true;
}

static void recorrer(struct buzon *buzon, struct sitio carpeta)
{
    char *huella = componer("%s/scripts/practica.sh", carpeta.ruta);
    bool es_el_kit = access(huella, F_OK) == 0;
    soltar(huella);

    struct dirent **entradas = NULL;
    size_t antes = buzon->clase.n;
    int n = scandir(carpeta.ruta, &entradas, es_de_alguien, alphasort);
    buzon->carpetas++;
    for (int i = 0; i < n; i++) {
        const char *entrada = entradas[i]->d_name;
        char *ruta = componer("%s/%s", carpeta.ruta, entrada);
        char *nombre = componer("%s%s%s", carpeta.nombre, *carpeta.nombre ? "/" : "", entrada);
        if (!strstr(carpeta.nombre, MARCA_DE_MOODLE) &&
            (strstr(entrada, MARCA_DE_MOODLE) || buzon->zips <= buzon->zips_de_la_clase))
            buzon->descomprimidos = 0;
        if (buzon->clase.n <= MAX_ARCHIVOS)
            recoger(buzon, (struct sitio){ruta, nombre}, es_el_kit && !igual(entrada, "entregas"));
        soltar(nombre);
        soltar(ruta);
        free(entradas[i]);
    }
    buzon->carpetas--;
    free(entradas);
    if (es_el_kit && buzon->clase.n == antes)
        rechazar(buzon, carpeta, AJENA, "es una copia del kit, sin ninguna entrega");
}

static int por_archivo(const void *una, const void *otra)
{
    return strcmp(((const struct nota *)una)->archivo, ((const struct nota *)otra)->archivo);
}

struct clase vaciar_buzon(const char *ruta, const struct baremo *baremo)
{
    struct buzon buzon = {.baremo = baremo};
    struct stat estado;
    if (stat(ruta, &estado) == -1)
        fallar("%s: no es una carpeta ni un ZIP: no existe", ruta);
    if (access(ruta, S_ISDIR(estado.st_mode) ? R_OK | X_OK : R_OK) == -1)
        fallar("%s: sin permiso", ruta);
    buzon.zips_de_la_clase = !S_ISDIR(estado.st_mode);
    if (S_ISDIR(estado.st_mode))
        recorrer(&buzon, (struct sitio){ruta, ""});
    else if (!S_ISREG(estado.st_mode) || !es_zip(tipo_de(ruta)))
        fallar("%s: no es una carpeta ni un ZIP", ruta);
    else if (recorrer_zip(&buzon, (struct sitio){ruta, ""}, DE_LA_CLASE) != SIN_PROBLEMA)
        fallar("%s: %s", ruta, queja());

    if (buzon.clase.n > MAX_ARCHIVOS)
        fallar("%s: tiene más de %d archivos; ¿es la carpeta correcta?", ruta, MAX_ARCHIVOS);
    if (buzon.clase.n)
        qsort(buzon.clase.notas, buzon.clase.n, sizeof *buzon.clase.notas, por_archivo);
    return buzon.clase;
}
