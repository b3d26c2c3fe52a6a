#include "cargar.h"
#include "base/texto.h"
#include "filas.h"
#include "nucleo/kit/kit.h"

#include <unistd.h>

enum { MAX_FILAS = 1000, MAX_BYTES_POR_FILA = 2000, MAX_MIB = 1 };

static const char CONFUSIONES[] = "expected/confusiones.txt";

static bool leer_filas(struct carga *carga, struct contenido contenido, const char *origen,
                       bool (*leer)(struct carga *, char *fila))
{
    struct por_lineas lineas = {.resto = contenido};
    int filas = 0;
    for (char *linea; (linea = siguiente_linea(&lineas));) {
        carga->linea = lineas.numero;
        bool bien = lineas.numero > 1 || es_legible(linea);
        char *fila = limpiar(linea);
        if (bien && *fila && *fila != '#') {
            if (!es_utf8(fila))
                bien = quejarse("no es texto UTF-8; guárdalo como UTF-8");
            else if (++filas > MAX_FILAS)
                bien = quejarse("pasa del límite de %d filas", MAX_FILAS);
            else
                bien = leer(carga, fila);
        }
        if (!bien)
            return quejarse("%s, línea %ld: %s", origen, lineas.numero, queja());
    }
    return true;
}

static bool leer_linea(struct carga *carga, char *fila);

static bool incluir(struct carga *carga, const char *lab)
{
    const char *ruta = componer("expected/%s.txt", lab);
    if (carga->ha_incluido || !cumple_regex("^lab[0-9][0-9]$", lab))
        return quejarse("solo se puede incluir un laboratorio, como en «incluye | lab07»");
    struct contenido incluido;
    carga->incluyendo = carga->ha_incluido = true;
    bool bien = leer_archivo(ruta_del_kit(ruta), MAX_MIB, &incluido) &&
                leer_filas(carga, incluido, ruta, leer_linea);
    carga->incluyendo = false;
    return bien;
}

/* «controles», «formato» e «incluye» cambian cómo se leen las filas que siguen. */
static bool leer_linea(struct carga *carga, char *fila)
{
    if (strlen(fila) > MAX_BYTES_POR_FILA)
        return quejarse("la fila pasa del límite de %d bytes", MAX_BYTES_POR_FILA);
    char *resto = copiar(fila);
    const char *nombre = allanar(separar(&resto, "|"));
    if (!resto && igual(nombre, "controles")) {
        carga->con_controles = true;
        return true;
    }
    if (!resto && empieza(nombre, "formato")) {
        /* «formato 1» solo vale para esas entregas, y «formato 2» para todas las posteriores. */
        carga->de_otro_formato = igual(nombre, "formato 1") != (carga->formato == 1);
        return igual(nombre, "formato 1") || igual(nombre, "formato 2") ||
               quejarse("debe ser «formato 1» o «formato 2»");
    }
    if (resto && !strchr(resto, '|') && igual(nombre, "incluye"))
        return incluir(carga, recortar(resto));
    return leer_fila(carga, nombre, fila);
}

/* Se mira al final, porque una opción puede ir debajo de la pregunta que la nombra. */
static bool revisar_enunciado(const struct rangos *rangos, const char *enunciado)
{
    for (const char *llave = enunciado; (llave = strchr(llave, '{')); llave++) {
        size_t bytes = strcspn(llave + 1, "{}");
        const char *hueco = componer("%.*s", (int)bytes, llave + 1);
        if (llave[1 + bytes] == '}' && !buscar_opcion(rangos, componer("--%s", hueco)) &&
            cumple_regex("^[[:alpha:]]+$", hueco))
            return quejarse("«{%s}» no es ninguna de las filas «opción»", hueco);
    }
    return true;
}

bool rangos_leer(struct contenido propio, struct contenido confusiones, const char *origen,
                 int formato, struct rangos *rangos)
{
    *rangos = (struct rangos){0};
    struct carga carga = {rangos, .formato = formato};
    if (!leer_filas(&carga, confusiones, CONFUSIONES, leer_consejo) ||
        !leer_filas(&carga, propio, origen, leer_linea))
        return false;
    if (rangos->n_filas == 0)
        return quejarse("%s: no tiene ningún rango", origen);
    for (size_t i = 0; i < rangos->n_preguntas; i++)
        if (!revisar_enunciado(rangos, rangos->preguntas[i].enunciado))
            return quejarse("%s, línea %ld: %s", origen, rangos->preguntas[i].linea, queja());
    return true;
}

