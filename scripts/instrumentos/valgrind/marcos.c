#include "marcos.h"
#include "base/texto.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>

bool cumple_alguno(const char *patrones, const char *nombre)
{
    while (*patrones) {
        size_t n = strcspn(patrones, " ");
        if (strchr("*?", *patrones) || *patrones == *nombre) { /* fnmatch es lento */
            char patron[64] = "";
            if (fnmatch(memcpy(patron, patrones, n), nombre, 0) == 0)
                return true;
        }
        patrones += n + (patrones[n] == ' ');
    }
    return false;
}

/* Su « (archivo:línea)», su « (in biblioteca)» o "". Una firma o una ruta pueden llevar « (». */
static const char *lugar_de(const char *texto)
{
    const char *lugar = strstr(texto, " (in "), *linea = strrchr(texto, ':');
    if (!lugar)
        lugar = strstr(texto, " (/");
    if (!lugar && linea && isdigit((unsigned char)linea[1]))
        for (const char *p = texto; (p = strstr(p, " (")) && p < linea; p++)
            lugar = p;
    return lugar ? lugar : strchr(texto, '\0');
}

const char *firma_de(const char *texto)
{
    return componer("%.*s", (int)(lugar_de(texto) - texto), texto);
}

const char *abreviar_firma(const char *firma)
{
    static const char ANONIMO[] = "(anonymous namespace)::";
    char *nombre = pedir(strlen(firma) + 1, 1);
    int n = 0, nivel = 0;
    for (const char *c = firma; *c; c++) {
        if (*c == '(' && empieza(c, ANONIMO)) {
            c += strlen(ANONIMO) - 1;
        } else if (nivel == 0 && (n == 0 || nombre[n - 1] == ':') && empieza(c, "operator")) {
            size_t largo = empieza(c, "operator()") ? strlen("operator()") : strcspn(c, "(");
            return componer("%.*s%.*s", n, nombre, (int)largo, c);
        } else if (strchr("<([", *c) && c != firma) {
            nivel++;
        } else if (strchr(">)]", *c) && nivel > 0) {
            nivel--;
            if (nivel == 0 && *c == ')' && c[1] != ':') /* si sigue, es una lambda suya */
                break;
        } else if (nivel == 0 && strchr(".@", *c)) {
            break;
        } else if (nivel == 0 && *c == ' ' && firma[0] != '<') {
            n = 0; /* lo anterior era el tipo que devuelve */
        } else if (nivel == 0) {
            nombre[n++] = *c;
        }
    }
    nombre[n] = '\0';
    return nombre;
}

struct marco marco_de_valgrind(const char *texto, const char *objeto)
{
    bool sin_nombre = empieza(texto, "???") || empieza(texto, "(below main)");
    const char *funcion = sin_nombre ? "" : abreviar_firma(firma_de(texto));
    const char *lugar = lugar_de(texto), *archivo = "";
    const char *cierre = strrchr(lugar, ')'), *dos_puntos = strrchr(lugar, ':');
    int linea = 0;
    if (empieza(lugar, " (in ")) {
        lugar += strlen(" (in ");
        objeto = cierre ? componer("%.*s", (int)(cierre - lugar), lugar) : objeto;
    } else if (dos_puntos) {
        lugar += strlen(" (");
        archivo = componer("%.*s", (int)(dos_puntos - lugar), lugar);
        linea = (int)strtol(dos_puntos + 1, NULL, 10);
    }
    return marco_crear(funcion, objeto, archivo, linea);
}

enum proposito proposito_de(struct camino pila)
{
    /* Decide la función más cercana al código del usuario. */
    for (size_t i = primero_propio(pila); i-- > 0;) {
        const char *funcion = pila.marcos[i].funcion;
        if (cumple_alguno("_dl_allocate_tls* pthread_create", funcion))
            return DE_UN_HILO;
        if (cumple_alguno("__fopen_internal fopen* fdopen _IO_file_doallocate __alloc_dir opendir*",
                          funcion))
            return DE_UN_ARCHIVO;
    }
    return DE_DATOS;
}
