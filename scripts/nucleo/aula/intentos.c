#include "intentos.h"
#include "base/guardar.h"
#include "base/texto.h"
#include "examen.h"

#include <inttypes.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

enum { MAX_ALUMNO = 64 }; /* en caracteres */

char *aceptar_alumno(const char *tecleado)
{
    char *alumno = limpiar(copiar(tecleado));
    bool con_controles = !igual(sin_controles(copiar(tecleado)), tecleado);
    if (!es_utf8(alumno))
        fallar(
            "el identificador no es texto UTF-8; escríbelo sin tildes, o cambia la codificación "
            "del terminal");
    if (con_controles || !*alumno || caracteres(alumno) > MAX_ALUMNO || strchr(alumno, '/') ||
        strchr("-.", *alumno) || cumple_regex("^ | $", tecleado))
        fallar(
            "el identificador será un nombre de archivo: hasta 64 caracteres, sin «/», y sin "
            "«.», «-» ni espacios en los extremos");
    if (cumple_regex("^[Ii][Dd]$", alumno))
        fallar(
            "donde el guion dice ID va tu identificador: tu matrícula, o el que te pida tu "
            "docente");
    return alumno;
}

static struct nota nota_de(struct contenido archivo, const char *lab)
{
    struct baremo baremo = baremo_abrir(lab);
    struct nota nota = {.puntos = SIN_NOTA};
    examinar(&nota, archivo, &baremo);
    return nota;
}

/* Un archivo que no se puede leer también fue un intento. */
static struct entregada leer_intento(const char *ruta, const char *lab)
{
    struct entregada intento = {ruta, .numero = 1, .puntos = SIN_NOTA};
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    struct contenido archivo;
    if (leer_archivo(ruta, 1, &archivo)) {
        struct nota nota = nota_de(archivo, lab);
        intento.numero = nota.intento ? nota.intento : 1;
        intento.puntos = nota.problema ? SIN_NOTA : nota.puntos;
        intento.sellada = nota.sellada;
    }
    arena_usar(anterior);
    arena_vaciar(&de_paso);
    return intento;
}

struct historial historial_de(const char *alumno, const char *lab)
{
    struct historial h = {.ultimo.puntos = SIN_NOTA, .mejor.puntos = SIN_NOTA};
    if (access("entregas/.", R_OK) == -1)
        return h;
    const char *suyos = componer("%s-%s.", identidad(alumno), lab);
    for (char **nombre = nombres_en("entregas", NULL); *nombre; nombre++) {
        const char *resto = identidad(*nombre);
        if (!empieza(resto, suyos))
            continue;
        resto += strlen(suyos);
        if (!cumple_regex("^(anterior-[0-9]+\\.)?txt$", resto))
            continue;
        struct entregada intento = leer_intento(componer("entregas/%s", *nombre), lab);
        if (intento.numero > h.ultimo.numero ||
            (intento.numero == h.ultimo.numero && igual(resto, "txt")))
            h.ultimo = intento;
        if (intento.puntos > h.mejor.puntos)
            h.mejor = intento;
        if (intento.sellada && intento.numero > h.sellada.numero)
            h.sellada = intento;
        h.hechos++;
    }
    if (h.ultimo.numero > h.hechos) /* el formato 1 no los numera, y alguno se ha podido borrar */
        h.hechos = h.ultimo.numero;
    return h;
}

struct nota fechar_y_calificar(struct entrega *entrega)
{
    char fecha[32];
    time_t ahora = time(NULL);
    strftime(fecha, sizeof fecha, "%FT%TZ", gmtime(&ahora));
    entrega->fecha = copiar(fecha);
    uint64_t azar;
    if (getrandom(&azar, sizeof azar, 0) != sizeof azar)
        fallar("el kernel no da números al azar");
    entrega->ejecucion = componer("%016" PRIx64, azar);
    return nota_de(entrega_redactar(entrega), entrega->lab);
}

char *nombre_libre(const char *ruta, const char *extension)
{
    int sin_ella = (int)(strlen(ruta) - strlen(extension));
    for (int n = 1;; n++) {
        char *libre = componer("%.*s.anterior-%d%s", sin_ella, ruta, n, extension);
        if (access(libre, F_OK) == -1)
            return libre;
    }
}

char *guardar_intento(const struct entrega *entrega, bool es_nuevo)
{
    char *ruta = componer("entregas/%s-%s.txt", entrega->alumno, entrega->lab);
    if (es_nuevo)
        publicar(entrega_redactar(entrega), ruta, nombre_libre(ruta, ".txt"));
    else
        reemplazar(entrega_redactar(entrega), ruta);
    return ruta;
}
