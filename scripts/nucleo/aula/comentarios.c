#include "comentarios.h"
#include "cruce.h"
#include "nucleo/base/kit.h"
#include "nucleo/base/texto.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Moodle pasa por alto los archivos que empiezan con un punto. */
static void guardar(struct contenido pagina, const char *carpeta, const char *nombre)
{
    char *ruta = componer("%s/%s", carpeta, nombre),
         *anterior = componer("%s/.%s.anterior", carpeta, nombre);
    publicar(pagina, ruta, anterior);
    free(anterior);
    free(ruta);
    free(pagina.bytes);
}

static void escribir_limpio(FILE *pagina, const char *antes, const char *texto, const char *despues)
{
    char *limpio = presentable(texto);
    fprintf(pagina, "%s%s%s", antes, limpio, despues);
    free(limpio);
}

/* La que Moodle espera de vuelta; sin Moodle, su identificador. Siempre es un solo nombre. */
static char *carpeta_para(const struct nota *nota)
{
    if (nota->participante)
        return copiar(nota->carpeta);
    if (!nota->alumno && !nota->dueno)
        return NULL;
    char *id = identidad(quien_es(nota)), *corto = acortar(id, 60), *nombre = presentable(corto);
    for (char *barra = nombre; (barra = strchr(barra, '/'));)
        *barra = '_';
    if (*nombre == '.')
        *nombre = '_';
    free(corto);
    free(id);
    return nombre;
}

static void comentar(FILE *pagina, const struct nota *nota)
{
    const char *barra = strrchr(nota->archivo, '/');
    escribir_limpio(pagina, ftell(pagina) ? "\n\n== " : "== ", barra ? barra + 1 : nota->archivo,
                    " ==\n");
    if (!nota->problema && nota->puntos != SIN_NOTA)
        fprintf(pagina, "Nota: %d de 100. ", nota->puntos);
    char *frase = comentario_de(nota);
    fprintf(pagina, "%s\n%s", frase, nota->problema ? "" : nota->correccion);
    free(frase);
}

static void escribir_a_los_alumnos(const char *destino, struct clase clase)
{
    struct indice nombres = {0};
    struct {
        char *carpeta;
        struct contenido texto;
        FILE *pagina;
    } *alumnos = pedir(clase.n + 1, sizeof *alumnos);
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        char *nombre = nota->problema == DUPLICADA ? NULL : carpeta_para(nota);
        if (!nombre)
            continue;
        size_t i = indice_anotar(&nombres, nombre);
        if (!alumnos[i].pagina) {
            alumnos[i].carpeta = componer("%s/%s", destino, nombre);
            alumnos[i].pagina = escribir_en(&alumnos[i].texto);
        }
        comentar(alumnos[i].pagina, nota);
        free(nombre);
    }
    for (size_t i = nombres.n; i-- > 0;) { /* libc cierra antes el último que abrió */
        fclose(alumnos[i].pagina);
        guardar(alumnos[i].texto, alumnos[i].carpeta, "comentarios.txt");
        free(alumnos[i].carpeta);
    }
    free(alumnos);
    indice_liberar(&nombres);
}

static void resumir_pregunta(FILE *pagina, const struct pregunta *pregunta,
                             const struct nota **notas, size_t n)
{
    int alumnos = 0, aciertos = 0, con_nombre = 0,
        *caidos = pedir(pregunta->n_errores + 1, sizeof *caidos);
    for (size_t i = 0; i < n; i++) {
        for (const struct respuesta *r = notas[i]->respuestas;
             r < notas[i]->respuestas + notas[i]->n_respuestas; r++) {
            if (r->pregunta->linea != pregunta->linea)
                continue;
            alumnos++;
            aciertos += r->acierto;
            if (r->error)
                caidos[r->error - r->pregunta->errores]++;
        }
    }
    fprintf(pagina, "\n%s\n%5d de %d aciertan\n", pregunta->enunciado, aciertos, alumnos);
    for (size_t i = 0; i < pregunta->n_errores; i++) {
        if (caidos[i])
            fprintf(pagina, "%5d confunden: %s\n", caidos[i], pregunta->errores[i].confusion);
        con_nombre += caidos[i];
    }
    if (alumnos > aciertos + con_nombre)
        fprintf(pagina, "%5d dan otra respuesta, o «no sé»\n", alumnos - aciertos - con_nombre);
    free(caidos);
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
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < notas[i]->n_respuestas; j++) {
            const struct pregunta *pregunta = notas[i]->respuestas[j].pregunta;
            size_t antes = vistas.n;
            if (indice_anotar(&vistas, NUMERO((double)pregunta->linea)) == antes)
                resumir_pregunta(pagina, pregunta, notas, n);
        }
    indice_liberar(&vistas);

    fputs("\nSus explicaciones:\n", pagina);
    for (size_t i = 0; i < n; i++) {
        escribir_limpio(pagina, "\n", quien_es(notas[i]), "");
        fprintf(pagina, " (%s)",
                notas[i]->puntos == SIN_NOTA ? "sin nota" : NUMERO(notas[i]->puntos));
        escribir_limpio(pagina, ": ", *notas[i]->explicacion ? notas[i]->explicacion : "(ninguna)",
                        "\n");
    }
}

static char *persona_y_lab(const struct nota *nota)
{
    if (nota->problema)
        return NULL;
    char *persona = persona_de(nota), *clave = componer("%s %s", nota->lab, persona);
    free(persona);
    return clave;
}

static void escribir_al_docente(const char *destino, struct clase clase)
{
    struct contenido resumen;
    FILE *pagina = escribir_en(&resumen);
    struct cruce cruce;
    cruzar(&cruce, clase, persona_y_lab);
    const struct nota **del_lab = pedir(clase.n + 1, sizeof(const struct nota *));
    for (const char *const *lab = labs_y_retos(); *lab; lab++) {
        size_t n = 0;
        for (size_t i = 0; i < cruce.claves.n; i++)
            if (igual(cruce.elegidas[i]->lab, *lab))
                del_lab[n++] = cruce.elegidas[i];
        if (n)
            resumir_lab(pagina, *lab, del_lab, n);
    }
    fclose(pagina);
    guardar(resumen, destino, "resumen.txt");
    free(del_lab);
    cruce_liberar(&cruce);
}

void escribir_comentarios(const char *carpeta, struct clase clase)
{
    if (mkdir(carpeta, 0777) == -1 && errno != EEXIST)
        fallar("no se puede crear %s (%s)", carpeta, strerror(errno));
    escribir_a_los_alumnos(carpeta, clase);
    escribir_al_docente(carpeta, clase);
}
