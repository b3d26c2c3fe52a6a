/* La segunda ejecución, bajo Memcheck: la sonda sabe qué bloques viven, pero no si alguien los
 * recuerda. */
#include "entrada.h"
#include "heap.h"
#include "instrumentos/orden/orden.h"
#include "instrumentos/valgrind/arranque.h"
#include "instrumentos/valgrind/fugas.h"

#include <string.h>

enum { ARRANQUE_S = 5 }; /* lo que puede tardar Valgrind en llegar a main, con la máquina cargada */

static struct fugas fugas;
static const char *sin_revisar;

void heap_anunciar(void)
{
    if (!orden_buscar("valgrind"))
        orden_fallar("falta valgrind; instálalo con scripts/preparar.sh");
    avisar(
        "--heap ejecutará el comando otra vez, bajo Memcheck: será mucho más lento, y repetirá sus "
        "efectos");
    entrada_recordar();
}

static const char *por_que_no(const struct vigilancia *v)
{
    const char *programa = orden_buscar(*v->orden);
    if (v->comando.parada && v->comando.parada != SIGINT)
        return "una señal pidió terminar, así que no se repite";
    if (programa && binario_examinar(programa).con_sanitizador)
        return "ASan y sus parientes no funcionan bajo Valgrind: compila sin -fsanitize";
    return NULL;
}

static void opinar(struct diagnostico *d)
{
    const struct sitio *sitio = &fugas.sitios.perdido[0];
    struct segunda_opinion *opinion = &d->memcheck;
    bool fuga = strcmp(fugas.veredicto, "fuga") == 0;
    opinion->revisado = fuga || strcmp(fugas.veredicto, "sin fuga") == 0;
    opinion->perdidos = fuga ? fugas.perdidos - fugas.sitios.de_hilos_vivos : 0;
    opinion->autor.nombre = (struct quien_dueno){sitio->funcion, sitio->lugar, "", NULL};

    /* Unos bytes perdidos al salir se dicen, pero no son un hallazgo. */
    const struct miembro *mayor = &d->caso->resumen.mayores[0];
    if (opinion->perdidos / KIB >= CRECER_KIB && d->n == 0)
        diagnostico_anadir(
            d, (struct hallazgo){.tipo = H_MALLOC,
                                 .kib = sitio->bytes / KIB,
                                 .pid = mayor->pid ? mayor->pid : d->caso->vigilancia->comando.pid,
                                 .proceso = mayor->nombre,
                                 .autor = &opinion->autor});
}

int heap_revisar(struct diagnostico *d)
{
    const struct vigilancia *v = d->caso->vigilancia;
    d->memcheck.consultado = true;
    sin_revisar = por_que_no(v);
    if (sin_revisar)
        return 0;
    struct analisis analisis = {.modo = MEMCHECK,
                                .comando = v->comando.orden,
                                .opciones = LANZADOR_ORDEN("--undef-value-errors=no"),
                                .en_silencio = true};
    bool lo_paramos = v->cumplida || v->comando.parada; /* un servidor no acaba solo */
    if (lo_paramos) {
        analisis.max_segundos = (int)(caso_duracion_us(d->caso) / SEGUNDO) + ARRANQUE_S;
        avisar("repitiendo bajo Memcheck durante %d s; Ctrl-C para acabar antes…",
               analisis.max_segundos);
    } else {
        avisar("repitiendo bajo Memcheck…");
    }
    entrada_repetir();
    analisis_ejecutar(&analisis);
    int parada = analisis.lanzamiento.parada;
    if (!lo_paramos && !parada && analisis.estado != v->comando.estado)
        avisar("bajo Memcheck terminó con estado %d, y no %d: quizá no hizo lo mismo",
               analisis.estado, v->comando.estado);
    fugas = fugas_sumar(&analisis);
    if (!fugas.hay_resumen) {
        analisis_explicar_fallos(&analisis);
        sin_revisar = "Memcheck no dio resultado";
    } else {
        opinar(d);
    }
    analisis_liberar(&analisis);
    return parada;
}

static void dar_veredicto(const char *veredicto, const char *porque)
{
    linea(NULL, texto("veredicto", veredicto), nota(porque));
}

void heap_imprimir_fugas(const struct diagnostico *d)
{
    fase("fugas");
    if (sin_revisar) {
        linea_sin_cifra("perdidos", sin_revisar);
        return;
    }
    if (es_na(fugas.perdidos) || strcmp(fugas.veredicto, "ningún malloc") == 0) {
        puts("  perdidos=NA; veredicto=\"no se sabe\"; causa=\"Memcheck no vio ningún malloc\"");
        return;
    }
    linea(NULL, en_bytes("perdidos", fugas.perdidos - fugas.sitios.de_hilos_vivos),
          en_bytes("alcanzables", fugas.alcanzables),
          nota("bloques de malloc al salir, en todos los procesos"));
    if (d->memcheck.perdidos)
        dar_veredicto("fuga", "massif.sh --memcheck da cada sitio");
    else if (!d->memcheck.revisado)
        dar_veredicto("no se sabe", "algún proceso quedó sin revisar");
    else if (d->n > 0 && diagnostico_crece(d))
        dar_veredicto("no se sabe", "no pierde bloques de malloc, pero se le vio crecer");
    else if (heap_fuera_de_malloc(d) >= KIB || diagnostico_buscar(d, H_ARCHIVOS))
        dar_veredicto("no se sabe",
                      "no pierde bloques de malloc, pero tiene más memoria, que Memcheck no ve");
    else
        dar_veredicto("sin fuga", "solo habla de los bloques de malloc, y de esta ejecución");
}
