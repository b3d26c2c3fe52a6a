#include "mensajes.h"
#include "base/texto.h"
#include "escapar.h"

#include <stdlib.h>

enum { LINEAS_CITADAS = 40 };

struct mensajes mensajes_abrir(const char *ruta)
{
    struct mensajes m = {.archivo = fopen(ruta, "re"), .en_cabecera = true};
    if (m.archivo)
        mensajes_avanzar(&m);
    return m;
}

void mensajes_avanzar(struct mensajes *m)
{
    if (mensaje_es(m, "Parent PID: *"))
        m->en_cabecera = false;
    if (getline(&m->entera, &m->capacidad, m->archivo) == -1) {
        fclose(m->archivo);
        free(m->entera);
        *m = (struct mensajes){0};
        return;
    }
    m->entera[strcspn(m->entera, "\n")] = '\0';
    m->linea = m->entera + strspn(m->entera, "=-" DIGITOS);
    m->linea += strspn(m->linea, " ");
}

void mensajes_saltar_cabecera(struct mensajes *m)
{
    while (m->linea && m->en_cabecera)
        mensajes_avanzar(m);
}

bool mensaje_dice(const struct mensajes *m, const char *frase)
{
    return m->linea && strstr(m->linea, frase);
}

bool mensaje_es(const struct mensajes *m, const char *patron)
{
    return m->linea && cumple_patron(patron, m->linea);
}

static const char *tras(const char *linea, const char *rotulo)
{
    const char *sitio = strstr(linea, rotulo);
    return sitio ? sitio + strlen(rotulo) : "";
}

cifra numero_tras(const char *linea, const char *rotulo)
{
    cifra numero = 0;
    for (const char *c = tras(linea, rotulo); *c && strchr(DIGITOS ",", *c); c++)
        if (*c != ',')
            numero = sumar(multiplicar(numero, 10), *c - '0');
    return numero;
}

cifra direccion_tras(const char *linea, const char *rotulo)
{
    return strtoll(tras(linea, rotulo), NULL, 16);
}

static bool es_ruido(const struct mensajes *m)
{
    if (empieza(m->entera, "--"))
        return !mensaje_dice(m, "WARNING");
    if (empieza(m->entera, "=="))
        return mensaje_dice(m, " redirection") && !mensaje_dice(m, "0x");
    return empieza(m->entera, "0x") || empieza(m->entera, "snaffling");
}

void mensajes_copiar(const char *ruta, FILE *destino)
{
    for (struct mensajes m = mensajes_abrir(ruta); m.linea; mensajes_avanzar(&m))
        if (!es_ruido(&m)) {
            escapar(destino, m.entera, "");
            putc('\n', destino);
        }
}

void mensajes_citar(const char *ruta, bool hay_cabecera)
{
    struct mensajes m = mensajes_abrir(ruta);
    if (hay_cabecera)
        mensajes_saltar_cabecera(&m);
    const char *anterior = "";
    for (int citadas = 0; m.linea; mensajes_avanzar(&m)) {
        bool vacia = !*m.linea || igual(recortar(m.entera), "valgrind:");
        if (citadas == LINEAS_CITADAS || vacia || es_ruido(&m) || igual(m.entera, anterior))
            continue;
        fputs("    ", stderr);
        escapar(stderr, m.entera, "");
        putc('\n', stderr);
        anterior = copiar(m.entera);
        citadas++;
    }
}
