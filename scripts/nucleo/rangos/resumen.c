/* Una lista de veredictos: entera para una tubería, y resumida para un terminal. */
#include "base/texto.h"
#include "veredictos.h"

#include <stdlib.h>

enum { COLUMNAS = 80, SANGRIA = 8 };

static const char *comprobaciones(int n)
{
    return componer("%d %s", n, n == 1 ? "comprobación" : "comprobaciones");
}

/* Cuántos tienen el dictamen y la causa de ese; 0 si él no es el primero de ellos. */
static int cuantos_como(const struct veredictos *veredictos, size_t este)
{
    const struct veredicto *lista = veredictos->lista, *modelo = &lista[este];
    int iguales = 0;
    for (size_t i = 0; i < veredictos->n; i++) {
        if (lista[i].dictamen != modelo->dictamen ||
            (modelo->dictamen == OMITIDA && !igual(lista[i].causa, modelo->causa)))
            continue;
        if (i < este)
            return 0;
        iguales++;
    }
    return iguales;
}

void escribir_veredictos(FILE *destino, const struct veredictos *veredictos, bool con_los_buenos)
{
    bool todo_omitido = (size_t)veredictos->total[OMITIDA] == veredictos->n;
    bool plegar = veredictos->total[FALTA] > 1 && acabo_mal(veredictos);
    struct veredictos contados = {0};
    for (size_t i = 0; i < veredictos->n; i++) {
        const struct veredicto *v = &veredictos->lista[i];
        if ((v->dictamen == FALTA && plegar) || (v->dictamen == BIEN && !con_los_buenos))
            continue;
        /* Si se omite todo, basta el primero de cada causa. */
        if (!falla(v) && (v->breve || (todo_omitido && !cuantos_como(veredictos, i))))
            dictar(&contados, *v);
        else
            fprintf(destino, "%-7s %s%s\n", NOMBRE_DEL_DICTAMEN[v->dictamen], caso_de(v),
                    detalle_de(v));
    }
    if (plegar)
        fprintf(destino, "FALTA   %s más: el programa no terminó bien\n",
                comprobaciones(veredictos->total[FALTA]));
    for (size_t i = 0; i < contados.n; i++) {
        int n = cuantos_como(&contados, i);
        if (n)
            fprintf(destino, "%-7s %s más%s\n", NOMBRE_DEL_DICTAMEN[contados.lista[i].dictamen],
                    comprobaciones(n), detalle_de(&contados.lista[i]));
    }
}

/* En TAP, un # abre una directiva: el texto de una salida no debe poder escribir «# TODO». */
static const char *sin_directivas(const char *texto)
{
    return cambiar(cambiar(texto, "\\", "\\\\"), "#", "\\#");
}

void escribir_tap(FILE *destino, const struct veredicto *v, const char *lab, int numero)
{
    const char *final =
        v->dictamen == OMITIDA ? componer(" # SKIP %s", v->causa) : sin_directivas(detalle_de(v));
    fprintf(destino, "%s %d - %s %s: %s%s\n", falla(v) ? "not ok" : "ok", numero,
            NOMBRE_DEL_DICTAMEN[v->dictamen], lab, sin_directivas(caso_de(v)), final);
}

void escribir_totales(FILE *destino, const int total[DICTAMENES])
{
    fprintf(destino, "%d bien, %d mal, %d faltan, %d omitidas", total[BIEN], total[MAL],
            total[FALTA], total[OMITIDA]);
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

/* Añade algo a la línea, o a la siguiente si no cabe. Devuelve la columna a la que llega. */
static size_t seguir(size_t columna, const char *texto)
{
    bool cabe = columna + 1 + ancho(texto) <= COLUMNAS || columna < SANGRIA;
    printf("%s%*s%s", cabe ? "" : "\n", cabe ? 1 : SANGRIA, "", texto);
    return (cabe ? columna + 1 : SANGRIA) + ancho(texto);
}

static void escribir_parrafo(const char *margen, const char *titulo, const char *texto,
                             const char *detalle)
{
    char *resto = componer("%s%s%s%s", titulo ? titulo : "", titulo ? ": " : "", texto, detalle);
    size_t columna = SANGRIA - 1;
    printf("%-*s", SANGRIA - 1, margen);
    for (const char *palabra; (palabra = separar(&resto, " "));)
        columna = seguir(columna, palabra);
    putchar('\n');
}

/* Un fallo no aporta nada si su cifra ya ha fallado, o si su clave ya falta por la misma razón. */
static bool aporta_algo(const struct veredicto *v, struct indice *dichos)
{
    if (!es_nuevo(dichos, caso_de(v)))
        return false;
    if (v->dictamen != FALTA || !v->rango)
        return true;
    const char *clave = v->casos ? v->rango->lugar.selector.clave : "";
    return es_nuevo(dichos, componer("%s%s", clave, detalle_de(v)));
}

static void escribir_fallos(const struct veredictos *veredictos, const char *titulo)
{
    struct indice dichos = {0};
    int callados = 0;
    bool explicado_lo_que_falta = false;
    for (enum tema tema = LA_EJECUCION; tema < TEMAS; tema++) {
        for (size_t i = 0; i < veredictos->n; i++) {
            const struct veredicto *v = &veredictos->lista[i];
            if (!falla(v) || v->tema != tema)
                continue;
            if ((v->dictamen == FALTA && explicado_lo_que_falta) || !aporta_algo(v, &dichos))
                callados++;
            else
                escribir_parrafo(NOMBRE_DEL_DICTAMEN[v->dictamen], titulo, caso_de(v),
                                 detalle_de(v));
            explicado_lo_que_falta |= tema <= LA_SALIDA;
        }
    }
    if (callados)
        escribir_parrafo("", NULL, componer("Y %s más", comprobaciones(callados)),
                         ", por lo mismo.");
}

/* Una línea por fase. Una fila que vale por varias medidas no tiene cifra. */
static void escribir_cifras(const struct veredictos *veredictos)
{
    const char *fase = NULL;
    size_t columna = 0;
    for (size_t i = 0; i < veredictos->n; i++) {
        const struct veredicto *v = &veredictos->lista[i];
        if (v->dictamen != BIEN || v->breve || v->casos != 1)
            continue;
        const char *suya = v->rango->lugar.fase;
        if (fase && igual(fase, suya)) {
            putchar(';');
            columna++;
        } else {
            printf(*suya ? "%s  %s:" : "%s %s", fase ? "\n" : "", suya);
            columna = ancho(suya) + strlen("  :");
        }
        fase = suya;
        columna = seguir(columna, cifra_de(v));
    }
    if (fase)
        putchar('\n');
}

void resumir_en_pantalla(const struct veredictos *veredictos, const char *titulo)
{
    if (estado_de(veredictos->total) == ESTADO_MAL)
        escribir_fallos(veredictos, titulo);
    else if (!titulo)
        escribir_cifras(veredictos);
    if (veredictos->total[BIEN])
        escribir_parrafo("BIEN", titulo, comprobaciones(veredictos->total[BIEN]), "");
    for (size_t i = 0; i < veredictos->n; i++) {
        const struct veredicto *v = &veredictos->lista[i];
        int n = v->dictamen == OMITIDA ? cuantos_como(veredictos, i) : 0;
        if (n)
            escribir_parrafo("OMITIDA", titulo, comprobaciones(n), detalle_de(v));
    }
}
