/* De las direcciones de una pila a la función del usuario, con addr2line. */
#define _GNU_SOURCE 1

#include "instrumentos/orden/orden.h"
#include "instrumentos/valgrind/marcos.h"
#include "leido.h"
#include "lineas.h"
#include "quien.h"
#include "vector.h"

#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { MAX_FUNCION = 200, PLAZO_S = 60 };

struct marco {
    const char *funcion, *lugar, *objeto; /* "" si no se sabe */
    bool con_linea;
    enum interes interes;
};

/* Tiene varios marcos si el compilador integró unas funciones en otras: van de dentro afuera. */
struct direccion {
    const char *objeto;
    uint32_t valor;
    struct marco *marcos;
    size_t n;
};

static struct direccion *direcciones; /* en orden */
static size_t n_direcciones;
static bool sin_addr2line;

static bool empieza(const char *texto, const char *principio)
{
    return strncmp(texto, principio, strlen(principio)) == 0;
}

static const char *sin_carpeta(const char *ruta)
{
    return strrchr(ruta, '/') ? strrchr(ruta, '/') + 1 : ruta;
}

static int comparar(const void *una, const void *otra)
{
    const struct direccion *a = una, *b = otra;
    int orden = strcmp(a->objeto, b->objeto);
    return orden ? orden : (a->valor > b->valor) - (a->valor < b->valor);
}

static struct direccion direccion_de(struct tablon_marco marco)
{
    const char *ruta = quien_tablon()->texto + marco.objeto;
    bool vale = marco.objeto < TABLON_TEXTO - PATH_MAX && strnlen(ruta, PATH_MAX) < PATH_MAX;
    return (struct direccion){.objeto = vale ? ruta : "", .valor = marco.direccion};
}

static void reunir_direcciones(const size_t *sitios, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        const struct tablon_sitio *sitio = &quien_tablon()->sitios[sitios[i]];
        for (int j = 0; j < MIN(sitio->n_marcos, TABLON_MARCOS); j++) {
            direcciones = vector_crecer(direcciones, n_direcciones, sizeof *direcciones);
            direcciones[n_direcciones++] = direccion_de(sitio->marcos[j]);
        }
    }
    if (!n_direcciones)
        return;
    qsort(direcciones, n_direcciones, sizeof *direcciones, comparar);
    size_t distintas = 1;
    for (size_t i = 1; i < n_direcciones; i++)
        if (comparar(&direcciones[i], &direcciones[distintas - 1]) != 0)
            direcciones[distintas++] = direcciones[i];
    n_direcciones = distintas;
}

/* De «int ns::Cola<int>::meter(int) const [clone .isra.0]», «ns::Cola::meter». */
static const char *abreviar(const char *firma)
{
    static const char ANONIMO[] = "(anonymous namespace)::";
    char nombre[MAX_FUNCION + 1];
    int n = 0, nivel = 0;
    for (const char *c = firma; *c && n < MAX_FUNCION; c++) {
        if (empieza(c, ANONIMO)) {
            c += strlen(ANONIMO) - 1;
        } else if (nivel == 0 && empieza(c, "operator") && (n == 0 || nombre[n - 1] == ':')) {
            size_t largo = empieza(c, "operator()") ? strlen("operator()") : strcspn(c, "(");
            return orden_texto("%.*s%.*s", n, nombre, (int)MIN(largo, MAX_FUNCION), c);
        } else if (strchr("<([", *c) && c != firma) {
            nivel++;
        } else if (strchr(">)]", *c) && nivel > 0) {
            nivel--;
            if (nivel == 0 && *c == ')' && c[1] != ':') /* si sigue, es una lambda suya */
                break;
        } else if (nivel == 0 && *c == '.') {
            break;
        } else if (nivel == 0 && *c == ' ' && firma[0] != '<') {
            n = 0; /* lo anterior era el tipo que devuelve */
        } else if (nivel == 0) {
            nombre[n++] = *c;
        }
    }
    return orden_texto("%.*s", n, nombre);
}

