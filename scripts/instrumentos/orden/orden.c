#define _GNU_SOURCE 1

#include "orden.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAL_USO = 2, MAX_NOMBRE = 80 };

static const char *script, *raiz, *nucleo;
static bool salida_perdida;

/* La memoria de una orden es poca, y se devuelve toda al salir. */
static void *pedir(size_t bytes)
{
    static void **ultimo;
    void **bloque = calloc(1, sizeof(void *) + bytes);
    if (!bloque)
        orden_fallar("memoria insuficiente");
    *bloque = (void *)ultimo;
    ultimo = bloque;
    return (void *)(bloque + 1);
}

char *orden_texto(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    size_t bytes = (size_t)vsnprintf(NULL, 0, formato, argumentos) + 1;
    va_end(argumentos);
    char *texto = pedir(bytes);
    va_start(argumentos, formato);
    vsnprintf(texto, bytes, formato, argumentos);
    va_end(argumentos);
    return texto;
}

void orden_fallar(const char *formato, ...)
{
    char mensaje[4096];
    va_list argumentos;
    va_start(argumentos, formato);
    vsnprintf(mensaje, sizeof mensaje, formato, argumentos);
    va_end(argumentos);
    avisar("%s", mensaje);
    exit(MAL_USO);
}

/* bash cambia unas variables y añade otras: por eso comun.sh nos da, numeradas, las que recibió. */
static void recuperar_entorno(void)
{
    const char *cuantas = getenv("MEMLAB_ENTORNO");
    if (!cuantas)
        return;
    size_t n = strtoul(cuantas, NULL, 10);
    char **original = pedir((n + 1) * sizeof *original);
    for (size_t i = 0; i < n; i++)
        original[i] = getenv(orden_texto("MEMLAB_ENTORNO_%zu", i));
    environ = original;
}

char **orden_iniciar(int argc, char **argv)
{
    lanzador_iniciar();
    if (argc < 3)
        orden_fallar("este programa lo arrancan los scripts del kit");
    script = argv[0];
    raiz = argv[1];
    nucleo = argv[2];
    recuperar_entorno();
    return argv + 3;
}

/* La ayuda de un script es el comentario que lo encabeza. */
void orden_no_entiendo(const char *argumento)
{
    bool pide_ayuda = strcmp(argumento, "-h") == 0 || strcmp(argumento, "--help") == 0 ||
                      strcmp(argumento, "--ayuda") == 0;
    FILE *fuente = pide_ayuda ? fopen(script, "re") : NULL;
    if (!fuente)
        orden_fallar("no entiendo «%s»; mira --ayuda", argumento);
    char linea[1024];
    while (fgets(linea, sizeof linea, fuente) && linea[0] == '#' && !strstr(linea, "# shellcheck"))
        if (linea[1] != '!')
            fputs(linea + (linea[1] == ' ' ? 2 : 1), stdout);
    exit(orden_acabar(EXIT_SUCCESS));
}

char **orden_leer_opciones(char **a, const struct opcion *tabla)
{
    for (; *a; a++) {
        const char *igual = strchrnul(*a, '='),
                   *nombre = orden_texto("%.*s", (int)(igual - *a), *a);
        const struct opcion *opcion = tabla;
        while (opcion->nombre && strcmp(opcion->nombre, nombre) != 0)
            opcion++;
        if (opcion->bandera && !*igual)
            *opcion->bandera = true;
        else if (opcion->texto && *igual)
            *opcion->texto = igual + 1;
        else if (opcion->texto)
            *opcion->texto = a[1] ? *++a : "";
        else
            break;
    }
    if (*a && strcmp(*a, "--") == 0 && !a[1])
        orden_fallar("falta el comando tras «--»");
    return a;
}

char *orden_del_kit(const char *ruta)
{
    return orden_texto("%s/%s", raiz, ruta);
}

char *orden_temporal(const char *nombre)
{
    const char *carpeta = lanzador_temporal();
    if (!carpeta)
        orden_fallar("no se puede crear un directorio temporal (%s)", strerror(errno));
    return orden_texto("%s/%s", carpeta, nombre);
}

char *orden_buscar(const char *programa)
{
    const char *ruta = lanzador_buscar(programa);
    return ruta ? orden_texto("%s", ruta) : NULL;
}

const char *const *orden_unir(const char *const *primeros, const char *const *otros)
{
    size_t n = 0, m = 0;
    while (primeros[n])
        n++;
    while (otros && otros[m])
        m++;
    const char **todos = pedir((n + m + 1) * sizeof *todos);
    for (size_t i = 0; i < n + m; i++)
        todos[i] = i < n ? primeros[i] : otros[i - n];
    return todos;
}

static int crear(const char *archivo)
{
    int fd = open(archivo, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd == -1)
        orden_fallar("no se pudo escribir %s (%s)", archivo, strerror(errno));
    return fd;
}

int orden_nucleo(const char *archivo, const char *const *argumentos)
{
    fflush(stdout);
    struct lanzamiento paso = {.orden = orden_unir(LANZADOR_ORDEN(nucleo, raiz), argumentos),
                               .trato = LANZADOR_AUXILIAR,
                               .nombre = script};
    if (archivo)
        paso.flujo[STDOUT_FILENO] = crear(archivo);
    int estado = lanzador_ejecutar(&paso);
    if (archivo)
        close(paso.flujo[STDOUT_FILENO]);
    if (paso.error)
        orden_fallar("no se pudo ejecutar %s (%s)", nucleo, strerror(paso.error));
    return estado;
}

