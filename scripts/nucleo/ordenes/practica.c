/* scripts/practica.sh: predecir, medir, comparar y explicar. En un reto, medir y diagnosticar. */
#include "base/orden/argumentos.h"
#include "base/texto.h"
#include "medir.h"
#include "nucleo/aula/caja.h"
#include "nucleo/aula/clave.h"
#include "nucleo/aula/dialogo.h"
#include "nucleo/aula/fuentes.h"
#include "nucleo/aula/intentos.h"
#include "nucleo/aula/progreso.h"
#include "nucleo/aula/teclado.h"
#include "nucleo/kit/kit.h"
#include "nucleo/rangos/cargar.h"
#include "nucleo/rangos/revision.h"
#include "ordenes.h"
#include "pistas.h"
#include "programa.h"
#include "rechazo.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FUENTES = 256 * KIB };

/* Se corrige con la fórmula, y no con la medida: si no coinciden, hay que decir por qué. */
static void explicar_la_medida(const struct correccion *c, const struct veredicto *veredicto)
{
    if (fabs(c->medido - c->esperado) <= TOLERANCIA * fabs(c->esperado))
        return;
    fputs("  La medida no da lo esperado, ", stdout);
    if (veredicto && veredicto->dictamen == OMITIDA)
        printf("porque esta máquina no puede mostrarlo: %s.\n", veredicto->causa);
    else if (veredicto && veredicto->dictamen == BIEN)
        printf(
            "pero está en su rango: la cuenta deja fuera lo que añaden el resto del proceso y "
            "los redondeos.\n");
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

static void resumir(const struct veredictos *veredictos, bool con_los_buenos)
{
    escribir_veredictos(stdout, veredictos, con_los_buenos);
    fputs("\nResumen: ", stdout);
    escribir_totales(stdout, veredictos->total);
    putchar('\n');
}

/* «--mib 88 --n 3» */
static char *opciones_de(const struct rangos *rangos, struct turno turno)
{
    struct contenido opciones;
    FILE *lista = escribir_en(&opciones);
    for (size_t i = 0; i < rangos->n_opciones; i++)
        fprintf(lista, "%s%s %s", i ? " " : "", rangos->opciones[i].nombre,
                NUMERO(valor_de_opcion(&rangos->opciones[i], turno)));
    fclose(lista);
    return opciones.bytes;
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
    entrega->seccion[ENTORNO] = duplicar(entorno.texto);
    entrega->seccion[SALIDA] = duplicar(medicion.ejecucion.salida);
    return medicion;
}

static struct nota hacer_practica(struct entrega *entrega, const char *lab,
                                  const struct rangos *rangos)
{
    struct turno turno = {entrega->alumno, entrega->intento};
    char *opciones = opciones_de(rangos, turno);
    printf("%s para %s%s%s. Una página mide %ld bytes.\n", entrega->lab, entrega->alumno,
           *opciones ? ", con " : "", opciones, sysconf(_SC_PAGESIZE));
    printf(
        "Es tu intento %d. Vale una cuenta, como 3*1024. Si no sabes una respuesta, escribe «no "
        "sé».\n",
        entrega->intento);
    empezar_intento(entrega);
    entrega->seccion[TRABAJO] = pedir_predicciones(rangos, turno);
    struct medicion medicion =
        medir_para(entrega, (struct plan_de_medida){lab, rangos, .opciones = opciones});

    /* El intento cuenta desde que se ven las respuestas, aunque después venga un Ctrl-C. */
    struct nota nota = nota_de(entrega);
    avisar_si_empeora(entrega, &nota);
    entregar(entrega, opciones);
    comparar(rangos, entrega, &medicion);
    resumir(&medicion.veredictos, false);
    escribir_aciertos(&nota);
    entrega->seccion[EXPLICACION] = pedir_explicacion();
    entregar(entrega, opciones);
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

static struct nota hacer_caja(struct entrega *entrega, const char *lab)
{
    char *caja = componer("%s/caja", igual(lab, entrega->lab) ? "trabajo/" RETO_DE_LA_CAJA : lab);
    char *otra = comando_del_kit("nuevo.sh", "--alumno", entrega->alumno, entrega->lab, NULL);
    char *clave = clave_de_la_caja(caja);
    if (clave && !es_su_clave(clave, entrega->alumno))
        fallar("%s es la caja sellada de otro identificador; usa el mismo con el que la pediste",
               caja);
    char *etiqueta = clave ? etiqueta_sellada(clave) : abrir_ensayo(entrega, caja, otra);
    printf("%s para %s. Es tu intento %d. Si no sabes una respuesta, escribe «no sé».\n",
           entrega->lab, entrega->alumno, entrega->intento);
    empezar_intento(entrega);
    entrega->seccion[TRABAJO] = pedir_hallazgos();
    char *pagina = componer("página: %ld B\n", sysconf(_SC_PAGESIZE));
    entrega->seccion[ENTORNO] = (struct contenido){pagina, strlen(pagina)};
    entrega->seccion[SALIDA] = (struct contenido){etiqueta, strlen(etiqueta)};

    struct nota nota = nota_de(entrega);
    avisar_si_empeora(entrega, &nota);
    entregar(entrega, "");
    if (!clave) {
        printf("%s\nEsta caja ya está abierta. Si quieres otra: %s\n",
               nota.problema ? "" : nota.correccion, otra);
        escribir_aciertos(&nota);
    }
    entrega->seccion[EXPLICACION] = pedir_explicacion();
    entregar(entrega, "");
    return nota;
}

/* Con «|» delante, ninguna línea suya pasa por el título de una sección. */
static struct contenido reunir_fuentes(const char *carpeta)
{
    struct fuentes fuentes;
    struct contenido reunidas;
    FILE *texto = escribir_en(&reunidas);
    exigir(fuentes_leer(carpeta, &fuentes));
    for (size_t i = 0; i < fuentes.n; i++) {
        fprintf(texto, "archivo: %s\n", imprimible(fuentes.lista[i].nombre));
        struct por_lineas lineas = {.resto = fuentes.lista[i].texto};
        for (char *linea; (linea = siguiente_linea(&lineas));) {
            linea[strcspn(linea, "\r")] = '\0';
            fprintf(texto, "|%s%s\n", *linea ? " " : "",
                    es_utf8(linea) ? linea : imprimible(linea));
        }
        if (ftell(texto) > MAX_FUENTES)
            fallar("las fuentes de %s pasan del límite de %d KiB", carpeta, MAX_FUENTES / KIB);
    }
    fclose(texto);
    return reunidas;
}

static struct nota hacer_reto(struct entrega *entrega, const char *carpeta,
                              const struct rangos *rangos)
{
    printf("%s para %s. Es tu intento %d.\n", entrega->lab, entrega->alumno, entrega->intento);
    puts("Se mide lo que recibe tu docente: tus .c, .h y .lua, sin subcarpetas y sin tu Makefile.");
    entregar_salida();
    entrega->seccion[TRABAJO] = reunir_fuentes(carpeta);
    exigir_que_compile_lo_guardado(carpeta, entrega->seccion[TRABAJO].bytes);
    empezar_intento(entrega);
    pedir_apuntes();
    struct medicion medicion =
        medir_para(entrega, (struct plan_de_medida){carpeta, .rangos = rangos});
    resumir(&medicion.veredictos, true);
    struct nota nota = nota_de(entrega);
    escribir_aciertos(&nota);
    if (estado_de(medicion.veredictos.total) == ESTADO_MAL) {
        putchar('\n');
        explicar_rechazo(carpeta, &medicion);
        ofrecer_pista(carpeta);
    }
    avisar_si_empeora(entrega, &nota);
    entrega->seccion[EXPLICACION] = pedir_diagnostico();
    if (entrega->seccion[EXPLICACION].n == 0) /* un Ctrl-C sin nada escrito es echarse atrás */
        atender_interrupcion();
    entregar(entrega, "");
    escribir_moraleja(stdout, rangos, &medicion.veredictos);
    return nota;
}

/* Mejor saberlo ahora que después de contestar. */
static void exigir_que_se_entregue(const char *lab, struct rangos *rangos)
{
    exigir_lab(lab);
    if (!es_del_kit(lab))
        fallar("%s no se llama como un laboratorio ni como un reto, y no se podría calificar", lab);
    exigir(rangos_abrir(lab, rangos));
    if (es_reto(lab) && !es_carpeta(lab))
        fallar("de un reto se entrega tu carpeta, trabajo/%s; la crea scripts/nuevo.sh", lab);
    if (!es_reto(lab) && rangos->n_preguntas == 0)
        fallar("expected/%s.txt no tiene preguntas", lab);
    compilar_juntos((const char *[]){lab, NULL});
    exigir_programa(lab);
}

static void practicar_uno(struct entrega *entrega, const char *lab)
{
    struct rangos rangos = {0};
    entrega->lab = nombre_del_lab(lab);
    if (!es_caja(lab))
        exigir_que_se_entregue(lab, &rangos);
    mkdir("entregas", 0777);
    if (access("entregas/.", W_OK) == -1)
        fallar("no se puede escribir en entregas/");

    entrega->intento = historial_de(entrega->alumno, entrega->lab).hechos + 1;
    struct nota nota;
    if (es_caja(lab))
        nota = hacer_caja(entrega, lab);
    else if (es_reto(lab))
        nota = hacer_reto(entrega, lab, &rangos);
    else
        nota = hacer_practica(entrega, lab, &rangos);
    cerrar_intento(entrega, &nota);
}

int practicar(char **argumentos)
{
    char *alumno = NULL;
    size_t n = leer_argumentos(argumentos, &(struct admitida){"alumno", .valor = &alumno}, 1);
    if (n > 1)
        fallar("sobra «%s»: se entrega un solo laboratorio", argumentos[1]);
    if (!alumno)
        fallar("indica tu identificador y el laboratorio: --alumno ID labNN");
    struct entrega entrega = {.alumno = aceptar_alumno(alumno)};
    if (n == 0)
        escribir_progreso(entrega.alumno);
    else
        practicar_uno(&entrega, argumentos[0]);
    return EXIT_SUCCESS;
}
