#include "progreso.h"
#include "dialogo.h"
#include "instrumentos/lanzador/lanzador.h"
#include "nucleo/base/kit.h"
#include "nucleo/base/texto.h"
#include "teclado.h"

#include <stdlib.h>
#include <sys/stat.h>

void empezar_intento(const struct entrega *entrega)
{
    struct entregada ultimo = historial_de(entrega->alumno, entrega->lab).ultimo;
    if (ultimo.puntos > 0)
        printf(
            "Tu entrega de ahora tiene un %d, y esta la sustituirá aunque salga peor. Para "
            "dejarlo, Ctrl-C.\n",
            ultimo.puntos);
    al_interrumpir(copiar("No se ha guardado nada nuevo, y el intento no cuenta."));
    abrir_borrador(
        componer("entregas/.%s-%s.borrador-%d", entrega->alumno, entrega->lab, entrega->intento));
}

void avisar_si_empeora(const struct entrega *entrega, const struct nota *nota)
{
    struct entregada ultimo = historial_de(entrega->alumno, entrega->lab).ultimo;
    if (ultimo.puntos > nota->puntos && !nota->sellada)
        printf(
            "\nOjo: este intento es peor que el anterior, que tiene un %d, y va a sustituirlo.\n",
            ultimo.puntos);
    volcar();
}

void entregar(struct entrega *entrega, const char *opciones)
{
    char *ruta = ruta_de_entrega(entrega);
    sigset_t antes = lanzador_aplazar();
    guardar_intento(entrega, opciones);
    tirar_borrador();
    al_interrumpir(componer("El intento %d queda guardado en %s, %s.", entrega->intento, ruta,
                            entrega->seccion[EXPLICACION].n ? "con lo que llevabas escrito"
                                                            : "sin explicación"));
    lanzador_atender(antes);
    atender_interrupcion();
    free(ruta);
}

void escribir_aciertos(const struct nota *nota)
{
    int presupuestos = nota->rangos[BIEN] + nota->rangos[MAL] + nota->rangos[FALTA];
    if (nota->problema)
        printf("Sin nota: %s.\n", nota->detalle);
    else if (nota->puntos == SIN_NOTA)
        puts("Sin nota: esta máquina no puede medir nada de lo que puntúa.");
    else if (nota->n_respuestas)
        printf("Predicciones: %d de %zu\n", nota->aciertos, nota->n_respuestas);
    else if (nota->puntos == 0 && nota->rangos[BIEN])
        printf("Presupuestos: 0 de %d, porque no cuentan si falla otra comprobación\n",
               presupuestos);
    else
        printf("Presupuestos: %d de %d\n", nota->rangos[BIEN], presupuestos);
}

void cerrar_intento(const struct entrega *entrega, const struct nota *nota)
{
    struct historial h = historial_de(entrega->alumno, entrega->lab);
    if (h.sellada.numero) { /* ningún ensayo vale en su lugar */
        printf(
            "\nTu caja sellada solo la puede corregir tu docente. Hasta entonces puedes "
            "contestarla "
            "otra vez, y cuenta la última.\nEntrega este archivo: %s\n",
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
    free(titulo);
}

void escribir_progreso(const char *alumno)
{
    const char *const *labs = labs_y_retos(), *siguiente = NULL, *primero = NULL;
    size_t entregados = 0;
    time_t reciente = 0;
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

        /* Toca el primero que falta tras el último que entregó. */
        struct stat archivo;
        entregados += h.hechos > 0;
        if (h.hechos && stat(h.ultimo.ruta, &archivo) == 0 && archivo.st_mtime >= reciente) {
            reciente = archivo.st_mtime;
            siguiente = NULL;
        } else if (!h.hechos) {
            siguiente = siguiente ? siguiente : *lab;
            primero = primero ? primero : *lab;
        }
    }
    printf("\nEn entregas/ hay %zu de %zu de %s.\n", entregados, contar(labs), alumno);
    siguiente = siguiente ? siguiente : primero;
    if (siguiente)
        printf("Lo siguiente: %s, con el guion labs/%s/README.md\n", siguiente, siguiente);
}
