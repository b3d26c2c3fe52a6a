/* scripts/comprobar.sh */
#include "base/orden/argumentos.h"
#include "base/texto.h"
#include "medir.h"
#include "nucleo/kit/kit.h"
#include "nucleo/rangos/cargar.h"
#include "nucleo/rangos/revision.h"
#include "ordenes.h"
#include "pistas.h"
#include "programa.h"
#include "rechazo.h"

#include <stdlib.h>
#include <unistd.h>

/* Lo que se lleva impreso. */
struct impreso {
    bool tap, de_varios;
    int apartados, pruebas, total[DICTAMENES];
};

static void encabezar(struct impreso *impreso, const char *titulo, const struct rangos *rangos)
{
    if (impreso->tap)
        fputs("# ", stdout);
    else if (impreso->apartados++)
        putchar('\n');
    puts(titulo);
    if (rangos->listado)
        printf("%s%s\n", impreso->tap ? "# " : "", rangos->listado);
}

static void presentar(struct impreso *impreso, const char *lab, const char *archivo,
                      const struct rangos *rangos, const struct veredictos *veredictos)
{
    char *titulo = sin_controles(archivo ? componer("%s, %s", lab, archivo) : copiar(lab));
    bool resumida = !impreso->tap && isatty(STDOUT_FILENO);
    bool en_lista = resumida && impreso->de_varios && !rangos->listado;
    if (!en_lista)
        encabezar(impreso, titulo, rangos);

    for (size_t i = 0; i < veredictos->n; i++) {
        const struct veredicto *veredicto = &veredictos->lista[i];
        impreso->total[veredicto->dictamen]++;
        impreso->pruebas++;
        if (impreso->tap)
            escribir_tap(stdout, veredicto, lab, impreso->pruebas);
    }
    if (resumida)
        resumir_en_pantalla(veredictos, impreso->de_varios ? titulo : NULL);
    else if (!impreso->tap)
        escribir_veredictos(stdout, veredictos, true);
    entregar_salida();
}

static int dar_el_resumen(const struct impreso *impreso)
{
    fputs(impreso->tap ? "# Resumen: " : "\nResumen: ", stdout);
    escribir_totales(stdout, impreso->total);
    putchar('\n');
    if (impreso->tap)
        printf("1..%d\n", impreso->pruebas);
    entregar_salida();
    return estado_de(impreso->total);
}

static struct rangos abrir_rangos(const char *lab)
{
    struct rangos rangos;
    exigir_lab(lab);
    exigir(rangos_abrir(lab, &rangos));
    return rangos;
}

static void decir_que_hacer(const char *lab, const struct medicion *medicion)
{
    char *grabada = grabada_si_no_se_mide(lab, &medicion->veredictos);
    if (grabada) {
        printf("\nAquí no se puede medir, pero hay una ejecución grabada en otra máquina:\n  %s\n",
               comando_del_kit("comprobar.sh", nombre_del_lab(lab), ruta_corta(grabada), NULL));
    } else if (es_reto(lab) && estado_de(medicion->veredictos.total) == ESTADO_MAL) {
        explicar_rechazo(lab, medicion);
    }
}

/* Sin informe, vale el de esta máquina. */
static int comprobar_en_vivo(struct impreso *impreso, const char *const *labs, const char *opciones,
                             const struct lectura *informe)
{
    size_t n = largo_de(labs);
    struct entorno propio = {0};
    struct rangos *rangos = pedir(n, sizeof *rangos);
    for (size_t i = 0; i < n; i++)
        rangos[i] = abrir_rangos(labs[i]);
    compilar_juntos(labs);
    for (size_t i = 0; i < n; i++) {
        recordar_la_copia(labs[i]);
        if (es_carpeta(labs[i])) /* uno del kit que no compila da FALTA */
            exigir_programa(labs[i]);
        progreso("Ejecutando %s… ", labs[i]);
        if (!informe)
            medir_entorno(&propio, rangos, n);
        if (es_reto(labs[i]) && !impreso->tap)
            pedir_apuntes();
        struct plan_de_medida plan = {labs[i], &rangos[i], informe ? informe : &propio.lectura,
                                      .opciones = opciones};
        struct medicion medicion = medir(plan);
        revisar_respuestas(&rangos[i], &medicion.salida, &medicion.veredictos);
        probar_los_casos(plan, &medicion.veredictos);
        borrar_progreso();
        presentar(impreso, labs[i], NULL, &rangos[i], &medicion.veredictos);
        if (!impreso->tap) {
            escribir_moraleja(stdout, &rangos[i], &medicion.veredictos);
            decir_que_hacer(labs[i], &medicion);
        }
    }
    return dar_el_resumen(impreso);
}

