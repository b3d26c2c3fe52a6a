#include "hoja.h"
#include "base/texto.h"
#include "nucleo/formato/numero.h"

enum { MAX_MIB = 16, MAX_COLUMNAS = 2000 };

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

static char *sin_sus_comillas(const char *inicio, const char *fin)
{
    int comilla = *inicio == '"' && fin[-1] == '"', largo = (int)(fin - inicio) - 2 * comilla;
    return cambiar(componer_provisional("%.*s", largo, inicio + comilla), "\"\"", "\"");
}

static struct celda celda_de(const char *inicio, const char *fin)
{
    char *texto = sin_sus_comillas(inicio, fin);
    for (char *salto = texto; (salto = strchr(salto, '\n'));)
        *salto = ' ';
    return (struct celda){inicio, fin, limpiar(texto)};
}

struct hoja hoja_abrir(const char *ruta)
{
    struct hoja hoja = {0};
    exigir(leer_archivo(ruta, MAX_MIB, &hoja.contenido));
    const char *signo = hoja.contenido.bytes;
    if (empieza(signo, "PK\3\4"))
        fallar("%s: es un libro de Excel o de LibreOffice; guárdalo como CSV en UTF-8", ruta);
    if (strlen(signo) != hoja.contenido.n || !es_utf8(signo))
        fallar("%s: no es texto UTF-8; guárdalo como CSV en UTF-8", ruta);
    hoja.separador = elegir_separador(signo);
    const char finales[] = {hoja.separador, '\r', '\n', '\0'};

    signo += empieza(signo, BOM) ? strlen(BOM) : 0;
    while (*(signo += strspn(signo, "\r\n"))) {
        struct renglon renglon = {.inicio = signo};
        for (bool sigue = true; sigue;) {
            const char *fin = fin_de_celda(signo, finales);
            if (!fin)
                fallar("%s: la fila %zu abre unas comillas y no las cierra", ruta, hoja.n + 1);
            AGREGAR(renglon.celdas, renglon.n, celda_de(signo, fin));
            sigue = *fin == hoja.separador;
            signo = fin + sigue;
        }
        renglon.fin = signo;
        if (renglon.n > MAX_COLUMNAS)
            fallar("%s: la fila %zu pasa del límite de %d columnas", ruta, hoja.n + 1,
                   MAX_COLUMNAS);
        hoja.columnas = renglon.n > hoja.columnas ? renglon.n : hoja.columnas;
        AGREGAR(hoja.renglones, hoja.n, renglon);
    }
    return hoja;
}

static void escribir_renglon(FILE *destino, const struct renglon *renglon, char separador)
{
    for (const struct celda *celda = renglon->celdas; celda < renglon->celdas + renglon->n;
         celda++) {
        if (celda > renglon->celdas)
            fputc(separador, destino);
        if (celda->inicio) {
            fwrite(celda->inicio, 1, (size_t)(celda->fin - celda->inicio), destino);
            continue;
        }
        char *con_dobles = cambiar(celda->texto, "\"", "\"\"");
        bool entre_comillas = strchr(con_dobles, separador) || strpbrk(con_dobles, "\" \r\n");
        fprintf(destino, entre_comillas ? "\"%s\"" : "%s", con_dobles);
    }
}

void hoja_escribir(FILE *destino, const struct hoja *hoja)
{
    const char *copiado = hoja->contenido.bytes;
    for (const struct renglon *r = hoja->renglones; r < hoja->renglones + hoja->n; r++) {
        fwrite(copiado, 1, (size_t)(r->inicio - copiado), destino);
        if (r == hoja->renglones && hoja->antepuesta.n) {
            escribir_renglon(destino, &hoja->antepuesta, hoja->separador);
            fputs(*r->fin == '\r' ? "\r\n" : "\n", destino);
        }
        escribir_renglon(destino, r, hoja->separador);
        copiado = r->fin;
    }
    fputs(copiado, destino);
}

const char *texto_de(const struct renglon *renglon, size_t columna)
{
    return columna < renglon->n ? renglon->celdas[columna].texto : "";
}

const char *crudo_de(const struct renglon *renglon, size_t columna)
{
    if (columna >= renglon->n || !renglon->celdas[columna].inicio)
        return texto_de(renglon, columna);
    return sin_sus_comillas(renglon->celdas[columna].inicio, renglon->celdas[columna].fin);
}

double leer_nota(const char *celda)
{
    return leer_numero(cambiar(celda, ",", "."));
}

bool se_titula(const struct renglon *renglon, size_t columna, const char *titulo)
{
    return renglon && cumple_regex(allanar(componer_provisional("^(%s)$", titulo)),
                                   llano(texto_de(renglon, columna)));
}

size_t buscar_titulo(const struct renglon *renglon, const char *titulo)
{
    for (size_t i = 0; renglon && i < renglon->n; i++)
        if (se_titula(renglon, i, titulo))
            return i;
    return NINGUNO;
}

struct renglon *buscar_cabecera(const struct hoja *hoja, const char *titulo, size_t filas)
{
    for (size_t i = 0; i < hoja->n && i < filas; i++)
        if (buscar_titulo(&hoja->renglones[i], titulo) != NINGUNO)
            return &hoja->renglones[i];
    return NULL;
}

void poner_celda(struct renglon *renglon, size_t columna, const char *texto)
{
    if (columna == NINGUNO)
        return;
    while (renglon->n <= columna)
        AGREGAR(renglon->celdas, renglon->n, ((struct celda){.texto = ""}));
    if (!igual(crudo_de(renglon, columna), texto))
        renglon->celdas[columna] = (struct celda){.texto = copiar(texto)};
}

void insertar_celda(struct renglon *renglon, size_t columna, const char *texto)
{
    size_t ultima = renglon->n > columna ? renglon->n : columna;
    poner_celda(renglon, ultima, texto);
    struct celda nueva = renglon->celdas[ultima], *sitio = &renglon->celdas[columna];
    memmove(sitio + 1, sitio, (ultima - columna) * sizeof *sitio);
    *sitio = nueva;
}
