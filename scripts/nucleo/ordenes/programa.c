#include "programa.h"
#include "base/avisos.h"
#include "base/texto.h"
#include "nucleo/aula/juicio.h"
#include "nucleo/aula/trabajo.h"
#include "nucleo/kit/kit.h"
#include "ordenes.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* Los objetivos van separados por espacios. Un kit instalado ya viene compilado. */
static bool compilar(const char *objetivos, FILE *mensajes, const char *que_es)
{
    if (esta_instalado())
        return true;
    char **palabras = palabras_de(objetivos);
    const char **argumentos = unir_listas((const char *[]){"-j2", NULL}, (const char **)palabras);
    bool bien = llamar_a_make(raiz, argumentos, mensajes, que_es);
    soltar(argumentos);
    lista_liberar(palabras);
    return bien;
}

void compilar_juntos(const char *const *labs)
{
    struct contenido objetivos, dicho;
    FILE *lista = escribir_en(&objetivos), *mensajes = escribir_en(&dicho);
    fputs(LAB_DEL_ENTORNO, lista);
    for (; *labs; labs++) {
        char *nombre = nombre_del_lab(*labs);
        if (es_reto(*labs) || !es_carpeta(*labs))
            fprintf(lista, " %s", nombre);
        soltar(nombre);
    }
    fclose(lista);
    progreso("Compilando… ");
    bool bien = compilar(objetivos.bytes, mensajes, "el kit");
    borrar_progreso();
    fclose(mensajes);
    if (bien)
        fputs(dicho.bytes, stderr);
    soltar(dicho.bytes);
    soltar(objetivos.bytes);
}

/* Un kit instalado no se recompila: si alguien lo edita, mediría el programa de antes. */
static bool sigue_intacto(const char *lab)
{
    const char *argumentos[] = {"sha256sum", "--quiet", "-c", "fuentes.sha256", NULL};
    struct captura sumas = capturar((struct comando){argumentos, raiz, .callado = true});
    char *suyas = componer("labs/%s/", lab);
    bool intacto = true;
    struct por_lineas lineas = {.resto = sumas.salida};
    for (char *linea; intacto && (linea = siguiente_linea(&lineas));)
        if (empieza(linea, "common/") || empieza(linea, suyas))
            intacto = quejarse(
                "%s ha cambiado, pero un kit instalado no se recompila; trabaja en "
                "una copia: nuevo.sh %s",
                separar(&linea, ":"), lab);
    soltar(suyas);
    captura_liberar(&sumas);
    return intacto;
}

static char *compilar_del_kit(const char *lab, FILE *mensajes)
{
    if (esta_instalado() ? !sigue_intacto(lab) : !compilar(lab, mensajes, lab))
        return NULL;
    if (igual(lab, LAB_DEL_ENTORNO))
        return componer("%s/%s/entorno", raiz, lab);
    struct fuentes fuentes;
    char *carpeta = componer("%s/labs/%s", raiz, lab);
    char *nombre = fuentes_leer(carpeta, &fuentes) ? nombre_del_programa(&fuentes) : NULL;
    char *programa = nombre ? componer("%s/%s/%s", raiz, lab, nombre) : NULL;
    soltar(nombre);
    fuentes_liberar(&fuentes);
    soltar(carpeta);
    return programa;
}

/* El último que se compiló, porque una orden lo ejecuta varias veces. */
static char *ultimo_lab, *ultimo_programa;

static const char *recordar(const char *lab, char *programa)
{
    soltar(ultimo_lab);
    soltar(ultimo_programa);
    ultimo_lab = copiar(lab);
    ultimo_programa = programa;
    return programa;
}

/* Si no compila, se queja: NULL. */
static const char *programa_de(const char *lab, FILE *mensajes)
{
    if (ultimo_programa && igual(lab, ultimo_lab))
        return ultimo_programa;
    char *programa, *nombre = nombre_del_lab(lab), *del_kit = componer("%s/labs/%s", raiz, nombre);
    if (es_carpeta(lab))
        programa = compilar_carpeta(lab, mensajes);
    else if (es_reto(lab))
        programa = compilar_carpeta(del_kit, mensajes);
    else
        programa = compilar_del_kit(nombre, mensajes);
    soltar(del_kit);
    soltar(nombre);
    return recordar(lab, programa);
}

