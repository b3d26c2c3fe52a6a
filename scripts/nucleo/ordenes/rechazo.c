#include "rechazo.h"
#include "base/lanzador/lanzador.h"
#include "base/texto.h"
#include "nucleo/kit/kit.h"
#include "programa.h"

#include <stdlib.h>
#include <unistd.h>

static const char APUNTES[] = "MEMLAB_APUNTES";

void pedir_apuntes(void)
{
    if (!lanzador_temporal())
        return; /* ya se quejará el juez */
    char *carpeta = componer("%s/apuntes", lanzador_temporal());
    setenv(APUNTES, carpeta, true);
    soltar(carpeta);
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

/* La carpeta de la ejecución que dio ese veredicto, contado desde 1; NULL si no la hay. */
static char *carpeta_del_veredicto(size_t numero)
{
    char *enlace = componer("%s/%zu", getenv(APUNTES), numero), *carpeta = ruta_real(enlace);
    soltar(enlace);
    return carpeta;
}

/* Una fase es de la ejecución cuyo «final» viene en ella o después; si no hay, de la última. */
static char *apuntes_de(const struct lectura *salida, size_t fase)
{
    struct selector final = selector_de("final");
    size_t anteriores = 0;
    for (size_t i = 0; i < fase; i++)
        anteriores += buscar(salida, i, &final, NULL) != NULL;
    char *carpeta = carpeta_del_veredicto(anteriores + 1);
    return carpeta ? carpeta : carpeta_del_veredicto(anteriores);
}

static bool hay_archivo(const char *carpeta, const char *nombre)
{
    char *ruta = componer("%s/%s", carpeta, nombre);
    bool hay = access(ruta, F_OK) == 0;
    soltar(ruta);
    return hay;
}

/* Devuelve cuántos archivos ha dejado, y los nombra. */
static size_t dejar_archivos(const char *apuntes, const char *destino)
{
    char **nombres = nombres_en(apuntes, "^[^.]");
    size_t n = largo_de((const char **)nombres);
    bool bien = n == 0 || crear_carpeta(destino);
    for (size_t i = 0; bien && i < n; i++) {
        struct contenido contenido;
        char *origen = componer("%s/%s", apuntes, nombres[i]);
        char *copia = componer("%s/%s", destino, nombres[i]);
        bien =
            leer_archivo(origen, MAX_SALIDA_MIB, &contenido) && escribir_archivo(copia, contenido);
        soltar(contenido.bytes);
        soltar(copia);
        soltar(origen);
    }
    if (!bien)
        avisar("no se guarda la prueba que falló: %s", queja());
    lista_liberar(nombres);
    return bien ? n : 0;
}

/* La orden del juez, con sus rutas puestas al día. */
static char *orden_de(const char *apuntes, const char *destino)
{
    struct contenido palabras, orden;
    char *ruta = componer("%s/.orden", apuntes);
    exigir(leer_archivo(ruta, 1, &palabras));
    FILE *texto = escribir_en(&orden);
    for (char *p = palabras.bytes; p < palabras.bytes + palabras.n; p += strlen(p) + 1) {
        char *mudada = cambiar(como_lo_conoce(p), apuntes, destino);
        char *palabra = para_la_shell(ruta_corta(mudada));
        bool pide_punto = *mudada == '/' && !strchr(palabra, '/');
        fprintf(texto, "%s%s%s", p > palabras.bytes ? " " : "", pide_punto ? "./" : "", palabra);
        soltar(palabra);
        soltar(mudada);
    }
    fclose(texto);
    soltar(palabras.bytes);
    soltar(ruta);
    return orden.bytes;
}

/* Solo ofrece un comando si enseña el fallo. Otra herramienta no conocería el presupuesto. */
static void escribir_como_repetirla(const char *apuntes, const char *destino,
                                    const struct veredicto *fallo)
{
    char *orden = orden_de(apuntes, destino);
    char *entrada = hay_archivo(apuntes, "entrada.txt") ? componer("%s/entrada.txt", destino)
                                                        : copiar("/dev/null");
    bool con_esperado = hay_archivo(apuntes, "esperado.txt");
    printf("En %s/ queda la entrada que falló%s. ", destino,
           con_esperado ? ", con la salida que se esperaba" : "");
    if (!con_esperado) {
        printf("Para verlo tú:\n  %s <%s\n", orden, entrada);
    } else if (es_del_resultado(fallo) && hay_archivo(apuntes, ".se-ve")) {
        printf(
            "Para verlo tú:\n  { %s <%s || echo \"estado $?\"; } | diff - %s/esperado.txt | head\n",
            orden, entrada, destino);
    } else if (empieza(orden, "valgrind ")) {
        char *con_sitios = cambiar(orden, "--tool=memcheck", "--leak-check=full");
        printf("Para verlo tú:\n  %s <%s >/dev/null\n", con_sitios, entrada);
        soltar(con_sitios);
    } else {
        puts("Úsala en lugar de la de muestra al medir tu programa.");
    }
    soltar(entrada);
    soltar(orden);
}

void explicar_rechazo(const char *reto, const struct medicion *medicion)
{
    const struct veredicto *grave = el_mas_grave(&medicion->veredictos);
    char *apuntes =
        grave && getenv(APUNTES) ? apuntes_de(&medicion->salida, grave->donde.fase) : NULL;
    char *nombre = nombre_del_lab(reto), *destino = componer("resultados/%s", nombre);
    if (apuntes && dejar_archivos(apuntes, destino))
        escribir_como_repetirla(apuntes, destino, grave);

    const struct parametro *semilla = buscar_parametro(&medicion->salida, "semilla");
    if (semilla) {
        char *comando = comando_del_kit("comprobar.sh", "--semilla", semilla->valor, reto, NULL);
        printf("Para que el juez repita esta misma prueba:\n  %s\n", comando);
        soltar(comando);
    }
    soltar(destino);
    soltar(nombre);
    soltar(apuntes);
}
