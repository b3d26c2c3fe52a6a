#include "caja.h"
#include "base/texto.h"
#include "clave.h"
#include "dialogo.h"
#include "nucleo/formato/sello.h"
#include "nucleo/kit/kit.h"
#include "nucleo/rangos/plan.h"

#include <math.h>
#include <stdlib.h>

#define MARGEN 0.10
#define ROTULO_DE_CAJA "Caja del intento "
#define ROTULO_DE_SELLADA "Caja sellada con la clave "
#define LAS_CLASES "perdidos, caché, mapeos, hilos, memfd o huecos"

enum { MAX_CAJA_MIB = 16 };

static const struct {
    const char *nombre, *se_dice, *se_nota;
} CLASES[CLASES_DE_FALLO] = {
    [PERDIDOS] =
        {"perdidos", "^(bloques? )?perdid[oa]s?$|^bloques$",
         "Crece el heap, también con un solo cliente, y Memcheck da los bloques por perdidos."},
    [CACHE] = {"caché", "^(una )?cache( que solo crece)?$",
               "Crece el heap, solo con clientes nuevos, y los bloques siguen siendo alcanzables."},
    [MAPEOS] = {"mapeos", "^(mapeos?|mmap)$",
                "Crece la memoria anónima fuera del heap, sin que haya más hilos."},
    [HILOS] = {"hilos", "^hilos?$", "Crece el número de hilos, y cada uno ocupa su pila."},
    [MEMFD] = {"memfd", "^(un )?memfd$",
               "No crece el RSS, sino un archivo en RAM: mira /proc/PID/fd."},
    [HUECOS] = {"huecos", "^huecos?$", "Crece el heap, pero no lo que está en uso dentro de él."},
};

static const char *const NO_ES_UN_FALLO[] = {
    [CACHE_ACOTADA] = "llena una caché acotada: crece al principio, y luego se para",
    [RESERVA] = "reserva direcciones, pero no las toca: no ocupan RAM",
    [PICO] = "da un pico breve, y lo devuelve todo",
    [INOCUA] = "no se queda con nada",
};

/* La orden sola no puntúa, porque se adivina. Para el resumen del docente, son estas preguntas. */
static const struct pregunta PREGUNTAS[FALLOS_DE_LA_CAJA][2] = {
    {{1, .enunciado = "Un fallo de una orden: su clase"},
     {2, .enunciado = "Un fallo de una orden: sus bytes"}},
    {{3, .enunciado = "El otro fallo de una orden: su clase"},
     {4, .enunciado = "El otro fallo de una orden: sus bytes"}},
    {{5, .enunciado = "El fallo de dos órdenes: su clase"},
     {6, .enunciado = "El fallo de dos órdenes: sus bytes"}},
};

char *etiqueta_de(struct turno turno)
{
    char *alumno = enderezar_comillas(identidad(turno.alumno)); /* como al leer una entrega */
    return componer(ROTULO_DE_CAJA "%d de %s", turno.intento, alumno);
}

char *etiqueta_sellada(const char *clave)
{
    return componer(ROTULO_DE_SELLADA "%s", clave);
}

/* El texto de un programa que empieza con ese rótulo, o "". */
static const char *etiqueta_escrita(const char *ruta, const char *rotulo)
{
    struct contenido programa;
    if (!leer_archivo(ruta, MAX_CAJA_MIB, &programa))
        return "";
    const char *escrita = memmem(programa.bytes, programa.n, rotulo, strlen(rotulo));
    return escrita ? escrita : "";
}

int intento_de_la_caja(const char *ruta, const char *alumno)
{
    const char *escrita = etiqueta_escrita(ruta, ROTULO_DE_CAJA);
    int intento = *escrita ? (int)strtol(escrita + strlen(ROTULO_DE_CAJA), NULL, 10) : 0;
    return igual(escrita, etiqueta_de((struct turno){alumno, intento})) ? intento : 0;
}

/* NULL si la etiqueta no es de una sellada. Un editor puede haberle cambiado las mayúsculas. */
static char *clave_en(const char *etiqueta)
{
    etiqueta += strspn(etiqueta, "\n");
    if (strncasecmp(etiqueta, ROTULO_DE_SELLADA, strlen(ROTULO_DE_SELLADA)) != 0)
        return NULL;
    const char *clave = etiqueta + strlen(ROTULO_DE_SELLADA);
    return allanar(componer("%.*s", (int)strcspn(clave, " \n"), clave));
}

