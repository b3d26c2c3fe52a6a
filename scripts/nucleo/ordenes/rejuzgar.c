#include "rejuzgar.h"
#include "base/texto.h"
#include "nucleo/aula/examen.h"
#include "nucleo/aula/jaula.h"
#include "nucleo/kit/kit.h"
#include "programa.h"

#include <sched.h>
#include <sys/wait.h>

enum { MAX_MENSAJE = 200 };

static bool se_rejuzga(const struct nota *nota)
{
    return !nota->problema && nota->fuentes;
}

/* La línea que dice qué pasó: la del primer error o, si no hay, la última. */
static char *su_mensaje(struct contenido errores)
{
    struct por_lineas lineas = {.resto = duplicar(errores)};
    const char *elegida = "";
    for (const char *linea; (linea = siguiente_linea(&lineas));)
        if (*linea && !strstr(elegida, "error:") && !strstr(elegida, "undefined"))
            elegida = linea;
    return acortar(elegida, MAX_MENSAJE);
}

/*
 * Compila los jueces que harán falta, y pregunta a la jaula por lo que requieren sus rangos. De
 * paso, prueba que en ella se puede compilar.
 */
static void sondear(struct jaula *jaula, struct clase clase)
{
    struct indice vistos = {0};
    const char **retos = pedir(clase.n + 1, sizeof *retos), *requiere = "--requiere= ";
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        if (!se_rejuzga(nota) || indice_buscar(&vistos, nota->lab) != NINGUNO)
            continue;
        retos[indice_anotar(&vistos, nota->lab)] = nota->lab;
        for (size_t i = 0; i < nota->baremo->n_filas; i++)
            requiere = componer("%s%s ", requiere, nota->baremo->filas[i].requiere);
    }
    compilar_juntos(retos);
    struct fuentes vacio = fuentes_guardadas("archivo: vacio.c\n| int main(void) { return 0; }");
    abrir_jaula(jaula, &vacio, "scripts/lib",
                LISTA((LAB_DEL_ENTORNO "/entorno"), "/kit", requiere));
}

/* Si no hay nada que compilar, la jaula queda sin pid y ya tiene su resultado. */
static void juzgar(struct jaula *jaula, const struct nota *nota)
{
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    struct fuentes fuentes = fuentes_guardadas(nota->fuentes);
    const char *programa = programa_guardado(&fuentes);
    if (programa) {
        bool de_lua = cumple_patron("*.lua", programa);
        const char *ruta = de_lua ? componer("/fuentes/%s", programa) : "/tmp/programa";
        abrir_jaula(jaula, &fuentes, componer("labs/%s", nota->lab),
                    LISTA(componer("%s/juez", nota->lab), ruta));
    }
    arena_usar(anterior);
    arena_vaciar(&de_paso);
    if (!jaula->pid)
        jaula->resultado = (struct captura){.errores = {copiar(queja()), strlen(queja())},
                                            .estado = JAULA_NO_COMPILA};
}

/* Con menos presupuestos, un programa equivocado podría sacar un 100. */
static bool se_puede_medir(const struct nota *nota, const struct lectura *entorno)
{
    for (size_t i = 0; i < nota->baremo->n_filas; i++) {
        const char *motivo = excusa(&nota->baremo->filas[i], entorno);
        if (motivo && nota->por_fila[i] != OMITIDA)
            return quejarse("esta máquina no puede rejuzgar %s: %s", nota->lab, motivo);
    }
    return true;
}

/* Lee el entorno. Si la jaula no sirve para esta clase, se queja. */
static bool sirve_la_jaula(const struct captura *sondeo, struct clase clase,
                           struct lectura *entorno)
{
    if (sondeo->estado == JAULA_NO_COMPILA)
        return quejarse("--rejuzgar necesita un compilador en /usr/bin/cc (%s)",
                        su_mensaje(sondeo->errores));
    if (sondeo->estado != 0)
        return quejarse(
            "--rejuzgar no ejecuta nada fuera de una jaula, y no puede abrirla (%s). %s",
            su_mensaje(sondeo->errores), remedio_para_la_jaula(sondeo->errores.bytes));
    bool sirve = leer_salida(duplicar(sondeo->salida), "informe del entorno", entorno);
    for (size_t i = 0; sirve && i < clase.n; i++)
        sirve = !se_rejuzga(&clase.notas[i]) || se_puede_medir(&clase.notas[i], entorno);
    return sirve;
}

