#include "caja.h"
#include "base/texto.h"
#include "clave.h"
#include "dialogo.h"
#include "nucleo/formato/sello.h"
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
    char *etiqueta = componer(ROTULO_DE_CAJA "%d de %s", turno.intento, alumno);
    soltar(alumno);
    return etiqueta;
}

char *etiqueta_sellada(const char *clave)
{
    return componer(ROTULO_DE_SELLADA "%s", clave);
}

/* El texto de un programa que empieza con ese rótulo, o "". Hay que liberarlo. */
static char *etiqueta_escrita(const char *ruta, const char *rotulo)
{
    struct contenido programa;
    if (!leer_archivo(ruta, MAX_CAJA_MIB, &programa))
        return copiar("");
    const char *escrita = memmem(programa.bytes, programa.n, rotulo, strlen(rotulo));
    char *etiqueta = copiar(escrita ? escrita : "");
    soltar(programa.bytes);
    return etiqueta;
}

int intento_de_la_caja(const char *ruta, const char *alumno)
{
    char *escrita = etiqueta_escrita(ruta, ROTULO_DE_CAJA);
    int intento = *escrita ? (int)strtol(escrita + strlen(ROTULO_DE_CAJA), NULL, 10) : 0;
    char *suya = etiqueta_de((struct turno){alumno, intento});
    if (!igual(escrita, suya))
        intento = 0;
    soltar(suya);
    soltar(escrita);
    return intento;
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
    char *escrita = etiqueta_escrita(ruta, ROTULO_DE_SELLADA), *clave = clave_en(escrita);
    soltar(escrita);
    return clave;
}

static char *entender_ordenes(const char *tecleada, const char *unidad)
{
    (void)unidad;
    char *copia = llano(tecleada), *dichas = NULL;
    int n = 0, ordenes[2];
    for (char *palabra = strtok(copia, " ,;+->"); palabra; palabra = strtok(NULL, " ,;+->"))
        if (!cumple_regex("^(y|luego|despues|→)$", palabra))
            ordenes[n++ % 2] = buscar_orden(palabra);
    if (n == 1 && ordenes[0] != SIN_ORDEN)
        dichas = copiar(NOMBRE_DE_ORDEN[ordenes[0]]);
    else if (n == 2 && ordenes[0] != SIN_ORDEN && ordenes[1] != SIN_ORDEN)
        dichas = componer("%s %s", NOMBRE_DE_ORDEN[ordenes[0]], NOMBRE_DE_ORDEN[ordenes[1]]);
    else
        quejarse("Escribe una orden de la caja, o dos, sin su número: «abrir», o «abrir cerrar».");
    soltar(copia);
    return dichas;
}

static char *entender_clase(const char *tecleada, const char *unidad)
{
    (void)unidad;
    char *llana = llano(tecleada), *clase = NULL;
    for (int i = 0; i < CLASES_DE_FALLO && !clase; i++)
        if (cumple_regex(CLASES[i].se_dice, llana))
            clase = copiar(CLASES[i].nombre);
    soltar(llana);
    if (!clase)
        quejarse("Escribe una de estas: " LAS_CLASES ".");
    return clase;
}

struct contenido pedir_hallazgos(void)
{
    struct contenido hallazgos;
    FILE *lista = escribir_en(&hallazgos);
    for (int i = 1; i <= FALLOS_DE_LA_CAJA; i++) {
        printf("\nFallo %d de %d.\n", i, FALLOS_DE_LA_CAJA);
        char *ordenes = preguntar("Su orden, o las dos si van seguidas", entender_ordenes, NULL);
        char *clase = preguntar("Su clase (" LAS_CLASES ")", entender_clase, NULL);
        char *bytes = preguntar("Sus bytes por orden (vale «300 KiB»)", entender_cifra, "B");
        fprintf(lista, "%s | %s | %s\n", ordenes, clase, bytes);
        soltar(bytes);
        soltar(clase);
        soltar(ordenes);
    }
    fclose(lista);
    return hallazgos;
}

