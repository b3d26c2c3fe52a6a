#include "memcheck.h"
#include "fugas.h"
#include "salida.h"

int memcheck_registrar(struct memcheck_pedido pedido)
{
    struct analisis analisis = {.modo = MEMCHECK,
                                .comando = pedido.medicion->orden,
                                .max_segundos = (int)(pedido.medicion->duracion_us / 1000000)};
    analisis_ejecutar(&analisis);
    registro_empezar(pedido.medicion);
    fase("ejecución");
    linea(NULL, texto("programa", *analisis.comando), cuenta("estado", analisis.estado));
    fugas_imprimir(&analisis, fugas_sumar(&analisis));
    analisis_liberar(&analisis);
    return analisis.estado;
}
