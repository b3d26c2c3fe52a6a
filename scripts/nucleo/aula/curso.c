/* La lista de todo el curso: una columna por laboratorio, y su media. */
#include "frase.h"
#include "libreta.h"
#include "nucleo/base/kit.h"
#include "nucleo/base/texto.h"

#include <math.h>
#include <stdlib.h>

struct curso leer_pesos(char *texto)
{
    struct curso curso = {0};
    double total = 0;
    for (char *valor; (valor = separar(&texto, ","));) {
        char *lab = allanar(separar(&valor, "="));
        if (valor && casa("*%", valor))
            valor[strlen(valor) - 1] = '\0';
        struct peso peso = {lab, valor ? leer_numero(recortar(valor)) : 1};
        if (!encaja("^[a-z]+[0-9]+$", lab) || !(peso.valor >= 0 && peso.valor <= 1e6))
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

static bool es_entrega(const struct nota *nota)
{
    return !nota->problema || nota->problema == EN_CONFLICTO;
}

static size_t entregas_de(struct clase clase, const char *lab)
{
    size_t n = 0;
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++)
        n += es_entrega(nota) && igual(nota->lab, lab);
    return n;
}

struct curso curso_completo(const struct hoja *hoja, struct clase clase)
{
    struct curso curso = {.deducido = true};
    for (const char *const *lab = labs_y_retos(); *lab; lab++)
        if (entregas_de(clase, *lab) || (hoja && buscar_titulo(hoja->cabecera, *lab) != NINGUNO))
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

/* Lo que no se ha podido abrir, ni es de nadie, puede ser la descarga de una tarea entera. */
static bool avisar_de_lo_no_abierto(struct clase clase, struct curso curso)
{
    bool hay = false;
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        if (!nota->sin_abrir || nota->alumno || nota->participante || nota->titular != NINGUNO)
            continue;
        hay = true;
        avisar("%s puede traer entregas de cualquiera; hasta que lo cambies o lo quites, %s",
               nota->archivo,
               curso.deducido ? "o des --pesos, nadie tiene nota del curso"
                              : "no tiene nota del curso aquel a quien le falte algo");
    }
    return hay;
}

struct columna {
    struct peso peso;
    size_t numero;
    struct eleccion *de;
    bool incompleta; /* pueden faltar entregas que sí se hicieron */
};

static const char *por_que_falta(const struct nota *nota, const struct columna *columna)
{
    if (!nota)
        return columna->incompleta ? "en duda" : "sin entrega";
    return nota->problema ? NOMBRE_DEL_PROBLEMA[nota->problema] : "sin medir";
}

/* Rellena su celda y devuelve lo que cuenta: NAN si ha de decidirlo el docente. */
static double rellenar_lab(const struct persona *persona, struct eleccion eleccion,
                           const struct columna *columna, const char *comentario, FILE *frase)
{
    const struct nota *nota = eleccion.nota;
    const char *lab = columna->peso.lab;
    double anterior = calculada(comentario, lab), nueva = puntos_de(nota);
    if (!nota && !eleccion.desmentida) /* hoy puede venir solo una parte de las entregas */
        nueva = anterior;
    char *quien = componer("%s, en %s,", nombre_de(persona), lab);
    poner_puntos(persona->renglon, columna->numero, quien, anterior, nueva);
    free(quien);

    fprintf(frase, "%s %s", lab, isnan(nueva) ? por_que_falta(nota, columna) : NUMERO(nueva));
    const char *celda = texto_de(persona->renglon, columna->numero);
    if (!esta_sin_nota(celda)) {
        fputs(leer_nota(celda) == nueva ? ", " : " (cambiada a mano), ", frase);
        return leer_nota(celda);
    }
    fputs(", ", frase);
    return columna->incompleta || (nota && es_entrega(nota)) ? NAN : 0;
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
        double puntos = rellenar_lab(persona, c->de[numero], c, antes, texto);
        if (c->peso.valor > 0) /* lo que no pesa tampoco deja la media pendiente */
            suma += c->peso.valor * puntos;
        pesos += c->peso.valor;
        if (c->de[numero].nota || *texto_de(renglon, c->numero))
            estado = "calificada";
    }
    double media = floor(redondear(suma / pesos) + 0.5), sin_uso;
    bool faltan_entregas = curso.n && columnas->incompleta;
    if (faltan_entregas && curso.deducido) /* puede faltar un laboratorio entero */
        media = NAN;
    if (isnan(media))
        estado = "pendiente";
    if (isnan(media) && !faltan_entregas)
        avisar("%s queda sin nota del curso hasta que pongas a mano la que falta",
               nombre_de(persona));
    fprintf(texto, "nota %s.", isnan(media) ? estado : NUMERO(media));
    fclose(texto);

    poner_puntos(renglon, nuestras, nombre_de(persona), calculada(antes, "nota"), media);
    poner_estado(renglon, nuestras + EL_ESTADO, estado);
    char *comentario = cambiar_frase(antes, "", frase.bytes, NULL, &sin_uso);
    poner_celda(renglon, nuestras + EL_COMENTARIO, comentario);
    for (const struct columna *c = columnas; c < columnas + curso.n; c++)
        marcar_si_se_rejuzgo(renglon, nuestras + EL_COMENTARIO, c->de[numero].nota);
    free(comentario);
    free(frase.bytes);
    free(antes);
}

void rellenar_curso(struct hoja *hoja, const struct cruce *cruce, struct curso curso)
{
    size_t nuestras = buscar_las_nuestras(hoja, cruce, DEL_CURSO);
    if (!hoja->cabecera)
        hoja->cabecera = &hoja->antepuesta;
    if (nuestras == NINGUNO)
        nuestras = anadir_las_nuestras(hoja, cruce);

    struct columna *columnas = pedir(curso.n, sizeof *columnas);
    fputs("La nota es la media de:\n", stderr);
    for (size_t i = 0; i < curso.n; i++) {
        struct peso peso = curso.pesos[i];
        fprintf(stderr, "  %s, con peso %s; entregas: %zu\n", peso.lab, NUMERO(peso.valor),
                entregas_de(cruce->clase, peso.lab));
        if (buscar_titulo(hoja->cabecera, peso.lab) != NINGUNO)
            continue;
        for (size_t j = 0; j < cruce->n; j++)
            insertar_celda(cruce->personas[j].renglon, nuestras, "");
        insertar_celda(hoja->cabecera, nuestras++, peso.lab);
    }
    bool faltan_entregas = avisar_de_lo_no_abierto(cruce->clase, curso);
    for (size_t i = 0; i < curso.n; i++) {
        const char *lab = curso.pesos[i].lab;
        columnas[i] = (struct columna){curso.pesos[i], buscar_titulo(hoja->cabecera, lab),
                                       elegir(cruce, lab), faltan_entregas};
    }
    for (size_t i = 0; i < cruce->n; i++)
        rellenar_persona(cruce, i, columnas, curso, nuestras);
    for (size_t i = 0; i < curso.n; i++)
        free(columnas[i].de);
    free(columnas);
}