/* Los archivos del kit se nombran desde su carpeta. */
static const char *origen_de(const char *ruta)
{
    return empieza(ruta, ruta_del_kit("expected/")) ? ruta + strlen(raiz) + 1 : ruta;
}

static bool abrir(const char *ruta, int formato, struct rangos *rangos)
{
    struct contenido propio, confusiones;
    return leer_archivo(ruta, MAX_MIB, &propio) &&
           leer_archivo(ruta_del_kit(CONFUSIONES), MAX_MIB, &confusiones) &&
           rangos_leer(propio, confusiones, origen_de(ruta), formato, rangos);
}

bool tiene_rangos(const char *lab)
{
    return es_del_kit(lab) || access(ruta_de_sus_rangos(lab), F_OK) == 0;
}

bool rangos_del_formato(const char *lab, int formato, struct rangos *rangos)
{
    *rangos = (struct rangos){0};
    if (es_carpeta(lab) && !tiene_rangos(lab))
        return quejarse(
            "%s no se llama como un laboratorio ni trae un rangos.txt, con filas como "
            "«inicio | Rss | 0 | 8192 | | Por qué.» (docs/formats.md)",
            lab);
    const char *ruta = ruta_de_sus_rangos(lab);
    if (!abrir(ruta, formato, rangos))
        return false;
    /* A un reto con juez no se le pregunta nada, y una pregunta sin responder bajaría la nota. */
    rangos->de_un_reto = es_reto(lab);
    if (rangos->de_un_reto && rangos->n_preguntas)
        return quejarse("%s, línea %ld: un reto con juez no admite filas «pregunta»",
                        origen_de(ruta), rangos->preguntas[0].linea);
    if (rangos->de_un_reto && rangos->n_opciones)
        return quejarse("%s: un reto con juez no admite filas «opción», como la de %s",
                        origen_de(ruta), rangos->opciones[0].nombre);
    return true;
}

bool rangos_abrir(const char *lab, struct rangos *rangos)
{
    if (!rangos_del_formato(lab, FORMATO, rangos))
        return false;
    const char *ruta = componer("%s/expected/listado-%s.txt", raiz, nombre_del_lab(lab));
    if (access(ruta, F_OK) != 0)
        return true;
    rangos->del_listado = pedir(1, sizeof *rangos);
    return abrir(ruta, FORMATO, rangos->del_listado);
}

static bool alguna_fila_nombra(const struct rangos *rangos, const struct serie *serie)
{
    for (size_t i = 0; i < rangos->n_filas; i++) {
        const struct selector *selector = &rangos->filas[i].lugar.selector;
        if (igual(selector->clave, serie->clave_llana) &&
            cumple_patron(selector->sujeto, serie->sujeto_llano))
            return true;
    }
    return false;
}

/*
 * El listado se reconoce por no tener nada de lo que añade el kit: FIN, cambios, dibujos u otras
 * medidas. Así, un laboratorio que pierde una de esas cosas no pasa por él.
 */
const struct rangos *rangos_de_la_guardada(const struct rangos *rangos,
                                           const struct guardada *guardada)
{
    const struct lectura *salida = &guardada->salida;
    bool es_suya =
        rangos->del_listado && !guardada->es_entrega && salida->n_medidas && !salida->completa;
    for (size_t i = 0; es_suya && i < salida->n_series; i++)
        es_suya = alguna_fila_nombra(rangos->del_listado, &salida->series[i]);
    for (size_t i = 0; es_suya && i < salida->n_medidas; i++)
        es_suya = !salida->medidas[i].con_cambio;
    for (size_t i = 0; es_suya && i < salida->n_frases; i++)
        es_suya = !cumple_patron("[*]", salida->frases[i]);
    return es_suya ? rangos->del_listado : rangos;
}
