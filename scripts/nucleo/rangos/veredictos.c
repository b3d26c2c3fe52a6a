#include "veredictos.h"
#include "nucleo/base/texto.h"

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

void veredictos_liberar(struct veredictos *veredictos)
{
    for (size_t i = 0; i < veredictos->n; i++) {
        free(veredictos->lista[i].caso);
        free(veredictos->lista[i].detalle);
    }
    free(veredictos->lista);
    *veredictos = (struct veredictos){0};
}

static bool se_resume(const struct veredicto *veredicto)
{
    return veredicto->breve && (veredicto->dictamen == BIEN || veredicto->dictamen == OMITIDA);
}

/* Una línea para todos los breves que dicen lo mismo que este, si es el primero de ellos. */
static void resumir(FILE *destino, const struct veredictos *veredictos, size_t este)
{
    const struct veredicto *modelo = &veredictos->lista[este];
    int iguales = 0;
    for (size_t i = 0; i < veredictos->n; i++) {
        const struct veredicto *otro = &veredictos->lista[i];
        if (!se_resume(otro) || strcmp(otro->detalle, modelo->detalle) != 0)
            continue;
        if (i < este)
            return;
        iguales++;
    }
    fprintf(destino, "%-7s %d %s más%s\n", NOMBRE_DEL_DICTAMEN[modelo->dictamen], iguales,
            iguales == 1 ? "comprobación" : "comprobaciones", modelo->detalle);
}

/* El juez de un reto dice en «final» cómo acabó el programa. */
static bool acabo_mal(const struct veredictos *veredictos)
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
        if (!se_resume(&lista[i]) && (con_los_buenos || lista[i].dictamen != BIEN))
            fprintf(destino, "%-7s %s%s\n", NOMBRE_DEL_DICTAMEN[lista[i].dictamen], lista[i].caso,
                    lista[i].detalle);
    }
    if (plegar)
        fprintf(destino, "FALTA   %d comprobaciones más: el programa no terminó bien\n",
                veredictos->total[FALTA]);
    for (size_t i = 0; i < veredictos->n; i++)
        if (se_resume(&lista[i]) && (con_los_buenos || lista[i].dictamen != BIEN))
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