void orden_ser_el_nucleo(const char *const *argumentos)
{
    orden_acabar(EXIT_SUCCESS);
    lanzador_ignorar_el_eco();
    execv(nucleo, (char *const *)orden_unir(LANZADOR_ORDEN(script, raiz), argumentos));
    orden_fallar("no se pudo ejecutar %s (%s)", nucleo, strerror(errno));
}

const char *const *orden_programa(const char *lab, char *const *opciones)
{
    char *archivo = orden_temporal("programa"), ruta[4096];
    if (orden_nucleo(archivo, LANZADOR_ORDEN("programa", lab)) != 0)
        exit(MAL_USO); /* el núcleo ya dijo por qué */
    FILE *respuesta = fopen(archivo, "re");
    size_t n = respuesta ? fread(ruta, 1, sizeof ruta, respuesta) : 0;
    if (n == 0)
        orden_fallar("no se encuentra el programa de %s", lab);
    fclose(respuesta);
    const char *programa = orden_texto("%.*s", (int)n - 1, ruta);
    return orden_unir(LANZADOR_ORDEN(programa), (const char *const *)opciones);
}

/* Solo retiene lo que aún puede ser la línea FIN: una pausa debe verse en el acto. */
static void pasar_sin_fin(void *copia, int flujo, const char *bytes, size_t n)
{
    static const char FIN[] = "FIN\n";
    static size_t retenidos;
    static bool a_media_linea;
    (void)flujo;
    if (copia)
        fwrite(bytes, 1, n, copia);
    for (size_t i = 0; i < n; i++) {
        if (!a_media_linea && bytes[i] == FIN[retenidos]) {
            retenidos = (retenidos + 1) % strlen(FIN);
            continue;
        }
        fwrite(FIN, 1, retenidos, stdout);
        retenidos = 0;
        putchar(bytes[i]);
        a_media_linea = bytes[i] != '\n';
    }
    fflush(stdout);
}

void orden_quitar_fin(struct lanzamiento *l, FILE *copia)
{
    l->flujo[STDOUT_FILENO] = LANZADOR_TUBO;
    l->al_recibir = pasar_sin_fin;
    l->datos = copia;
}

bool orden_puede_guardar(void)
{
    struct stat datos;
    return access(lstat("resultados", &datos) == 0 ? "resultados/." : ".", W_OK | X_OK) == 0;
}

char *orden_destino(const char *prefijo, const char *nombre)
{
    if (!orden_puede_guardar()) {
        char *actual = getcwd(NULL, 0);
        orden_fallar("no se puede escribir en %s/resultados; cambia de carpeta",
                     actual ? actual : ".");
    }
    const char *barra = strrchr(nombre, '/');
    char *limpio = orden_texto("%.*s", MAX_NOMBRE, barra ? barra + 1 : nombre);
    for (char *c = limpio; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("._+-", *c))
            *c = '_';
    return orden_texto("resultados/%s-%s", prefijo, limpio);
}

void orden_guardar(const char *origen, const char *destino)
{
    if (orden_nucleo(NULL, LANZADOR_ORDEN("guardar", origen, destino)) != 0)
        exit(MAL_USO);
}

bool orden_dibujar(const char *receta, const char *salida, const char *destino)
{
    if (!orden_buscar("gnuplot")) {
        avisar("falta gnuplot: no habrá gráfica; instálalo con scripts/preparar.sh");
        return false;
    }
    const char *ruta = orden_texto("%s/scripts/graficas/%s", raiz, receta);
    const char *grafica = orden_temporal("grafica");
    if (orden_nucleo(grafica, LANZADOR_ORDEN("dibujar", ruta, salida)) != 0)
        return false;
    orden_guardar(grafica, destino);
    return true;
}

void orden_desviar(const char *archivo)
{
    static int del_usuario = -1;
    bool mal = fflush(stdout) == EOF || ferror(stdout);
    clearerr(stdout);
    if (del_usuario == -1) {
        salida_perdida |= mal;
        del_usuario = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    } else if (mal) {
        orden_fallar("no se pudo escribir un archivo temporal (¿disco lleno, o ulimit -f?)");
    }
    int fd = archivo ? crear(archivo) : del_usuario;
    dup2(fd, STDOUT_FILENO);
    close(fd);
    if (!archivo)
        del_usuario = -1;
}

void orden_mostrar(const char *archivo)
{
    FILE *origen = fopen(archivo, "re");
    if (!origen)
        orden_fallar("no se pudo leer %s (%s)", archivo, strerror(errno));
    char trozo[BUFSIZ];
    for (size_t n; (n = fread(trozo, 1, sizeof trozo, origen));)
        fwrite(trozo, 1, n, stdout);
    fclose(origen);
}

int orden_acabar(int estado)
{
    if (fflush(stdout) == EOF || ferror(stdout) || salida_perdida)
        orden_fallar("no se pudo escribir la salida (¿disco lleno o tubería cerrada?)");
    return estado;
}
