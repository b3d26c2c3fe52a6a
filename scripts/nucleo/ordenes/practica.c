/* scripts/practica.sh: predecir, medir, comparar y explicar. En un reto, medir y diagnosticar. */
#include "base/orden/argumentos.h"
#include "base/texto.h"
#include "medir.h"
#include "nucleo/aula/caja.h"
#include "nucleo/aula/clave.h"
#include "nucleo/aula/dialogo.h"
#include "nucleo/aula/explicacion.h"
#include "nucleo/aula/fuentes.h"
#include "nucleo/aula/progreso.h"
#include "nucleo/aula/teclado.h"
#include "nucleo/kit/kit.h"
#include "nucleo/rangos/cargar.h"
#include "nucleo/rangos/revision.h"
#include "ordenes.h"
#include "programa.h"
#include "rechazo.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define SI_NO_SABES "Si no sabes una respuesta, escribe «no sé».\n"

/* El intento cuenta desde que se ven las respuestas, así que se guarda antes de enseñarlas. */
static struct nota entregar_predicciones(struct entrega *entrega, int nota_anterior)
{
    struct nota nota = fechar_y_calificar(entrega);
    avisar_si_empeora(&nota, nota_anterior);
    guardar_intento(entrega, true);
    tirar_borrador();
    return nota;
}

static void entregar_explicacion(struct entrega *entrega, struct contenido texto, bool es_nueva)
{
    entrega->seccion[EXPLICACION] = texto;
    const char *ruta = guardar_intento(entrega, es_nueva);
    atender_interrupcion(componer("El intento %d queda guardado en %s, %s.", entrega->intento, ruta,
                                  texto.n ? "con lo que llevabas escrito" : "sin explicación"));
}

/* Se corrige con la fórmula, y no con la medida: si no coinciden, hay que decir por qué. */
static void explicar_la_medida(const struct correccion *c, const struct veredicto *veredicto)
{
    if (fabs(c->medido - c->esperado) <= TOLERANCIA * fabs(c->esperado))
        return;
    fputs("  La medida no da lo esperado, ", stdout);
    if (veredicto && veredicto->dictamen == OMITIDA)
        printf("porque esta máquina no puede mostrarlo: %s.\n", veredicto->causa);
    else if (veredicto && veredicto->dictamen == BIEN)
        puts("pero está en su rango: la cuenta deja fuera el resto del proceso y los redondeos.");
    else if (veredicto)
        puts("y se sale de su rango: falla esta ejecución, no la cuenta. Mira más abajo.");
    else
        puts("y ningún rango la explica: díselo a tu docente.");
}

static void comparar(const struct rangos *rangos, const struct entrega *entrega,
                     const struct medicion *medicion)
{
    for (size_t i = 0; i < rangos->n_preguntas; i++) {
        const struct pregunta *pregunta = &rangos->preguntas[i];
        struct correccion correccion =
            corregir(rangos, pregunta, &medicion->salida, entrega->seccion[TRABAJO]);
        char *enunciado =
            enunciar(rangos, pregunta, (struct turno){entrega->alumno, entrega->intento});
        escribir_correccion(stdout, enunciado, pregunta->unidad, &correccion);
        if (!*correccion.anulada)
            explicar_la_medida(&correccion, veredicto_sobre(pregunta, &medicion->veredictos));
    }
}

/* Como comprobar.sh. Con un título, no detalla lo que está bien. */
static void resumir(const struct veredictos *veredictos, const char *titulo)
{
    if (isatty(STDOUT_FILENO)) {
        putchar('\n');
        resumir_en_pantalla(veredictos, titulo);
    } else {
        escribir_veredictos(stdout, veredictos, !titulo);
    }
    fputs("\nResumen: ", stdout);
    escribir_totales(stdout, veredictos->total);
    putchar('\n');
}

/* «--mib 88 --n 3» */
static char *opciones_de(const struct rangos *rangos, struct turno turno)
{
    char *opciones = copiar("");
    for (const struct opcion *o = rangos->opciones; o < rangos->opciones + rangos->n_opciones; o++)
        opciones = componer("%s %s %s", opciones, o->nombre, NUMERO(valor_de_opcion(o, turno)));
    return recortar(opciones);
}

