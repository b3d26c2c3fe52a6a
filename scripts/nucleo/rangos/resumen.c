#include "resumen.h"
#include "base/texto.h"

#include <stdlib.h>

enum { COLUMNAS = 80, SANGRIA = 8 };

/* El orden en que se dicen los fallos: cada clase puede explicar las siguientes. */
enum causa { LA_EJECUCION, EL_CORTE, LA_LECCION, UN_CONTROL, CAUSAS };

/* Añade algo a la línea, o a la siguiente si no cabe. Devuelve la columna a la que llega. */
static size_t seguir(size_t columna, const char *texto)
{
    bool cabe = columna + 1 + ancho(texto) <= COLUMNAS || columna < SANGRIA;
    printf("%s%*s%s", cabe ? "" : "\n", cabe ? 1 : SANGRIA, "", texto);
    return (cabe ? columna + 1 : SANGRIA) + ancho(texto);
}

/* Libera el texto. */
static void escribir_linea(const char *margen, const char *titulo, char *texto)
{
    char *entero = componer("%s%s%s", titulo ? titulo : "", titulo ? ": " : "", texto);
    size_t columna = SANGRIA - 1;
    printf("%-*s", SANGRIA - 1, margen);
    for (char *resto = entero, *palabra; (palabra = separar(&resto, " "));)
        columna = seguir(columna, palabra);
    putchar('\n');
    soltar(entero);
    soltar(texto);
}

static const char *comprobaciones(int n)
{
    return n == 1 ? "comprobación" : "comprobaciones";
}

static bool falla(const struct veredicto *veredicto)
{
    return veredicto->dictamen == MAL || veredicto->dictamen == FALTA;
}

static enum causa causa_de(const struct veredicto *veredicto)
{
    if (!veredicto->rango && igual(veredicto->caso, "FIN"))
        return EL_CORTE;
    if (!veredicto->rango)
        return cumple_regex("(^|: )(ejecución|salida)$", veredicto->caso) ? LA_EJECUCION
                                                                          : UN_CONTROL;
    if (veredicto->dictamen == MAL && es_del_resultado(veredicto))
        return LA_EJECUCION;
    return veredicto->rango->control ? UN_CONTROL : LA_LECCION;
}

/* La misma cifra falla en otra fila, o falta algo más por la misma razón. */
static bool se_sigue_de(const struct veredicto *este, const struct veredicto *dicho)
{
    if (igual(este->caso, dicho->caso))
        return true;
    if (este->dictamen != FALTA)
        return false;
    if (causa_de(dicho) <= EL_CORTE)
        return true;
    if (!este->rango || !dicho->rango || !igual(este->detalle, dicho->detalle))
        return false;
    bool sin_su_fase = este->fase == 0 && *este->rango->lugar.fase;
    return sin_su_fase ||
           igual(este->rango->lugar.selector.clave, dicho->rango->lugar.selector.clave);
}

static void escribir_fallos(const struct veredictos *veredictos, const char *titulo)
{
    const struct veredicto *lista = veredictos->lista;
    size_t *dichos = NULL, n = 0;
    for (enum causa causa = LA_EJECUCION; causa < CAUSAS; causa++) {
        for (const struct veredicto *v = lista; v < lista + veredictos->n; v++) {
            bool es_nuevo = falla(v) && causa_de(v) == causa;
            for (size_t i = 0; es_nuevo && i < n; i++)
                es_nuevo = !se_sigue_de(v, &lista[dichos[i]]);
            if (!es_nuevo)
                continue;
            escribir_linea(NOMBRE_DEL_DICTAMEN[v->dictamen], titulo,
                           componer("%s%s", v->caso, v->detalle));
            AGREGAR(dichos, n, (size_t)(v - lista));
        }
    }
    int resto = veredictos->total[MAL] + veredictos->total[FALTA] - (int)n;
    if (resto)
        escribir_linea("", NULL,
                       componer("Y %d %s más, por lo mismo.", resto, comprobaciones(resto)));
    soltar(dichos);
}

/* Una línea por fase. Una fila que vale por varias medidas no tiene cifra. */
static void escribir_cifras(const struct veredictos *veredictos)
{
    const char *fase = NULL;
    size_t columna = 0;
    for (size_t i = 0; i < veredictos->n; i++) {
        const struct veredicto *v = &veredictos->lista[i];
        if (v->dictamen != BIEN || v->breve || !v->rango || !strstr(v->caso, " = "))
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
        columna = seguir(columna, v->caso + (*fase ? strlen(fase) + strlen(" > ") : 0));
    }
    if (fase)
        putchar('\n');
}

static int omitidas_por(const char *motivo, const struct veredicto *lista, size_t n)
{
    int omitidas = 0;
    for (size_t i = 0; i < n; i++)
        omitidas += lista[i].dictamen == OMITIDA && igual(lista[i].detalle, motivo);
    return omitidas;
}

void escribir_resumen(const struct veredictos *veredictos, const char *titulo)
{
    const struct veredicto *lista = veredictos->lista;
    int buenas = veredictos->total[BIEN];
    if (estado_de(veredictos->total) == ESTADO_MAL)
        escribir_fallos(veredictos, titulo);
    else if (!titulo)
        escribir_cifras(veredictos);
    if (buenas)
        escribir_linea("BIEN", titulo, componer("%d %s", buenas, comprobaciones(buenas)));
    for (size_t i = 0; i < veredictos->n; i++) {
        if (lista[i].dictamen != OMITIDA || omitidas_por(lista[i].detalle, lista, i))
            continue;
        int n = omitidas_por(lista[i].detalle, lista, veredictos->n);
        escribir_linea("OMITIDA", titulo,
                       componer("%d %s%s", n, comprobaciones(n), lista[i].detalle));
    }
}