char *clave_de_la_caja(const char *ruta)
{
    return clave_en(etiqueta_escrita(ruta, ROTULO_DE_SELLADA));
}

static const char *nombrar_ordenes(int previa, int orden)
{
    if (previa == SIN_ORDEN)
        return NOMBRE_DE_ORDEN[orden];
    return componer("%s %s", NOMBRE_DE_ORDEN[previa], NOMBRE_DE_ORDEN[orden]);
}

static const char *entender_ordenes(const char *tecleada, const char *unidad)
{
    static const char SEPARADORES[] = " ,;+->";
    (void)unidad;
    int n = 0, previa = SIN_ORDEN, orden = SIN_ORDEN;
    for (char *p = strtok(llano(tecleada), SEPARADORES); p; p = strtok(NULL, SEPARADORES)) {
        if (cumple_regex("^(y|luego|despues|→)$", p))
            continue;
        previa = orden;
        orden = buscar_orden(p);
        n++;
    }
    if (orden != SIN_ORDEN && (n == 1 || (n == 2 && previa != SIN_ORDEN)))
        return nombrar_ordenes(previa, orden);
    quejarse("Escribe una orden de la caja, o dos, sin su número: «abrir», o «abrir cerrar».");
    return NULL;
}

static const char *entender_clase(const char *tecleada, const char *unidad)
{
    (void)unidad;
    for (int i = 0; i < CLASES_DE_FALLO; i++)
        if (cumple_regex(CLASES[i].se_dice, llano(tecleada)))
            return CLASES[i].nombre;
    quejarse("Escribe una de estas: " LAS_CLASES ".");
    return NULL;
}

struct contenido pedir_hallazgos(void)
{
    struct contenido hallazgos;
    FILE *lista = escribir_en(&hallazgos);
    for (int i = 1; i <= FALLOS_DE_LA_CAJA; i++) {
        printf("\nFallo %d de %d.\n", i, FALLOS_DE_LA_CAJA);
        fputs(preguntar("Su orden, o las dos si van seguidas", entender_ordenes, NULL), lista);
        fprintf(lista, " | %s", preguntar("Su clase (" LAS_CLASES ")", entender_clase, NULL));
        fprintf(lista, " | %s\n",
                preguntar("Sus bytes por orden (vale «300 KiB»)", entender_cifra, "B"));
    }
    fclose(lista);
    return hallazgos;
}

struct fallo_dicho {
    const char *ordenes, *clase;
    double bytes;
};

/* La siguiente línea «órdenes | clase | bytes». Si no la hay, un hallazgo que no acierta nada. */
static struct fallo_dicho leer_hallazgo(char **resto)
{
    char *linea = separar(resto, "\n");
    while (linea && !*linea)
        linea = separar(resto, "\n");
    const char *ordenes = separar(&linea, "|"), *clase = separar(&linea, "|");
    return linea ? (struct fallo_dicho){ordenes, clase, primer_numero(linea)}
                 : (struct fallo_dicho){"", "", NAN};
}

static void anotar(struct nota *nota, const struct pregunta *pregunta, bool acierto)
{
    nota->aciertos += acierto;
    AGREGAR(nota->respuestas, nota->n_respuestas,
            ((struct respuesta){.pregunta = pregunta, .acierto = acierto}));
}

