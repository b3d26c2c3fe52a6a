#include "rejuzgar.h"
#include "instrumentos/lanzador/lanzador.h"
#include "nucleo/aula/examen.h"
#include "nucleo/aula/fuentes.h"
#include "nucleo/aula/jaula.h"
#include "nucleo/base/kit.h"
#include "nucleo/base/texto.h"
#include "programa.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARCHIVOS = 100, MAX_MENSAJE = 200 };

/* Uno por cada programa distinto. */
struct juicio {
    const struct nota *nota; /* la primera que lo trae */
    char *taller;
    pid_t pid;
    struct ejecucion ejecucion;
};

static bool se_rejuzga(const struct nota *nota)
{
    return !nota->problema && nota->fuentes;
}

/* Sin su Makefile. Los nombres quedan sin revisar. */
static struct fuentes sus_fuentes(const struct nota *nota)
{
    static const char ARCHIVO[] = "archivo: ";
    struct fuentes fuentes = {.carpeta = "su carpeta"};
    char *seccion = copiar(nota->fuentes);
    struct lineas lineas = {.resto = {seccion, strlen(seccion)}};
    FILE *texto = NULL;
    for (char *linea; (linea = siguiente_linea(&lineas)) && !empieza(linea, "==");) {
        linea += strspn(linea, " \t");
        if (*linea == '|' && texto)
            fprintf(texto, "%s\n", linea + (linea[1] == ' ' ? 2 : 1));
        if (!empieza(linea, ARCHIVO))
            continue;
        if (texto)
            fclose(texto);
        texto = NULL;
        struct fuente fuente = {.nombre = recortar(linea + strlen(ARCHIVO))};
        if (es_del_programa(&fuente) && !igual(fuente.nombre, "Makefile")) {
            fuente.nombre = copiar(fuente.nombre);
            AGREGAR(fuentes.lista, fuentes.n, fuente);
            texto = escribir_en(&fuentes.lista[fuentes.n - 1].texto);
        }
    }
    if (texto)
        fclose(texto);
    free(seccion);
    return fuentes;
}

static char *nuevo_taller(size_t numero)
{
    if (!lanzador_temporal())
        fallar("no se puede crear un directorio temporal");
    char *taller = componer("%s/%zu", lanzador_temporal(), numero);
    char *fuentes = componer("%s/fuentes", taller);
    exigir(crear_carpeta(fuentes));
    free(fuentes);
    return taller;
}

static void escribir_fuente(const char *taller, const char *nombre, struct contenido texto)
{
    char *ruta = componer("%s/fuentes/%s", taller, nombre);
    exigir(escribir_archivo(ruta, texto));
    free(ruta);
}

/* La línea que dice qué pasó: la del primer error o, si no hay, la última. Se libera. */
static char *su_mensaje(struct contenido errores)
{
    struct contenido copia = duplicar(errores);
    struct lineas lineas = {.resto = copia};
    const char *elegida = "";
    for (const char *linea; (linea = siguiente_linea(&lineas));)
        if (*linea && !strstr(elegida, "error:") && !strstr(elegida, "undefined"))
            elegida = linea;
    char *mensaje = acortar(elegida, MAX_MENSAJE);
    free(copia.bytes);
    return mensaje;
}

/* Lo que se puede medir en la jaula. De paso, prueba que se abre y que en ella se compila. */
static struct lectura examinar_la_jaula(const struct juicio *juicios, size_t n)
{
    struct indice retos = {0};
    const char **labs = pedir(n + 1, sizeof *labs);
    struct contenido requiere;
    FILE *lista = escribir_en(&requiere);
    for (const struct juicio *j = juicios; j < juicios + n; j++) {
        size_t numero = indice_anotar(&retos, j->nota->lab);
        for (size_t i = 0; !labs[numero] && i < j->nota->baremo->n_filas; i++)
            fprintf(lista, "%s ", j->nota->baremo->filas[i].requiere);
        labs[numero] = j->nota->lab;
    }
    fclose(lista);
    compilar_juntos(labs);

    char vacio[] = "int main(void) { return 0; }\n", *taller = nuevo_taller(n);
    escribir_fuente(taller, "vacio.c", (struct contenido){vacio, strlen(vacio)});
    const char *orden[] = {
        (LAB_DEL_ENTORNO "/entorno"), "/kit", "", "--requiere", requiere.bytes, NULL};
    int estado;
    waitpid(enjaular(taller, "scripts/lib", orden), &estado, 0);
    struct ejecucion ejecucion = desenjaular(taller, estado);
    if (ejecucion.estado == JAULA_NO_COMPILA)
        fallar("--rejuzgar necesita un compilador en /usr/bin/cc (%s)",
               su_mensaje(ejecucion.errores));
    if (ejecucion.estado != 0)
        fallar(
            "--rejuzgar no ejecuta nada fuera de una jaula, y no puede abrirla (%s). Hace falta "
            "bubblewrap 0.8 o posterior, que instala scripts/preparar.sh --docente, y que el "
            "sistema le deje crear espacios de nombres de usuario: un contenedor o AppArmor "
            "pueden impedirlo",
            su_mensaje(ejecucion.errores));
    struct lectura entorno;
    exigir(leer_salida(ejecucion.salida, "informe del entorno", &entorno));
    free(ejecucion.errores.bytes);
    free(taller);
    free(requiere.bytes);
    free(labs);
    indice_liberar(&retos);
    return entorno;
}