/* Tras strip solo quedan los símbolos exportados, y addr2line daría el más cercano: el de otra. */
static bool tiene_simbolos(const char *objeto)
{
    ElfW(Ehdr) elf;
    ElfW(Shdr) seccion = {0};
    int fd = open(objeto, O_RDONLY | O_CLOEXEC);
    if (read(fd, &elf, sizeof elf) == sizeof elf && lseek(fd, (off_t)elf.e_shoff, SEEK_SET) > 0)
        for (int i = 0; i < elf.e_shnum && seccion.sh_type != SHT_SYMTAB; i++)
            if (read(fd, &seccion, sizeof seccion) != sizeof seccion)
                break;
    close(fd);
    return seccion.sh_type == SHT_SYMTAB;
}

/* El origen es «ruta:línea», quizá con algo detrás, o lleva «?» en lo que no se sabe. */
static void agregar_marco(struct direccion *d, const char *firma, const char *origen)
{
    const char *dos_puntos = strrchr(origen, ':');
    long linea = dos_puntos ? strtol(dos_puntos + 1, NULL, 10) : 0;
    struct marco marco = {.funcion = strcmp(firma, "??") == 0 ? "" : abreviar(firma),
                          .lugar = sin_carpeta(d->objeto),
                          .objeto = d->objeto,
                          .con_linea = linea > 0 && !empieza(origen, "??")};
    if (marco.con_linea) {
        const char *archivo = sin_carpeta(orden_texto("%.*s", (int)(dos_puntos - origen), origen));
        marco.lugar = orden_texto("%s:%ld", archivo, linea);
    }
    /* Las reglas son las de los perfiles de Valgrind, y un marco se escribe como allí. */
    char como_valgrind[2 * PATH_MAX];
    snprintf(como_valgrind, sizeof como_valgrind, marco.con_linea ? "%s (%s)" : "%s (in /%s)",
             *marco.funcion ? marco.funcion : "???", marco.lugar);
    marco.interes = *d->objeto ? marco_interes(como_valgrind) : SIN_NOMBRE;
    /* Y aquí se sabe además de dónde viene: una biblioteca del sistema pide por encargo. */
    if (empieza(d->objeto, "/usr/lib") || empieza(d->objeto, "/lib"))
        marco.interes = MIN(marco.interes, SOLO_ARCHIVO - 1);
    if (strstr(origen, "/include/c++/") || empieza(origen, "/usr/include/") ||
        empieza(origen, "/rustc/"))
        marco.interes = MIN(marco.interes, INTERMEDIARIO);
    d->marcos = vector_crecer(d->marcos, d->n, sizeof *d->marcos);
    d->marcos[d->n++] = marco;
}

/* Por cada dirección, addr2line la repite, y da dos líneas por marco. */
static void leer_respuesta(const char *ruta, struct direccion *d, size_t n)
{
    static struct lineas respuesta;
    static char firma[LINEA_MAX + 1];
    size_t vistas = 0;
    bool con_simbolos = tiene_simbolos(d->objeto);
    lineas_abrir(&respuesta, AT_FDCWD, ruta);
    for (const char *linea; (linea = lineas_leer(&respuesta));) {
        if (empieza(linea, "0x")) {
            vistas++;
            continue;
        }
        snprintf(firma, sizeof firma, "%s", linea);
        const char *origen = lineas_leer(&respuesta);
        if (origen && vistas >= 1 && vistas <= n)
            agregar_marco(&d[vistas - 1], con_simbolos || !empieza(origen, "??") ? firma : "??",
                          origen);
    }
    lineas_cerrar(&respuesta);
}

