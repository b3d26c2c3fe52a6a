#include "rechazo.h"
#include "base/texto.h"
#include "nucleo/kit/kit.h"
#include "pistas.h"
#include "programa.h"

#include <stdlib.h>
#include <unistd.h>

static const char APUNTES[] = "MEMLAB_APUNTES";

void pedir_apuntes(void)
{
    if (lanzador_temporal()) /* si no la hay, ya se quejará el juez */
        setenv(APUNTES, ruta_temporal("apuntes"), true);
}

/* Una caída o un resultado equivocado se arreglan antes que un presupuesto. */
static const struct veredicto *el_mas_grave(const struct veredictos *veredictos)
{
    const struct veredicto *primero = NULL;
    for (const struct veredicto *v = veredictos->lista; v < veredictos->lista + veredictos->n;
         v++) {
        if (v->dictamen != MAL || !v->rango)
            continue;
        if (es_del_resultado(v))
            return v;
        primero = primero ? primero : v;
    }
    return primero;
}

/*
 * La carpeta de la ejecución a la que pertenece una fase: aquella cuyo «final» viene en ella o
 * después o, si no hay, la última. NULL si el juez no ha apuntado nada.
 */
static char *apuntes_de(const struct lectura *salida, size_t fase)
{
    struct selector final = selector_de("final");
    size_t anteriores = 0;
    for (size_t i = 0; i < fase; i++)
        anteriores += buscar(salida, i, &final, NULL) != NULL;
    char *carpeta = ruta_real(componer("%s/%zu", getenv(APUNTES), anteriores + 1));
    return carpeta ? carpeta : ruta_real(componer("%s/%zu", getenv(APUNTES), anteriores));
}

static bool hay_archivo(const char *carpeta, const char *nombre)
{
    return access(componer("%s/%s", carpeta, nombre), F_OK) == 0;
}

/* Devuelve si ha dejado alguno. Los copia cp, porque una entrada puede ocupar decenas de MiB. */
static bool dejar_archivos(const char *apuntes, const char *destino)
{
    const char **nombres = (const char **)nombres_en(apuntes, "^[^.]");
    if (!*nombres)
        return false;
    if (crear_carpeta(destino)) {
        const char **orden = unir_listas(LISTA("cp", "-t", ruta_real(destino), "--"), nombres);
        struct captura cp = capturar((struct comando){orden, apuntes, .callado = true});
        if (acabo_bien(&cp))
            return true;
        quejarse("%s", separar(&cp.errores.bytes, "\n"));
    }
    avisar("no se guarda la prueba que falló: %s", queja());
    return false;
}

/* La orden del juez como se teclea desde aquí. Memcheck dirá además dónde se pidió cada bloque. */
static char *orden_de(struct contenido palabras, const char *apuntes, const char *destino)
{
    char *orden = copiar("");
    for (char *p = palabras.bytes; p < palabras.bytes + palabras.n; p += strlen(p) + 1) {
        const char *mudada = igual(p, "--tool=memcheck")
                                 ? "--leak-check=full"
                                 : cambiar(como_lo_conoce(p), apuntes, destino);
        const char *palabra = para_la_shell(ruta_corta(mudada));
        bool pide_punto = *mudada == '/' && !strchr(palabra, '/');
        orden = componer("%s %s%s", orden, pide_punto ? "./" : "", palabra);
    }
    return recortar(orden);
}

/* Solo ofrece un comando si enseña el fallo. Otra herramienta no conocería el presupuesto. */
static void escribir_como_repetirla(const char *apuntes, const char *destino,
                                    const struct veredicto *fallo)
{
    struct contenido palabras;
    exigir(leer_archivo(componer("%s/.orden", apuntes), 1, &palabras));
    const char *orden = orden_de(palabras, apuntes, destino);
    const char *entrada =
        hay_archivo(apuntes, "entrada.txt") ? componer("%s/entrada.txt", destino) : "/dev/null";
    bool con_esperado = hay_archivo(apuntes, "esperado.txt");
    printf("En %s/ queda la entrada que falló%s. ", destino,
           con_esperado ? ", con la salida que se esperaba" : "");
    if (!con_esperado)
        printf("Para verlo tú:\n  %s <%s\n", orden, entrada);
    else if (es_del_resultado(fallo) && hay_archivo(apuntes, ".se-ve"))
        printf(
            "Para verlo tú:\n  { %s <%s || echo \"estado $?\"; } | diff - %s/esperado.txt | head\n",
            orden, entrada, destino);
    else if (igual(palabras.bytes, "valgrind"))
        printf("Para verlo tú:\n  %s <%s >/dev/null\n", orden, entrada);
    else
        puts("Úsala en lugar de la de muestra al medir tu programa.");
}

void explicar_rechazo(const char *reto, const struct medicion *medicion)
{
    const struct veredicto *grave = el_mas_grave(&medicion->veredictos);
    char *apuntes =
        grave && getenv(APUNTES) ? apuntes_de(&medicion->salida, grave->donde.fase) : NULL;
    const char *destino = componer("resultados/%s", nombre_del_lab(reto));
    putchar('\n');
    if (apuntes && dejar_archivos(apuntes, destino))
        escribir_como_repetirla(apuntes, destino, grave);

    const struct parametro *semilla = buscar_parametro(&medicion->salida, "semilla");
    if (semilla)
        printf("Para que el juez repita esta misma prueba:\n  %s\n",
               comando_del_kit("comprobar.sh", "--semilla", semilla->valor, reto, NULL));
    ofrecer_pista(reto);
}
