/* scripts/graficar.sh */
#include "base/orden/argumentos.h"
#include "base/texto.h"
#include "medir.h"
#include "nucleo/formato/guardada.h"
#include "nucleo/kit/kit.h"
#include "nucleo/presentar/dibujo.h"
#include "nucleo/rangos/cargar.h"
#include "ordenes.h"
#include "programa.h"

#include <stdlib.h>
#include <sys/stat.h>

/* Se mide y se coteja como en comprobar.sh. */
static struct medicion medir_para_dibujar(const char *lab, const struct rangos *rangos)
{
    struct entorno entorno = {0};
    recordar_la_copia(lab);
    compilar_juntos((const char *[]){lab, NULL});
    if (es_carpeta(lab))
        exigir_programa(lab);
    if (rangos->n_filas)
        medir_entorno(&entorno, rangos, 1);
    struct medicion medicion =
        medir((struct plan_de_medida){lab, rangos, .entorno = &entorno.lectura});
    const char *limite = limite_escaso(rangos, &entorno.lectura);
    if (limite && !acabo_bien(&medicion.ejecucion))
        fallar("aquí no se puede medir %s: %s", lab, limite);
    if (!acabo_bien(&medicion.ejecucion)) {
        avisar("%s %s", lab, como_termino(&medicion.ejecucion));
        exit(ESTADO_MAL);
    }
    return medicion;
}

/* Si es la salida del listado del curso, deja en *rangos los de ese. */
static struct medicion abrir_para_dibujar(const char *ruta, const char *lab,
                                          const struct rangos **rangos)
{
    struct guardada guardada;
    struct entorno propio = {0};
    exigir(guardada_abrir(ruta, lab, &guardada));
    struct medicion medicion = {.salida = guardada.salida};
    *rangos = rangos_de_la_guardada(*rangos, &guardada);
    struct comparacion comparacion = {*rangos, &guardada.entorno, &medicion.salida, ruta,
                                      LO_QUE_HAYA};
    if ((*rangos)->n_filas)
        exigir(cotejar_guardada(comparacion, &propio, &medicion.veredictos));
    return medicion;
}

/* Que falte un parámetro no desmiente nada: el registro de otro comando no trae su región. */
static bool falta_alguna_medida(const struct veredictos *veredictos)
{
    for (const struct veredicto *v = veredictos->lista; v < veredictos->lista + veredictos->n; v++)
        if (v->dictamen == FALTA && !(v->donde.falta && v->donde.falta->operacion == PARAMETRO))
            return true;
    return false;
}

/* Devuelve si la salida respalda el título de su gráfica. Si no, avisa. */
static bool respalda(const char *lab, const struct rangos *rangos, const struct medicion *medicion)
{
    const struct veredictos *veredictos = &medicion->veredictos;
    int de_la_leccion = 0;
    for (const struct veredicto *v = veredictos->lista; v < veredictos->lista + veredictos->n; v++)
        if (!v->breve && (v->dictamen == BIEN || v->dictamen == MAL))
            de_la_leccion++;
    if (de_la_leccion == 0 && veredictos->total[FALTA])
        avisar("no parece una salida de %s, o le falta casi todo", lab);
    else if (!medicion->salida.completa && !rangos->listado)
        avisar("la salida está cortada: se dibuja lo que hay");
    else if (veredictos->total[MAL] || falta_alguna_medida(veredictos))
        avisar("la salida no cumple los rangos de %s: se dibuja sin conclusión; mira comprobar.sh",
               lab);
    else
        return true;
    return false;
}

static void entregar(struct contenido dibujo, const char *lab, const char *formato)
{
    if (igual(formato, "texto")) {
        fputs(dibujo.bytes, stdout);
        return;
    }
    char *nombre = lab ? nombre_del_lab(lab) : copiar("salida");
    char *destino = componer("resultados/%s.%s", nombre, formato);
    publicar(dibujo, destino, NULL);
    puts(sin_controles(destino));
}

/* Sin laboratorio, es una salida cualquiera. */
static int graficar_lab(const char *lab, const char *ruta, const char *formato)
{
    if (lab)
        exigir_lab(lab);
    char *receta = receta_de(lab);
    bool con_rangos = lab && tiene_rangos(lab);
    struct rangos rangos = {0};
    exigir(hay_gnuplot() && (!con_rangos || rangos_abrir(lab, &rangos)));

    const struct rangos *suyos = &rangos;
    struct medicion medicion =
        ruta ? abrir_para_dibujar(ruta, lab, &suyos) : medir_para_dibujar(lab, suyos);
    bool respaldada = !con_rangos || respalda(lab, suyos, &medicion);

    struct contenido dibujo;
    struct contexto contexto = {.rangos = &rangos, .salida = &medicion.salida};
    bool dibujada = dibujar(receta, formato, respaldada, &contexto, &dibujo);
    if (dibujada) {
        entregar(dibujo, lab, formato);
    } else {
        avisar("%s", queja());
        char *grabada = lab ? archivo_del_lab(lab, "grabada.txt") : NULL;
        if (grabada)
            avisar("si aquí no se puede medir, dibuja una ejecución grabada: %s",
                   ruta_corta(grabada));
        else if (lab)
            recordar_medir(lab);
    }
    return dibujada ? EXIT_SUCCESS : ESTADO_ILEGIBLE;
}

int graficar(char **argumentos)
{
    char *pedido = NULL, **sueltos = argumentos;
    size_t n = leer_argumentos(argumentos, &(struct admitida){"formato", .valor = &pedido}, 1);
    const char *formato = pedido ? pedido : "svg";
    if (!cumple_regex("^(svg|png|texto)$", formato))
        fallar("--formato debe ser svg, png o texto, no «%s»", formato);
    if (n == 0 || n > 2)
        fallar("indica un laboratorio y, si acaso, una salida; mira --ayuda");
    struct stat datos;
    if (n == 1 && !es_del_kit(sueltos[0]) &&
        (igual(sueltos[0], "-") || (stat(sueltos[0], &datos) == 0 && !S_ISDIR(datos.st_mode))))
        return graficar_lab(NULL, sueltos[0], formato);
    return graficar_lab(sueltos[0], sueltos[1], formato);
}
