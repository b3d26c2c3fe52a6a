/* scripts/calificar.sh: un filtro, de una carpeta de entregas a una hoja de notas. */
#include "base/orden/argumentos.h"
#include "base/texto.h"
#include "nucleo/aula/asuntos.h"
#include "nucleo/aula/autoria.h"
#include "nucleo/aula/caja.h"
#include "nucleo/aula/clave.h"
#include "nucleo/aula/curso.h"
#include "nucleo/aula/recoger.h"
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

/* Los entregados son los laboratorios que tienen alguna entrega. */
static void rellenar(const struct peticion *peticion, const struct lista *lista, struct clase clase,
                     struct curso entregados)
{
    if (peticion->curso.n)
        rellenar_curso(lista, clase, peticion->curso);
    else if (peticion->lab || peticion->moodle)
        rellenar_tarea(lista, clase, peticion->lab);
    else if (entregados.n > 1 || buscar_las_nuestras(lista, DEL_CURSO) != NINGUNO)
        rellenar_curso(lista, clase, deducir_curso(clase, lista->hoja->cabecera));
    else
        rellenar_tarea(lista, clase, entregados.n ? entregados.pesos[0].lab : "");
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
    struct clase clase = recoger_entregas(peticion.entregas, &baremo);
    clase.intento = peticion.intento;
    apartar_lo_que_no_pesa(clase, peticion.curso);
    apartar_ensayos_si_hay_selladas(clase);
    buscar_remitentes(clase);
    buscar_copias(clase);

    /* La hoja dice de quién es cada archivo, así que se lee antes de elegir entre los intentos. */
    struct lista lista = {0};
    struct curso entregados = deducir_curso(clase, NULL);
    if (ruta_de_la_hoja) {
        lista = peticion.moodle ? leer_moodle(&hoja) : leer_lista(&hoja, clase);
        cruzar(&lista, clase);
    }
    if (peticion.moodle && entregados.n > 1)
        fallar("hay entregas de %s y de %s: di con --lab de cuál son estas notas",
               entregados.pesos[0].lab, entregados.pesos[1].lab);
    if (peticion.rejuzgar) {
        if (clase.intento != EL_MEJOR) /* solo para saber el mejor hay que juzgarlos todos */
            descartar_duplicadas(clase);
        rejuzgar(clase);
    } else if (ruta_de_la_hoja) {
        exigir_que_no_se_rejuzgara(&hoja, clase);
    }
    descartar_duplicadas(clase);

    if (ruta_de_la_hoja)
        rellenar(&peticion, &lista, clase, entregados);
    decir_asuntos(clase, ruta_de_la_hoja != NULL);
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