const char *exigir_programa(const char *lab)
{
    exigir_lab(lab);
    const char *programa = programa_de(lab, stderr);
    exigir(programa != NULL);
    return programa;
}

static char *el_de_su_carpeta;

const char *como_lo_conoce(const char *ruta)
{
    return el_de_su_carpeta && igual(ruta, ultimo_programa) ? el_de_su_carpeta : ruta;
}

void exigir_que_compile_lo_guardado(const char *carpeta, const char *guardadas)
{
    exigir_programa(carpeta);
    el_de_su_carpeta = copiar(ultimo_programa);
    struct fuentes fuentes = fuentes_guardadas(guardadas);
    fuentes.carpeta = carpeta;
    /* Las opciones de la jaula, y no las del entorno del alumno. */
    unsetenv("CFLAGS");
    unsetenv("LDFLAGS");
    setenv("LDLIBS", "-Wl,--as-needed -lm", true);
    char *nombre = programa_guardado(&fuentes);
    exigir(nombre && recordar(carpeta, compilar_fuentes(&fuentes, nombre, stderr)));
    soltar(nombre);
    fuentes_liberar(&fuentes);
}

char *juez_de(const char *reto, FILE *mensajes)
{
    char *que_es = componer("el juez de %s", reto);
    bool bien = compilar(reto, mensajes, que_es);
    soltar(que_es);
    return bien ? componer("%s/%s/juez", raiz, reto) : NULL;
}

/* La lista de palabras que lo arranca, que hay que liberar. Si no compila, se queja: NULL. */
static char **orden_de(const char *lab, FILE *mensajes)
{
    const char *programa = programa_de(lab, mensajes);
    if (!programa)
        return NULL;
    char *nombre = nombre_del_lab(lab), *medir = medir_de(lab);
    char **orden = pedir(3, sizeof *orden);
    if (es_reto(lab)) {
        orden[0] = juez_de(nombre, mensajes);
        orden[1] = orden[0] ? copiar(programa) : NULL;
    } else if (medir) {
        setenv("MEMLAB_LAB", nombre, true);
        setenv("MEMLAB_PROGRAMA", programa, true);
        orden[0] = copiar("bash");
        orden[1] = copiar(medir);
    } else {
        orden[0] = copiar(programa);
    }
    soltar(medir);
    soltar(nombre);
    if (orden[0])
        return orden;
    soltar(orden);
    return NULL;
}

struct captura ejecutar_lab(const char *lab, const char *opciones, bool callado)
{
    struct contenido dicho;
    FILE *mensajes = escribir_en(&dicho);
    char **orden = orden_de(lab, callado ? mensajes : stderr);
    if (!orden && callado)
        fprintf(mensajes, "%s\n", queja());
    else if (!orden)
        avisar("%s", queja());
    fclose(mensajes);
    if (!orden)
        return (struct captura){{copiar(""), 0}, dicho, .estado = ESTADO_ILEGIBLE};

    char **palabras = palabras_de(opciones ? opciones : "");
    const char **argumentos = unir_listas((const char **)orden, (const char **)palabras);
    struct captura ejecucion = capturar((struct comando){argumentos, .callado = callado});
    soltar(argumentos);
    lista_liberar(palabras);
    lista_liberar(orden);
    soltar(dicho.bytes);
    return ejecucion;
}

struct captura ejecutar_entorno(const char *requiere)
{
    char *programa = compilar_del_kit(LAB_DEL_ENTORNO, stderr);
    exigir(programa != NULL);
    const char *argumentos[] = {programa, raiz,
                                requiere ? componer("--requiere= %s", requiere) : NULL, NULL};
    struct captura ejecucion = capturar((struct comando){.argumentos = argumentos});
    soltar(programa);
    return ejecucion;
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
    const char **orden = (const char **)orden_de(argumentos[0], stderr);
    exigir(orden != NULL);
    execvp(orden[0], (char **)unir_listas(orden, (const char **)argumentos + 1));
    fallar("no se pudo ejecutar %s (%s)", orden[0], strerror(errno));
}
