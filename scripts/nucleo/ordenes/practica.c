/* scripts/practica.sh: predecir, medir, comparar y explicar. En un reto, medir y diagnosticar. */
#include "argumentos.h"
#include "medir.h"
#include "nucleo/aula/dialogo.h"
#include "nucleo/aula/fuentes.h"
#include "nucleo/aula/intentos.h"
#include "nucleo/base/kit.h"
#include "nucleo/base/texto.h"
#include "nucleo/rangos/cargar.h"
#include "nucleo/rangos/revision.h"
#include "ordenes.h"
#include "programa.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_ALUMNO = 64 }; /* en caracteres */
enum { MAX_FUENTES = 256 * KIB };

/* Queda como lo leerá calificar.sh: lo que se acepta aquí se califica allí. */
static char *aceptar_alumno(const char *tecleado)
{
    char *copia = copiar(tecleado), *alumno = copiar(limpiar(copia));
    char *sin_nada_raro = sin_controles(copiar(tecleado));
    if (!es_utf8(alumno))
        fallar(
            "el identificador no es texto UTF-8; escríbelo sin tildes, o cambia la codificación "
            "del terminal");
    if (!igual(sin_nada_raro, tecleado) || !*alumno || caracteres(alumno) > MAX_ALUMNO ||
        strchr(alumno, '/') || strchr("-.", *alumno) || encaja("^ | $", tecleado))
        fallar(
            "el identificador será un nombre de archivo: hasta 64 caracteres, sin «/», y sin "
            "«.», «-» ni espacios en los extremos");
    free(sin_nada_raro);
    free(copia);
    return alumno;
}

/* Se corrige con la fórmula, y no con la medida: si no coinciden, hay que decir por qué. */
static void explicar_la_medida(const struct correccion *c, const struct veredicto *veredicto)
{
    if (fabs(c->medido - c->esperado) <= TOLERANCIA * fabs(c->esperado))
        return;
    fputs("  La medida no da lo esperado, ", stdout);
    if (veredicto && veredicto->dictamen == OMITIDA)
        printf("porque esta máquina no puede mostrarlo%s.\n", veredicto->detalle);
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
        free(enunciado);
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

static struct medicion medir_para(struct entrega *entrega, struct encargo encargo)
{
    printf("\nEjecutando %s…\n", entrega->lab);
    volcar();
    struct entorno entorno = {0};
    /* A un reto lo puntúan los rangos del docente, que pueden pedir algo más que los de aquí. */
    if (es_reto(encargo.lab))
        medir_entorno(&entorno, NULL, 0);
    else
        medir_entorno(&entorno, encargo.rangos, 1);
    encargo.entorno = &entorno.lectura;
    struct medicion medicion = medir(encargo);
    entrega->seccion[ENTORNO] = duplicar(entorno.texto);
    entrega->seccion[SALIDA] = duplicar(medicion.ejecucion.salida);
    entorno_liberar(&entorno);
    return medicion;
}

static void hacer_practica(struct entrega *entrega, const char *lab, const struct rangos *rangos)
{
    struct turno turno = {entrega->alumno, entrega->intento};
    char *opciones = opciones_de(rangos, turno);
    printf("%s para %s%s%s. Una página mide %ld bytes.\n", entrega->lab, entrega->alumno,
           *opciones ? ", con " : "", opciones, sysconf(_SC_PAGESIZE));
    printf("Es tu intento %d. Si no sabes una respuesta, escribe «no sé».\n", entrega->intento);
    entrega->seccion[TRABAJO] = pedir_predicciones(rangos, turno);
    struct medicion medicion =
        medir_para(entrega, (struct encargo){lab, rangos, .opciones = opciones});

    /* El intento cuenta desde que se ven las respuestas, aunque después venga un Ctrl-C. */
    guardar_intento(entrega, opciones);
    comparar(rangos, entrega, &medicion);
    resumir(&medicion.veredictos, false);
    entrega->seccion[EXPLICACION] = pedir_explicacion();
    guardar_intento(entrega, opciones);
    medicion_liberar(&medicion);
    free(opciones);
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
        struct lineas lineas = {.resto = fuentes.lista[i].texto};
        for (char *linea; (linea = siguiente_linea(&lineas));) {
            linea[strcspn(linea, "\r")] = '\0';
            fprintf(texto, "|%s%s\n", *linea ? " " : "",
                    es_utf8(linea) ? linea : imprimible(linea));
        }
        if (ftell(texto) > MAX_FUENTES)
            fallar("las fuentes de %s pasan del límite de %d KiB", carpeta, MAX_FUENTES / KIB);
    }
    fuentes_liberar(&fuentes);
    fclose(texto);
    return reunidas;
}

static void hacer_reto(struct entrega *entrega, const char *carpeta, const struct rangos *rangos)
{
    printf("%s para %s. Es tu intento %d.\n", entrega->lab, entrega->alumno, entrega->intento);
    entrega->seccion[TRABAJO] = reunir_fuentes(carpeta);
    struct medicion medicion = medir_para(entrega, (struct encargo){carpeta, .rangos = rangos});
    resumir(&medicion.veredictos, true);
    entrega->seccion[EXPLICACION] = pedir_diagnostico();
    escribir_moraleja(stdout, rangos, &medicion.veredictos);
    guardar_intento(entrega, "");
    medicion_liberar(&medicion);
}

static void exigir_que_se_entregue(const char *lab, const struct rangos *rangos)
{
    if (es_reto(lab) && !es_carpeta(lab))
        fallar("de un reto se entrega tu carpeta, trabajo/%s; la crea scripts/nuevo.sh", lab);
    if (!es_reto(lab) && rangos->n_preguntas == 0)
        fallar("expected/%s.txt no tiene preguntas", lab);
    compilar_juntos((const char *[]){lab, NULL});
    exigir_que_compile(lab);
    mkdir("entregas", 0777);
    if (access("entregas/.", W_OK) == -1)
        fallar("no se puede escribir en entregas/");
}

int practicar(char **argumentos)
{
    char *alumno = NULL;
    size_t n = leer_argumentos(argumentos, &(struct admitida){"alumno", .valor = &alumno}, 1);
    const char *lab = argumentos[0];
    if (n > 1)
        fallar("sobra «%s»: se entrega un solo laboratorio", argumentos[1]);
    if (!alumno || !lab)
        fallar("indica tu identificador y el laboratorio: --alumno ID labNN");
    struct entrega entrega = {.alumno = aceptar_alumno(alumno), .lab = nombre_del_lab(lab)};
    struct rangos rangos;
    exigir_lab(lab);
    if (!es_del_kit(lab))
        fallar("%s no se llama como un laboratorio ni como un reto, y no se podría calificar", lab);
    exigir(rangos_abrir(lab, &rangos));
    exigir_que_se_entregue(lab, &rangos); /* mejor saberlo ahora que después de contestar */

    setvbuf(stdin, NULL, _IONBF, 0); /* lo que sobre de la entrada es de quien venga después */
    entrega.intento = intento_siguiente(&entrega);
    if (es_reto(lab))
        hacer_reto(&entrega, lab, &rangos);
    else
        hacer_practica(&entrega, lab, &rangos);
    char *ruta = ruta_de_entrega(&entrega);
    printf("\nEntrega este archivo: %s\n", ruta);
    free(ruta);
    entrega_liberar(&entrega);
    rangos_liberar(&rangos);
    return EXIT_SUCCESS;
}
