#include "palabras.h"
#include "base/texto.h"
#include "nucleo/formato/numero.h"

#include <sys/param.h>

enum { MAX_COLUMNA = 28, MAX_ORDEN = 300 };

/* Con un decimal por debajo de diez, y con coma. */
static const char *con_unidad(double valor, const char *unidad)
{
    const char *cifra = componer("%.*f %s", valor < 9.95 ? 1 : 0, valor, unidad);
    return cambiar(cambiar(cifra, ".0", ""), ".", ",");
}

const char *en_tamano(entero bytes)
{
    if (bytes < 10L * KIB)
        return componer("%lld B", bytes);
    if (bytes < MIB)
        return con_unidad((double)bytes / KIB, "KiB");
    if (bytes < 10LL * KIB * MIB)
        return con_unidad((double)bytes / MIB, "MiB");
    return con_unidad((double)bytes / MIB / KIB, "GiB");
}

const char *en_tiempo(entero ms)
{
    return ms < 1000 ? componer("%lld ms", MAX(ms, 1)) : con_unidad((double)ms / 1000, "s");
}

void parrafo(struct pagina pagina, const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    char *texto = recortar(imprimible(vcomponer(formato, argumentos)));
    va_end(argumentos);
    if (!*texto)
        return;
    if (!pagina.columnas) {
        fprintf(pagina.destino, "  %s\n", cambiar(texto, ";", ","));
        return;
    }
    size_t ocupado = 0;
    for (const char *palabra; (palabra = separar(&texto, " "));) {
        if (!*palabra)
            continue;
        bool cabe = ocupado + 1 + ancho(palabra) <= pagina.columnas;
        if (ocupado)
            fputc(cabe ? ' ' : '\n', pagina.destino);
        fputs(palabra, pagina.destino);
        ocupado = (ocupado && cabe ? ocupado + 1 : 0) + ancho(palabra);
    }
    fputc('\n', pagina.destino);
}

static const char *con_relleno(const char *texto, size_t columnas)
{
    return componer("%s%*s", texto, (int)(columnas - MIN(ancho(texto), columnas)), "");
}

void escribir_camino(struct pagina pagina, struct camino camino, size_t maximo)
{
    size_t n = pagina.columnas ? MIN(camino.n, maximo) : 0, funcion = 0, lugar = 0;
    for (size_t i = 0; i < n; i++) {
        funcion = MAX(funcion, MIN(ancho(camino.marcos[i].funcion), MAX_COLUMNA));
        lugar = MAX(lugar, MIN(ancho(camino.marcos[i].lugar), MAX_COLUMNA));
    }
    for (size_t i = 0; i < n; i++) {
        const struct marco *m = &camino.marcos[i];
        const char *nombre = con_relleno(*m->funcion ? m->funcion : "???", funcion);
        char *fila =
            *m->fuente ? componer("    %s  %s  %s", nombre, con_relleno(m->lugar, lugar), m->fuente)
                       : componer("    %s  %s", nombre, m->lugar);
        fprintf(pagina.destino, "%s\n", acortar(imprimible(fila), pagina.columnas));
    }
}

void escribir_camino_en_una_linea(struct pagina pagina, struct camino camino)
{
    if (!pagina.columnas || !camino.n)
        return;
    char *fila = componer("    %s", camino_abreviado(camino));
    fprintf(pagina.destino, "%s\n", acortar(imprimible(fila), pagina.columnas));
}

/* Un «; » separaría dos medidas. Solo puede venir entre comillas, y ahí «;'' » es lo mismo. */
void escribir_orden(struct pagina pagina, const char *orden)
{
    char *segura = pagina.columnas ? copiar(orden) : cambiar(orden, "; ", ";'' ");
    fprintf(pagina.destino, "    %s\n", imprimible(segura));
}

/* Lo que no se puede escribir, como un salto de línea, viene en el registro como «\x0a». */
const char *el_mismo_comando(const struct registro *registro, const char *principio)
{
    const char *comando = "";
    for (const char *const *argumento = registro->argumentos; *argumento; argumento++) {
        comando = componer("%s %s", comando, para_la_shell(*argumento));
        if (strlen(comando) > MAX_ORDEN)
            break;
    }
    if (!*comando || strlen(comando) > MAX_ORDEN || strstr(comando, "\\x"))
        comando = " COMANDO";
    if (registro->de_tuberia)
        return componer("%s%s < ENTRADA", principio, comando);
    if (*registro->entrada)
        return componer("%s%s < %s", principio, comando,
                        para_la_shell(ruta_corta(registro->entrada)));
    return componer("%s%s", principio, comando);
}
