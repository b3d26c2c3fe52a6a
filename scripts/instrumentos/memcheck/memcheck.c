#include "memcheck.h"
#include "base/capturar.h"
#include "base/guardar.h"
#include "fugas.h"
#include "instrumentos/registro/desvio.h"
#include "instrumentos/registro/marcos.h"
#include "instrumentos/valgrind/binario.h"

/*
 * Arrancar Valgrind cuesta medio segundo, y un script llama a estas cientos de veces. No ejecutan
 * programas del usuario, así que van sin él. A cualquier otra se la sigue, por si acaso.
 */
static const char *sin_seguir(void)
{
    static const char *const UTILIDADES[] = {
        "sleep", "seq",   "cat",  "echo", "printf", "true", "false", "test",  "expr",     "date",
        "head",  "tail",  "cut",  "tr",   "wc",     "sort", "uniq",  "tee",   "yes",      "grep",
        "sed",   "cmp",   "diff", "ls",   "cp",     "mv",   "rm",    "mkdir", "mkfifo",   "mktemp",
        "touch", "chmod", "dd",   "shuf", "kill",   "ps",   "curl",  "uname", "basename", "dirname",
        "cc",    "c++",   "gcc",  "g++",  "clang",  NULL};
    const char *opcion = "--trace-children-skip=/usr/bin/clang++";
    for (const char *const *nombre = UTILIDADES; *nombre; nombre++)
        opcion = componer("%s,/bin/%s,/usr/bin/%s", opcion, *nombre, *nombre);
    return opcion;
}

static void guardar_mensajes(const struct analisis *analisis, const char *destino)
{
    const char *ruta = ruta_temporal("mensajes");
    desviar_salida(ruta);
    for (size_t i = 0; i < analisis->n; i++)
        mensajes_copiar(archivo_de(&analisis->procesos[i], "log"), stdout);
    desviar_salida(NULL);
    publicar_copia(ruta, destino);
}

static void imprimir_revision(const struct fugas *f)
{
    fase("revisión");
    linea(NULL, en_bytes("pedidos", f->pedidos), cuenta("revisados", (cifra)f->revisados),
          f->sin_revisar ? texto("sin_revisar", f->sin_revisar) : NADA,
          f->fallo_valgrind ? texto("falló_valgrind", f->fallo_valgrind) : NADA);
}

static void imprimir_ejecucion(const struct analisis *analisis, cifra us)
{
    int senal = analisis->estado ? analisis->lanzamiento.senal : 0;
    fase("ejecución");
    linea(NULL, texto("programa", *analisis->comando), cuenta("estado", analisis->estado),
          senal ? texto("señal", lanzador_nombre_de_senal(senal)) : NADA,
          solo_si(analisis->detenido, cuenta("detenido", 1)),
          cociente("duración", us / 1000, 1000, 3, "s"));
}

int memcheck_registrar(const struct ajustes *ajustes, bool es_un_lab, const char *mensajes)
{
    const char *const *comando = ajustes->orden;
    analisis_exigir(*comando);
    struct analisis analisis = {.modo = MEMCHECK,
                                .comando = comando,
                                .opciones = LISTA("--track-origins=yes", sin_seguir()),
                                .sin_valgrind = binario_examinar(*comando).con_sanitizador,
                                .duracion_us = ajustes->duracion_us};
    if (es_un_lab)
        quitar_fin(&analisis.lanzamiento, NULL);
    long long inicio = lanzador_ahora_us();
    analisis_ejecutar(&analisis);
    cifra us = lanzador_ahora_us() - inicio;

    analisis_explicar_fallos(&analisis);
    struct fugas fugas = fugas_leer(&analisis);
    bool con_mensajes = mensajes && fugas.hay_resumen;
    if (con_mensajes)
        guardar_mensajes(&analisis, mensajes);
    registro_empezar(ajustes);
    errores_imprimir(&fugas.errores);
    bloques_imprimir_pilas(fugas.bloques);
    imprimir_revision(&fugas);
    marcos_imprimir();
    imprimir_ejecucion(&analisis, us);
    fugas_imprimir(&fugas);
    if (con_mensajes)
        printf("\nMensajes de Memcheck: %s\n", mensajes);
    return analisis.estado;
}
