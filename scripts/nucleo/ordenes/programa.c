#include "programa.h"
#include "base/texto.h"
#include "nucleo/aula/trabajo.h"
#include "nucleo/kit/compilar.h"
#include "nucleo/kit/kit.h"
#include "ordenes.h"

#include <stdlib.h>

/* El último que se compiló, porque una orden lo ejecuta varias veces. Está en la arena general. */
static struct {
    const char *lab, *programa;
    const char *el_de_su_carpeta; /* si ese programa salió de las fuentes de una entrega */
} ultimo;

void compilar_juntos(const char *const *labs)
{
    const char *objetivos = LAB_DEL_ENTORNO;
    for (; *labs; labs++)
        if (es_reto(*labs) || !es_carpeta(*labs))
            objetivos = componer("%s %s", objetivos, nombre_del_lab(*labs));
    struct contenido dicho;
    FILE *mensajes = escribir_en(&dicho);
    progreso("Compilando… ");
    bool bien = compilar_en_el_kit(objetivos, mensajes, "el kit");
    borrar_progreso();
    fclose(mensajes);
    if (bien)
        fputs(dicho.bytes, stderr);
}

static char *compilar_programa(const char *lab, FILE *mensajes)
{
    const char *nombre = nombre_del_lab(lab);
    const char *carpeta = es_carpeta(lab) ? lab : componer("%s/labs/%s", raiz, nombre);
    struct fuentes fuentes;
    const char *programa = fuentes_leer(carpeta, &fuentes) ? nombre_del_programa(&fuentes) : NULL;
    if (!programa)
        return NULL;
    if (es_carpeta(lab) || es_reto(lab))
        return compilar_fuentes(&fuentes, programa, mensajes);
    return compilar_en_el_kit(nombre, mensajes, nombre)
               ? componer("%s/%s/%s", raiz, nombre, programa)
               : NULL;
}

/* Si no compila, se queja y devuelve NULL. */
static const char *programa_de(const char *lab, FILE *mensajes)
{
    if (!ultimo.programa || !igual(lab, ultimo.lab)) {
        struct arena *anterior = arena_usar(NULL);
        ultimo.lab = copiar(lab);
        ultimo.programa = compilar_programa(lab, mensajes);
        arena_usar(anterior);
    }
    return ultimo.programa;
}

const char *exigir_programa(const char *lab)
{
    exigir_lab(lab);
    const char *programa = programa_de(lab, stderr);
    exigir(programa != NULL);
    return programa;
}

void exigir_que_compile_lo_guardado(const char *carpeta, const char *guardadas)
{
    ultimo.el_de_su_carpeta = exigir_programa(carpeta);
    struct fuentes fuentes = fuentes_guardadas(guardadas);
    fuentes.carpeta = carpeta;
    /* Las opciones de la jaula, y no las del entorno del alumno. */
    unsetenv("CFLAGS");
    unsetenv("LDFLAGS");
    setenv("LDLIBS", "-Wl,--as-needed -lm", true);
    const char *nombre = programa_guardado(&fuentes);
    ultimo.programa = nombre ? compilar_fuentes(&fuentes, nombre, stderr) : NULL;
    exigir(ultimo.programa != NULL);
}

const char *como_lo_conoce(const char *ruta)
{
    return ultimo.el_de_su_carpeta && igual(ruta, ultimo.programa) ? ultimo.el_de_su_carpeta : ruta;
}

char *juez_de(const char *reto, FILE *mensajes)
{
    bool bien = compilar_en_el_kit(reto, mensajes, componer("el juez de %s", reto));
    return bien ? componer("%s/%s/juez", raiz, reto) : NULL;
}

/* La lista de palabras que lo arranca. Si no compila, se queja y devuelve NULL. */
static const char **orden_de(const char *lab, const char *const *opciones, FILE *mensajes)
{
    const char *programa = programa_de(lab, mensajes), *nombre = nombre_del_lab(lab);
    if (!programa)
        return NULL;
    if (es_reto(lab)) {
        const char *juez = juez_de(nombre, mensajes);
        return juez ? unir_listas(LISTA(juez, programa), opciones) : NULL;
    }
    if (!medir_de(lab))
        return unir_listas(LISTA(programa), opciones);
    setenv("MEMLAB_LAB", nombre, true);
    setenv("MEMLAB_PROGRAMA", programa, true);
    return unir_listas(LISTA("bash", medir_de(lab)), opciones);
}

struct captura ejecutar_lab(const char *lab, const char *opciones, bool callado)
{
    struct contenido dicho;
    FILE *mensajes = escribir_en(&dicho);
    const char **orden = orden_de(lab, (const char **)palabras_de(opciones ? opciones : ""),
                                  callado ? mensajes : stderr);
    if (!orden && callado)
        fprintf(mensajes, "%s\n", queja());
    else if (!orden)
        avisar("%s", queja());
    fclose(mensajes);
    if (!orden)
        return (struct captura){{copiar(""), 0}, dicho, .estado = ESTADO_ILEGIBLE};
    return capturar((struct comando){orden, .callado = callado});
}

struct captura ejecutar_entorno(const char *requiere)
{
    exigir(compilar_en_el_kit(LAB_DEL_ENTORNO, stderr, LAB_DEL_ENTORNO));
    /* El espacio hace que una lista vacía no parezca una opción sin valor. */
    const char *opcion = requiere ? componer("--requiere= %s", requiere) : NULL;
    return capturar((struct comando){
        .argumentos = LISTA(ruta_del_kit(LAB_DEL_ENTORNO "/entorno"), raiz, opcion)});
}

/* Así recibe un medir.sh el programa del estudiante, cuando pide el de su laboratorio. */
int dar_programa(char **argumentos)
{
    const char *lab = argumentos[0], *medido = getenv("MEMLAB_LAB");
    const char *programa = medido && igual(lab, medido) ? getenv("MEMLAB_PROGRAMA") : NULL;
    puts(programa ? programa : exigir_programa(lab));
    return EXIT_SUCCESS;
}

int ser_el_lab(char **argumentos)
{
    exigir_lab(argumentos[0]);
    const char **orden = orden_de(argumentos[0], (const char **)argumentos + 1, stderr);
    exigir(orden != NULL);
    lanzador_ceder(*orden, orden);
}
