/* scripts/practica.sh: predecir, medir, comparar y explicar. */
#include "entrega.h"
#include "kit.h"
#include "medir.h"
#include "ordenes.h"
#include "preguntas.h"
#include "respuesta.h"
#include "texto.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MAX_ALUMNO = 64, MAX_EXPLICACION = 20000 }; /* en caracteres */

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

/* La siguiente, o NULL si se acabó la entrada. Una demasiado larga llega en varias. */
static char *leer_linea(void)
{
    static char linea[4 * MAX_EXPLICACION];
    volcar();
    if (!fgets(linea, sizeof linea, stdin))
        return NULL;
    linea[strcspn(linea, "\n")] = '\0';
    return linea;
}

static double preguntar(const char *enunciado, const char *unidad)
{
    printf("\n%s\n", enunciado);
    for (;;) {
        double valor;
        printf("Tu predicción, en %s: ", unidad);
        const char *linea = leer_linea();
        if (!linea || !isatty(STDIN_FILENO))
            putchar('\n');
        volcar();
        if (!linea)
            fallar("la entrada se acabó antes que las preguntas; no se guarda ninguna entrega");
        if (leer_respuesta(linea, unidad, &valor))
            return valor;
        puts(queja());
    }
}

static struct contenido pedir_predicciones(const struct rangos *rangos, const char *alumno)
{
    struct contenido predicciones;
    FILE *lista = escribir_en(&predicciones);
    for (size_t i = 0; i < rangos->n_preguntas; i++) {
        const struct pregunta *pregunta = &rangos->preguntas[i];
        char *enunciado = enunciar(rangos, pregunta, alumno),
             *nombre = nombre_de_pregunta(pregunta);
        double valor = preguntar(enunciado, pregunta->unidad);
        fprintf(lista, "%s = %s %s\n", nombre, NUMERO(valor), pregunta->unidad);
        free(nombre);
        free(enunciado);
    }
    fclose(lista);
    return predicciones;
}

static void comentar(const char *enunciado, const char *unidad, const struct correccion *c)
{
    printf("\n%s\n  predicho: %s %s; medido: ", enunciado, NUMERO(c->predicho), unidad);
    if (isnan(c->medido))
        fputs("NA", stdout);
    else
        printf("%s %s", NUMERO(c->medido), unidad);
    printf("; esperado: %s %s\n  ", isnan(c->esperado) ? "NA" : NUMERO(c->esperado), unidad);
    if (*c->anulada)
        puts(c->anulada);
    else if (c->acierto)
        puts("Acertaste.");
    else if (c->error)
        printf("No (%s). %s\n", c->error->confusion, c->error->consejo);
    else
        puts("No. Repasa la cuenta con el guion.");
}

static void comparar(const struct rangos *rangos, const struct entrega *entrega,
                     const struct medicion *medicion)
{
    for (size_t i = 0; i < rangos->n_preguntas; i++) {
        const struct pregunta *pregunta = &rangos->preguntas[i];
        struct correccion correccion =
            corregir(rangos, pregunta, &medicion->salida, entrega->seccion[PREDICCIONES]);
        char *enunciado = enunciar(rangos, pregunta, entrega->alumno);
        comentar(enunciado, pregunta->unidad, &correccion);
        free(enunciado);
    }
    escribir_veredictos(stdout, &medicion->veredictos, false);
    fputs("\nResumen: ", stdout);
    escribir_totales(stdout, medicion->veredictos.total);
    putchar('\n');
}

static struct contenido pedir_explicacion(void)
{
    puts(
        "\nExplica en pocas frases lo que ha pasado, sobre todo si fallaste alguna. Termina con "
        "una línea vacía.");
    struct contenido explicacion;
    FILE *texto = escribir_en(&explicacion);
    size_t escritos = 0;
    for (char *linea; escritos < MAX_EXPLICACION && (linea = leer_linea());) {
        bool vacia = !linea[strspn(linea, " \t\r\f\v")];
        if (vacia && escritos)
            break;
        if (vacia)
            continue;
        if (casa("*\r", linea))
            linea[strlen(linea) - 1] = '\0';
        char *corta = acortar(linea, MAX_EXPLICACION);
        fprintf(texto, "%s\n", corta);
        escritos += caracteres(corta) + 1;
        free(corta);
    }
    fclose(texto);
    if (escritos == 0)
        avisar("la entrega va sin explicación");
    if (escritos >= MAX_EXPLICACION)
        avisar("la explicación se corta a los %d caracteres", MAX_EXPLICACION);
    return explicacion;
}

