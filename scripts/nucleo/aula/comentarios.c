/* La carpeta de --comentarios. */
#include "asuntos.h"
#include "autoria.h"
#include "base/guardar.h"
#include "base/texto.h"
#include "frase.h"
#include "nucleo/kit/kit.h"
#include "rellenar.h"

#include <unistd.h>

/* Moodle pasa por alto los archivos que empiezan con un punto. */
static void guardar(struct contenido pagina, const char *carpeta, const char *nombre)
{
    char *ruta = componer("%s/%s", carpeta, nombre);
    char *anterior = componer("%s/.%s.anterior", carpeta, nombre);
    for (int n = 2; access(anterior, F_OK) == 0; n++) /* en cualquiera pudo escribir el docente */
        anterior = componer("%s/.%s.anterior-%d", carpeta, nombre, n);
    publicar(pagina, ruta, anterior);
}

/* La que Moodle espera de vuelta; sin Moodle, su identificador. Siempre es un solo nombre. */
static const char *carpeta_para(const struct nota *nota)
{
    if (nota->participante)
        return nota->carpeta;
    const char *quien =
        nota->problema == EN_CONFLICTO && nota->dueno ? nota->dueno : quien_es(nota);
    char *nombre = cambiar(presentable(acortar(identidad(quien), 60)), "/", "_");
    if (*nombre == '.')
        *nombre = '_';
    return nombre;
}

/* Con texto en línea, un alumno tiene dos carpetas, y Moodle solo guarda una página. */
static const char *su_pagina(const struct nota *nota)
{
    if (nota->problema == DUPLICADA || nota->adjunto || (!nota->alumno && !nota->dueno))
        return NULL;
    if (nota->participante)
        return componer("%ld/%s", nota->participante, nota->dueno);
    return carpeta_para(nota);
}

static void escribir_al_alumno(const char *destino, const struct nota *grupo)
{
    struct contenido texto;
    FILE *pagina = escribir_en(&texto);
    for (const struct nota *nota = grupo; nota; nota = nota->siguiente) {
        const char *barra = strrchr(nota->archivo, '/');
        fprintf(pagina, "%s== %s ==\n", nota == grupo ? "" : "\n\n",
                presentable(barra ? barra + 1 : nota->archivo));
        if (tiene_nota(nota))
            fprintf(pagina, "Nota: %d de 100. ", nota->puntos);
        fprintf(pagina, "%s\n%s", frase_de(nota), nota->problema ? "" : nota->correccion);
    }
    fclose(pagina);
    guardar(texto, componer("%s/%s", destino, carpeta_para(grupo)), "comentarios.txt");
}

/* Cada alumno tuvo sus números: aquí van letras. */
static void escribir_enunciado(FILE *pagina, const char *enunciado, const struct rangos *rangos)
{
    static const char *const LETRA[] = {"N", "M", "K", "J"};
    char *texto = copiar(enunciado);
    for (size_t i = 0; rangos && i < rangos->n_opciones; i++) {
        char *hueco = componer("{%s}", rangos->opciones[i].nombre + strlen("--"));
        texto = cambiar(texto, hueco, LETRA[i % CUANTOS(LETRA)]);
    }
    fprintf(pagina, "\n%s\n", texto);
}

static void resumir_pregunta(FILE *pagina, const struct pregunta *pregunta,
                             const struct nota **notas, size_t n)
{
    const char **fallos = NULL;
    size_t aciertos = 0, n_fallos = 0;
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < notas[i]->n_respuestas; j++) {
            const struct respuesta *r = &notas[i]->respuestas[j];
            if (r->pregunta->linea != pregunta->linea)
                continue;
            if (r->acierto)
                aciertos++;
            else if (r->error)
                AGREGAR(fallos, n_fallos, componer("confunden: %s", r->error->confusion));
            else
                AGREGAR(fallos, n_fallos, "dan otra respuesta, o «no sé»");
        }
    }
    fprintf(pagina, "%5zu de %zu aciertan\n", aciertos, aciertos + n_fallos);
    escribir_recuento(pagina, fallos, n_fallos);
}

