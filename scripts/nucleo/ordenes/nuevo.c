/* scripts/nuevo.sh */
#include "nuevo.h"
#include "argumentos.h"
#include "instrumentos/lanzador/lanzador.h"
#include "nucleo/aula/fabrica.h"
#include "nucleo/aula/intentos.h"
#include "nucleo/aula/trabajo.h"
#include "nucleo/base/avisos.h"
#include "nucleo/base/kit.h"
#include "nucleo/base/texto.h"
#include "ordenes.h"
#include "programa.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_NOMBRE = 64 }; /* en caracteres */

static void exigir_nombre(const char *nombre)
{
    char *minusculas = llano(nombre);
    if (encaja("^(lab|reto)[0-9]+$", minusculas) && !es_del_kit(nombre))
        no_existe(nombre);
    free(minusculas);
    if (!es_utf8(nombre) || caracteres(nombre) > MAX_NOMBRE ||
        !encaja("^([_-]|[^[:punct:][:space:][:cntrl:]])+$", nombre) ||
        encaja("^(-.*|clean|[Mm]akefile|juez)$", nombre))
        fallar("«%s» no vale como nombre de un programa: usa hasta %d letras, cifras y guiones",
               nombre, MAX_NOMBRE);
}

static struct fuentes un_solo_archivo(const char *nombre, const char *del_kit)
{
    struct fuentes fuentes = {.carpeta = nombre};
    struct fuente fuente = {.nombre = componer("%s.c", nombre)};
    char *plantilla = componer("%s/%s", raiz, del_kit);
    exigir(leer_archivo(plantilla, 1, &fuente.texto));
    AGREGAR(fuentes.lista, fuentes.n, fuente);
    free(plantilla);
    return fuentes;
}

static bool estamos_en_el_kit(void)
{
    struct stat aqui, kit;
    return stat(".", &aqui) == 0 && stat(raiz, &kit) == 0 && aqui.st_dev == kit.st_dev &&
           aqui.st_ino == kit.st_ino;
}

static bool poner_ejemplos(const char *juez, const char *carpeta)
{
    const char *argumentos[] = {juez, "--ejemplos", carpeta, NULL};
    struct ejecucion ejecucion = ejecutar((struct comando){.argumentos = argumentos});
    bool bien = acabo_bien(&ejecucion);
    ejecucion_liberar(&ejecucion);
    return bien || quejarse("no se pudieron escribir los ejemplos del reto");
}

/* Se prepara al lado y se renombra: no queda una carpeta a medias. */
static void crear(const char *destino, const char *nombre, const struct fuentes *fuentes)
{
    char *juez = es_reto(nombre) ? juez_de(nombre, stderr) : NULL;
    exigir(juez || !es_reto(nombre));
    char *nueva = componer("trabajo/.%s.%d.tmp", nombre, getpid());
    char *original = componer("%s/original", nueva);
    sigset_t antes = lanzador_aplazar();
    bool bien = crear_carpeta(nueva) &&
                copiar_fuentes(fuentes, nueva, nombre, estamos_en_el_kit() ? "../.." : raiz) &&
                (!juez || (crear_carpeta(original) &&
                           copiar_fuentes(fuentes, original, nombre,
                                          estamos_en_el_kit() ? "../../.." : raiz) &&
                           poner_ejemplos(juez, nueva)));
    if (bien && rename(nueva, destino) == -1)
        bien = quejarse("no se pudo crear %s (%s)", destino, strerror(errno));
    if (!bien)
        borrar_carpeta(nueva);
    lanzador_atender(antes);
    exigir(bien);
    free(original);
    free(nueva);
    free(juez);
}

static void presentar(const char *destino, const char *nombre)
{
    printf("%s/ es tuya:", destino);
    char **archivos = nombres_en(destino, "^[^.]");
    for (char **archivo = archivos; *archivo; archivo++)
        printf(" %s", *archivo);
    putchar('\n');
    lista_liberar(archivos);

    if (!es_del_kit(nombre)) {
        printf("Cámbiala, y dibuja lo que mide con: scripts/graficar.sh %s\n", destino);
        return;
    }
    if (es_reto(nombre))
        puts("En original/ queda el programa sin tocar, para comparar.");
    char *guion = archivo_del_lab(nombre, "README.md");
    if (guion)
        printf("El guion: %s\n", ruta_corta(guion));
    printf("Cámbiala, y mide con: scripts/comprobar.sh %s\n", destino);
    free(guion);
}

char *comando_de_la_caja(const char *script, const char *alumno)
{
    char *ruta = script_del_kit(script), *palabra = para_la_shell(alumno);
    char *comando = componer("%s --alumno %s %s", ruta, palabra, RETO_DE_LA_CAJA);
    free(palabra);
    free(ruta);
    return comando;
}

/* En su carpeta solo cambia la caja: lo demás son los experimentos del alumno. */
static void dar_caja(const char *tecleado)
{
    static const char CAJA[] = "trabajo/" RETO_DE_LA_CAJA "/caja";
    if (!tecleado)
        fallar("cada alumno tiene su caja: nuevo.sh --alumno ID %s", RETO_DE_LA_CAJA);
    char *alumno = aceptar_alumno(tecleado), *guion = archivo_del_lab(RETO_DE_LA_CAJA, "README.md");
    int intento = historial_de(alumno, RETO_DE_LA_CAJA).hechos + 1;
    if (intento_de_la_caja(CAJA, alumno) >= intento)
        fallar("%s ya existe, y no se toca; tendrás otra cuando la contestes en practica.sh", CAJA);
    exigir(crear_carpeta("trabajo/" RETO_DE_LA_CAJA));
    fabricar_caja((struct turno){alumno, intento}, CAJA);
    printf("%s es la caja de %s para el intento %d.\n", CAJA, alumno, intento);
    if (guion)
        printf("El guion: %s\n", ruta_corta(guion));
    char *contestar = comando_de_la_caja("practica.sh", alumno);
    printf("Mídela, y contesta con: %s\n", contestar);
    free(contestar);
    free(guion);
    free(alumno);
}

int crear_trabajo(char **argumentos)
{
    char *alumno = NULL; /* solo le importa a la caja */
    if (leer_argumentos(argumentos, &(struct admitida){"alumno", .valor = &alumno}, 1) != 1)
        fallar("indica un laboratorio, un reto o un nombre; mira --ayuda");
    char *nombre = argumentos[0];
    if (casa("*/", nombre))
        nombre[strlen(nombre) - 1] = '\0';
    exigir_nombre(nombre);
    if (es_caja(nombre)) {
        dar_caja(alumno);
        return EXIT_SUCCESS;
    }

    char *destino = componer("trabajo/%s", nombre), *origen = componer("%s/labs/%s", raiz, nombre);
    if (lstat(destino, &(struct stat){0}) == 0)
        fallar("%s ya existe, y no se toca; para empezar de nuevo, cámbiale antes el nombre",
               destino);
    struct fuentes fuentes;
    if (igual(nombre, LAB_DEL_ENTORNO))
        fuentes = un_solo_archivo("entorno", "scripts/instrumentos/ordenes/entorno.c");
    else if (es_del_kit(nombre))
        exigir(fuentes_leer(origen, &fuentes));
    else
        fuentes = un_solo_archivo(nombre, "scripts/lib/plantilla.c");
    crear(destino, nombre, &fuentes);
    presentar(destino, nombre);
    fuentes_liberar(&fuentes);
    free(origen);
    free(destino);
    return EXIT_SUCCESS;
}
