#include "rellenar.h"
#include "asuntos.h"
#include "base/texto.h"
#include "frase.h"
#include "nucleo/presentar/exportar.h"

#include <math.h>

#define REJUZGADO "[rejuzgado]"
#define CON_UNA_COPIA "calificada, con una copia"
static const char FIRMA[] = "[memlab] "; /* va delante de nuestra frase en una hoja de Moodle */

static bool es_un_estado(const char *texto)
{
    for (size_t i = 0; i < PROBLEMAS; i++)
        if (igual(texto, NOMBRE_DEL_PROBLEMA[i]))
            return true;
    return igual(texto, "sin entrega") || igual(texto, "pendiente") ||
           igual(texto, CON_UNA_COPIA) || igual(texto, NO_COMPILA) || igual(texto, NO_ACABA_BIEN);
}

void poner_estado(struct renglon *renglon, size_t columna, const char *estado)
{
    if (!*texto_de(renglon, columna) || es_un_estado(texto_de(renglon, columna)))
        poner_celda(renglon, columna, estado);
}

/* Una lista puede traer las de varios laboratorios: de cuál son lo dicen sus frases. */
static bool son_las_de(const struct lista *lista, size_t columna, const char *lab)
{
    bool con_estado = false, de_este = false, de_otro = false;
    const char *marca = componer("%s: ", lab);
    for (const struct persona *p = lista->personas; p < lista->personas + lista->n; p++) {
        const char *comentario = texto_de(p->renglon, columna + EL_COMENTARIO);
        if (!es_un_estado(texto_de(p->renglon, columna + EL_ESTADO)))
            continue;
        con_estado = true;
        de_este |= strstr(comentario, marca) != NULL;
        de_otro |= *texto_de(p->renglon, columna) && strstr(comentario, ": ");
    }
    return de_este || (con_estado && !de_otro && !igual(lab, DEL_CURSO));
}

size_t buscar_las_nuestras(const struct lista *lista, const char *lab)
{
    const struct renglon *cabecera = lista->hoja->cabecera;
    for (size_t i = 0; i + NUESTRAS <= lista->hoja->columnas; i++)
        if ((!cabecera || se_titula(cabecera, i, "nota")) && son_las_de(lista, i, lab))
            return i;
    return NINGUNO;
}

size_t preparar_las_nuestras(const struct lista *lista, const char *lab)
{
    static const char *const TITULOS[NUESTRAS] = {"nota", "estado", "comentario"};
    struct hoja *hoja = lista->hoja;
    size_t nuestras = buscar_las_nuestras(lista, lab);
    if (!hoja->cabecera && igual(lab, DEL_CURSO)) /* sin títulos no se sabría qué es cada columna */
        hoja->cabecera = &hoja->antepuesta;
    if (nuestras != NINGUNO)
        return nuestras;
    if (buscar_titulo(hoja->cabecera, "nota") != NINGUNO)
        avisar("la lista ya tiene una columna «nota», que no se toca; la de ahora es la última");
    for (size_t i = 0; hoja->cabecera && i < NUESTRAS; i++)
        poner_celda(hoja->cabecera, hoja->columnas + i, TITULOS[i]);
    for (size_t i = 0; i < lista->n; i++)
        poner_celda(lista->personas[i].renglon, hoja->columnas + EL_COMENTARIO, "");
    return hoja->columnas;
}

bool esta_sin_nota(const char *celda)
{
    return !*celda || igual(celda, "-");
}

static bool se_sustituye(struct casilla_de_nota casilla, double anterior, double nueva)
{
    const double CASI_NADA = 0.005;
    const char *celda = texto_de(casilla.renglon, casilla.columna);
    if (esta_sin_nota(celda))
        return !isnan(nueva);
    if (fabs(leer_nota(celda) - nueva) < CASI_NADA)
        return false;
    const char *cifra = cambiar(NUMERO(nueva), ".", strchr(celda, ',') ? "," : ".");
    bool del_kit = fabs(leer_nota(celda) - anterior) < CASI_NADA;
    if (del_kit)
        apuntar_asunto(CAMBIADAS, "%s (de %s a %s)", casilla.quien, celda,
                       isnan(nueva) ? "nada" : cifra);
    else if (!isnan(nueva))
        apuntar_asunto(CONSERVADAS, "%s (%s, y no %s)", casilla.quien, celda, cifra);
    return del_kit;
}

