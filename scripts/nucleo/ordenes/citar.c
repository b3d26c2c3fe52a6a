/*
 * Cita una salida dentro de otra, para que ningún medir.sh tenga que conocer el formato.
 *
 *     citar valor ARCHIVO MEDIDA                 su valor a secas, o el de un parámetro
 *     citar medidas ARCHIVO [CLAVE=]MEDIDA...    una línea con todas, quizá con otra clave
 *     citar fases ARCHIVO [PATRÓN [PREFIJO]]     sus líneas tal cual, sin el FIN
 *
 * Una MEDIDA es «fase > sujeto.clave», con comodines. Se toma de la primera fase que la tenga.
 */
#include "base/texto.h"
#include "nucleo/formato/consulta.h"
#include "ordenes.h"

#include <stdlib.h>

struct citadas {
    struct medida *medidas;
    size_t n;
};

static struct citadas elegir(const struct lectura *lectura, const char *nombre)
{
    const char *flecha = strstr(nombre, " > ");
    char *patron = flecha ? allanar(componer("%.*s", (int)(flecha - nombre), nombre)) : copiar("*");
    struct selector selector = selector_de(flecha ? flecha + strlen(" > ") : nombre);
    struct citadas citadas = {0};
    for (size_t f = 0; f < lectura->n_fases && citadas.n == 0; f++) {
        const struct fase *fase = &lectura->fases[f];
        if (!cumple_patron(patron, fase->nombre_llano))
            continue;
        for (size_t i = fase->primera; i < fase->fin; i++) {
            const struct serie *serie = serie_de(lectura, &lectura->medidas[i]);
            if (cumple_patron(selector.sujeto, serie->sujeto_llano) &&
                cumple_patron(selector.clave, serie->clave_llana))
                AGREGAR(citadas.medidas, citadas.n, lectura->medidas[i]);
        }
    }
    return citadas;
}

static void citar_valor(const struct lectura *lectura, const char *nombre)
{
    const struct parametro *parametro = buscar_parametro(lectura, llano(nombre));
    if (parametro) {
        puts(parametro->valor);
        return;
    }
    struct citadas citadas = elegir(lectura, nombre);
    if (citadas.n == 0)
        fallar("la salida del programa no da «%s»", nombre);
    for (size_t i = 0; i < citadas.n; i++)
        puts(sin_comillas(copiar(citadas.medidas[i].valor)));
}

/* La clave de «fase > sujeto.clave». */
static const char *clave_de(const char *nombre)
{
    const char *clave = nombre + strlen(nombre);
    while (clave > nombre && clave[-1] != '.' && clave[-1] != ' ')
        clave--;
    return clave;
}

static void citar_medidas(const struct lectura *lectura, char **nombres)
{
    const char *separador = "", *causa = NULL;
    for (; *nombres; nombres++) {
        char *nombre = *nombres, *nueva = NULL;
        if (strchr(nombre, '='))
            nueva = separar(&nombre, "=");
        struct citadas citadas = elegir(lectura, nombre);
        if (citadas.n == 0) {
            printf("%s%s=NA", separador, nueva ? nueva : clave_de(nombre));
            separador = "; ";
            causa = "la salida del programa no lo da";
        }
        for (size_t i = 0; i < citadas.n; i++) {
            const struct medida *medida = &citadas.medidas[i];
            printf("%s%s=%s", separador, nueva ? nueva : serie_de(lectura, medida)->clave,
                   con_unidad(medida->valor, medida->unidad));
            separador = "; ";
            if (lleva_causa(medida))
                causa = medida->causa;
        }
    }
    if (causa)
        printf("; causa=%s", con_comillas(causa));
    putchar('\n');
}

/* No pasa por el lector, que corta las líneas: estas se copian tal cual. */
static void citar_fases(struct contenido contenido, const char *patron, const char *prefijo)
{
    const char *patron_llano = llano(patron ? patron : "*");
    bool elegida = !patron;
    struct por_lineas lineas = {.resto = contenido};
    for (const char *linea; (linea = siguiente_linea(&lineas));) {
        const char *fase = empieza(linea, "FASE: ") ? linea + strlen("FASE: ") : NULL;
        if (fase)
            elegida = cumple_patron(patron_llano, llano(fase));
        if (elegida && fase)
            printf("FASE: %s%s\n", prefijo ? prefijo : "", fase);
        else if (elegida && !igual(linea, "FIN"))
            puts(linea);
    }
}

int citar_salida(char **argumentos)
{
    const char *modo = argumentos[0], *ruta = argumentos[1];
    char **resto = argumentos + 2;
    struct contenido contenido;
    exigir(leer_archivo(ruta, MAX_SALIDA_MIB, &contenido));
    if (igual(modo, "fases")) {
        citar_fases(contenido, resto[0], resto[0] ? resto[1] : NULL);
        return EXIT_SUCCESS;
    }

    struct lectura lectura;
    exigir(leer_salida(contenido, "la salida del programa", &lectura));
    if (igual(modo, "valor") && resto[0] && !resto[1])
        citar_valor(&lectura, resto[0]);
    else if (igual(modo, "medidas") && resto[0])
        citar_medidas(&lectura, resto);
    else
        fallar("citar espera «valor», «medidas» o «fases», con sus argumentos");
    return EXIT_SUCCESS;
}
