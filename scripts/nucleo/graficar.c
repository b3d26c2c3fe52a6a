/* scripts/graficar.sh */
#include "dibujo.h"
#include "guardada.h"
#include "juez.h"
#include "kit.h"
#include "ordenes.h"
#include "texto.h"

#include <stdlib.h>

static struct guardada salida_nueva(const char *lab, const char *origen)
{
    struct guardada nueva = {.entorno = lectura_vacia()};
    struct ejecucion ejecucion = ejecutar_lab(lab, NULL, false);
    if (!acabo_bien(&ejecucion)) {
        avisar("%s %s", lab, como_termino(&ejecucion));
        exit(ESTADO_MAL);
    }
    exigir(leer_salida(duplicar(ejecucion.salida), origen, &nueva.salida));
    ejecucion_liberar(&ejecucion);
    return nueva;
}

/* El título afirma algo: si la salida no es lo que parece, hay que decirlo. */
static void revisar(const char *lab, const struct rangos *rangos, const struct guardada *guardada,
                    const char *origen)
{
    struct veredictos veredictos = {0};
    exigir(juzgar(rangos, &guardada->entorno, &guardada->salida, origen, &veredictos));
    if (veredictos.total[BIEN] + veredictos.total[MAL] == 0)
        avisar("no parece una salida de %s, o le falta casi todo", lab);
    else if (!guardada->salida.completa)
        avisar("la salida está cortada: se dibuja lo que hay");
    veredictos_liberar(&veredictos);
}

static void entregar(struct contenido dibujo, const char *lab, const char *formato)
{
    if (igual(formato, "texto")) {
        fputs(dibujo.bytes, stdout);
        return;
    }
    char *destino = componer("resultados/%s.%s", lab, formato);
    publicar(dibujo, destino, NULL);
    puts(destino);
    free(destino);
}

static int graficar_lab(const char *lab, const char *ruta, const char *formato)
{
    exigir_lab(lab);
    char *receta = archivo_del_lab(lab, "grafica.gp");
    if (!receta)
        fallar("%s no tiene gráfica; prueba con scripts/tabla.sh", lab);
    struct rangos rangos;
    exigir(hay_gnuplot() && rangos_abrir(lab, &rangos));

    char *origen = ruta ? copiar(ruta) : componer("salida de %s", lab);
    struct guardada guardada;
    if (ruta)
        exigir(guardada_abrir(ruta, lab, &guardada));
    else
        guardada = salida_nueva(lab, origen);
    revisar(lab, &rangos, &guardada, origen);

    struct contenido dibujo;
    struct contexto contexto = {.rangos = &rangos, .salida = &guardada.salida};
    bool dibujada = dibujar(receta, formato, &contexto, &dibujo);
    if (dibujada) {
        entregar(dibujo, lab, formato);
    } else {
        avisar("%s", queja());
        recordar_medir(lab);
    }
    free(dibujo.bytes);
    free(origen);
    free(receta);
    guardada_liberar(&guardada);
    rangos_liberar(&rangos);
    return dibujada ? EXIT_SUCCESS : ESTADO_ILEGIBLE;
}

int graficar(char **argumentos)
{
    const char *formato = "svg", *sueltos[2] = {NULL};
    size_t n = 0;
    for (; *argumentos; argumentos++) {
        if (igual(*argumentos, "--formato")) {
            formato = *++argumentos;
            if (!formato || !encaja("^(svg|png|texto)$", formato))
                fallar("--formato debe ser svg, png o texto, no «%s»", formato ? formato : "");
            continue;
        }
        no_es_opcion(*argumentos);
        if (n < CUANTOS(sueltos))
            sueltos[n] = *argumentos;
        n++;
    }
    if (n == 0 || n > CUANTOS(sueltos))
        fallar("indica un laboratorio y, si acaso, una salida; mira --ayuda");
    return graficar_lab(sueltos[0], sueltos[1], formato);
}

int dibujar_svg(char **argumentos)
{
    struct guardada guardada;
    struct contenido dibujo;
    struct rangos sin_unidades = {0};
    struct contexto contexto = {.rangos = &sin_unidades, .salida = &guardada.salida};
    exigir(guardada_abrir(argumentos[1], NULL, &guardada));
    exigir(dibujar(argumentos[0], "svg", &contexto, &dibujo));
    fputs(dibujo.bytes, stdout);
    free(dibujo.bytes);
    guardada_liberar(&guardada);
    return EXIT_SUCCESS;
}
