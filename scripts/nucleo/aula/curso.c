#include "curso.h"
#include "asuntos.h"
#include "base/texto.h"
#include "frase.h"
#include "nucleo/kit/kit.h"

#include <math.h>

struct curso leer_pesos(char *texto)
{
    struct curso curso = {0};
    double total = 0;
    for (char *valor; (valor = separar(&texto, ","));) {
        char *lab = allanar(separar(&valor, "="));
        if (valor && cumple_patron("*%", valor))
            valor[strlen(valor) - 1] = '\0';
        struct peso peso = {lab, valor ? leer_numero(recortar(valor)) : 1};
        if (!cumple_regex("^[a-z]+[0-9]+$", lab) || !(peso.valor >= 0 && peso.valor <= 1e6))
            fallar("--pesos: no entiendo lo de «%s»; escríbelos como lab07=1,reto05=2.5", lab);
        if (!es_del_kit(lab))
            no_existe(lab);
        for (size_t i = 0; i < curso.n; i++)
            if (igual(curso.pesos[i].lab, lab))
                fallar("--pesos: %s está dos veces", lab);
        total += peso.valor;
        AGREGAR(curso.pesos, curso.n, peso);
    }
    if (total == 0)
        fallar("--pesos: todos son 0");
    return curso;
}

struct curso deducir_curso(struct clase clase, const struct renglon *cabecera)
{
    struct curso curso = {0};
    struct indice entregados = {0};
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        if (nota->lab && !es_ilegible(nota) && nota->problema != OTRO_LABORATORIO)
            indice_anotar(&entregados, nota->lab);
        /* Lo que no se ha podido abrir, ni es de nadie, puede ser una tarea entera. */
        if (nota->sin_abrir && !nota->alumno && !nota->participante && nota->titular == NINGUNO)
            curso.incompleto = true;
    }
    for (const char *const *lab = labs_y_retos(); *lab; lab++)
        if (indice_buscar(&entregados, *lab) != NINGUNO || buscar_titulo(cabecera, *lab) != NINGUNO)
            AGREGAR(curso.pesos, curso.n, ((struct peso){*lab, 1}));
    return curso;
}

/* Lo que el kit calculó la vez anterior, según su frase: «Curso: lab07 75, nota 38.». */
static double calculada(const char *comentario, const char *nombre)
{
    const char *frase = strstr(comentario, DEL_CURSO ": ");
    const char *hallado = frase ? memmem(frase, strcspn(frase, "."), nombre, strlen(nombre)) : NULL;
    if (!hallado)
        return NAN;
    const char *valor = hallado + strlen(nombre);
    return *valor == ' ' && medir_numero(valor + 1) ? primer_numero(valor) : NAN;
}

struct apartado {
    struct peso peso;
    size_t columna;
    struct tarea tarea;
};

static const char *por_que_falta(const struct nota *nota, struct tarea tarea)
{
    if (!nota)
        return tarea.completa ? "sin entrega" : "en duda";
    return nota->problema ? NOMBRE_DEL_PROBLEMA[nota->problema] : "sin medir";
}

/* Rellena su celda y su parte de la frase. Devuelve lo que cuenta, o NAN si decide el docente. */
static double rellenar_apartado(const struct lista *lista, size_t numero,
                                const struct apartado *apartado, const char *comentario,
                                FILE *frase)
{
    const struct persona *persona = &lista->personas[numero];
    struct nota *nota = apartado->tarea.de[numero];
    const char *lab = apartado->peso.lab, *quien = componer("%s en %s", nombre_de(persona), lab);
    struct casilla_de_nota casilla = {persona->renglon, apartado->columna, quien};
    /* Hoy puede venir solo una parte de las entregas, y las demás conservan su nota. */
    double anterior = calculada(comentario, lab);
    double nueva = nota && nota->lab ? puntos_de(nota) : anterior;
    rellenar_casilla(lista, casilla, anterior, nueva);
    apuntar_casilla(casilla, nota, apartado->tarea.completa);

    const char *celda = texto_de(persona->renglon, apartado->columna);
    bool a_mano = !esta_sin_nota(celda) && leer_nota(celda) != nueva;
    fprintf(frase, "%s %s%s, ", lab,
            isnan(nueva) ? por_que_falta(nota, apartado->tarea) : NUMERO(nueva),
            a_mano ? " (cambiada a mano)" : "");
    if (esta_sin_nota(celda))
        return !nota && apartado->tarea.completa ? 0 : NAN;
    if (isnan(leer_nota(celda)))
        apuntar_asunto(NO_SON_NUMEROS, "%s («%s»)", quien, celda);
    return leer_nota(celda);
}