static void guardar(struct entrega *entrega, const char *opciones)
{
    char fecha[32];
    time_t ahora = time(NULL);
    strftime(fecha, sizeof fecha, "%FT%TZ", gmtime(&ahora));
    entrega->fecha = copiar(fecha);
    struct contenido archivo;
    FILE *texto = escribir_en(&archivo);
    entrega_escribir(texto, entrega, opciones);
    fclose(texto);

    char *destino = componer("entregas/%s-%s.txt", entrega->alumno, entrega->lab), *anterior = NULL;
    for (int n = 1; !anterior || access(anterior, F_OK) == 0; n++) {
        free(anterior);
        anterior = componer("entregas/%s-%s.anterior-%d.txt", entrega->alumno, entrega->lab, n);
    }
    publicar(archivo, destino, anterior);
    printf("\nEntrega este archivo: %s\n", destino);
    free(anterior);
    free(destino);
    free(archivo.bytes);
}

/* «--mib 88 --n 3» */
static char *opciones_de(const struct rangos *rangos, const char *alumno)
{
    struct contenido opciones;
    FILE *lista = escribir_en(&opciones);
    for (size_t i = 0; i < rangos->n_opciones; i++)
        fprintf(lista, "%s%s %s", i ? " " : "", rangos->opciones[i].nombre,
                NUMERO(valor_de_opcion(&rangos->opciones[i], alumno)));
    fclose(lista);
    return opciones.bytes;
}

static void hacer_practica(struct entrega *entrega, const struct rangos *rangos)
{
    char *opciones = opciones_de(rangos, entrega->alumno);
    printf("%s para %s%s%s. Una página mide %ld bytes.\n", entrega->lab, entrega->alumno,
           *opciones ? ", con " : "", opciones, sysconf(_SC_PAGESIZE));
    entrega->seccion[PREDICCIONES] = pedir_predicciones(rangos, entrega->alumno);

    printf("\nEjecutando %s…\n", entrega->lab);
    volcar();
    struct entorno entorno = {0};
    medir_entorno(&entorno, NULL);
    struct medicion medicion =
        medir((struct encargo){entrega->lab, rangos, &entorno.lectura, .opciones = opciones});
    comparar(rangos, entrega, &medicion);

    entrega->seccion[ENTORNO] = duplicar(entorno.texto);
    entrega->seccion[SALIDA] = duplicar(medicion.ejecucion.salida);
    entrega->seccion[EXPLICACION] = pedir_explicacion();
    guardar(entrega, opciones);
    medicion_liberar(&medicion);
    entorno_liberar(&entorno);
    free(opciones);
}

int practicar(char **argumentos)
{
    const char *alumno = "", *lab = "";
    for (; *argumentos; argumentos++) {
        if (igual(*argumentos, "--alumno"))
            alumno = argumentos[1] ? *++argumentos : "";
        else if (**argumentos == '-' || *lab)
            no_entiendo(*argumentos);
        else
            lab = *argumentos;
    }
    if (!*alumno || !*lab)
        fallar("indica tu identificador y el laboratorio: --alumno ID labNN");
    struct entrega entrega = {.alumno = aceptar_alumno(alumno), .lab = copiar(lab)};
    struct rangos rangos;
    exigir_lab(lab);
    exigir(rangos_abrir(lab, &rangos));
    if (rangos.n_preguntas == 0)
        fallar("expected/%s.txt no tiene preguntas", lab);

    /* Mejor saber ahora que después de contestar que algo impide terminar. */
    exigir_que_compile(lab);
    mkdir("entregas", 0777);
    if (access("entregas/.", W_OK) == -1)
        fallar("no se puede escribir en entregas/");

    setvbuf(stdin, NULL, _IONBF, 0); /* lo que sobre de la entrada es de quien venga después */
    hacer_practica(&entrega, &rangos);
    entrega_liberar(&entrega);
    rangos_liberar(&rangos);
    return EXIT_SUCCESS;
}
