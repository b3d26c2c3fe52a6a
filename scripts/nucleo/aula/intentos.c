#include "intentos.h"
#include "base/avisos.h"
#include "base/guardar.h"
#include "base/texto.h"
#include "examen.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

enum { MAX_ALUMNO = 64 }; /* en caracteres */

char *aceptar_alumno(const char *tecleado)
{
    char *copia = copiar(tecleado), *alumno = copiar(limpiar(copia));
    char *sin_nada_raro = sin_controles(copiar(tecleado));
    if (!es_utf8(alumno))
        fallar(
            "el identificador no es texto UTF-8; escríbelo sin tildes, o cambia la codificación "
            "del terminal");
    if (!igual(sin_nada_raro, tecleado) || !*alumno || caracteres(alumno) > MAX_ALUMNO ||
        strchr(alumno, '/') || strchr("-.", *alumno) || cumple_regex("^ | $", tecleado))
        fallar(
            "el identificador será un nombre de archivo: hasta 64 caracteres, sin «/», y sin "
            "«.», «-» ni espacios en los extremos");
    if (cumple_regex("^[Ii][Dd]$", alumno))
        fallar(
            "donde el guion dice ID va tu identificador: tu matrícula, o el que te pida tu "
            "docente");
    soltar(sin_nada_raro);
    soltar(copia);
    return alumno;
}

char *ruta_de_entrega(const struct entrega *entrega)
{
    return componer("entregas/%s-%s.txt", entrega->alumno, entrega->lab);
}

static struct contenido texto_de(const struct entrega *entrega, const char *opciones)
{
    struct contenido archivo;
    FILE *texto = escribir_en(&archivo);
    entrega_escribir(texto, entrega, opciones);
    fclose(texto);
    return archivo;
}

/* Corta el archivo en líneas. De la nota no vale lo que apunta a los rangos. */
static struct nota nota_del_archivo(struct contenido archivo, const char *lab)
{
    struct baremo baremo = baremo_abrir(lab);
    struct nota nota = {.puntos = SIN_NOTA};
    examinar(&nota, archivo, &baremo);
    baremo_liberar(&baremo);
    return nota;
}

struct nota nota_de(const struct entrega *entrega)
{
    char ninguna[] = "";
    struct entrega sin_fechar = *entrega;
    sin_fechar.fecha = sin_fechar.ejecucion = ninguna;
    struct contenido archivo = texto_de(&sin_fechar, "");
    struct nota nota = nota_del_archivo(archivo, entrega->lab);
    soltar(archivo.bytes);
    return nota;
}

/* Un archivo que no se puede leer también fue un intento. */
static struct entregada intento_de(const char *nombre, const char *lab)
{
    struct contenido archivo;
    struct entregada intento = {.numero = 1, .puntos = SIN_NOTA};
    char *ruta = componer("entregas/%s", nombre);
    if (leer_archivo(ruta, 1, &archivo)) {
        struct nota nota = nota_del_archivo(archivo, lab);
        intento.numero = nota.intento ? nota.intento : 1;
        intento.sellada = nota.sellada;
        intento.puntos = nota.problema ? SIN_NOTA : nota.puntos;
        soltar(archivo.bytes);
    }
    snprintf(intento.ruta, sizeof intento.ruta, "%s", ruta);
    soltar(ruta);
    return intento;
}

struct historial historial_de(const char *alumno, const char *lab)
{
    char *id = identidad(alumno), *suyos = componer("%s-%s.", id, lab);
    struct historial h = {.ultimo.puntos = SIN_NOTA, .mejor.puntos = SIN_NOTA};
    DIR *carpeta = opendir("entregas");
    for (const struct dirent *entrada; carpeta && (entrada = readdir(carpeta));) {
        char *nombre = identidad(entrada->d_name);
        if (empieza(nombre, suyos) &&
            cumple_regex("^(anterior-[0-9]+\\.)?txt$", nombre + strlen(suyos))) {
            struct entregada intento = intento_de(entrada->d_name, lab);
            bool apartado = !igual(nombre + strlen(suyos), "txt");
            if (intento.numero > h.ultimo.numero ||
                (intento.numero == h.ultimo.numero && !apartado))
                h.ultimo = intento;
            if (intento.puntos > h.mejor.puntos)
                h.mejor = intento;
            if (intento.sellada && intento.numero > h.sellada.numero)
                h.sellada = intento;
            h.hechos++;
        }
        soltar(nombre);
    }
    if (carpeta)
        closedir(carpeta);
    if (h.ultimo.numero > h.hechos) /* el formato 1 no los numera, y alguno se ha podido borrar */
        h.hechos = h.ultimo.numero;
    soltar(suyos);
    soltar(id);
    return h;
}

static void fechar(struct entrega *entrega)
{
    char fecha[32];
    time_t ahora = time(NULL);
    strftime(fecha, sizeof fecha, "%FT%TZ", gmtime(&ahora));
    entrega->fecha = copiar(fecha);
    uint64_t azar;
    if (getrandom(&azar, sizeof azar, 0) != sizeof azar)
        fallar("el kernel no da números al azar");
    entrega->ejecucion = componer("%016" PRIx64, azar);
}

char *nombre_libre(const char *ruta, const char *extension)
{
    int sin_ella = (int)(strlen(ruta) - strlen(extension));
    for (int n = 1;; n++) {
        char *libre = componer("%.*s.anterior-%d%s", sin_ella, ruta, n, extension);
        if (access(libre, F_OK) == -1)
            return libre;
        soltar(libre);
    }
}

void guardar_intento(struct entrega *entrega, const char *opciones)
{
    bool nuevo = !entrega->fecha;
    if (nuevo)
        fechar(entrega);
    struct contenido archivo = texto_de(entrega, opciones);
    char *destino = ruta_de_entrega(entrega), *anterior = nombre_libre(destino, ".txt");
    if (nuevo)
        publicar(archivo, destino, anterior);
    else
        reemplazar(archivo, destino);
    soltar(anterior);
    soltar(destino);
    soltar(archivo.bytes);
}
