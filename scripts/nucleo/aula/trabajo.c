#include "trabajo.h"
#include "base/texto.h"
#include "nucleo/kit/compilar.h"
#include "nucleo/kit/kit.h"

#include <inttypes.h>
#include <unistd.h>

#define CABECERAS "-I\"$$MEMLAB/common\" -I\"$$MEMLAB/scripts\""
#define COMUN ".build/libcommon.a"
#define CON_INSTRUMENTOS ".build/libinstrumentos.a " COMUN

static const char MAKEFILE[] =
    "# «make» compila el programa con todos los .c de esta carpeta.\n"
    "PROGRAMA = %s\n"
    "CFLAGS ?= -O2 -g\n"
    "\n"
    "# Lo que use del kit se compila allí, y de aquí solo se enlaza.\n"
    "export MEMLAB ?= %s\n"
    "BIBLIOTECAS = %s\n"
    "DEL_KIT = " CABECERAS
    " $(addprefix \"$$MEMLAB\"/,$(BIBLIOTECAS)) -lm\n"
    "\n"
    ".PHONY: $(PROGRAMA) clean\n"
    "$(PROGRAMA):\n"
    "\t@env -u MAKEFLAGS -u CFLAGS make -s -j2 -C \"$$MEMLAB\" $(BIBLIOTECAS)\n"
    "\t$(CC) -Wall -Wextra -pthread -gdwarf-4 $(CFLAGS)%s -o $@ ./*.c $(DEL_KIT) $(LDFLAGS) "
    "$(LDLIBS)\n"
    "\n"
    "clean:\n"
    "\trm -f $(PROGRAMA)\n";

/* Lo que su lab.mk pone tras esa marca, o NULL si no la trae. */
static char *segun_su_lab_mk(const char *lab, const char *marca)
{
    struct contenido mk;
    bool hay = leer_archivo(componer("%s/labs/%s/lab.mk", raiz, lab), 1, &mk);
    char *valor = hay ? strstr(mk.bytes, marca) : NULL;
    return valor ? strsep(&valor, "\r\n") + strlen(marca) : NULL;
}

static void escribir_makefile(FILE *makefile, const char *programa, const char *lab,
                              const char *kit)
{
    if (cumple_patron("*.lua", programa)) {
        fprintf(makefile, "# Un programa de Lua no se compila: se ejecuta con «lua5.4 %s».\n%s:\n",
                programa, programa);
        return;
    }
    const char *propias = segun_su_lab_mk(lab, "LAB_FLAGS :=");
    fprintf(makefile, MAKEFILE, programa, cambiar(cambiar(kit, "$", "$$"), "#", "\\#"),
            segun_su_lab_mk(lab, "TOOL_LABS +=") ? CON_INSTRUMENTOS : COMUN,
            propias ? propias : "");
}

bool copiar_fuentes(const struct fuentes *fuentes, const char *destino, const char *lab,
                    const char *kit)
{
    const char *programa = nombre_del_programa(fuentes);
    if (!programa)
        return false;
    for (const struct fuente *f = fuentes->lista; f < fuentes->lista + fuentes->n; f++)
        if (es_del_programa(f) &&
            !escribir_archivo(componer("%s/%s", destino, f->nombre), f->texto))
            return false;
    if (makefile_de(fuentes))
        return true;
    struct contenido texto;
    FILE *makefile = escribir_en(&texto);
    escribir_makefile(makefile, programa, lab, kit);
    fclose(makefile);
    return escribir_archivo(componer("%s/Makefile", destino), texto);
}

/*
 * El Makefile de la versión 1.0 nombra en KIT unas carpetas de fuentes que ya no son las mismas.
 * Recibe en su lugar las bibliotecas de hoy, sin que cambie nada en la carpeta del alumno.
 */
static bool compilar_copia_antigua(const char *donde, const char *programa, FILE *mensajes,
                                   const char *que_es)
{
    static const char DEL_KIT[] =
        "CABECERAS=-D_GNU_SOURCE " CABECERAS " $(addprefix \"$$MEMLAB\"/," CON_INSTRUMENTOS ")";
    if (!compilar_en_el_kit(CON_INSTRUMENTOS, mensajes, "el kit"))
        return false;
    return llamar_a_make(donde, LISTA("--always-make", programa, "KIT=", DEL_KIT), mensajes,
                         que_es) ||
           quejarse(
               "%s. Es una copia de una versión anterior del kit: si el error no es tuyo, "
               "cámbiale el nombre a la carpeta, crea otra con scripts/nuevo.sh y repite en "
               "ella tus cambios",
               queja());
}

/* Cada versión de las fuentes tiene su copia: así dos órdenes a la vez no se cambian el programa.
 */
static char *hacer_copia(const struct fuentes *fuentes)
{
    const char *lab = nombre_del_lab(fuentes->carpeta);
    const char *copia =
        componer(".build/copias/%016" PRIx64 "/%s", huella_de_fuentes(fuentes), lab);
    return crear_carpeta(copia) && copiar_fuentes(fuentes, copia, lab, raiz) ? ruta_real(copia)
                                                                             : NULL;
}

char *compilar_fuentes(const struct fuentes *fuentes, const char *nombre, FILE *mensajes)
{
    const char *makefile = makefile_de(fuentes), *carpeta = fuentes->carpeta;
    const char *donde =
        makefile && access(carpeta, W_OK) == 0 ? ruta_real(carpeta) : hacer_copia(fuentes);
    if (!donde)
        return NULL;
    const char *variable = componer("PROGRAMA=%s", nombre);
    bool bien = makefile && strstr(makefile, "$(KIT:=/*.c)")
                    ? compilar_copia_antigua(donde, variable, mensajes, carpeta)
                    : llamar_a_make(donde, LISTA("--always-make", variable), mensajes, carpeta);

    char *programa = componer("%s/%s", donde, nombre);
    if (bien && access(programa, F_OK) == -1)
        bien = quejarse("%s: su Makefile no produce «%s»", carpeta, nombre);
    return bien ? programa : NULL;
}