/* Cada presupuesto de un reto, y los controles que le fallan a alguien. */
static void resumir_presupuestos(FILE *pagina, const struct nota **notas, size_t n)
{
    const struct rangos *rangos = notas[0]->baremo;
    for (size_t fila = 0; fila < rangos->n_filas; fila++) {
        const struct rango *rango = &rangos->filas[fila];
        size_t total[DICTAMENES] = {0};
        for (size_t i = 0; i < n; i++)
            total[notas[i]->por_fila[fila]]++;
        if (rango->control && !total[MAL])
            continue;
        char *nombre = nombrar(rango->lugar.fase, rango->lugar.medida);
        fprintf(pagina, "\n%s: %s\n", nombre, rango->motivo);
        if (rango->control)
            fprintf(pagina, "%5zu fallan este control, y tienen un 0\n", total[MAL]);
        else
            fprintf(pagina, "%5zu de %zu cumplen\n", total[BIEN], n - total[OMITIDA]);
        if (!rango->control && total[OMITIDA])
            fprintf(pagina, "%5zu no pueden medirlo\n", total[OMITIDA]);
    }
}

/* Los dos formatos de entrega pueden tener preguntas distintas: se distinguen por su línea. */
static void resumir_lab(FILE *pagina, const char *lab, const struct nota **notas, size_t n)
{
    struct indice vistas = {0};
    int con_todo = 0;
    for (size_t i = 0; i < n; i++)
        con_todo += notas[i]->puntos == 100;
    fprintf(pagina, "%s== %s ==\nAlumnos: %zu; con la nota máxima: %d.\n",
            ftell(pagina) ? "\n\n" : "", lab, n, con_todo);
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < notas[i]->n_respuestas; j++) {
            const struct pregunta *pregunta = notas[i]->respuestas[j].pregunta;
            if (!es_nuevo(&vistas, NUMERO((double)pregunta->linea)))
                continue;
            escribir_enunciado(pagina, pregunta->enunciado, notas[i]->baremo);
            resumir_pregunta(pagina, pregunta, notas, n);
        }
    }
    if (notas[0]->por_fila)
        resumir_presupuestos(pagina, notas, n);

    fputs("\nSus explicaciones:\n", pagina);
    for (size_t i = 0; i < n; i++) {
        const struct nota *nota = notas[i];
        fprintf(pagina, "\n%s (%s): %s\n", presentable(quien_es(nota)),
                tiene_nota(nota) ? NUMERO(nota->puntos) : "sin nota",
                *nota->explicacion ? presentable(nota->explicacion) : "(ninguna)");
    }
}

static const char *su_lab_y_su_persona(const struct nota *nota)
{
    return nota->problema ? NULL : componer("%s/%s", nota->lab, su_persona(nota));
}

static void escribir_al_docente(const char *destino, struct clase clase)
{
    struct contenido resumen;
    FILE *pagina = escribir_en(&resumen);
    struct nota **grupos = agrupar(clase, su_lab_y_su_persona);
    for (const char *const *lab = labs_y_retos(); *lab; lab++) {
        const struct nota **cuentan = NULL;
        size_t n = 0;
        for (struct nota **grupo = grupos; *grupo; grupo++)
            if (igual((*grupo)->lab, *lab))
                AGREGAR(cuentan, n, la_que_cuenta(*grupo, clase.intento));
        if (n)
            resumir_lab(pagina, *lab, cuentan, n);
    }
    fclose(pagina);
    guardar(resumen, destino, "resumen.txt");
}

void escribir_comentarios(const char *carpeta, struct clase clase)
{
    exigir(crear_carpeta(carpeta));
    for (struct nota **grupo = agrupar(clase, su_pagina); *grupo; grupo++) {
        struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
        escribir_al_alumno(carpeta, *grupo);
        arena_usar(anterior);
        arena_vaciar(&de_paso);
    }
    escribir_al_docente(carpeta, clase);
}
