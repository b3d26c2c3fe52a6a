#include "casos.h"
#include "texto.h"

#include <math.h>
#include <stdlib.h>

/* El valor de una opción según la salida: lo dice su fila «opción» o un parámetro con su nombre. */
static double valor_usado(const struct rangos *rangos, const struct lectura *salida,
                          const char *opcion)
{
    struct contexto contexto = {.rangos = rangos, .salida = salida};
    for (size_t i = 0; i < rangos->n_opciones; i++) {
        if (!igual(rangos->opciones[i].nombre, opcion))
            continue;
        double valor = evaluar(rangos->opciones[i].usada, &contexto);
        return *contexto.carencia ? NAN : redondear(valor);
    }
    const struct parametro *parametro = buscar_parametro(salida, opcion + 2);
    return parametro ? valor_del_parametro(rangos, parametro) : NAN;
}

/* Los rangos se fían de los parámetros de la salida: no verían que se ha desoído una opción. */
static void revisar_opciones(struct encargo encargo, struct medicion *medicion)
{
    char *palabras = copiar(encargo.opciones), *resto = palabras;
    const char *opcion = "";
    for (const char *palabra; (palabra = separar(&resto, " ")); opcion = palabra) {
        if (!empieza(opcion, "--") || !es_numero(palabra))
            continue;
        double usado = valor_usado(encargo.rangos, &medicion->salida, opcion);
        if (!isnan(usado) && usado != strtod(palabra, NULL))
            dictar(&medicion->veredictos,
                   (struct veredicto){
                       MAL, componer("%s = %s", opcion, NUMERO(usado)),
                       .detalle = componer("; se esperaba %s. La salida no es la que se pidió.",
                                           palabra)});
    }
    free(palabras);
}

void probar_los_casos(struct encargo encargo, struct veredictos *veredictos)
{
    for (size_t i = 0; i < encargo.rangos->n_casos && estado_de(veredictos->total) == EXIT_SUCCESS;
         i++) {
        encargo.opciones = encargo.rangos->casos[i];
        struct medicion medicion = medir(encargo);
        revisar_opciones(encargo, &medicion);
        for (size_t j = 0; j < medicion.veredictos.n; j++) {
            struct veredicto veredicto = medicion.veredictos.lista[j];
            veredicto.caso = componer("con %s: %s", encargo.opciones, veredicto.caso);
            veredicto.detalle = copiar(veredicto.detalle);
            veredicto.breve = true;
            dictar(veredictos, veredicto);
        }
        medicion_liberar(&medicion);
    }
}
