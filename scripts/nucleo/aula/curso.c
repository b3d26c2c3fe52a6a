/* La lista de todo el curso: una columna por laboratorio, y su media. */
#include "base/texto.h"
#include "frase.h"
#include "libreta.h"
#include "nucleo/kit/kit.h"
#include "parte.h"

#include <math.h>
#include <stdlib.h>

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

static bool hay_entregas(struct clase clase, const char *lab)
{
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++)
        if (nota->lab && igual(nota->lab, lab) && !es_ilegible(nota) &&
            nota->problema != OTRO_LABORATORIO)
            return true;
    return false;
}

/* Lo que no se ha podido abrir, ni es de nadie, puede ser la descarga de una tarea entera. */
static bool puede_faltar_un_lab(struct clase clase)
{
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++)
        if (nota->sin_abrir && !nota->alumno && !nota->participante && nota->titular == NINGUNO)
            return true;
    return false;
}

struct curso curso_completo(const struct hoja *hoja, struct clase clase)
{
    struct curso curso = {.incompleto = puede_faltar_un_lab(clase)};
    for (const char *const *lab = labs_y_retos(); *lab; lab++)
        if (hay_entregas(clase, *lab) || (hoja && buscar_titulo(hoja->cabecera, *lab) != NINGUNO))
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

struct columna {
    struct peso peso;
    size_t numero;
    struct tarea tarea;
};

static const char *por_que_falta(const struct nota *nota, struct tarea tarea)
{
    if (!nota)
        return tarea.completa ? "sin entrega" : "en duda";
    return nota->problema ? NOMBRE_DEL_PROBLEMA[nota->problema] : "sin medir";
}

static void poner_puntos(struct renglon *renglon, size_t columna, double puntos)
{
    poner_celda(renglon, columna, isnan(puntos) ? "" : NUMERO(puntos));
}

/* Rellena su celda y devuelve lo que cuenta: NAN si ha de decidirlo el docente. */
static double rellenar_lab(const struct persona *persona, struct nota *nota,
                           const struct columna *columna, const char *comentario, FILE *frase)
{
    const char *lab = columna->peso.lab;
    double anterior = calculada(comentario, lab), nueva = puntos_de(nota);
    if (!nota || !nota->lab) /* hoy puede venir solo una parte de las entregas */
        nueva = anterior;
    char *quien = componer("%s en %s", nombre_de(persona), lab);
    if (se_sustituye(quien, texto_de(persona->renglon, columna->numero), anterior, nueva))
        poner_puntos(persona->renglon, columna->numero, nueva);
    const char *celda = texto_de(persona->renglon, columna->numero);
    apuntar_fila(quien, celda, nota, columna->tarea.completa);
    if (!esta_sin_nota(celda) && isnan(leer_nota(celda)))
        apuntar_asunto(NO_SON_NUMEROS, "%s («%s»)", quien, celda);

    fprintf(frase, "%s %s", lab,
            isnan(nueva) ? por_que_falta(nota, columna->tarea) : NUMERO(nueva));
    if (!esta_sin_nota(celda)) {
        fputs(leer_nota(celda) == nueva ? ", " : " (cambiada a mano), ", frase);
        return leer_nota(celda);
    }
    fputs(", ", frase);
    return !nota && columna->tarea.completa ? 0 : NAN;
}

static void rellenar_persona(const struct cruce *cruce, size_t numero,
                             const struct columna *columnas, struct curso curso, size_t nuestras)
{
    const struct persona *persona = &cruce->personas[numero];
    struct renglon *renglon = persona->renglon;
    char *antes = crudo_de(renglon, nuestras + EL_COMENTARIO);
    struct contenido frase;
    FILE *texto = escribir_en(&frase);
    fputs(DEL_CURSO ": ", texto);
    double suma = 0, pesos = 0;
    const char *estado = "sin entrega";
    for (const struct columna *c = columnas; c < columnas + curso.n; c++) {
        double puntos = rellenar_lab(persona, c->tarea.de[numero], c, antes, texto);
        if (c->peso.valor > 0) /* lo que no pesa tampoco deja la media pendiente */
            suma += c->peso.valor * puntos;
        pesos += c->peso.valor;
        if (c->tarea.de[numero] || *texto_de(renglon, c->numero))
            estado = "calificada";
    }
    double media = floor(redondear(suma / pesos) + 0.5), sin_uso;
    if (curso.incompleto)
        media = NAN;
    if (isnan(media))
        estado = "pendiente";
    fprintf(texto, "nota %s.", isnan(media) ? estado : NUMERO(media));
    fclose(texto);

    if (se_sustituye(nombre_de(persona), texto_de(renglon, nuestras), calculada(antes, "nota"),
                     media))
        poner_puntos(renglon, nuestras, media);
    poner_estado(renglon, nuestras + EL_ESTADO, estado);
    char *comentario = cambiar_frase(antes, "", frase.bytes, NULL, &sin_uso);
    poner_celda(renglon, nuestras + EL_COMENTARIO, comentario);
    for (const struct columna *c = columnas; c < columnas + curso.n; c++)
        marcar_si_se_rejuzgo(renglon, nuestras + EL_COMENTARIO, c->tarea.de[numero]);
}

void rellenar_curso(struct hoja *hoja, const struct cruce *cruce, struct curso curso)
{
    size_t nuestras = buscar_las_nuestras(hoja, cruce, DEL_CURSO);
    if (!hoja->cabecera)
        hoja->cabecera = &hoja->antepuesta;
    if (nuestras == NINGUNO)
        nuestras = anadir_las_nuestras(hoja, cruce);

    struct columna *columnas = pedir(curso.n, sizeof *columnas);
    for (size_t i = 0; i < curso.n; i++) {
        struct peso peso = curso.pesos[i];
        apuntar_asunto(PESOS, "%s con peso %s", peso.lab, NUMERO(peso.valor));
        if (buscar_titulo(hoja->cabecera, peso.lab) != NINGUNO)
            continue;
        for (size_t j = 0; j < cruce->n; j++)
            insertar_celda(cruce->personas[j].renglon, nuestras, "");
        insertar_celda(hoja->cabecera, nuestras++, peso.lab);
    }
    if (curso.incompleto)
        avisar(
            "nadie tiene nota del curso, porque lo que no se abre puede ser una tarea entera: "
            "cámbialo, quítalo o da --pesos");
    for (size_t i = 0; i < curso.n; i++) {
        const char *lab = curso.pesos[i].lab;
        columnas[i] = (struct columna){curso.pesos[i], buscar_titulo(hoja->cabecera, lab),
                                       reunir_tarea(cruce, lab)};
    }
    for (size_t i = 0; i < cruce->n; i++)
        rellenar_persona(cruce, i, columnas, curso, nuestras);
}