/* Con menos presupuestos, un programa equivocado podría sacar un 100. */
static void exigir_que_se_mida(const struct nota *nota, const struct lectura *entorno)
{
    for (size_t i = 0; i < nota->baremo->n_filas; i++) {
        char *desconocida, *motivo = excusa(&nota->baremo->filas[i], entorno, &desconocida);
        free(desconocida);
        if (motivo && nota->por_fila[i] != OMITIDA)
            fallar("esta máquina no puede rejuzgar %s%s", nota->lab, motivo);
        free(motivo);
    }
}

/* El nombre del programa, que hay que liberar. Si las fuentes no valen, se queja: NULL. */
static char *preparar(const char *taller, const struct fuentes *fuentes)
{
    for (const struct fuente *f = fuentes->lista; f < fuentes->lista + fuentes->n; f++) {
        if (!encaja("^[^./][^/]{0,60}\\.(c|h|lua)$", f->nombre) || fuentes->n > MAX_ARCHIVOS) {
            quejarse("trae más de %d archivos, o uno con un nombre que no vale", MAX_ARCHIVOS);
            return NULL;
        }
        escribir_fuente(taller, f->nombre, f->texto);
    }
    return nombre_del_programa(fuentes);
}

/* Sin un pid, es que no hay nada que compilar, y ya ha acabado. */
static void empezar(struct juicio *juicio, size_t numero)
{
    const char *lab = juicio->nota->lab;
    struct fuentes fuentes = sus_fuentes(juicio->nota);
    juicio->taller = nuevo_taller(numero);
    char *programa = preparar(juicio->taller, &fuentes);
    if (programa) {
        char *usadas = lo_que_usan(&fuentes), *carpetas = componer("labs/%s %s", lab, usadas);
        char *juez = componer("%s/juez", lab), *de_lua = componer("/fuentes/%s", programa);
        const char *orden[] = {juez, casa("*.lua", programa) ? de_lua : "/tmp/programa", NULL};
        juicio->pid = enjaular(juicio->taller, recortar(carpetas), orden);
        free(de_lua);
        free(juez);
        free(carpetas);
        free(usadas);
    } else {
        struct contenido causa = {copiar(queja()), strlen(queja())};
        juicio->ejecucion = (struct ejecucion){.errores = causa, .estado = JAULA_NO_COMPILA};
    }
    free(programa);
    fuentes_liberar(&fuentes);
}

static void esperar_a_uno(struct juicio *juicios, size_t empezados)
{
    for (;;) {
        int estado;
        pid_t pid = wait(&estado);
        for (struct juicio *j = juicios; j < juicios + empezados; j++) {
            if (j->pid == pid) {
                j->ejecucion = desenjaular(j->taller, estado);
                lanzador_borrar(j->taller);
                j->pid = 0;
                return;
            }
        }
    }
}

static void celebrar(struct juicio *juicios, size_t n)
{
    cpu_set_t cpus;
    size_t nucleos = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (size_t)CPU_COUNT(&cpus) : 1;
    size_t a_la_vez = nucleos + 1; /* un juez también espera */
    size_t empezados = 0, en_marcha = 0;
    while (empezados < n || en_marcha > 0) {
        if (empezados < n && en_marcha < a_la_vez) {
            empezar(&juicios[empezados], empezados);
            if (juicios[empezados].pid)
                en_marcha++;
            empezados++;
        } else {
            progreso("Rejuzgados: %zu de %zu… ", empezados - en_marcha, n);
            esperar_a_uno(juicios, empezados);
            en_marcha--;
        }
    }
    borrar_progreso();
}

static void sentenciar(struct nota *nota, const struct ejecucion *ejecucion,
                       const struct lectura *entorno)
{
    int antes = nota->puntos, cumplia = nota->rangos[BIEN];
    char *mensaje = su_mensaje(ejecucion->errores);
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
    free(mensaje);
}

static char *su_programa(const struct nota *nota)
{
    if (!se_rejuzga(nota))
        return NULL;
    struct fuentes fuentes = sus_fuentes(nota);
    struct contenido clave;
    FILE *texto = escribir_en(&clave);
    fputs(nota->lab, texto);
    for (const struct fuente *f = fuentes.lista; f < fuentes.lista + fuentes.n; f++)
        fprintf(texto, "\r%s\r%s", f->nombre, f->texto.bytes); /* no les queda ningún CR */
    fclose(texto);
    fuentes_liberar(&fuentes);
    return clave.bytes;
}

void rejuzgar(struct clase clase)
{
    struct juicio *juicios = pedir(clase.n + 1, sizeof *juicios);
    size_t *primera = agrupar(clase, su_programa), *su_juicio = pedir(clase.n + 1, sizeof(size_t));
    size_t n = 0, entregas = 0;
    for (size_t i = 0; i < clase.n; i++) {
        if (!se_rejuzga(&clase.notas[i]))
            continue;
        entregas++;
        if (primera[i] == i) {
            su_juicio[i] = n;
            juicios[n++].nota = &clase.notas[i];
        }
    }
    struct lectura entorno = examinar_la_jaula(juicios, n);
    for (size_t i = 0; i < clase.n; i++)
        if (se_rejuzga(&clase.notas[i]))
            exigir_que_se_mida(&clase.notas[i], &entorno);

    fprintf(stderr, "Entregas que se rejuzgan: %zu; programas distintos: %zu.\n", entregas, n);
    celebrar(juicios, n);
    for (size_t i = 0; i < clase.n; i++)
        if (se_rejuzga(&clase.notas[i]))
            sentenciar(&clase.notas[i], &juicios[su_juicio[primera[i]]].ejecucion, &entorno);
    for (size_t i = 0; i < n; i++) {
        ejecucion_liberar(&juicios[i].ejecucion);
        free(juicios[i].taller);
    }
    free(su_juicio);
    free(primera);
    free(juicios);
    lectura_liberar(&entorno);
}
