/* scripts/comprobar.sh */
#include "argumentos.h"
#include "medir.h"
#include "nucleo/base/kit.h"
#include "nucleo/base/texto.h"
#include "nucleo/formato/guardada.h"
#include "nucleo/rangos/cargar.h"
#include "nucleo/rangos/revision.h"
#include "ordenes.h"
#include "programa.h"

#include <stdlib.h>

/* Lo que se lleva impreso. */
struct acta {
    bool tap;
    int apartados, pruebas, total[DICTAMENES];
};

static void presentar(struct acta *acta, const char *lab, const char *archivo,
                      const struct veredictos *veredictos)
{
    char *titulo = archivo ? componer("%s, %s", lab, archivo) : copiar(lab);
    if (acta->tap)
        fputs("# ", stdout);
    else if (acta->apartados++)
        putchar('\n');
    puts(sin_controles(titulo));
    free(titulo);

    for (size_t i = 0; i < veredictos->n; i++) {
        const struct veredicto *veredicto = &veredictos->lista[i];
        acta->total[veredicto->dictamen]++;
        acta->pruebas++;
        if (acta->tap)
            escribir_tap(stdout, veredicto, lab, acta->pruebas);
    }
    if (!acta->tap)
        escribir_veredictos(stdout, veredictos, true);
    volcar();
}

static int cerrar_acta(const struct acta *acta)
{
    fputs(acta->tap ? "# Resumen: " : "\nResumen: ", stdout);
    escribir_totales(stdout, acta->total);
    putchar('\n');
    if (acta->tap)
        printf("1..%d\n", acta->pruebas);
    volcar();
    return estado_de(acta->total);
}

static struct rangos abrir_rangos(const char *lab)
{
    struct rangos rangos;
    exigir_lab(lab);
    exigir(rangos_abrir(lab, &rangos));
    return rangos;
}

/* Sin informe, vale el de esta máquina. */
static int comprobar_en_vivo(struct acta *acta, const char *const *labs,
                             const struct lectura *informe)
{
    size_t n = contar(labs);
    struct entorno propio = {0};
    struct rangos *rangos = pedir(n, sizeof *rangos);
    for (size_t i = 0; i < n; i++)
        rangos[i] = abrir_rangos(labs[i]);
    compilar_juntos(labs);
    for (size_t i = 0; i < n; i++) {
        recordar_la_copia(labs[i]);
        if (es_carpeta(labs[i]) || esta_instalado()) /* uno del kit que no compila da FALTA */
            exigir_que_compile(labs[i]);
        progreso("Ejecutando %s… ", labs[i]);
        if (!informe)
            medir_entorno(&propio, rangos, n);
        struct encargo encargo = {labs[i], &rangos[i],
                                  .entorno = informe ? informe : &propio.lectura};
        struct medicion medicion = medir(encargo);
        revisar_respuestas(&rangos[i], &medicion.salida, &medicion.veredictos);
        probar_los_casos(encargo, &medicion.veredictos);
        borrar_progreso();
        presentar(acta, labs[i], NULL, &medicion.veredictos);
        if (!acta->tap)
            escribir_moraleja(stdout, &rangos[i], &medicion.veredictos);
        medicion_liberar(&medicion);
        rangos_liberar(&rangos[i]);
    }
    entorno_liberar(&propio);
    free(rangos);
    return cerrar_acta(acta);
}

/* Sin informe, vale el de cada entrega; para una salida suelta, el de esta máquina. */
static int comprobar_guardadas(struct acta *acta, const char *lab, const char *const *rutas,
                               const struct lectura *informe)
{
    struct rangos rangos = abrir_rangos(lab);
    struct entorno propio = {0};
    bool ilegible = false;
    for (; *rutas; rutas++) {
        struct guardada guardada;
        struct veredictos veredictos = {0};
        struct expediente expediente = {&rangos, informe ? informe : &guardada.entorno,
                                        &guardada.salida, *rutas, LO_QUE_HAYA};
        bool legible = guardada_abrir(*rutas, lab, &guardada);
        if (legible && (informe || guardada.es_entrega))
            legible = cotejar(expediente, &veredictos);
        else if (legible)
            legible = cotejar_sin_informe(expediente, &propio, &veredictos);
        if (legible) {
            presentar(acta, lab, *rutas, &veredictos);
        } else {
            avisar("%s", queja());
            ilegible = true;
        }
        veredictos_liberar(&veredictos);
        guardada_liberar(&guardada);
    }
    entorno_liberar(&propio);
    rangos_liberar(&rangos);
    int estado = acta->pruebas ? cerrar_acta(acta) : ESTADO_ILEGIBLE;
    if (acta->total[FALTA])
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
    struct acta acta = {0};
    char *ruta_del_informe = NULL;
    const struct admitida opciones[] = {{"tap", .puesta = &acta.tap},
                                        {"entorno", .valor = &ruta_del_informe}};
    size_t n = leer_argumentos(argumentos, opciones, CUANTOS(opciones));
    const char *const *sueltos = (const char *const *)argumentos;

    const struct lectura *informe = ruta_del_informe ? abrir_informe(ruta_del_informe) : NULL;
    if (n > 1)
        return comprobar_guardadas(&acta, sueltos[0], sueltos + 1, informe);
    return comprobar_en_vivo(&acta, n ? sueltos : todos_los_labs(), informe);
}