/* Todas son de un mismo objeto. */
static void preguntar(struct direccion *d, size_t n)
{
    const char *ruta = orden_temporal("nombres");
    FILE *pregunta = fopen(orden_temporal("direcciones"), "w+e");
    int respuesta = open(ruta, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (!pregunta || respuesta == -1)
        orden_fallar("no se pudo escribir un archivo temporal (¿disco lleno?)");
    for (size_t i = 0; i < n; i++)
        fprintf(pregunta, "%x\n", d[i].valor);
    fseek(pregunta, 0, SEEK_SET);

    struct lanzamiento l = {.orden = LANZADOR_ORDEN("addr2line", "-afiC", "-e", d->objeto),
                            .trato = LANZADOR_AUXILIAR,
                            .entorno = LANZADOR_ORDEN("DEBUGINFOD_URLS=", "LC_ALL=C"),
                            .flujo = {fileno(pregunta), respuesta, LANZADOR_NADA}};
    sin_addr2line = !lanzador_arrancar(&l);
    long long plazo = lanzador_ahora_us() + PLAZO_S * 1000000LL;
    while (!l.acabo && !l.basta)
        if (lanzador_esperar(&l, plazo) == LANZADOR_PLAZO)
            lanzador_detener(&l);
    lanzador_terminar(&l);
    fclose(pregunta);
    close(respuesta);
    leer_respuesta(ruta, d, n);
}

/* Nunca serán el dueño, y sus símbolos, si están instalados, tardan más que todo lo demás. */
static bool es_de_la_libc(const char *objeto)
{
    const char *nombre = sin_carpeta(objeto);
    return empieza(nombre, "libc.so") || empieza(nombre, "libc-2") || empieza(nombre, "ld-") ||
           empieza(nombre, "libstdc++");
}

static void nombrar_direcciones(void)
{
    for (size_t desde = 0, hasta = 0; desde < n_direcciones; desde = hasta) {
        const char *objeto = direcciones[desde].objeto;
        while (hasta < n_direcciones && strcmp(direcciones[hasta].objeto, objeto) == 0)
            hasta++;
        if (*objeto && !es_de_la_libc(objeto))
            preguntar(direcciones + desde, hasta - desde);
    }
    for (size_t i = 0; i < n_direcciones; i++)
        if (direcciones[i].n == 0)
            agregar_marco(&direcciones[i], "??", "??:0");
}

static const char *que_le_falta(struct marco marco)
{
    if (marco.con_linea && *marco.funcion)
        return NULL;
    if (!*marco.lugar)
        return "la sonda no pudo apuntar su pila de llamadas";
    if (sin_addr2line)
        return "falta addr2line: instala binutils";
    if (access(marco.objeto, R_OK) == -1)
        return orden_texto("%s ya no existe o no se puede leer", marco.lugar);
    if (!*marco.funcion)
        return orden_texto("%s no tiene símbolos: compílalo con -g, y sin strip", marco.lugar);
    return orden_texto("%s no dice sus líneas: compílalo con -g", marco.lugar);
}

/* El primer marco del usuario, de dentro afuera; si no hay ninguno, el que más diga. */
static struct quien_dueno dueno_de(const struct tablon_sitio *sitio)
{
    struct marco dueno = {"", "", "", false, SIN_NOMBRE};
    const char *desde = "";
    for (int i = 0; i < MIN(sitio->n_marcos, TABLON_MARCOS) && !*desde; i++) {
        struct direccion clave = direccion_de(sitio->marcos[i]);
        const struct direccion *d =
            bsearch(&clave, direcciones, n_direcciones, sizeof clave, comparar);
        for (size_t j = 0; d && j < d->n && !*desde; j++) {
            struct marco marco = d->marcos[j];
            if (marco.interes > dueno.interes)
                dueno = marco;
            else if (marco.interes == PROPIO && strcmp(marco.funcion, dueno.funcion) != 0)
                desde = marco.funcion;
        }
    }
    return (struct quien_dueno){dueno.funcion, dueno.lugar, desde, que_le_falta(dueno)};
}

void quien_nombrar(const size_t *sitios, size_t n, struct quien_dueno *duenos)
{
    reunir_direcciones(sitios, n);
    nombrar_direcciones();
    for (size_t i = 0; i < n; i++)
        duenos[i] = dueno_de(&quien_tablon()->sitios[sitios[i]]);
    for (size_t i = 0; i < n_direcciones; i++)
        free(direcciones[i].marcos);
    free(direcciones);
    direcciones = NULL;
    n_direcciones = 0;
}
