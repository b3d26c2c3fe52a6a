/* scripts/calificar.sh: un filtro, de una carpeta de entregas a una hoja de notas. */
#include "base/orden/argumentos.h"
#include "base/texto.h"
#include "nucleo/aula/autoria.h"
#include "nucleo/aula/buzon.h"
#include "nucleo/aula/clave.h"
#include "nucleo/aula/frase.h"
#include "nucleo/aula/libreta.h"
#include "nucleo/aula/parte.h"
#include "nucleo/kit/kit.h"
#include "ordenes.h"
#include "rejuzgar.h"

#include <stdlib.h>
#include <sys/stat.h>

struct peticion {
    char *entregas, *lab, *lista, *moodle, *comentarios, *secreto, *salida;
    bool rejuzgar;
    enum intento intento;
    struct curso curso; /* vacío sin --pesos */
};

static enum intento leer_intento(char *texto)
{
    static const char *const NOMBRES[] = {
        [EL_ULTIMO] = "ultimo", [EL_PRIMERO] = "primero", [EL_MEJOR] = "mejor"};
    for (enum intento i = EL_MEJOR; i < CUANTOS(NOMBRES); i++)
        if (igual(allanar(texto), NOMBRES[i]))
            return i;
    fallar("--intento es mejor, ultimo o primero, y no «%s»", texto);
}

static struct peticion leer_peticion(char **argumentos)
{
    struct peticion peticion = {0};
    char *pesos = NULL, *intento = NULL;
    const struct admitida opciones[] = {
        {"lab", .valor = &peticion.lab},         {"lista", .valor = &peticion.lista},
        {"moodle", .valor = &peticion.moodle},   {"comentarios", .valor = &peticion.comentarios},
        {"secreto", .valor = &peticion.secreto}, {"pesos", .valor = &pesos},
        {"intento", .valor = &intento},          {"rejuzgar", .puesta = &peticion.rejuzgar},
        {"salida", .valor = &peticion.salida}};
    size_t n = leer_argumentos(argumentos, opciones, CUANTOS(opciones));
    if (n != 1)
        fallar("indica una carpeta, o un ZIP%s; mira --ayuda",
               n ? ", y solo uno: si son varios, júntalos en una carpeta" : "");
    peticion.entregas = argumentos[0];
    if (peticion.lista && peticion.moodle)
        fallar("o --lista o --moodle, pero no las dos");
    if (pesos && (!peticion.lista || peticion.lab))
        fallar("--pesos es para la hoja del curso: va con --lista, y sin --lab");
    struct stat estado;
    if (peticion.salida && stat(peticion.salida, &estado) == 0 && !S_ISREG(estado.st_mode))
        fallar("--salida: %s no es un archivo normal", peticion.salida);
    if (pesos)
        peticion.curso = leer_pesos(pesos);
    if (intento)
        peticion.intento = leer_intento(intento);
    if (peticion.lab) {
        if (!es_caja(allanar(peticion.lab)))
            exigir_lab(peticion.lab);
        peticion.lab = nombre_del_lab(peticion.lab);
    }
    return peticion;
}

static void apartar_lo_que_no_pesa(struct clase clase, struct curso curso)
{
    for (struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        bool pesa = nota->problema || !curso.n;
        for (size_t i = 0; i < curso.n && !pesa; i++)
            pesa = igual(curso.pesos[i].lab, nota->lab);
        if (!pesa)
            marcar(nota, OTRO_LABORATORIO, "no está en --pesos");
    }
}

/* Solo hay que juzgar todos los intentos si cuenta el mejor. */
static void decidir(struct clase clase, bool con_rejuicio)
{
    if (clase.intento != EL_MEJOR)
        descartar_duplicadas(clase);
    if (con_rejuicio)
        rejuzgar(clase);
    if (clase.intento == EL_MEJOR)
        descartar_duplicadas(clase);
}

/* Los labs son los que tienen alguna entrega. */
static void rellenar(struct peticion *peticion, struct hoja *hoja, const struct cruce *cruce,
                     struct curso labs)
{
    bool del_curso = labs.n > 1 || buscar_las_nuestras(hoja, cruce, DEL_CURSO) != NINGUNO;
    if (peticion->lista && del_curso && !peticion->lab && !peticion->curso.n)
        peticion->curso = curso_completo(hoja, cruce->clase);
    if (peticion->moodle)
        rellenar_moodle(hoja, cruce);
    else if (peticion->curso.n)
        rellenar_curso(hoja, cruce, peticion->curso);
    else if (peticion->lab)
        rellenar_lista(hoja, cruce, peticion->lab);
    else
        rellenar_lista(hoja, cruce, labs.n ? labs.pesos[0].lab : "");
}

/* Un archivo que ya existe queda como ARCHIVO.anterior, y el nuevo no es más público que él. */
static void entregar(struct contenido csv, const char *salida)
{
    if (!salida || igual(salida, "-")) {
        fwrite(csv.bytes, 1, csv.n, stdout);
        return;
    }
    struct stat estado;
    char *real = ruta_real(salida); /* un enlace debe seguir siéndolo */
    if (real && stat(real, &estado) == 0)
        umask(~estado.st_mode & 0077);
    publicar(csv, real ? ruta_corta(real) : salida, NULL);
}

int calificar(char **argumentos)
{
    struct peticion peticion = leer_peticion(argumentos);
    const char *ruta_de_la_hoja = peticion.moodle ? peticion.moodle : peticion.lista;
    struct hoja hoja = ruta_de_la_hoja ? hoja_abrir(ruta_de_la_hoja) : (struct hoja){0};
    struct baremo baremo = baremo_abrir(peticion.lab);
    if (peticion.secreto)
        baremo.secreto = leer_secreto(peticion.secreto);
    struct clase clase = vaciar_buzon(peticion.entregas, &baremo);
    clase.intento = peticion.intento;
    apartar_lo_que_no_pesa(clase, peticion.curso);
    buscar_remitentes(clase);
    buscar_copias(clase);

    struct cruce cruce = {.clase = clase};
    struct curso labs = curso_completo(NULL, clase);
    if (peticion.moodle)
        leer_moodle(&hoja, &cruce);
    else if (peticion.lista)
        leer_lista(&hoja, &cruce);
    if (peticion.moodle && labs.n > 1)
        fallar("hay entregas de %s y de %s: di con --lab de cuál son estas notas",
               labs.pesos[0].lab, labs.pesos[1].lab);
    if (ruta_de_la_hoja && !peticion.rejuzgar)
        exigir_que_no_se_rejuzgara(&hoja, clase);
    decidir(clase, peticion.rejuzgar);

    if (ruta_de_la_hoja)
        rellenar(&peticion, &hoja, &cruce, labs);
    dar_parte(clase, ruta_de_la_hoja != NULL);
    if (peticion.comentarios)
        escribir_comentarios(peticion.comentarios, clase);

    struct contenido csv; /* sale al final, para que un error no deje media hoja */
    FILE *texto = escribir_en(&csv);
    if (ruta_de_la_hoja)
        hoja_escribir(texto, &hoja);
    else
        escribir_notas(texto, clase);
    fclose(texto);
    entregar(csv, peticion.salida);

    return EXIT_SUCCESS;
}
