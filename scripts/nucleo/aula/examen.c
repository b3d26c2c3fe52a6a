#include "examen.h"
#include "base/texto.h"
#include "caja.h"
#include "nucleo/formato/entrega.h"
#include "nucleo/formato/guardada.h"
#include "nucleo/formato/sello.h"
#include "nucleo/kit/kit.h"
#include "nucleo/rangos/cargar.h"
#include "nucleo/rangos/cotejo.h"

#include <ctype.h>
#include <math.h>

struct baremo baremo_abrir(const char *solo_este)
{
    const char *const *labs = labs_y_retos();
    struct baremo baremo = {pedir(largo_de(labs) * FORMATO + 1, sizeof *baremo.rangos),
                            .solo_este = solo_este};
    struct rangos *rangos = baremo.rangos;
    for (; *labs; labs++)
        for (int formato = 1; formato <= FORMATO; formato++, rangos++)
            if (!es_caja(*labs) && (!solo_este || igual(*labs, solo_este)))
                exigir(rangos_del_formato(*labs, formato, rangos));
    return baremo;
}

static const struct rangos *rangos_para(const struct entrega *entrega, const struct baremo *baremo)
{
    const char *const *labs = labs_y_retos();
    for (size_t i = 0; labs[i]; i++)
        if (igual(labs[i], entrega->lab))
            return &baremo->rangos[i * FORMATO + (size_t)entrega->formato - 1];
    return NULL;
}

static bool se_pregunto(const struct pregunta *pregunta, const struct entrega *entrega)
{
    const char *predicciones = allanar(componer("\n%s", entrega->seccion[TRABAJO].bytes));
    return strstr(predicciones, allanar(componer("\n%s = ", nombre_de_pregunta(pregunta))));
}

static void corregir_predicciones(struct nota *nota, const struct rangos *rangos,
                                  const struct entrega *entrega, const struct lectura *salida,
                                  FILE *pagina)
{
    for (const struct pregunta *p = rangos->preguntas; p < rangos->preguntas + rangos->n_preguntas;
         p++) {
        struct correccion c = corregir(rangos, p, salida, entrega->seccion[TRABAJO]);
        if (!*c.anulada && isnan(c.predicho) && !se_pregunto(p, entrega)) {
            nota->detalle = componer("no se le hizo la pregunta de la línea %ld de expected/%s.txt",
                                     p->linea, nota->lab);
            continue;
        }
        char *enunciado = enunciar(rangos, p, (struct turno){entrega->alumno, entrega->intento});
        escribir_correccion(pagina, enunciado, p->unidad, &c);
        if (*c.anulada) {
            nota->detalle = copiar(c.anulada);
            continue;
        }
        nota->aciertos += c.acierto;
        struct respuesta respuesta = {.pregunta = p, .error = c.error, .acierto = c.acierto};
        AGREGAR(nota->respuestas, nota->n_respuestas, respuesta);
    }
}

/* Devuelve si ha fallado algún control. */
static bool contar_rangos(struct nota *nota, const struct veredictos *veredictos, FILE *pagina)
{
    bool alguno = false, un_control = false;
    for (const struct veredicto *v = veredictos->lista; v < veredictos->lista + veredictos->n;
         v++) {
        nota->rangos[v->dictamen] += !v->breve;
        if (nota->por_fila && v->rango)
            nota->por_fila[v->rango - nota->baremo->filas] = v->dictamen;
        if (!falla(v))
            continue;
        if (!alguno)
            fputs("\nRangos que no se cumplen:\n", pagina);
        fprintf(pagina, "%-7s %s%s\n", NOMBRE_DEL_DICTAMEN[v->dictamen], caso_de(v), detalle_de(v));
        if (v->breve && !un_control)
            nota->detalle = componer("%s%s", caso_de(v), detalle_de(v));
        alguno = true;
        un_control |= v->breve;
    }
    return un_control;
}

/*
 * Solo puntúa lo que es del alumno: las predicciones de un laboratorio, y los rangos de un reto.
 * El formato 1 daba la mitad a cada cosa. Es entera, para no depender de la coma decimal.
 */
static int puntuar(const struct nota *nota)
{
    int rangos = cotejados(nota), partes = 0;
    double suma = 0;
    if (rangos && (nota->por_fila || nota->formato == 1)) {
        suma += (double)nota->rangos[BIEN] / rangos;
        partes++;
    }
    if (nota->n_respuestas) {
        suma += nota->aciertos / (double)nota->n_respuestas;
        partes++;
    }
    return partes ? (int)floor(100 * suma / partes + 0.5) : SIN_NOTA;
}

static void poner_nota(struct nota *nota, const struct veredictos *veredictos, FILE *pagina)
{
    bool falla_un_control = contar_rangos(nota, veredictos, pagina);
    nota->puntos = falla_un_control ? 0 : puntuar(nota);
    if (nota->puntos == SIN_NOTA && !nota->detalle)
        nota->detalle = "su máquina no puede medir nada de lo que puntúa";
}

void dejar_sin_medidas(struct nota *nota, int puntos, char *causa)
{
    memset(nota->rangos, 0, sizeof nota->rangos);
    for (size_t i = 0; i < nota->baremo->n_filas; i++)
        nota->por_fila[i] = FALTA;
    *nota->correccion = '\0';
    nota->puntos = puntos;
    nota->detalle = causa;
}

