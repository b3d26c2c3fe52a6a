#include "juez.h"
#include "crecimiento.h"
#include "interno.h"
#include "opciones.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: juez PROGRAMA [--semilla N]\n"
    "     juez --ejemplos CARPETA\n"
    "Da al programa una entrada nueva y lo mide desde fuera. Con --semilla repite una entrada\n"
    "anterior; con --ejemplos solo escribe las entradas de muestra.\n";

enum { MAX_SEMILLA = 999999999 };

static uint64_t estado_del_azar;

/* Un generador congruencial; solo sus bits altos son buenos. */
int al_azar(int minimo, int maximo)
{
    estado_del_azar = estado_del_azar * 6364136223846793005U + 1442695040888963407U;
    return (int)(minimo + (cifra)(estado_del_azar >> 32) % ((cifra)maximo - minimo + 1));
}

/* Aquí el compilador ve los límites, y se ahorra una división por letra. */
void letras_al_azar(char *destino, int cuantas)
{
    for (int i = 0; i < cuantas; i++)
        destino[i] = (char)al_azar('a', 'z');
}

static cifra semilla_nueva(void)
{
    uint32_t ruido;
    if (getrandom(&ruido, sizeof ruido, 0) == -1)
        fallar_llamada("getrandom");
    return 1 + ruido % MAX_SEMILLA;
}

struct encargo leer_encargo(int argc, char **argv)
{
    struct encargo encargo = {.semilla = -1, .pagina = sysconf(_SC_PAGESIZE)};
    char **resto = leer_opciones(argc, argv, AYUDA,
                                 OPCIONES(NUMERO("semilla", &encargo.semilla, 0, MAX_SEMILLA),
                                          TEXTO("ejemplos", &encargo.ejemplos)));
    if (encargo.ejemplos) {
        nada_mas(resto);
        if (mkdir(encargo.ejemplos, 0777) == -1 && errno != EEXIST)
            fallar_llamada("no se pudo crear «%s»", encargo.ejemplos);
    } else {
        if (!*resto)
            fallar("falta el programa; mira --ayuda");
        nada_mas(resto + 1);
        encargo.programa = realpath(*resto, NULL);
        if (!encargo.programa)
            fallar_llamada("no se encuentra «%s»", *resto);
        preparar_ejecuciones();
        preparar_apuntes(encargo.programa);
    }
    if (encargo.semilla == -1) /* los ejemplos son los mismos para toda la clase */
        encargo.semilla = encargo.ejemplos ? 0 : semilla_nueva();
    estado_del_azar = (uint64_t)encargo.semilla;
    return encargo;
}

/* Lo último que dijo un programa que falló suele ser el porqué. */
static void avisar_de_sus_errores(const struct datos *errores)
{
    static bool avisado;
    if (avisado || errores->n < 2)
        return;
    avisado = true;
    const char *ultima = errores->bytes + errores->n - 1;
    while (ultima > errores->bytes && ultima[-1] != '\n')
        ultima--;
    avisar("lo último que escribió en stderr: %.*s", (int)strcspn(ultima, "\n"), ultima);
}

void imprimir_veredicto(const struct ejecucion *e, const struct datos *esperado)
{
    const char *percance = percance_del_programa(), *resultado = "no lo hay";
    apuntar_veredicto(e->numero, esperado, !percance || e->se_cayo);
    if (percance)
        avisar_de_sus_errores(&e->errores);
    else if (esperado)
        resultado = comparar(&e->salida, esperado);
    linea(NULL, texto("final", percance ? percance : "terminó bien"),
          solo_si(esperado, texto("resultado", resultado)));
}

struct medida quienes_atienden(const struct ejecucion *e)
{
    bool otros = e->relevo && !percance_del_programa();
    return texto("atienden", otros ? "procesos que se van relevando" : "los mismos procesos");
}

static cifra ocupado(struct muestra muestra)
{
    return sumar(sumar(muestra.rss, muestra.swap), muestra.archivos);
}

struct crecimiento medir_crecimiento(struct ejecucion *e, const struct datos *primera,
                                     const struct datos *segunda)
{
    /* El programa lo hereda. Una sola página enorme pesaría más que el presupuesto. */
    prctl(PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L);
    arrancar(e);
    enviar(e, primera);
    struct muestra antes = medir(e);
    enviar(e, segunda);
    struct muestra despues = medir(e);
    terminar(e);
    return (struct crecimiento){restar(ocupado(despues), ocupado(antes)), despues};
}
