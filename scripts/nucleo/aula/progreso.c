#include "progreso.h"
#include "base/texto.h"
#include "dialogo.h"
#include "nucleo/kit/kit.h"

void empezar_intento(const struct entrega *entrega, int nota_anterior)
{
    if (nota_anterior > 0)
        printf(
            "Tu entrega de ahora tiene un %d, y esta la sustituirá aunque salga peor. Para "
            "dejarlo, Ctrl-C.\n",
            nota_anterior);
    abrir_borrador(
        componer("entregas/.%s-%s.borrador-%d", entrega->alumno, entrega->lab, entrega->intento));
}

void avisar_si_empeora(const struct nota *nota, int nota_anterior)
{
    if (nota_anterior > nota->puntos && !nota->sellada)
        printf(
            "\nOjo: este intento es peor que el anterior, que tiene un %d, y va a sustituirlo.\n",
            nota_anterior);
    entregar_salida();
}

void escribir_aciertos(const struct nota *nota)
{
    if (nota->problema)
        printf("Sin nota: %s.\n", nota->detalle);
    else if (nota->puntos == SIN_NOTA)
        puts("Sin nota: esta máquina no puede medir nada de lo que puntúa.");
    else if (nota->n_respuestas)
        printf("Predicciones: %d de %zu\n", nota->aciertos, nota->n_respuestas);
    else if (nota->puntos == 0 && nota->rangos[BIEN])
        printf("Presupuestos: 0 de %d, porque no cuentan si falla otra comprobación\n",
               cotejados(nota));
    else
        printf("Presupuestos: %d de %d\n", nota->rangos[BIEN], cotejados(nota));
}

void cerrar_intento(const struct entrega *entrega, const struct nota *nota)
{
    struct historial h = historial_de(entrega->alumno, entrega->lab);
    if (h.sellada.numero) { /* ningún ensayo vale en su lugar */
        printf(
            "\nTu caja sellada solo la puede corregir tu docente. Hasta entonces puedes "
            "contestarla otra vez, y cuenta la última.\nEntrega este archivo: %s\n",
            h.sellada.ruta);
        return;
    }
    if (h.mejor.puntos > h.ultimo.puntos)
        printf("\nTu mejor intento es uno anterior, con un %d.\nEntrega este archivo: %s\n",
               h.mejor.puntos, h.mejor.ruta);
    else if (h.ultimo.puntos == SIN_NOTA)
        printf("\n%s no tiene nota: repítelo en otra máquina, o díselo a tu docente.\n",
               h.ultimo.ruta);
    else
        printf("\nEntrega este archivo: %s\n", h.ultimo.ruta);
    if (h.ultimo.puntos != SIN_NOTA)
        printf("Nota de este intento: %d de 100.\n", h.ultimo.puntos);
    escribir_aciertos(nota);
}

/* Sin el «Reto 05 · » con que empieza. */
static void escribir_titulo(const char *lab)
{
    char *titulo = titulo_de(lab), *resto = titulo;
    separar(&resto, "· ");
    fputs(resto ? resto : "", stdout);
}

/* Un itinerario es una sección del índice, con los guiones que enlaza y en ese orden. */
struct itinerario {
    int pasos, hechos;
    const char *hueco; /* el primero sin entregar; NULL si no queda ninguno */
};

static struct itinerario recorrer(char *seccion, const char *const *labs, const bool *entregado)
{
    struct itinerario itinerario = {0};
    while (separar(&seccion, "](") && seccion) {
        for (size_t i = 0; labs[i]; i++) {
            if (!empieza(seccion, labs[i]))
                continue;
            itinerario.pasos++;
            itinerario.hechos += entregado[i];
            if (!entregado[i] && !itinerario.hueco)
                itinerario.hueco = labs[i];
        }
    }
    return itinerario;
}

/* Sigue el itinerario sin acabar que tiene hecha una parte mayor; si empatan, el primero. */
static const char *lo_siguiente(const char *const *labs, const bool *entregado)
{
    struct contenido indice;
    leer_archivo(ruta_del_kit("labs/README.md"), 1, &indice);
    struct itinerario suyo = {0};
    for (char *resto = indice.bytes; resto;) {
        struct itinerario otro = recorrer(separar(&resto, "\n## "), labs, entregado);
        if (otro.hueco && (!suyo.hueco || otro.hechos * suyo.pasos > suyo.hechos * otro.pasos))
            suyo = otro;
    }
    return suyo.hueco;
}

void escribir_progreso(const char *alumno)
{
    const char *const *labs = labs_y_retos();
    bool *entregado = pedir(largo_de(labs), sizeof *entregado);
    size_t entregados = 0;
    printf("%-6s  %8s  %8s\n", "", "nota", "intentos");
    for (const char *const *lab = labs; *lab; lab++) {
        struct historial h = historial_de(alumno, *lab);
        const char *nota = h.ultimo.puntos == SIN_NOTA ? "sin nota" : NUMERO(h.ultimo.puntos);
        if (h.sellada.numero)
            nota = "sellada";
        printf("%-6s  %8s  %8s  ", *lab, h.hechos ? nota : "-", h.hechos ? NUMERO(h.hechos) : "-");
        escribir_titulo(*lab);
        if (h.mejor.puntos > h.ultimo.puntos && !h.sellada.numero)
            printf(" (tu mejor nota: %d)", h.mejor.puntos);
        putchar('\n');
        entregado[lab - labs] = h.hechos > 0;
        entregados += h.hechos > 0;
    }
    printf("\nEn entregas/ hay %zu de %zu de %s.\n", entregados, largo_de(labs), alumno);
    const char *siguiente = lo_siguiente(labs, entregado);
    if (siguiente)
        printf("Lo siguiente: %s, con el guion labs/%s/README.md\n", siguiente, siguiente);
}
