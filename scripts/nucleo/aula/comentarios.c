/* La carpeta de --comentarios. */
#include "autoria.h"
#include "base/texto.h"
#include "frase.h"
#include "libreta.h"
#include "nucleo/kit/kit.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Moodle pasa por alto los archivos que empiezan con un punto. */
static void guardar(struct contenido pagina, const char *carpeta, const char *nombre)
{
    char *ruta = componer("%s/%s", carpeta, nombre);
    char *anterior = componer("%s/.%s.anterior", carpeta, nombre);
    for (int n = 2; access(anterior, F_OK) == 0; n++) /* en cualquiera pudo escribir el docente */
        anterior = componer("%s/.%s.anterior-%d", carpeta, nombre, n);
    publicar(pagina, ruta, anterior);
    soltar(pagina.bytes);
}

/* La que Moodle espera de vuelta; sin Moodle, su identificador. Siempre es un solo nombre. */
static char *carpeta_para(const struct nota *nota)
{
    if (nota->participante)
        return copiar(nota->carpeta);
    if (!nota->alumno && !nota->dueno)
        return NULL;
    bool por_carpeta = nota->problema == EN_CONFLICTO && nota->dueno;
    char *id = identidad(por_carpeta ? nota->dueno : quien_es(nota));
    char *corto = acortar(id, 60), *nombre = presentable(corto);
    for (char *barra = nombre; (barra = strchr(barra, '/'));)
        *barra = '_';
    if (*nombre == '.')
        *nombre = '_';
    return nombre;
}

static void comentar(FILE *pagina, const struct nota *nota)
{
    const char *barra = strrchr(nota->archivo, '/');
    if (ftell(pagina))
        fputs("\n\n", pagina);
    poner_linea(pagina, "== %s ==", barra ? barra + 1 : nota->archivo);
    if (tiene_nota(nota))
        fprintf(pagina, "Nota: %d de 100. ", nota->puntos);
    char *frase = frase_de(nota);
    fprintf(pagina, "%s\n%s", frase, nota->problema ? "" : nota->correccion);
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
        char *nombre = nota->problema == DUPLICADA || nota->adjunto ? NULL : carpeta_para(nota);
        if (!nombre)
            continue;
        /* Con texto en línea, un alumno tiene dos carpetas, y Moodle solo guarda una página. */
        char *persona = nota->participante ? componer("%ld/%s", nota->participante, nota->dueno)
                                           : copiar(nombre);
        size_t i = indice_anotar(&nombres, persona);
        if (!alumnos[i].pagina) {
            alumnos[i].carpeta = componer("%s/%s", destino, nombre);
            alumnos[i].pagina = escribir_en(&alumnos[i].texto);
        }
        comentar(alumnos[i].pagina, nota);
    }
    for (size_t i = nombres.n; i-- > 0;) { /* libc cierra antes el último que abrió */
        fclose(alumnos[i].pagina);
        guardar(alumnos[i].texto, alumnos[i].carpeta, "comentarios.txt");
    }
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
    int alumnos = 0, aciertos = 0, con_nombre = 0;
    int *caidos = pedir(pregunta->n_errores + 1, sizeof *caidos);
    for (size_t i = 0; i < n; i++) {
        for (const struct respuesta *r = notas[i]->respuestas;
             r < notas[i]->respuestas + notas[i]->n_respuestas; r++) {
            if (r->pregunta->linea != pregunta->linea)
                continue;
            alumnos++;
            aciertos += r->acierto;
            if (!r->error)
                continue;
            size_t error = 0; /* dos filas pueden nombrar la misma confusión */
            while (!igual(r->pregunta->errores[error].confusion, r->error->confusion))
                error++;
            caidos[error]++;
        }
    }
    fprintf(pagina, "%5d de %d aciertan\n", aciertos, alumnos);
    for (size_t i = 0; i < pregunta->n_errores; i++) {
        if (caidos[i])
            fprintf(pagina, "%5d confunden: %s\n", caidos[i], pregunta->errores[i].confusion);
        con_nombre += caidos[i];
    }
    if (alumnos > aciertos + con_nombre)
        fprintf(pagina, "%5d dan otra respuesta, o «no sé»\n", alumnos - aciertos - con_nombre);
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
            size_t antes = vistas.n;
            if (indice_anotar(&vistas, NUMERO((double)pregunta->linea)) < antes)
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
        fputc('\n', pagina);
        poner_linea(pagina, "%s (%s): %s", quien_es(nota),
                    tiene_nota(nota) ? NUMERO(nota->puntos) : "sin nota",
                    *nota->explicacion ? nota->explicacion : "(ninguna)");
    }
}

static void escribir_al_docente(const char *destino, struct clase clase)
{
    struct contenido resumen;
    FILE *pagina = escribir_en(&resumen);
    size_t *persona = agrupar(clase, su_persona);
    for (const char *const *lab = labs_y_retos(); *lab; lab++) {
        const struct nota **cuentan = pedir(clase.n + 1, sizeof(const struct nota *));
        for (size_t i = 0; i < clase.n; i++) {
            const struct nota *nota = &clase.notas[i];
            if (!nota->problema && igual(nota->lab, *lab) &&
                es_preferible(nota, cuentan[persona[i]], clase.intento))
                cuentan[persona[i]] = nota;
        }
        size_t n = 0;
        for (size_t i = 0; i < clase.n; i++)
            if (cuentan[i])
                cuentan[n++] = cuentan[i];
        if (n)
            resumir_lab(pagina, *lab, cuentan, n);
    }
    fclose(pagina);
    guardar(resumen, destino, "resumen.txt");
}

void escribir_comentarios(const char *carpeta, struct clase clase)
{
    if (mkdir(carpeta, 0777) == -1 && errno != EEXIST)
        fallar("no se puede crear %s (%s)", carpeta, strerror(errno));
    escribir_a_los_alumnos(carpeta, clase);
    escribir_al_docente(carpeta, clase);
}