/* Solo cuenta el primer hallazgo que lo nombra: repetir una orden no da más oportunidades. */
static void corregir_fallo(struct nota *nota, const struct papel *fallo,
                           const struct pregunta *preguntas, const struct fallo_dicho *hallazgos,
                           FILE *pagina)
{
    const char *ordenes = nombrar_ordenes(fallo->previa, fallo->orden);
    const struct fallo_dicho *suyo = NULL;
    for (int i = 0; i < FALLOS_DE_LA_CAJA && !suyo; i++)
        if (igual(hallazgos[i].ordenes, ordenes))
            suyo = &hallazgos[i];
    double bytes = (double)fallo->bytes;
    bool con_su_clase = suyo && igual(suyo->clase, llano(CLASES[fallo->efecto].nombre));
    bool con_sus_bytes = suyo && fabs(suyo->bytes - bytes) <= MARGEN * bytes;
    anotar(nota, &preguntas[0], con_su_clase);
    anotar(nota, &preguntas[1], con_sus_bytes);

    fprintf(pagina, "\n«%s»: %s, %zu B (%zu KiB) cada vez.\n", ordenes,
            CLASES[fallo->efecto].nombre, fallo->bytes, fallo->bytes / KIB);
    if (suyo) {
        fprintf(pagina, "  La clase: %s. Los bytes: %s", con_su_clase ? "acertaste" : "no",
                con_sus_bytes ? "acertaste" : "no");
        fprintf(pagina, isnan(suyo->bytes) ? ".\n" : ", con %s B.\n", NUMERO(suyo->bytes));
    } else {
        fputs("  No lo encontraste.\n", pagina);
    }
    if (!con_su_clase)
        fprintf(pagina, "  %s\n", CLASES[fallo->efecto].se_nota);
    if (suyo && !con_sus_bytes)
        fprintf(pagina,
                "  La cuenta: de 100 veces a 200 crece %zu KiB; %zu × 1024 / 100 = %zu B.\n",
                100 * fallo->bytes / KIB, 100 * fallo->bytes / KIB, fallo->bytes);
}

static void explicar_pista_falsa(const struct plan *plan, const char *ordenes, FILE *pagina)
{
    for (const struct papel *p = plan->papeles; p < plan->papeles + ORDENES_DE_LA_CAJA; p++) {
        if (p->orden != buscar_orden(ordenes))
            continue;
        if (p->efecto >= CLASES_DE_FALLO)
            fprintf(pagina, "\n«%s» %s.\n", ordenes, NO_ES_UN_FALLO[p->efecto]);
        else if (p->previa != SIN_ORDEN)
            fprintf(pagina, "\n«%s» sola no falla: necesita otra orden delante.\n", ordenes);
    }
}

/* Si no se puede corregir, lo deja dicho en la nota y devuelve NULL. */
static char *etiqueta_que_vale(struct nota *nota, const struct entrega *entrega,
                               struct contenido secreto)
{
    const char *clave = clave_en(entrega->seccion[SALIDA].bytes);
    nota->sellada = clave != NULL;
    if (!clave && !secreto.bytes)
        return etiqueta_de((struct turno){entrega->alumno, entrega->intento});
    if (!clave)
        marcar(nota, OTRA_CLAVE, "es un ensayo, hecho sin clave");
    else if (!secreto.bytes)
        marcar(nota, SELLADA, "la caja está sellada, y solo se califica con --secreto");
    else if (!igual(clave, clave_de(secreto, entrega->alumno)))
        marcar(nota, OTRA_CLAVE, "su clave no es la que da este secreto para ese identificador");
    else
        return etiqueta_sellada(clave);
    return NULL;
}

void corregir_caja(struct nota *nota, const struct entrega *entrega, struct contenido secreto)
{
    char *etiqueta = etiqueta_que_vale(nota, entrega, secreto);
    if (!etiqueta)
        return;
    struct plan plan = plan_de(etiqueta);
    struct fallo_dicho hallazgos[FALLOS_DE_LA_CAJA];
    char *resto = llano(entrega->seccion[TRABAJO].bytes);
    for (int i = 0; i < FALLOS_DE_LA_CAJA; i++)
        hallazgos[i] = leer_hallazgo(&resto);

    struct contenido texto;
    FILE *pagina = escribir_en(&texto);
    for (int i = 0; i < FALLOS_DE_LA_CAJA; i++)
        corregir_fallo(nota, &plan.papeles[i], PREGUNTAS[i], hallazgos, pagina);
    for (int i = 0; i < FALLOS_DE_LA_CAJA; i++)
        explicar_pista_falsa(&plan, hallazgos[i].ordenes, pagina);
    fclose(pagina);
    nota->correccion = texto.bytes;
    nota->puntos = (int)lround(100.0 * nota->aciertos / (double)nota->n_respuestas);
}

void apartar_ensayos_si_hay_selladas(struct clase clase)
{
    bool hay_selladas = false;
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++)
        hay_selladas |= nota->problema == SELLADA;
    for (struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++)
        if (hay_selladas && !nota->problema && es_caja(nota->lab))
            marcar(nota, OTRA_CLAVE, "es un ensayo, y en esta clase hay cajas selladas");
}