/* Sin informe, vale el de cada entrega; para una salida suelta, el de esta máquina. */
static int comprobar_guardadas(struct impreso *impreso, const char *lab, const char *const *rutas,
                               const struct lectura *informe)
{
    struct rangos rangos = abrir_rangos(lab);
    struct entorno propio = {0};
    bool ilegible = false;
    for (; *rutas; rutas++) {
        struct arena de_una = {0}, *anterior = arena_usar(&de_una);
        struct guardada guardada;
        struct veredictos veredictos = {0};
        bool abierta = guardada_abrir(*rutas, lab, &guardada);
        const struct rangos *suyos = rangos_de_la_guardada(&rangos, &guardada);
        struct comparacion comparacion = {suyos, informe ? informe : &guardada.entorno,
                                          &guardada.salida, *rutas, LO_QUE_HAYA};
        if (abierta && cotejar_guardada(comparacion, &propio, &veredictos)) {
            presentar(impreso, lab, *rutas, suyos, &veredictos);
        } else {
            avisar("%s", queja());
            ilegible = true;
        }
        arena_usar(anterior);
        arena_vaciar(&de_una);
    }
    int estado = impreso->pruebas ? dar_el_resumen(impreso) : ESTADO_ILEGIBLE;
    if (impreso->total[FALTA])
        recordar_medir(lab);
    return ilegible ? ESTADO_ILEGIBLE : estado;
}

static const struct lectura *abrir_informe(const char *ruta)
{
    static struct guardada guardada;
    exigir(guardada_abrir(ruta, NULL, &guardada));
    const struct lectura *informe = guardada.es_entrega ? &guardada.entorno : &guardada.salida;
    if (buscar_fase(informe, "capacidades") == NINGUNO)
        fallar("%s: no es un informe de scripts/entorno.sh", ruta);
    return informe;
}

int comprobar(char **argumentos)
{
    struct impreso impreso = {0};
    char *ruta_del_informe = NULL, *semilla = NULL;
    bool pista = false;
    const struct admitida opciones[] = {{"tap", .puesta = &impreso.tap},
                                        {"pista", .puesta = &pista},
                                        {"semilla", .valor = &semilla},
                                        {"entorno", .valor = &ruta_del_informe}};
    size_t n = leer_argumentos(argumentos, opciones, CUANTOS(opciones));
    const char *const *sueltos = (const char *const *)argumentos;
    if (pista && (n != 1 || impreso.tap || semilla || ruta_del_informe))
        fallar("--pista solo lleva la carpeta de un reto, como en --pista trabajo/reto03");
    if (pista) {
        dar_pista(sueltos[0]);
        entregar_salida();
        return EXIT_SUCCESS;
    }
    if (semilla && (n != 1 || !es_reto(sueltos[0]) || !cumple_regex("^[0-9]{1,9}$", semilla)))
        fallar("--semilla lleva el número que dio el juez y un reto: --semilla 7 trabajo/reto03");
    const char *con_semilla = semilla ? componer("--semilla %s", semilla) : NULL;

    const struct lectura *informe = ruta_del_informe ? abrir_informe(ruta_del_informe) : NULL;
    impreso.de_varios = n == 0 || n > 2;
    if (n > 1)
        return comprobar_guardadas(&impreso, sueltos[0], sueltos + 1, informe);
    return comprobar_en_vivo(&impreso, n ? sueltos : todos_los_labs(), con_semilla, informe);
}