struct hallazgo {
    const char *ordenes, *clase;
    double bytes;
};

static char *ordenes_de(const struct papel *fallo)
{
    if (fallo->previa == SIN_ORDEN)
        return copiar(NOMBRE_DE_ORDEN[fallo->orden]);
    return componer("%s %s", NOMBRE_DE_ORDEN[fallo->previa], NOMBRE_DE_ORDEN[fallo->orden]);
}

static void anotar(struct nota *nota, const struct pregunta *pregunta, bool acierto)
{
    nota->aciertos += acierto;
    AGREGAR(nota->respuestas, nota->n_respuestas,
            ((struct respuesta){.pregunta = pregunta, .acierto = acierto}));
}

/* Solo cuenta el primer hallazgo que lo nombra: repetir una orden no da más oportunidades. */
static void corregir_fallo(struct nota *nota, const struct papel *fallo,
                           const struct pregunta *preguntas, const struct hallazgo *hallazgos,
                           FILE *pagina)
{
    char *ordenes = ordenes_de(fallo), *clase = llano(CLASES[fallo->efecto].nombre);
    const struct hallazgo *suyo = NULL;
    for (int i = 0; i < FALLOS_DE_LA_CAJA && !suyo; i++)
        if (igual(hallazgos[i].ordenes, ordenes))
            suyo = &hallazgos[i];
    double bytes = (double)fallo->bytes;
    bool con_su_clase = suyo && igual(suyo->clase, clase);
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
    soltar(clase);
    soltar(ordenes);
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
    char *clave = clave_en(entrega->seccion[SALIDA].bytes), *etiqueta = NULL;
    char *suya = clave && secreto.bytes ? clave_de(secreto, entrega->alumno) : NULL;
    nota->sellada = clave != NULL;
    if (!clave && !secreto.bytes)
        etiqueta = etiqueta_de((struct turno){entrega->alumno, entrega->intento});
    else if (!clave)
        marcar(nota, OTRA_CLAVE, "es un ensayo, hecho sin clave");
    else if (!suya)
        marcar(nota, SELLADA, "la caja está sellada, y solo se califica con --secreto");
    else if (!igual(clave, suya))
        marcar(nota, OTRA_CLAVE, "su clave no es la que da este secreto para ese identificador");
    else
        etiqueta = etiqueta_sellada(clave);
    soltar(suya);
    soltar(clave);
    return etiqueta;
}

void corregir_caja(struct nota *nota, const struct entrega *entrega, struct contenido secreto)
{
    char *etiqueta = etiqueta_que_vale(nota, entrega, secreto);
    if (!etiqueta)
        return;
    struct plan plan = plan_de(etiqueta);
    struct contenido copia = duplicar(entrega->seccion[TRABAJO]), texto;
    struct hallazgo hallazgos[FALLOS_DE_LA_CAJA];
    char *resto = copia.bytes;
    for (int i = 0; i < FALLOS_DE_LA_CAJA; i++) {
        char *linea = separar(&resto, "\n");
        while (linea && !*linea)
            linea = separar(&resto, "\n");
        linea = linea ? allanar(linea) : NULL;
        const char *ordenes = separar(&linea, "|"), *clase = separar(&linea, "|");
        hallazgos[i] = linea ? (struct hallazgo){ordenes, clase, primer_numero(linea)}
                             : (struct hallazgo){"", "", NAN};
    }

    FILE *pagina = escribir_en(&texto);
    for (int i = 0; i < FALLOS_DE_LA_CAJA; i++)
        corregir_fallo(nota, &plan.papeles[i], PREGUNTAS[i], hallazgos, pagina);
    for (int i = 0; i < FALLOS_DE_LA_CAJA; i++)
        explicar_pista_falsa(&plan, hallazgos[i].ordenes, pagina);
    fclose(pagina);
    nota->correccion = texto.bytes;
    nota->puntos = (int)lround(100.0 * nota->aciertos / (double)nota->n_respuestas);
    soltar(copia.bytes);
    soltar(etiqueta);
}