void examinar_de_nuevo(struct nota *nota, const struct lectura *entorno, struct contenido informe)
{
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    struct lectura salida;
    struct veredictos veredictos = {0};
    struct comparacion comparacion = {nota->baremo, entorno, &salida, "informe del juez", TODO};
    struct contenido texto;
    FILE *pagina = escribir_en(&texto);
    dejar_sin_medidas(nota, SIN_NOTA, NULL);
    if (leer_salida(duplicar(informe), comparacion.origen, &salida) &&
        cotejar(comparacion, &veredictos))
        poner_nota(nota, &veredictos, pagina);
    else
        nota->detalle = copiar(queja());
    fclose(pagina);
    if (acabo_mal(&veredictos))
        nota->fallo = NO_ACABA_BIEN;

    arena_usar(anterior);
    nota->correccion = copiar(texto.bytes);
    nota->detalle = nota->detalle ? copiar(nota->detalle) : NULL;
    arena_vaciar(&de_paso);
}

/* Hay entregas cuyos números salieron de un identificador sin limpiar, con un espacio duro. */
static bool son_sus_numeros(const struct rangos *rangos, const struct entrega *entrega,
                            const struct guardada *g)
{
    struct turno sin_limpiar = {entrega->alumno_sin_limpiar, entrega->intento};
    struct turno turno = {entrega->alumno, entrega->intento};
    return es_suya(rangos, sin_limpiar, &g->entorno, &g->salida) ||
           es_suya(rangos, turno, &g->entorno, &g->salida);
}

static void corregir_entrega(struct nota *nota, const struct rangos *rangos,
                             const struct entrega *entrega)
{
    /* En un reto, los controles miran que el resultado sea correcto: sin eso, ahorrar no vale. */
    bool de_un_reto = empieza(entrega->lab, "reto");
    struct guardada guardada;
    struct veredictos veredictos = {0};
    struct comparacion comparacion = {rangos, &guardada.entorno, &guardada.salida,
                                      "sección «salida»",
                                      de_un_reto ? LO_QUE_HAYA : SOLO_LA_LECCION};
    if (!guardada_de_entrega(entrega, &guardada) || !cotejar(comparacion, &veredictos)) {
        marcar(nota, DANADA, queja());
    } else if (!son_sus_numeros(rangos, entrega, &guardada)) {
        marcar(nota, PARAMETROS_AJENOS, queja());
    } else {
        struct contenido texto;
        FILE *pagina = escribir_en(&texto);
        nota->baremo = rangos;
        nota->por_fila = de_un_reto ? pedir(rangos->n_filas + 1, sizeof *nota->por_fila) : NULL;
        corregir_predicciones(nota, rangos, entrega, &guardada.salida, pagina);
        poner_nota(nota, &veredictos, pagina);
        fclose(pagina);
        nota->correccion = texto.bytes;
    }
}

/*
 * El formato 1 no marca su ejecución. Sin un PID en la salida, dos alumnos con los mismos números
 * pueden dar la misma, y solo es una copia si también es el mismo identificador.
 */
static char *huella_de(const struct entrega *entrega)
{
    if (entrega->ejecucion)
        return entrega->ejecucion;
    if (!entrega->seccion[SALIDA].bytes)
        return NULL;
    const char *salida = llano(entrega->seccion[SALIDA].bytes);
    return componer("%s %s %s", sello_de(salida), entrega->fecha ? entrega->fecha : "",
                    strstr(salida, "pid") ? "" : identidad(entrega->alumno));
}

static void tomar_datos(struct nota *nota, const struct entrega *entrega)
{
    char *explicacion = entrega->seccion[EXPLICACION].bytes;
    nota->alumno = entrega->alumno;
    nota->lab = entrega->lab;
    nota->fecha = copiar(entrega->fecha ? entrega->fecha : "");
    for (char *letra = nota->fecha; *letra; letra++) /* se leyó en minúsculas */
        *letra = (char)toupper((unsigned char)*letra);
    nota->explicacion = explicacion ? explicacion : "";
    nota->formato = entrega->formato;
    nota->intento = entrega->intento;
    nota->huella = huella_de(entrega);
}

void examinar(struct nota *nota, struct contenido archivo, const struct baremo *baremo)
{
    struct entrega entrega;
    enum problema problema = entrega_leer(archivo, &entrega);
    if (problema != SIN_PROBLEMA)
        marcar(nota, problema, queja());
    if (entrega.alumno)
        tomar_datos(nota, &entrega);

    const struct rangos *rangos = problema == SIN_PROBLEMA ? rangos_para(&entrega, baremo) : NULL;
    if (!rangos)
        marcar(nota, AJENA, "ese laboratorio no está en expected/");
    else if (baremo->solo_este && !igual(entrega.lab, baremo->solo_este))
        marcar(nota, OTRO_LABORATORIO,
               componer("es de %s, y se está calificando %s", entrega.lab, baremo->solo_este));
    else if (es_caja(entrega.lab))
        corregir_caja(nota, &entrega, baremo->secreto);
    else
        corregir_entrega(nota, rangos, &entrega);
    if (nota->por_fila)
        nota->fuentes = entrega.seccion[TRABAJO].bytes;
}
