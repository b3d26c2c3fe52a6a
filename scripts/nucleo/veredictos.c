#include "veredictos.h"

#include <stdlib.h>
#include <string.h>

const char *const NOMBRE_DEL_FALLO[FALLOS] = {"BIEN", "MAL", "FALTA", "OMITIDA"};

void dictar(struct veredictos *veredictos, struct veredicto veredicto)
{
    if (!veredicto.detalle)
        veredicto.detalle = copiar("");
    AGREGAR(veredictos->lista, veredictos->n, veredicto);
    veredictos->total[veredicto.fallo]++;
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

void escribir_veredicto(FILE *destino, const struct veredicto *veredicto)
{
    fprintf(destino, "%-7s %s%s\n", NOMBRE_DEL_FALLO[veredicto->fallo], veredicto->caso,
            veredicto->detalle);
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
    enum fallo fallo = veredicto->fallo;
    fprintf(destino, "%s %d - %s %s: ", fallo == MAL || fallo == FALTA ? "not ok" : "ok", numero,
            NOMBRE_DEL_FALLO[fallo], lab);
    sin_directivas(destino, veredicto->caso);
    if (fallo == OMITIDA)
        fprintf(destino, " # SKIP %s", veredicto->detalle + strlen(": "));
    else
        sin_directivas(destino, veredicto->detalle);
    fputc('\n', destino);
}

void escribir_totales(FILE *destino, const int total[FALLOS])
{
    fprintf(destino, "%d bien, %d mal, %d faltan, %d omitidas", total[BIEN], total[MAL],
            total[FALTA], total[OMITIDA]);
}

int estado_de(const int total[FALLOS])
{
    if (total[MAL] || total[FALTA])
        return ESTADO_MAL;
    return total[BIEN] ? EXIT_SUCCESS : ESTADO_OMITIDO;
}
