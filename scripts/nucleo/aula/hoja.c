#include "hoja.h"
#include "nucleo/base/avisos.h"
#include "nucleo/base/texto.h"

#include <stdlib.h>

enum { MAX_MIB = 16 };

/* Dónde acaba la celda que empieza ahí; NULL si no cierra sus comillas. */
static const char *fin_de_celda(const char *signo, const char *finales)
{
    while (*signo == '"') { /* dos seguidas son una, y abren otro tramo */
        signo = strchr(signo + 1, '"');
        if (!signo)
            return NULL;
        signo++;
    }
    return signo + strcspn(signo, finales);
}

/* El que más aparece en las primeras líneas, sin contar lo que va entre comillas. */
static char elegir_separador(const char *texto)
{
    enum { LINEAS = 20 };
    int comas = 0, puntos_y_comas = 0, tabuladores = 0, lineas = 0;
    for (bool entre_comillas = false; *texto && lineas < LINEAS; texto++) {
        entre_comillas ^= *texto == '"';
        if (entre_comillas)
            continue;
        comas += *texto == ',';
        puntos_y_comas += *texto == ';';
        tabuladores += *texto == '\t';
        lineas += *texto == '\n';
    }
    if (tabuladores > 0 && tabuladores >= comas && tabuladores >= puntos_y_comas)
        return '\t';
    return puntos_y_comas > 0 && puntos_y_comas >= comas ? ';' : ',';
}

static struct celda celda_de(const char *inicio, const char *fin)
{
    int comilla = *inicio == '"' && fin[-1] == '"';
    char *crudo = componer("%.*s", (int)(fin - inicio) - 2 * comilla, inicio + comilla);
    char *sin_dobles = cambiar(crudo, "\"\"", "\""), *en_una_linea = cambiar(sin_dobles, "\n", " ");
    struct celda celda = {inicio, fin, copiar(limpiar(en_una_linea))};
    free(en_una_linea);
    free(sin_dobles);
    free(crudo);
    return celda;
}

struct hoja hoja_abrir(const char *ruta)
{
    struct hoja hoja = {0};
    exigir(leer_archivo(ruta, MAX_MIB, &hoja.contenido));
    const char *signo = hoja.copiado = hoja.contenido.bytes;
    if (empieza(signo, "PK\3\4"))
        fallar("%s: es un libro de Excel o de LibreOffice; guárdalo como CSV en UTF-8", ruta);
    if (strlen(signo) != hoja.contenido.n || !es_utf8(signo))
        fallar("%s: no es texto UTF-8; guárdalo como CSV en UTF-8", ruta);
    hoja.separador = elegir_separador(signo);
    const char finales[] = {hoja.separador, '\r', '\n', '\0'};

    signo += empieza(signo, BOM) ? strlen(BOM) : 0;
    while (*(signo += strspn(signo, "\r\n"))) {
        struct renglon renglon = {0};
        for (bool sigue = true; sigue;) {
            const char *fin = fin_de_celda(signo, finales);
            if (!fin)
                fallar("%s: la fila %zu abre unas comillas y no las cierra", ruta, hoja.n + 1);
            AGREGAR(renglon.celdas, renglon.n, celda_de(signo, fin));
            sigue = *fin == hoja.separador;
            signo = fin + sigue;
        }
        AGREGAR(hoja.renglones, hoja.n, renglon);
    }
    return hoja;
}

void hoja_liberar(struct hoja *hoja)
{
    for (struct renglon *renglon = hoja->renglones; renglon < hoja->renglones + hoja->n;
         renglon++) {
        for (size_t i = 0; i < renglon->n; i++)
            free(renglon->celdas[i].texto);
        free(renglon->celdas);
    }
    free(hoja->renglones);
    free(hoja->contenido.bytes);
}

const char *texto_de(const struct renglon *renglon, size_t columna)
{
    return columna < renglon->n ? renglon->celdas[columna].texto : "";
}

void copiar_hasta(FILE *destino, struct hoja *hoja, const char *punto)
{
    fwrite(hoja->copiado, 1, (size_t)(punto - hoja->copiado), destino);
    hoja->copiado = punto;
}

static void escribir(FILE *destino, const struct hoja *hoja, const char *texto)
{
    char *con_dobles = cambiar(texto, "\"", "\"\"");
    bool entre_comillas = strchr(texto, hoja->separador) || strpbrk(texto, "\" \r\n");
    fprintf(destino, entre_comillas ? "\"%s\"" : "%s", con_dobles);
    free(con_dobles);
}

void cambiar_celda(FILE *destino, struct hoja *hoja, const struct celda *celda, const char *texto)
{
    copiar_hasta(destino, hoja, celda->inicio);
    escribir(destino, hoja, texto);
    hoja->copiado = celda->fin;
}

void anadir_celda(FILE *destino, struct hoja *hoja, const struct renglon *renglon,
                  const char *texto)
{
    copiar_hasta(destino, hoja, renglon->celdas[renglon->n - 1].fin);
    fputc(hoja->separador, destino);
    escribir(destino, hoja, texto);
}
