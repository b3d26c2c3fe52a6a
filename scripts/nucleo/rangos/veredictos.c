#include "veredictos.h"
#include "base/texto.h"

#include <stdlib.h>
#include <string.h>

const char *const NOMBRE_DEL_DICTAMEN[DICTAMENES] = {"BIEN", "MAL", "FALTA", "OMITIDA"};

void dictar(struct veredictos *veredictos, struct veredicto veredicto)
{
    if (!veredicto.detalle)
        veredicto.detalle = copiar("");
    AGREGAR(veredictos->lista, veredictos->n, veredicto);
    veredictos->total[veredicto.dictamen]++;
}

/* Si se omite por lo mismo que uno anterior, que tiene su propia línea. */
static bool ya_dicho(const struct veredictos *veredictos, size_t este)
{
    const struct veredicto *lista = veredictos->lista;
    for (size_t i = 0; i < este && lista[este].dictamen == OMITIDA; i++)
        if (!lista[i].breve && igual(lista[i].detalle, lista[este].detalle))
            return true;
    return false;
}

/* Los que no se escriben uno a uno. Si se omite todo, basta el primero de cada causa. */
static bool se_resume(const struct veredictos *veredictos, size_t este)
{
    const struct veredicto *veredicto = &veredictos->lista[este];
    if (veredicto->dictamen == MAL || veredicto->dictamen == FALTA)
        return false;
    bool todo_omitido = (size_t)veredictos->total[OMITIDA] == veredictos->n;
    return veredicto->breve || (todo_omitido && ya_dicho(veredictos, este));
}

/* De «: requiere swap: no hay ninguno», la causa solo se da la primera vez. */
static void escribir_detalle(FILE *destino, const struct veredictos *veredictos, size_t este)
{
    const char *detalle = veredictos->lista[este].detalle;
    size_t largo = ya_dicho(veredictos, este) ? 1 + strcspn(detalle + 1, ":") : strlen(detalle);
    fprintf(destino, "%.*s\n", (int)largo, detalle);
}

/* Una línea para todos los resumidos que dicen lo mismo que este, si es el primero de ellos. */
static void resumir(FILE *destino, const struct veredictos *veredictos, size_t este)
{
    const struct veredicto *modelo = &veredictos->lista[este];
    int iguales = 0;
    for (size_t i = 0; i < veredictos->n; i++) {
        if (!igual(veredictos->lista[i].detalle, modelo->detalle) || !se_resume(veredictos, i))
            continue;
        if (i < este)
            return;
        iguales++;
    }
    fprintf(destino, "%-7s %d %s más", NOMBRE_DEL_DICTAMEN[modelo->dictamen], iguales,
            iguales == 1 ? "comprobación" : "comprobaciones");
    escribir_detalle(destino, veredictos, este);
}

bool es_del_resultado(const struct veredicto *veredicto)
{
    return cumple_regex("^(final|resultado)$", veredicto->rango->lugar.selector.clave);
}

bool acabo_mal(const struct veredictos *veredictos)
{
    for (size_t i = 0; i < veredictos->n; i++) {
        const struct veredicto *veredicto = &veredictos->lista[i];
        if (veredicto->dictamen == MAL && veredicto->rango &&
            igual(veredicto->rango->lugar.medida, "final"))
            return true;
    }
    return false;
}

void escribir_veredictos(FILE *destino, const struct veredictos *veredictos, bool con_los_buenos)
{
    const struct veredicto *lista = veredictos->lista;
    bool plegar = veredictos->total[FALTA] > 1 && acabo_mal(veredictos);
    for (size_t i = 0; i < veredictos->n; i++) {
        if (plegar && lista[i].dictamen == FALTA)
            continue;
        if (se_resume(veredictos, i) || (!con_los_buenos && lista[i].dictamen == BIEN))
            continue;
        fprintf(destino, "%-7s %s", NOMBRE_DEL_DICTAMEN[lista[i].dictamen], lista[i].caso);
        escribir_detalle(destino, veredictos, i);
    }
    if (plegar)
        fprintf(destino, "FALTA   %d comprobaciones más: el programa no terminó bien\n",
                veredictos->total[FALTA]);
    for (size_t i = 0; i < veredictos->n; i++)
        if (se_resume(veredictos, i) && (con_los_buenos || lista[i].dictamen != BIEN))
            resumir(destino, veredictos, i);
}

/* En TAP, un # abre una directiva: el texto de una salida no debe poder escribir «# TODO». */
static void sin_directivas(FILE *destino, const char *texto)
{
    for (; *texto; texto++) {
        if (*texto == '#' || *texto == '\\')
            fputc('\\', destino);
        fputc(*texto, destino);
    }
}

void escribir_tap(FILE *destino, const struct veredicto *veredicto, const char *lab, int numero)
{
    enum dictamen dictamen = veredicto->dictamen;
    fprintf(destino, "%s %d - %s %s: ", dictamen == MAL || dictamen == FALTA ? "not ok" : "ok",
            numero, NOMBRE_DEL_DICTAMEN[dictamen], lab);
    sin_directivas(destino, veredicto->caso);
    if (dictamen == OMITIDA)
        fprintf(destino, " # SKIP %s", veredicto->detalle + strlen(": "));
    else
        sin_directivas(destino, veredicto->detalle);
    fputc('\n', destino);
}

void escribir_totales(FILE *destino, const int total[DICTAMENES])
{
    fprintf(destino, "%d bien, %d mal, %d faltan, %d omitidas", total[BIEN], total[MAL],
            total[FALTA], total[OMITIDA]);
}

int estado_de(const int total[DICTAMENES])
{
    if (total[MAL] || total[FALTA])
        return ESTADO_MAL;
    return total[BIEN] ? EXIT_SUCCESS : ESTADO_OMITIDO;
}

void escribir_moraleja(FILE *destino, const struct rangos *rangos,
                       const struct veredictos *veredictos)
{
    bool alguna = false;
    for (size_t i = 0; i < veredictos->n; i++)
        alguna |= veredictos->lista[i].dictamen == BIEN && !veredictos->lista[i].breve;
    if (!alguna || estado_de(veredictos->total) != EXIT_SUCCESS || !rangos->n_moraleja)
        return;
    fputs("\nReto superado.\n", destino);
    for (size_t i = 0; i < rangos->n_moraleja; i++)
        fprintf(destino, "%s\n", rangos->moraleja[i]);
}
