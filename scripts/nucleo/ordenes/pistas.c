#include "pistas.h"
#include "base/texto.h"
#include "nucleo/kit/kit.h"

#include <stdlib.h>
#include <unistd.h>

static const char ABRE[] = "<details><summary>";

/* De «[texto](destino)» queda el texto. */
static void escribir_sin_enlaces(const char *linea)
{
    for (const char *medio; (medio = strstr(linea, "](")) && strchr(medio, ')');) {
        const char *abre = memrchr(linea, '[', (size_t)(medio - linea));
        if (!abre)
            break;
        printf("%.*s%.*s", (int)(abre - linea), linea, (int)(medio - abre - 1), abre + 1);
        linea = strchr(medio, ')') + 1;
    }
    puts(linea);
}

/* Imprime las que van de la primera a la última, contadas desde 1, y devuelve cuántas hay. */
static long escribir_pistas(const char *reto, long primera, long ultima)
{
    if (!es_reto(reto))
        return 0;
    long n = 0;
    bool en_pistas = false, se_ve = false, en_codigo = false;
    struct por_lineas lineas = {.resto = guion_de(reto)};
    for (char *linea; (linea = siguiente_linea(&lineas));) {
        linea[strcspn(linea, "\r")] = '\0';
        if (empieza(linea, "```")) {
            en_codigo = !en_codigo;
        } else if (!en_codigo && empieza(linea, "## ")) {
            en_pistas = empieza(linea, "## Pistas");
        } else if (en_pistas && empieza(linea, ABRE)) {
            n++;
            se_ve = primera <= n && n <= ultima;
            linea += strlen(ABRE);
            if (se_ve)
                printf("%sPista %ld: %s\n", n > primera ? "\n" : "", n, separar(&linea, "<"));
        } else if (empieza(linea, "</details>")) {
            se_ve = false;
        } else if (se_ve && en_codigo) {
            printf("    %s\n", linea);
        } else if (se_ve) {
            escribir_sin_enlaces(linea);
        }
    }
    return n;
}

void dar_pista(const char *reto)
{
    long total = escribir_pistas(reto, 0, 0);
    if (total == 0)
        fallar("«%s» no tiene pistas: las tienen los retos, como en --pista trabajo/reto03", reto);
    char *carpeta = componer(cumple_regex("^reto[0-9]+$", reto) ? "trabajo/%s" : "%s", reto);
    if (access(carpeta, F_OK) == -1)
        fallar("no existe %s; la crea scripts/nuevo.sh", carpeta);

    struct contenido cuenta;
    char *ruta = componer("%s/.pistas", carpeta);
    long vistas = leer_archivo(ruta, 1, &cuenta) ? strtol(cuenta.bytes, NULL, 10) : 0;
    if (vistas < 0 || vistas >= total) {
        escribir_pistas(reto, 1, total);
        puts("\nEsas son todas: ya las habías visto.");
    } else {
        vistas++;
        char *ahora = componer("%ld\n", vistas);
        reemplazar((struct contenido){ahora, strlen(ahora)}, ruta);
        escribir_pistas(reto, vistas, vistas);
        if (vistas < total)
            printf("\nPrueba con esto. Hay %ld más: repite el comando para ver otra.\n",
                   total - vistas);
        else
            puts("\nEra la última.");
    }
}

void ofrecer_pista(const char *lab)
{
    if (es_carpeta(lab) && escribir_pistas(lab, 0, 0) > 0)
        printf("Si te atascas, pide una pista: %s\n",
               comando_del_kit("comprobar.sh", "--pista", lab, NULL));
}
