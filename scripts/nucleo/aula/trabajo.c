#include "trabajo.h"
#include "base/avisos.h"
#include "base/capturar.h"
#include "base/texto.h"
#include "nucleo/kit/kit.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

enum { MAX_PROGRAMA_MIB = 256 };

static const char DE_LUA[] =
    "# Un programa de Lua no se compila: se ejecuta con «lua5.4 %s».\n"
    "%s:\n";

static const char DE_C[] =
    "PROGRAMA = %s\n"
    "CFLAGS ?= -O2 -g\n"
    "\n"
    "$(PROGRAMA): $(wildcard *.c *.h) Makefile%s\n"
    "\t$(CC) -Wall -Wextra -pthread -gdwarf-4 $(CFLAGS)%s -o $@ ./*.c%s "
    "$(LDFLAGS) $(LDLIBS)\n"
    "\n"
    "clean:\n"
    "\trm -f $(PROGRAMA) .compilado\n";

/* La ruta del kit puede llevar espacios, y make no los admite en una dependencia. */
static const char COMPILAR_SIEMPRE[] =
    "\n"
    "# El kit puede haber cambiado, así que «make» compila siempre.\n"
    ".siempre:\n";

/* Las opciones de compilación que pide su lab.mk, con un espacio delante. */
static char *opciones_propias(const char *lab)
{
    static const char MARCA[] = "LAB_FLAGS :=";
    struct contenido mk;
    char *ruta = componer("%s/labs/%s/lab.mk", raiz, lab);
    const char *marca = leer_archivo(ruta, 1, &mk) ? strstr(mk.bytes, MARCA) : NULL;
    const char *inicio = marca ? marca + strlen(MARCA) : "";
    char *opciones = componer("%.*s", (int)strcspn(inicio, "\r\n"), inicio);
    soltar(mk.bytes);
    soltar(ruta);
    return opciones;
}

static void escribir_ruta_del_kit(FILE *makefile, const char *kit)
{
    char *sin_dolares = cambiar(kit, "$", "$$"), *literal = cambiar(sin_dolares, "#", "\\#");
    fprintf(makefile, "export MEMLAB ?= %s\n", literal);
    soltar(literal);
    soltar(sin_dolares);
}

static void escribir_makefile(FILE *makefile, const struct fuentes *fuentes, const char *programa,
                              const char *lab, const char *kit)
{
    if (cumple_patron("*.lua", programa)) {
        fprintf(makefile, DE_LUA, programa, programa);
        return;
    }
    char *propias = opciones_propias(lab), *usadas = lo_que_usan(fuentes);
    fputs("# «make» compila el programa con todos los .c de esta carpeta.\n", makefile);
    if (*usadas) {
        escribir_ruta_del_kit(makefile, kit);
        fprintf(makefile, "KIT = $(addprefix \"$$MEMLAB\"/,%s)\n", usadas);
        fprintf(makefile, "CABECERAS = -I\"$$MEMLAB/common\"%s\n",
                igual(usadas, "common") ? "" : " -I\"$$MEMLAB/scripts\" -D_GNU_SOURCE");
        fprintf(makefile, DE_C, programa, " .siempre", propias, " $(CABECERAS) $(KIT:=/*.c) -lm");
        fputs(COMPILAR_SIEMPRE, makefile);
    } else {
        fprintf(makefile, DE_C, programa, "", propias, "");
    }
    soltar(usadas);
    soltar(propias);
}

static bool escribir_dentro(const char *carpeta, const char *nombre, struct contenido contenido)
{
    char *ruta = componer("%s/%s", carpeta, nombre);
    bool bien = escribir_archivo(ruta, contenido);
    soltar(ruta);
    return bien;
}

bool copiar_fuentes(const struct fuentes *fuentes, const char *destino, const char *lab,
                    const char *kit)
{
    char *programa = nombre_del_programa(fuentes);
    bool bien = programa != NULL;
    for (size_t i = 0; bien && i < fuentes->n; i++)
        if (es_del_programa(&fuentes->lista[i]))
            bien = escribir_dentro(destino, fuentes->lista[i].nombre, fuentes->lista[i].texto);
    if (bien && !traen_makefile(fuentes)) {
        struct contenido texto;
        FILE *makefile = escribir_en(&texto);
        escribir_makefile(makefile, fuentes, programa, lab, kit);
        fclose(makefile);
        bien = escribir_dentro(destino, "Makefile", texto);
        soltar(texto.bytes);
    }
    soltar(programa);
    return bien;
}

bool llamar_a_make(const char *carpeta, const char *const *argumentos, FILE *mensajes,
                   const char *que_es)
{
    enum { NO_ESTA = 127 };
    const char *inicio[] = {"make", "-s", "--no-print-directory", NULL};
    const char **orden = unir_listas(inicio, argumentos);
    unsetenv("MAKEFLAGS"); /* las de un «make check» que nos haya llamado no son para este */
    struct captura make = capturar((struct comando){orden, carpeta, .callado = true});
    bool bien = acabo_bien(&make);
    if (make.estado == NO_ESTA) {
        quejarse("falta make; instálalo con scripts/preparar.sh");
    } else {
        fprintf(mensajes, "%s%s", make.salida.bytes, make.errores.bytes);
        if (!bien)
            quejarse("%s no compila", que_es);
    }
    captura_liberar(&make);
    soltar(orden);
    return bien;
}