static void rellenar_persona(const struct lista *lista, size_t numero,
                             const struct apartado *apartados, struct curso curso, size_t nuestras)
{
    struct renglon *renglon = lista->personas[numero].renglon;
    const char *antes = crudo_de(renglon, nuestras + EL_COMENTARIO), *estado = "sin entrega";
    struct contenido frase;
    FILE *texto = escribir_en(&frase);
    fputs(DEL_CURSO ": ", texto);
    double suma = 0, pesos = 0, sin_uso;
    for (const struct apartado *a = apartados; a < apartados + curso.n; a++) {
        double puntos = rellenar_apartado(lista, numero, a, antes, texto);
        if (a->peso.valor > 0) /* lo que no pesa tampoco deja la media pendiente */
            suma += a->peso.valor * puntos;
        pesos += a->peso.valor;
        if (a->tarea.de[numero] || *texto_de(renglon, a->columna))
            estado = "calificada";
    }
    double media = curso.incompleto ? NAN : floor(redondear(suma / pesos) + 0.5);
    if (isnan(media))
        estado = "pendiente";
    fprintf(texto, "nota %s.", isnan(media) ? estado : NUMERO(media));
    fclose(texto);

    struct casilla_de_nota casilla = {renglon, nuestras, nombre_de(&lista->personas[numero])};
    rellenar_casilla(lista, casilla, calculada(antes, "nota"), media);
    poner_estado(renglon, nuestras + EL_ESTADO, estado);
    poner_celda(renglon, nuestras + EL_COMENTARIO,
                cambiar_frase(antes, "", frase.bytes, NULL, &sin_uso));
    for (const struct apartado *a = apartados; a < apartados + curso.n; a++)
        marcar_si_se_rejuzgo(renglon, nuestras + EL_COMENTARIO, a->tarea.de[numero]);
}

void rellenar_curso(const struct lista *lista, struct clase clase, struct curso curso)
{
    size_t nuestras = preparar_las_nuestras(lista, DEL_CURSO);
    struct renglon *cabecera = lista->hoja->cabecera;
    for (const struct peso *peso = curso.pesos; peso < curso.pesos + curso.n; peso++) {
        apuntar_asunto(PESOS, "%s con peso %s", peso->lab, NUMERO(peso->valor));
        if (buscar_titulo(cabecera, peso->lab) != NINGUNO)
            continue;
        for (size_t i = 0; i < lista->n; i++)
            insertar_celda(lista->personas[i].renglon, nuestras, "");
        insertar_celda(cabecera, nuestras++, peso->lab);
    }
    if (curso.incompleto)
        avisar(
            "nadie tiene nota del curso, porque lo que no se abre puede ser una tarea entera: "
            "cámbialo, quítalo o da --pesos");
    struct apartado *apartados = pedir(curso.n, sizeof *apartados);
    for (size_t i = 0; i < curso.n; i++) {
        const char *lab = curso.pesos[i].lab;
        apartados[i] = (struct apartado){curso.pesos[i], buscar_titulo(cabecera, lab),
                                         reunir_tarea(lista, clase, lab)};
    }
    for (size_t i = 0; i < lista->n; i++)
        rellenar_persona(lista, i, apartados, curso, nuestras);
}
