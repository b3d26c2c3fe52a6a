#include "cargar.h"
#include "base/avisos.h"
#include "base/texto.h"
#include "filas.h"
#include "nucleo/formato/entrega.h"
#include "nucleo/kit/kit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_FILAS = 1000 };

static bool leer_filas(struct rangos *rangos, struct contenido contenido, const char *origen,
                       bool (*leer)(struct rangos *, char *fila))
{
    struct por_lineas lineas = {.resto = contenido};
    int filas = 0;
    for (char *linea; (linea = siguiente_linea(&lineas));) {
        rangos->linea = lineas.numero;
        bool bien = lineas.numero > 1 || es_legible(linea);
        char *fila = limpiar(linea);
        if (bien && *fila && *fila != '#') {
            if (!es_utf8(fila))
                bien = quejarse("no es texto UTF-8; guárdalo como UTF-8");
            else if (++filas > MAX_FILAS)
                bien = quejarse("pasa del límite de %d filas", MAX_FILAS);
            else
                bien = leer(rangos, fila);
        }
        if (!bien)
            return quejarse("%s, línea %ld: %s", origen, lineas.numero, queja());
    }
    return true;
}

/* De otro laboratorio se toman las cifras: ni sus casos, ni sus preguntas, ni cómo las imprime. */
static bool leer_fila_incluida(struct rangos *rangos, char *fila)
{
    char *llana = llano(fila);
    bool sobra = cumple_regex("^(caso|opcion|pregunta|error|con cambio) *[|]", llana) ||
                 cumple_regex("^[^|]*[|] *\"", llana);
    soltar(llana);
    return sobra || leer_fila(rangos, fila);
}

static bool leer_fila_propia(struct rangos *rangos, char *fila)
{
    if (!cumple_regex("^incluye *[|][^|]*$", fila))
        return leer_fila(rangos, fila);
    const char *lab = recortar(strchr(fila, '|') + 1);
    if (rangos->incluido.bytes || !cumple_regex("^lab[0-9][0-9]$", lab))
        return quejarse("solo se puede incluir un laboratorio, como en «incluye | lab07»");
    char *ruta = componer("%s/expected/%s.txt", raiz, lab);
    bool bien = leer_archivo(ruta, 1, &rangos->incluido) &&
                leer_filas(rangos, rangos->incluido, ruta + strlen(raiz) + 1, leer_fila_incluida);
    soltar(ruta);
    return bien;
}

/* Se mira al final, porque una opción puede ir debajo de la pregunta que la nombra. */
static bool revisar_enunciado(const struct rangos *rangos, const char *enunciado)
{
    for (const char *llave = enunciado; (llave = strchr(llave, '{')); llave++) {
        char hueco[MAX_FILA + 1];
        size_t bytes = strcspn(llave + 1, "{}");
        snprintf(hueco, sizeof hueco, "%.*s", (int)bytes, llave + 1);
        bool vale = llave[1 + bytes] != '}' || !cumple_regex("^[[:alpha:]]+$", hueco);
        for (size_t i = 0; i < rangos->n_opciones; i++)
            vale |= igual(rangos->opciones[i].nombre + strlen("--"), hueco);
        if (!vale)
            return quejarse("«{%s}» no es ninguna de las filas «opción»", hueco);
    }
    return true;
}

bool rangos_leer(struct contenido propio, struct contenido confusiones, const char *origen,
                 int formato, struct rangos *rangos)
{
    *rangos = (struct rangos){.propio = propio, .confusiones = confusiones, .formato = formato};
    if (!leer_filas(rangos, confusiones, "expected/confusiones.txt", leer_consejo) ||
        !leer_filas(rangos, propio, origen, leer_fila_propia))
        return false;
    if (rangos->n_filas == 0)
        return quejarse("%s: no tiene ningún rango", origen);
    for (size_t i = 0; i < rangos->n_preguntas; i++)
        if (!revisar_enunciado(rangos, rangos->preguntas[i].enunciado))
            return quejarse("%s, línea %ld: %s", origen, rangos->preguntas[i].linea, queja());
    return true;
}

bool tiene_rangos(const char *lab)
{
    char *ruta = ruta_de_sus_rangos(lab);
    bool tiene = es_del_kit(lab) || access(ruta, F_OK) == 0;
    soltar(ruta);
    return tiene;
}

static bool abrir_su_listado(const char *lab, struct rangos *rangos)
{
    char *nombre = nombre_del_lab(lab);
    char *ruta = componer("%s/expected/listado-%s.txt", raiz, nombre);
    bool bien = true;
    if (access(ruta, F_OK) == 0) {
        struct rangos *listado = rangos->del_listado = pedir(1, sizeof *listado);
        bien = leer_archivo(ruta, 1, &listado->propio) &&
               rangos_leer(listado->propio, (struct contenido){0}, ruta + strlen(raiz) + 1, FORMATO,
                           listado);
    }
    soltar(ruta);
    soltar(nombre);
    return bien;
}

bool rangos_abrir(const char *lab, struct rangos *rangos)
{
    return rangos_del_formato(lab, FORMATO, rangos) && abrir_su_listado(lab, rangos);
}

/* A un reto con juez no se le pregunta nada, y una pregunta sin responder bajaría la nota. */
static bool revisar_reto(const char *lab, const char *origen, const struct rangos *rangos)
{
    if (es_reto(lab) && rangos->n_preguntas)
        return quejarse("%s, línea %ld: un reto con juez no admite filas «pregunta»", origen,
                        rangos->preguntas[0].linea);
    if (es_reto(lab) && rangos->n_opciones)
        return quejarse("%s: un reto con juez no admite filas «opción», como la de %s", origen,
                        rangos->opciones[0].nombre);
    return true;
}

bool rangos_del_formato(const char *lab, int formato, struct rangos *rangos)
{
    *rangos = (struct rangos){0};
    if (es_carpeta(lab) && !tiene_rangos(lab))
        return quejarse(
            "%s no se llama como un laboratorio ni trae un rangos.txt, con filas como "
            "«inicio | Rss | 0 | 8192 | | Por qué.» (docs/formats.md)",
            lab);
    char *propio = ruta_de_sus_rangos(lab), *del_kit = componer("%s/expected/", raiz);
    char *confusiones = componer("%sconfusiones.txt", del_kit);
    const char *origen = empieza(propio, del_kit) ? propio + strlen(raiz) + 1 : propio;
    bool bien = leer_archivo(propio, 1, &rangos->propio) &&
                leer_archivo(confusiones, 1, &rangos->confusiones) &&
                rangos_leer(rangos->propio, rangos->confusiones, origen, formato, rangos) &&
                revisar_reto(lab, origen, rangos);
    rangos->de_un_reto = es_reto(lab);
    soltar(propio);
    soltar(del_kit);
    soltar(confusiones);
    return bien;
}