void rellenar_casilla(const struct lista *lista, struct casilla_de_nota casilla, double anterior,
                      double nueva)
{
    const char *cifra = NUMERO(nueva);
    if (lista->de_moodle) { /* va en la escala de su máxima, y con su signo decimal */
        const char *maxima = texto_de(casilla.renglon, lista->columnas.maxima);
        bool coma = strchr(maxima, ',') || (lista->hoja->separador == ';' && !strchr(maxima, '.'));
        anterior = floor(anterior * leer_nota(maxima) + 0.5) / 100;
        nueva = floor(nueva * leer_nota(maxima) + 0.5) / 100;
        cifra = cambiar(componer("%.2f", nueva), ".", coma ? "," : ".");
    }
    if (se_sustituye(casilla, anterior, nueva))
        poner_celda(casilla.renglon, casilla.columna, isnan(nueva) ? "" : cifra);
}

void apuntar_casilla(struct casilla_de_nota casilla, struct nota *nota, bool tarea_completa)
{
    const char *celda = texto_de(casilla.renglon, casilla.columna);
    if (nota && esta_sin_nota(celda))
        nota->filas_sin_nota++;
    else if (nota)
        nota->filas_con_nota++;
    else if (esta_sin_nota(celda))
        apuntar_asunto(tarea_completa ? AUSENTES : PENDIENTES, "%s", casilla.quien);
    else
        apuntar_asunto(SIN_ARCHIVO, "%s (%s)", casilla.quien, celda);
}

void marcar_si_se_rejuzgo(struct renglon *renglon, size_t columna, const struct nota *nota)
{
    if (nota && nota->rejuzgada && !strstr(texto_de(renglon, columna), REJUZGADO))
        poner_celda(renglon, columna, componer("%s " REJUZGADO, crudo_de(renglon, columna)));
}

void exigir_que_no_se_rejuzgara(const struct hoja *hoja, struct clase clase)
{
    if (!strstr(hoja->contenido.bytes, REJUZGADO))
        return;
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++)
        if (!nota->problema && nota->fuentes)
            fallar(
                "la hoja trae notas rejuzgadas, y volverían a ser las que dicen las entregas: "
                "repite --rejuzgar o, si es lo que quieres, borra de ella cada «" REJUZGADO "»");
}

char *en_html(const char *texto)
{
    struct contenido html;
    FILE *flujo = escribir_en(&html);
    escribir_html(flujo, texto);
    fclose(flujo);
    return html.bytes;
}

static bool dice_que_no_entrego(const char *estado)
{
    return igual(estado, "sin entrega") || igual(estado, "pendiente");
}

/* Devuelve los puntos que decía la frase anterior del kit, o NAN. */
static double poner_frase(const struct lista *lista, struct renglon *renglon,
                          struct columnas columnas, const struct nota *nota)
{
    const char *comentario = crudo_de(renglon, columnas.comentario), *frase = frase_de(nota);
    double anterior = NAN;
    if (lista->de_moodle)
        comentario = cambiar_frase(comentario, FIRMA, en_html(frase), nota, &anterior);
    else if (dice_que_no_entrego(texto_de(renglon, columnas.estado))) /* todo es del docente */
        comentario = componer("%s%s%s", frase, *comentario ? " " : "", comentario);
    else
        comentario = cambiar_frase(comentario, "", frase, nota, &anterior);
    poner_celda(renglon, columnas.comentario, comentario);
    marcar_si_se_rejuzgo(renglon, columnas.comentario, nota);
    return anterior;
}

void rellenar_tarea(const struct lista *lista, struct clase clase, const char *lab)
{
    struct columnas columnas = lista->columnas;
    if (!lista->de_moodle) {
        size_t nota = preparar_las_nuestras(lista, lab);
        columnas = (struct columnas){nota, nota + EL_ESTADO, nota + EL_COMENTARIO, NINGUNO};
    }
    struct tarea tarea = reunir_tarea(lista, clase, NULL);
    for (size_t i = 0; i < lista->n; i++) {
        struct renglon *renglon = lista->personas[i].renglon;
        struct casilla_de_nota casilla = {renglon, columnas.nota, nombre_de(&lista->personas[i])};
        struct nota *nota = tarea.de[i];
        const char *estado = texto_de(renglon, columnas.estado);
        if (nota) {
            double anterior = poner_frase(lista, renglon, columnas, nota);
            rellenar_casilla(lista, casilla, anterior, puntos_de(nota));
            bool con_copia = !nota->problema && !nota->fallo && copia_de(nota);
            poner_estado(renglon, columnas.estado,
                         con_copia ? CON_UNA_COPIA : estado_de_nota(nota));
        } else if (esta_sin_nota(texto_de(renglon, columnas.nota)) &&
                   (!*estado || dice_que_no_entrego(estado))) {
            poner_celda(renglon, columnas.estado, tarea.completa ? "sin entrega" : "pendiente");
        }
        apuntar_casilla(casilla, nota, tarea.completa);
    }
}