/*
 * La primera jaula es la del sondeo, y las demás no la esperan. Cada una juzga el programa de la
 * nota con su mismo número. Devuelve el entorno que encuentra el sondeo.
 */
static struct lectura juzgar_todas(struct jaula *jaulas, const struct nota **notas, size_t n,
                                   struct clase clase)
{
    cpu_set_t cpus;
    size_t nucleos = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (size_t)CPU_COUNT(&cpus) : 1;
    struct lectura entorno = {0};
    sondear(jaulas, clase);
    for (size_t empezadas = 1, en_marcha = 1; empezadas < n || en_marcha > 0;) {
        if (empezadas < n && en_marcha <= nucleos) { /* una de más, porque un juez también espera */
            juzgar(&jaulas[empezadas], notas[empezadas]);
            en_marcha += jaulas[empezadas++].pid != 0;
            continue;
        }
        size_t juzgando = en_marcha - (jaulas->pid != 0); /* sin el sondeo */
        progreso("Rejuzgados: %zu de %zu… ", empezadas - 1 - juzgando, n - 1);
        en_marcha--;
        if (esperar_jaula(jaulas, empezadas) == jaulas &&
            !sirve_la_jaula(&jaulas->resultado, clase, &entorno)) {
            while (wait(NULL) > 0) /* escriben en la carpeta que vamos a borrar */
                continue;
            fallar("%s", queja());
        }
    }
    borrar_progreso();
    return entorno;
}

static void recalificar(struct nota *nota, const struct captura *ejecucion,
                        const struct lectura *entorno)
{
    int antes = nota->puntos, cumplia = nota->rangos[BIEN];
    char *mensaje = su_mensaje(ejecucion->errores);
    nota->rejuzgada = true;
    if (ejecucion->estado == JAULA_NO_COMPILA) {
        dejar_sin_medidas(nota, 0, componer(NO_COMPILA ": «%s»", mensaje));
        nota->fallo = NO_COMPILA;
    } else if (ejecucion->estado != 0) { /* puede ser cosa de esta máquina: no es un 0 */
        dejar_sin_medidas(
            nota, SIN_NOTA,
            componer("el juez %s: «%s»", lanzador_como_termino(ejecucion->estado), mensaje));
    } else {
        examinar_de_nuevo(nota, entorno, ejecucion->salida);
    }
    if (tiene_nota(nota) && (nota->puntos != antes || nota->rangos[BIEN] != cumplia))
        nota->cambio =
            componer("traía %s y, al rejuzgar, saca %d%s%s",
                     antes == SIN_NOTA ? "la nota en blanco" : NUMERO(antes), nota->puntos,
                     nota->detalle ? ": " : "", nota->detalle ? nota->detalle : "");
}

/* Da el mismo número a dos notas solo si traen el mismo programa para el mismo reto. */
static size_t numerar_programa(struct indice *programas, const struct nota *nota)
{
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    struct fuentes fuentes = fuentes_guardadas(nota->fuentes);
    struct contenido clave;
    FILE *texto = escribir_en(&clave);
    fputs(nota->lab, texto);
    for (const struct fuente *f = fuentes.lista; f < fuentes.lista + fuentes.n; f++)
        fprintf(texto, "\r%s\r%s", f->nombre, f->texto.bytes); /* no les queda ningún CR */
    fclose(texto);
    arena_usar(anterior);
    size_t numero = indice_anotar(programas, clave.bytes);
    arena_vaciar(&de_paso);
    return numero;
}

void rejuzgar(struct clase clase)
{
    struct indice programas = {0};
    struct jaula *jaulas = pedir(clase.n + 1, sizeof *jaulas);
    const struct nota **juzgadas = pedir(clase.n + 1, sizeof(struct nota *));
    size_t *su_jaula = pedir(clase.n, sizeof *su_jaula), entregas = 0;
    for (size_t i = 0; i < clase.n; i++) {
        if (!se_rejuzga(&clase.notas[i]))
            continue;
        su_jaula[i] = 1 + numerar_programa(&programas, &clase.notas[i]);
        juzgadas[su_jaula[i]] = &clase.notas[i];
        entregas++;
    }
    fprintf(stderr, "Entregas que se rejuzgan: %zu; programas distintos: %zu.\n", entregas,
            programas.n);
    struct lectura entorno = juzgar_todas(jaulas, juzgadas, 1 + programas.n, clase);
    for (size_t i = 0; i < clase.n; i++)
        if (su_jaula[i])
            recalificar(&clase.notas[i], &jaulas[su_jaula[i]].resultado, &entorno);
}
