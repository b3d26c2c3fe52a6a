/* La hoja de calificaciones de una tarea de Moodle, que solo la acepta con las mismas columnas. */
#include "base/texto.h"
#include "frase.h"
#include "libreta.h"
#include "nucleo/presentar/exportar.h"

#include <math.h>
#include <stdlib.h>

enum columna {
    IDENTIFICADOR,
    NOTA,
    MAXIMA, /* hasta aquí, obligatorias */
    ESCALA,
    NOMBRE_COMPLETO,
    GRUPO,
    COMENTARIO,
    NUMERO_DE_ID,
    USUARIO,
    CORREO,
    COLUMNAS
};

static const char *const TITULOS[COLUMNAS] = {
    "Identificador|Identifier",
    "Calificación|Grade",
    "Calificación máxima|Maximum Grade",
    "Escala|Scale",
    "Nombre completo|Full name",
    "Grupo|Group",
    "Comentarios de retroalimentación|Feedback comments",
    "Número de ID|ID number",
    "Nombre de usuario|Username",
    "Dirección de correo|Dirección Email|Email address",
};

static const char FIRMA[] = "[memlab] "; /* delante de nuestra frase */
static const char CON_ESCALA[] =
    "la tarea debe calificarse con una puntuación, y no con una escala";

static void buscar_columnas(const struct renglon *cabecera, size_t columnas[COLUMNAS])
{
    for (enum columna c = IDENTIFICADOR; c < COLUMNAS; c++)
        columnas[c] = buscar_titulo(cabecera, TITULOS[c]);
    if (columnas[MAXIMA] == NINGUNO && columnas[ESCALA] != NINGUNO)
        fallar("esta tarea usa una escala: %s", CON_ESCALA);
    for (enum columna c = IDENTIFICADOR; c <= MAXIMA; c++)
        if (columnas[c] == NINGUNO)
            fallar(
                "a la hoja le falta la columna «%s». Solo se leen hojas en español o en inglés: "
                "pon Moodle en uno de esos idiomas, y descarga la hoja de calificaciones de la "
                "tarea",
                cambiar(TITULOS[c], "|", "» o «"));
}

static void apuntar(struct cruce *cruce, struct renglon *renglon, const size_t columnas[COLUMNAS])
{
    const char *id = texto_de(renglon, columnas[IDENTIFICADOR]), *numero = strpbrk(id, DIGITOS);
    const char *nombre = texto_de(renglon, columnas[NOMBRE_COMPLETO]);
    const char *maxima = texto_de(renglon, columnas[MAXIMA]);
    if (!numero)
        return;
    if (!(leer_nota(maxima) > 0))
        fallar("la calificación máxima, «%s», no es un número: %s", maxima, CON_ESCALA);
    apuntar_persona(cruce, renglon, nombre, texto_de(renglon, columnas[GRUPO]));
    apuntar_participante(cruce, numero);
    for (enum columna c = NUMERO_DE_ID; c <= CORREO; c++)
        apuntar_id(cruce, texto_de(renglon, columnas[c]));
}

void leer_moodle(struct hoja *hoja, struct cruce *cruce)
{
    struct renglon *renglon = hoja->renglones, *fin = renglon + hoja->n;
    for (; renglon < fin && !hoja->cabecera; renglon++)
        if (buscar_titulo(renglon, TITULOS[IDENTIFICADOR]) != NINGUNO)
            hoja->cabecera = renglon;
    size_t columnas[COLUMNAS];
    buscar_columnas(hoja->cabecera, columnas);
    for (; renglon < fin; renglon++) {
        if (renglon->n != hoja->cabecera->n && *texto_de(renglon, 0))
            fallar(
                "la fila de «%s» tiene %zu columnas, y la cabecera, %zu: Moodle rechazaría la hoja",
                texto_de(renglon, 0), renglon->n, hoja->cabecera->n);
        apuntar(cruce, renglon, columnas);
    }
    if (!cruce->n)
        fallar("la hoja no tiene ningún participante");
    cruzar(cruce);
}

/* Moodle guarda el comentario como HTML. Devuelve los puntos que decía antes. */
static double poner_comentario(struct renglon *renglon, size_t columna, const struct nota *nota)
{
    char *frase = frase_de(nota);
    struct contenido html;
    FILE *texto = escribir_en(&html);
    escribir_html(texto, frase);
    fclose(texto);
    double anterior;
    char *antes = crudo_de(renglon, columna);
    char *comentario = cambiar_frase(antes, FIRMA, html.bytes, nota, &anterior);
    poner_celda(renglon, columna, comentario);
    marcar_si_se_rejuzgo(renglon, columna, nota);
    return anterior;
}

static double en_su_escala(double puntos, const char *maxima)
{
    return floor(puntos * leer_nota(maxima) + 0.5) / 100;
}

static void rellenar(const struct persona *persona, const struct nota *nota,
                     const size_t columnas[COLUMNAS], char separador)
{
    struct renglon *renglon = persona->renglon;
    const char *maxima = texto_de(renglon, columnas[MAXIMA]);
    double anterior = NAN, nueva = en_su_escala(puntos_de(nota), maxima);
    if (columnas[COMENTARIO] != NINGUNO)
        anterior = en_su_escala(poner_comentario(renglon, columnas[COMENTARIO], nota), maxima);
    if (!se_sustituye(nombre_de(persona), texto_de(renglon, columnas[NOTA]), anterior, nueva))
        return;
    char *cifra = isnan(nueva) ? copiar("") : componer("%.2f", nueva);
    bool con_coma = strchr(maxima, ',') || (separador == ';' && !strchr(maxima, '.'));
    if (*cifra && con_coma)
        *strchr(cifra, '.') = ',';
    poner_celda(renglon, columnas[NOTA], cifra);
}

void rellenar_moodle(struct hoja *hoja, const struct cruce *cruce)
{
    size_t columnas[COLUMNAS];
    buscar_columnas(hoja->cabecera, columnas);
    struct tarea tarea = reunir_tarea(cruce, NULL);
    for (size_t i = 0; i < cruce->n; i++) {
        const struct persona *persona = &cruce->personas[i];
        if (tarea.de[i])
            rellenar(persona, tarea.de[i], columnas, hoja->separador);
        apuntar_fila(nombre_de(persona), texto_de(persona->renglon, columnas[NOTA]), tarea.de[i],
                     tarea.completa);
    }
}