static struct medicion medir_para(struct entrega *entrega, struct plan_de_medida plan)
{
    printf("\nEjecutando %s…\n", entrega->lab);
    entregar_salida();
    struct entorno entorno = {0};
    /* A un reto lo puntúan los rangos del docente, que pueden pedir algo más que los de aquí. */
    if (es_reto(plan.lab))
        medir_entorno(&entorno, NULL, 0);
    else
        medir_entorno(&entorno, plan.rangos, 1);
    plan.entorno = &entorno.lectura;
    struct medicion medicion = medir(plan);
    if (medicion.ejecucion.salida.n == 0) { /* la entrega se leería como dañada */
        const char *limite = limite_escaso(plan.rangos, plan.entorno);
        fallar("%s no ha medido nada, y no hay qué entregar%s%s", plan.lab, limite ? ": " : "",
               limite ? limite : "");
    }
    entrega->seccion[ENTORNO] = entorno.texto;
    entrega->seccion[SALIDA] = medicion.ejecucion.salida;
    return medicion;
}

/* Mejor saber ahora si no se podrá entregar que después de contestar. */
static struct rangos preparar(const char *lab)
{
    struct rangos rangos;
    exigir_lab(lab);
    if (!es_del_kit(lab))
        fallar("%s no se llama como un laboratorio ni como un reto, y no se podría calificar", lab);
    exigir(rangos_abrir(lab, &rangos));
    if (es_reto(lab) && !es_carpeta(lab))
        fallar("de un reto se entrega tu carpeta, trabajo/%s; la crea scripts/nuevo.sh", lab);
    if (!es_reto(lab) && rangos.n_preguntas == 0)
        fallar("expected/%s.txt no tiene preguntas", lab);
    compilar_juntos(LISTA(lab));
    exigir_programa(lab);
    return rangos;
}

static struct nota hacer_lab(struct entrega *entrega, const char *lab, const struct rangos *rangos,
                             int nota_anterior)
{
    struct turno turno = {entrega->alumno, entrega->intento};
    char *opciones = opciones_de(rangos, turno);
    entrega->opciones = opciones;
    printf("%s para %s%s%s. Una página mide %ld bytes.\n", entrega->lab, entrega->alumno,
           *opciones ? ", con " : "", opciones, sysconf(_SC_PAGESIZE));
    printf("Es tu intento %d. Vale una cuenta, como 3*1024. " SI_NO_SABES, entrega->intento);
    empezar_intento(entrega, nota_anterior);
    entrega->seccion[TRABAJO] = pedir_predicciones(rangos, turno);
    struct medicion medicion =
        medir_para(entrega, (struct plan_de_medida){lab, rangos, .opciones = opciones});

    struct nota nota = entregar_predicciones(entrega, nota_anterior);
    comparar(rangos, entrega, &medicion);
    resumir(&medicion.veredictos, entrega->lab);
    escribir_aciertos(&nota);
    entregar_explicacion(entrega, pedir_explicacion(), false);
    return nota;
}

/* Un ensayo se contesta de la caja que se tiene delante, y una sola vez. */
static char *abrir_ensayo(struct entrega *entrega, const char *caja, const char *otra)
{
    int suyo = intento_de_la_caja(caja, entrega->alumno);
    if (suyo < entrega->intento)
        fallar("%s %s; pide la que te toca, y mídela: %s", caja,
               suyo ? "es de un intento que ya contestaste"
                    : "no existe, o es de otro identificador",
               otra);
    entrega->intento = suyo;
    puts("Esta caja no tiene clave: es un ensayo, y al contestar verás sus fallos.");
    return etiqueta_de((struct turno){entrega->alumno, entrega->intento});
}

