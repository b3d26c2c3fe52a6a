#include "rejuzgar.h"
#include "base/lanzador/lanzador.h"
#include "base/texto.h"
#include "nucleo/aula/examen.h"
#include "nucleo/aula/juicio.h"
#include "nucleo/kit/kit.h"
#include "programa.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { MAX_MENSAJE = 200 };

static bool se_rejuzga(const struct nota *nota)
{
    return !nota->problema && nota->fuentes;
}

/* La línea que dice qué pasó: la del primer error o, si no hay, la última. */
static char *su_mensaje(struct contenido errores)
{
    struct contenido copia = duplicar(errores);
    struct por_lineas lineas = {.resto = copia};
    const char *elegida = "";
    for (const char *linea; (linea = siguiente_linea(&lineas));)
        if (*linea && !strstr(elegida, "error:") && !strstr(elegida, "undefined"))
            elegida = linea;
    return acortar(elegida, MAX_MENSAJE);
}

/* Compila los jueces que harán falta, y pregunta a la jaula por lo que requieren sus rangos. */
static void sondear_la_jaula(struct juicio *sondeo, struct clase clase)
{
    struct indice retos = {0};
    const char **labs = pedir(clase.n + 1, sizeof *labs);
    struct contenido requiere;
    FILE *lista = escribir_en(&requiere);
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        if (!se_rejuzga(nota))
            continue;
        size_t numero = indice_anotar(&retos, nota->lab);
        for (size_t i = 0; !labs[numero] && i < nota->baremo->n_filas; i++)
            fprintf(lista, "%s ", nota->baremo->filas[i].requiere);
        labs[numero] = nota->lab;
    }
    fclose(lista);
    compilar_juntos(labs);
    empezar_sondeo(sondeo, requiere.bytes);
}

/* Con menos presupuestos, un programa equivocado podría sacar un 100. */
static bool se_puede_medir(const struct nota *nota, const struct lectura *entorno)
{
    bool se_puede = true;
    for (size_t i = 0; se_puede && i < nota->baremo->n_filas; i++) {
        const char *motivo = excusa(&nota->baremo->filas[i], entorno);
        if (motivo && nota->por_fila[i] != OMITIDA)
            se_puede = quejarse("esta máquina no puede rejuzgar %s: %s", nota->lab, motivo);
    }
    return se_puede;
}

static const char *remedio(const char *error)
{
    if (strstr(error, "no está instalado"))
        return "Instala bubblewrap con scripts/preparar.sh --docente";
    if (strstr(error, "Unknown option"))
        return "Hace falta bubblewrap 0.8, y Ubuntu 22.04 trae uno anterior. Compílalo así: "
               "sudo apt install git meson pkg-config libcap-dev && "
               "git clone -b v0.11.0 https://github.com/containers/bubblewrap && cd bubblewrap && "
               "meson setup build && ninja -C build && sudo install build/bwrap /usr/local/bin";
    if (strstr(error, "uid map") || strstr(error, "RTM_NEWADDR"))
        return "En Ubuntu 24.04 lo impide AppArmor, hasta que actives el perfil de bubblewrap: "
               "sudo apt install apparmor-profiles && "
               "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d "
               "&& "
               "sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict";
    return "El sistema no deja crear espacios de nombres de usuario. Si es un contenedor, califica "
           "fuera de él; si no, mira que sysctl user.max_user_namespaces no dé 0";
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
            su_mensaje(sondeo->errores), remedio(sondeo->errores.bytes));
    bool sirve = leer_salida(duplicar(sondeo->salida), "informe del entorno", entorno);
    for (size_t i = 0; sirve && i < clase.n; i++)
        sirve = !se_rejuzga(&clase.notas[i]) || se_puede_medir(&clase.notas[i], entorno);
    return sirve;
}

/* El primero es el sondeo, y los demás no lo esperan. Devuelve el entorno que encuentra. */
static struct lectura celebrar(struct juicio *juicios, size_t n, struct clase clase)
{
    cpu_set_t cpus;
    size_t nucleos = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (size_t)CPU_COUNT(&cpus) : 1;
    size_t a_la_vez = nucleos + 1; /* un juez también espera */
    struct lectura entorno;
    sondear_la_jaula(juicios, clase);
    size_t empezados = 1, en_marcha = 1, juzgados = 0;
    while (empezados < n || en_marcha > 0) {
        if (empezados < n && en_marcha < a_la_vez) {
            empezar_juicio(&juicios[empezados]);
            if (juicios[empezados++].pid)
                en_marcha++;
            else
                juzgados++;
            continue;
        }
        progreso("Rejuzgados: %zu de %zu… ", juzgados, n - 1);
        en_marcha--;
        if (esperar_juicio(juicios, empezados) != juicios) {
            juzgados++;
        } else if (!sirve_la_jaula(&juicios->ejecucion, clase, &entorno)) {
            while (wait(NULL) > 0) /* escriben en la carpeta que vamos a borrar */
                continue;
            fallar("%s", queja());
        }
    }
    borrar_progreso();
    return entorno;
}

static void sentenciar(struct nota *nota, const struct captura *ejecucion,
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

static char *su_programa(const struct nota *nota)
{
    return se_rejuzga(nota) ? clave_del_programa(nota) : NULL;
}

void rejuzgar(struct clase clase)
{
    struct juicio *juicios = pedir(clase.n + 1, sizeof *juicios);
    size_t *primera = agrupar(clase, su_programa), *su_juicio = pedir(clase.n + 1, sizeof(size_t));
    size_t n = 1, entregas = 0; /* el primer sitio es el del sondeo */
    for (size_t i = 0; i < clase.n; i++) {
        if (!se_rejuzga(&clase.notas[i]))
            continue;
        entregas++;
        if (primera[i] == i) {
            su_juicio[i] = n;
            juicios[n++].nota = &clase.notas[i];
        }
    }
    fprintf(stderr, "Entregas que se rejuzgan: %zu; programas distintos: %zu.\n", entregas, n - 1);
    struct lectura entorno = celebrar(juicios, n, clase);
    for (size_t i = 0; i < clase.n; i++)
        if (se_rejuzga(&clase.notas[i]))
            sentenciar(&clase.notas[i], &juicios[su_juicio[primera[i]]].ejecucion, &entorno);
}
