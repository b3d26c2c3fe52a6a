/*
 * Cierra el perfil de Massif de cada proceso de un comando, y elige el mayor.
 *
 * Pasadas cien instantáneas, Massif se salta algunas, y solo busca el pico cuando hay un free. Su
 * última instantánea no es, pues, la salida, y si el heap crece hasta el final tampoco ve el pico.
 * Con --xtree-memory da aparte los bloques que siguen vivos al terminar: esa es la que falta.
 */
#include "nucleo/base/avisos.h"
#include "nucleo/base/texto.h"
#include "ordenes.h"
#include "valgrind.h"

#include <errno.h>
#include <stdlib.h>

/* Lo que Massif supone que cuesta llevar la cuenta de un bloque (--heap-admin). */
enum { BYTES_POR_BLOQUE = 8 };

struct instantanea {
    long long numero, tiempo, heap, extra, pilas;
    const char *arbol; /* desde su línea «heap_tree» */
};

struct perfil {
    struct vigilado *proceso;
    struct instantanea pico, final;
};

static long long campo(const char **resto, const char *clave)
{
    const char *linea = *resto ? strstr(*resto, clave) : NULL;
    char *fin = NULL;
    long long valor = linea ? strtoll(linea + strlen(clave), &fin, 10) : 0;
    *resto = fin;
    return valor;
}

/* Si queda otra entera, la lee y avanza. */
static bool siguiente(const char **resto, struct instantanea *foto)
{
    struct instantanea nueva;
    nueva.numero = campo(resto, "\nsnapshot=");
    nueva.tiempo = campo(resto, "\ntime=");
    nueva.heap = campo(resto, "\nmem_heap_B=");
    nueva.extra = campo(resto, "\nmem_heap_extra_B=");
    nueva.pilas = campo(resto, "\nmem_stacks_B=");
    nueva.arbol = *resto;
    if (*resto)
        *foto = nueva;
    return *resto != NULL;
}

static long long total(struct instantanea foto)
{
    return foto.heap + foto.extra + foto.pilas;
}

/* El heap y su árbol son exactos. Del tiempo y del extra solo se sabe lo menos que pueden valer. */
static struct instantanea salida_tras(struct instantanea ultima, struct instantanea vivos,
                                      long long extra)
{
    struct instantanea salida = vivos;
    salida.numero = ultima.numero + 1;
    salida.extra = vivos.heap > ultima.heap && ultima.extra > extra ? ultima.extra : extra;
    salida.tiempo = ultima.tiempo + llabs(salida.heap + salida.extra - ultima.heap - ultima.extra);
    return salida;
}

static void agregar_instantanea(const char *ruta, struct instantanea foto)
{
    const char *fin = strstr(foto.arbol, "\n#---");
    FILE *perfil = fopen(ruta, "a");
    if (!perfil ||
        fprintf(perfil,
                "#-----------\nsnapshot=%lld\n#-----------\ntime=%lld\nmem_heap_B=%lld\n"
                "mem_heap_extra_B=%lld\nmem_stacks_B=0%.*s\n",
                foto.numero, foto.tiempo, foto.heap, foto.extra, (int)(fin - foto.arbol),
                foto.arbol) < 0 ||
        fclose(perfil) == EOF)
        fallar("no se pudo escribir %s (%s)", ruta, strerror(errno));
}

static struct perfil cerrar_perfil(const char *base, struct vigilado *proceso)
{
    struct perfil perfil = {.proceso = proceso};
    if (!proceso->terminado)
        return perfil;
    char *ruta = componer("%s.%ld", base, proceso->pid), *ruta_final = componer("%s.ms", ruta);
    struct contenido curva, final;
    exigir(leer_archivo(ruta, MAX_MIB_DE_VALGRIND, &curva));
    exigir(leer_archivo(ruta_final, MAX_MIB_DE_VALGRIND, &final));

    const char *resto = curva.bytes;
    while (siguiente(&resto, &perfil.final))
        if (total(perfil.final) > total(perfil.pico))
            perfil.pico = perfil.final;

    /* El informe trae dos «instantáneas»: una cuenta bytes, y la otra, bloques. */
    struct instantanea vivos = {0}, bloques = {0};
    resto = final.bytes;
    if (!siguiente(&resto, &vivos) || !siguiente(&resto, &bloques))
        fallar("Valgrind dejó a medias %s (¿disco lleno?)", ruta_final);
    if (vivos.heap != perfil.final.heap) {
        long long extra = proceso->de_paginas ? 0 : bloques.heap * BYTES_POR_BLOQUE;
        perfil.final = salida_tras(perfil.final, vivos, extra);
        agregar_instantanea(ruta, perfil.final);
        if (total(perfil.final) > total(perfil.pico))
            perfil.pico = perfil.final;
    }
    free(curva.bytes);
    free(final.bytes);
    free(ruta_final);
    free(ruta);
    return perfil;
}

/* Los que no tienen cifras van detrás; los que ni siquiera tienen perfil, los últimos. */
static long long altura(const struct perfil *perfil)
{
    if (perfil->proceso->causa)
        return perfil->proceso->terminado ? -1 : -2;
    return perfil->pico.heap + perfil->pico.pilas;
}

/* Un hijo de fork hereda también el pico de su padre: si empatan, es del padre. */
static int por_altura(const void *a, const void *b)
{
    const struct perfil *uno = a, *otro = b;
    if (altura(uno) != altura(otro))
        return altura(uno) > altura(otro) ? -1 : 1;
    if (uno->proceso->heredero != otro->proceso->heredero)
        return uno->proceso->heredero ? 1 : -1;
    return (int)(uno->proceso->pid - otro->proceso->pid);
}

static void listar(const struct perfil *perfiles, size_t n)
{
    size_t omitidos = 0, sin_cifras = 0;
    puts("\nFASE: procesos");
    for (size_t i = 0; i < n; i++) {
        const struct vigilado *proceso = perfiles[i].proceso;
        /* Uno sin cifras podría ser el mayor: se dice aunque quede al final. */
        if (proceso->causa ? ++sin_cifras > PROCESOS_A_LA_VISTA : i >= PROCESOS_A_LA_VISTA) {
            omitidos++;
            continue;
        }
        printf("  proceso %zu: PID=%ld; ", i + 1, proceso->pid);
        if (proceso->causa)
            fputs("pico=NA; al_final=NA", stdout);
        else
            printf("pico=%lld B; al_final=%lld B", altura(&perfiles[i]), perfiles[i].final.heap);
        imprimir_comando(stdout, proceso);
    }
    if (omitidos)
        printf("  Hay %zu más.\n", omitidos);
}

int cerrar_perfiles(char **argumentos)
{
    const char *base = argumentos[0];
    struct vigilados vigilados = vigilados_leer(base);
    struct perfil *perfiles = pedir(vigilados.n + 1, sizeof *perfiles);
    for (size_t i = 0; i < vigilados.n; i++)
        perfiles[i] = cerrar_perfil(base, &vigilados.proceso[i]);
    qsort(perfiles, vigilados.n, sizeof *perfiles, por_altura);
    listar(perfiles, vigilados.n);

    if (vigilados.n && perfiles[0].proceso->terminado) {
        char *mayor = componer("%s.%ld", base, perfiles[0].proceso->pid);
        struct contenido contenido;
        exigir(leer_archivo(mayor, MAX_MIB_DE_VALGRIND, &contenido));
        publicar(contenido, base, NULL);
        free(contenido.bytes);
        free(mayor);
    }
    free(perfiles);
    vigilados_liberar(&vigilados);
    return EXIT_SUCCESS;
}