static struct nota hacer_caja(struct entrega *entrega, const char *lab, int nota_anterior)
{
    char *caja = componer("%s/caja", igual(lab, entrega->lab) ? "trabajo/" RETO_DE_LA_CAJA : lab);
    char *otra = comando_del_kit("nuevo.sh", "--alumno", entrega->alumno, entrega->lab, NULL);
    char *clave = clave_de_la_caja(caja);
    if (clave && !es_su_clave(clave, entrega->alumno))
        fallar("%s es la caja sellada de otro identificador; usa el mismo con el que la pediste",
               caja);
    char *etiqueta = clave ? etiqueta_sellada(clave) : abrir_ensayo(entrega, caja, otra);
    printf("%s para %s. Es tu intento %d. " SI_NO_SABES, entrega->lab, entrega->alumno,
           entrega->intento);
    empezar_intento(entrega, nota_anterior);
    entrega->seccion[TRABAJO] = pedir_hallazgos();
    char *pagina = componer("página: %ld B\n", sysconf(_SC_PAGESIZE));
    entrega->seccion[ENTORNO] = (struct contenido){pagina, strlen(pagina)};
    entrega->seccion[SALIDA] = (struct contenido){etiqueta, strlen(etiqueta)};

    struct nota nota = entregar_predicciones(entrega, nota_anterior);
    if (!clave) {
        printf("%s\nEsta caja ya está abierta. Si quieres otra: %s\n",
               nota.problema ? "" : nota.correccion, otra);
        escribir_aciertos(&nota);
    }
    entregar_explicacion(entrega, pedir_explicacion(), false);
    return nota;
}

static struct nota hacer_reto(struct entrega *entrega, const char *carpeta,
                              const struct rangos *rangos, int nota_anterior)
{
    printf("%s para %s. Es tu intento %d.\n", entrega->lab, entrega->alumno, entrega->intento);
    puts("Se mide lo que recibe tu docente: tus .c, .h y .lua, sin subcarpetas y sin tu Makefile.");
    entregar_salida();
    struct fuentes fuentes;
    exigir(fuentes_leer(carpeta, &fuentes));
    entrega->seccion[TRABAJO] = guardar_fuentes(&fuentes);
    exigir_que_compile_lo_guardado(carpeta, entrega->seccion[TRABAJO].bytes);
    empezar_intento(entrega, nota_anterior);
    pedir_apuntes();
    struct medicion medicion =
        medir_para(entrega, (struct plan_de_medida){carpeta, .rangos = rangos});

    struct nota nota = fechar_y_calificar(entrega);
    resumir(&medicion.veredictos, NULL);
    escribir_aciertos(&nota);
    if (estado_de(medicion.veredictos.total) == ESTADO_MAL)
        explicar_rechazo(carpeta, &medicion);
    avisar_si_empeora(&nota, nota_anterior);
    entregar_explicacion(entrega, pedir_diagnostico(), true);
    escribir_moraleja(stdout, rangos, &medicion.veredictos);
    return nota;
}

static void practicar_uno(char *alumno, const char *lab)
{
    struct rangos rangos = es_caja(lab) ? (struct rangos){0} : preparar(lab);
    mkdir("entregas", 0777);
    if (access("entregas/.", W_OK) == -1)
        fallar("no se puede escribir en entregas/");

    struct entrega entrega = {.alumno = alumno, .lab = nombre_del_lab(lab)};
    struct historial historial = historial_de(alumno, entrega.lab);
    entrega.intento = historial.hechos + 1;
    struct nota nota;
    if (es_caja(lab))
        nota = hacer_caja(&entrega, lab, historial.ultimo.puntos);
    else if (es_reto(lab))
        nota = hacer_reto(&entrega, lab, &rangos, historial.ultimo.puntos);
    else
        nota = hacer_lab(&entrega, lab, &rangos, historial.ultimo.puntos);
    cerrar_intento(&entrega, &nota);
}

int practicar(char **argumentos)
{
    char *alumno = NULL;
    size_t n = leer_argumentos(argumentos, &(struct admitida){"alumno", .valor = &alumno}, 1);
    if (n > 1)
        fallar("sobra «%s»: se entrega un solo laboratorio", argumentos[1]);
    if (!alumno)
        fallar("indica tu identificador y el laboratorio: --alumno ID labNN");
    if (n == 0)
        escribir_progreso(aceptar_alumno(alumno));
    else
        practicar_uno(aceptar_alumno(alumno), argumentos[0]);
    return EXIT_SUCCESS;
}