/* Lo que dice .compilado cuando ese programa salió de las fuentes con esa huella. */
static char *constancia_de(const char *programa, uint64_t huella)
{
    struct contenido binario;
    if (leer_archivo(programa, MAX_PROGRAMA_MIB, &binario))
        huella = ampliar_huella(huella, binario);
    soltar(binario.bytes);
    return componer("%016" PRIx64 "\n", huella);
}

/* Solo los Makefile de la versión 1.0 dejan un archivo .kit en la carpeta. */
static void explicar_si_es_antigua(const char *taller)
{
    char *marca = componer("%s/.kit", taller);
    if (access(marca, F_OK) == 0)
        quejarse(
            "%s. Es una copia de una versión anterior del kit: si el error no es tuyo, "
            "cámbiale el nombre a la carpeta, crea otra con scripts/nuevo.sh y repite en "
            "ella tus cambios",
            queja());
    soltar(marca);
}

/*
 * make se fía de las fechas, y una copia o un ZIP las traen viejas: sin constancia, lo rehace todo.
 * Con ella sabemos que el kit no ha cambiado, y make solo mira lo demás que nombre el Makefile.
 */
static bool poner_al_dia(const struct fuentes *fuentes, const char *taller, const char *programa,
                         FILE *mensajes)
{
    uint64_t huella = huella_de_fuentes(fuentes);
    const char *nombre = strrchr(programa, '/') + 1;
    char *ruta = componer("%s/.compilado", taller), *antes = constancia_de(programa, huella);
    struct contenido guardada;
    bool al_dia = leer_archivo(ruta, 1, &guardada) && igual(guardada.bytes, antes);

    char *variable = componer("PROGRAMA=%s", nombre);
    /* Su Makefile puede ser de otra versión del kit, que repartía de otro modo los instrumentos. */
    char *usadas = lo_que_usan(fuentes),
         *kit = componer("KIT=$(addprefix \"$$MEMLAB\"/,%s)", usadas);
    const char *argumentos[] = {variable, al_dia ? "--old-file=.siempre" : "--always-make",
                                strstr(usadas, "instrumentos") ? kit : NULL, NULL};
    setenv("MEMLAB", raiz, true);
    bool bien = llamar_a_make(taller, argumentos, mensajes, fuentes->carpeta);
    if (!bien && strstr(usadas, "scripts/"))
        explicar_si_es_antigua(taller);
    if (bien && access(programa, F_OK) == -1)
        bien = quejarse("%s: su Makefile no produce «%s»", fuentes->carpeta, nombre);
    if (bien) {
        char *ahora = constancia_de(programa, huella);
        escribir_archivo(ruta, (struct contenido){ahora, strlen(ahora)}); /* si no, se repetirá */
        soltar(ahora);
    }
    soltar(kit);
    soltar(usadas);
    soltar(variable);
    soltar(guardada.bytes);
    soltar(antes);
    soltar(ruta);
    return bien;
}

char *compilar_fuentes(const struct fuentes *fuentes, const char *nombre, FILE *mensajes)
{
    bool en_su_sitio = traen_makefile(fuentes) && access(fuentes->carpeta, W_OK) == 0;
    char *lab = nombre_del_lab(fuentes->carpeta);
    char *copia = componer(".build/copias/%016" PRIx64 "/%s", huella_de_fuentes(fuentes), lab);
    char *programa = NULL, *taller = NULL;
    if (en_su_sitio || crear_carpeta(copia))
        taller = ruta_real(en_su_sitio ? fuentes->carpeta : copia);
    if (taller) {
        int cerrojo = open(taller, O_RDONLY | O_CLOEXEC);
        flock(cerrojo, LOCK_EX); /* dos órdenes a la vez no deben pisarse el programa */
        programa = componer("%s/%s", taller, nombre);
        bool lista = en_su_sitio || faccessat(cerrojo, ".compilado", F_OK, 0) == 0 ||
                     copiar_fuentes(fuentes, taller, lab, raiz);
        if (!lista || !poner_al_dia(fuentes, taller, programa, mensajes)) {
            soltar(programa);
            programa = NULL;
        }
        close(cerrojo);
    }
    soltar(taller);
    soltar(copia);
    soltar(lab);
    return programa;
}

char *compilar_carpeta(const char *carpeta, FILE *mensajes)
{
    struct fuentes fuentes;
    char *nombre = fuentes_leer(carpeta, &fuentes) ? nombre_del_programa(&fuentes) : NULL;
    char *programa = nombre ? compilar_fuentes(&fuentes, nombre, mensajes) : NULL;
    soltar(nombre);
    fuentes_liberar(&fuentes);
    return programa;
}
