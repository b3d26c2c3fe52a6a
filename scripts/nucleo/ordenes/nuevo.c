/* scripts/nuevo.sh */
#include "base/orden/argumentos.h"
#include "base/texto.h"
#include "nucleo/aula/caja.h"
#include "nucleo/aula/clave.h"
#include "nucleo/aula/intentos.h"
#include "nucleo/aula/rellenar.h"
#include "nucleo/aula/trabajo.h"
#include "nucleo/kit/kit.h"
#include "ordenes.h"
#include "programa.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define CARPETA_DE_LA_CAJA "trabajo/" RETO_DE_LA_CAJA
#define CAJA CARPETA_DE_LA_CAJA "/caja"

enum { MAX_NOMBRE = 64 }; /* en caracteres */

static void exigir_nombre(const char *nombre)
{
    if (cumple_regex("^(lab|reto)[0-9]+$", llano(nombre)) && !es_del_kit(nombre))
        no_existe(nombre);
    if (!es_utf8(nombre) || caracteres(nombre) > MAX_NOMBRE ||
        !cumple_regex("^([_-]|[^[:punct:][:space:][:cntrl:]])+$", nombre) ||
        cumple_regex("^(-.*|clean|[Mm]akefile|juez)$", nombre))
        fallar("«%s» no vale como nombre de un programa: usa hasta %d letras, cifras y guiones",
               nombre, MAX_NOMBRE);
}

static struct fuentes desde_la_plantilla(const char *nombre)
{
    struct fuentes fuentes = {.carpeta = nombre};
    struct fuente fuente = {.nombre = componer("%s.c", nombre)};
    exigir(leer_archivo(ruta_del_kit("scripts/lib/plantilla.c"), 1, &fuente.texto));
    AGREGAR(fuentes.lista, fuentes.n, fuente);
    return fuentes;
}

static bool poner_ejemplos(const char *juez, const char *carpeta)
{
    struct captura captura =
        capturar((struct comando){.argumentos = LISTA(juez, "--ejemplos", carpeta)});
    return acabo_bien(&captura) || quejarse("no se pudieron escribir los ejemplos del reto");
}

/* Se prepara al lado y se renombra: no queda una carpeta a medias. */
static void crear(const char *destino, const char *nombre, const struct fuentes *fuentes)
{
    char *juez = es_reto(nombre) ? juez_de(nombre, stderr) : NULL;
    exigir(juez || !es_reto(nombre));
    char *nueva = componer("trabajo/.%s.%d.tmp", nombre, getpid());
    char *original = componer("%s/original", nueva);
    bool en_el_kit = igual(ruta_real(".") ? ruta_real(".") : "", raiz); /* así se mueven juntos */
    sigset_t antes = lanzador_aplazar();
    bool bien =
        crear_carpeta(nueva) &&
        copiar_fuentes(fuentes, nueva, nombre, en_el_kit ? "../.." : raiz) &&
        (!juez || (crear_carpeta(original) &&
                   copiar_fuentes(fuentes, original, nombre, en_el_kit ? "../../.." : raiz) &&
                   poner_ejemplos(juez, nueva)));
    if (bien && rename(nueva, destino) == -1)
        bien = quejarse("no se pudo crear %s (%s)", destino, strerror(errno));
    if (!bien)
        lanzador_borrar(nueva);
    lanzador_atender(antes);
    exigir(bien);
}

static void nombrar_el_guion(const char *lab)
{
    char *guion = archivo_del_lab(lab, "README.md");
    if (guion)
        printf("El guion: %s\n", ruta_corta(guion));
}

static void presentar(const char *destino, const char *nombre)
{
    printf("%s/ es tuya:", destino);
    for (char **archivo = nombres_en(destino, "^[^.]"); *archivo; archivo++)
        printf(" %s", *archivo);
    putchar('\n');

    if (!es_del_kit(nombre)) {
        printf("Cámbiala, y dibuja lo que mide con: %s\n",
               comando_del_kit("graficar.sh", destino, NULL));
        return;
    }
    if (es_reto(nombre))
        puts("En original/ queda el programa sin tocar, para comparar.");
    nombrar_el_guion(nombre);
    printf("Cámbiala, y mide con: %s\n", comando_del_kit("comprobar.sh", destino, NULL));
}

/* En octal, para que ningún identificador pase por código. */
static char *definir_etiqueta(const char *etiqueta)
{
    const char *octal = "";
    for (const char *byte = etiqueta; *byte; byte++)
        octal = componer("%s\\%03o", octal, (unsigned char)*byte);
    return componer("-DETIQUETA=\"%s\"", octal);
}

/* Sin -g ni CFLAGS: un número de línea llevaría al código de cada fallo. */
static const char COMPILAR[] =
    "${CC:-cc} -O2 -fno-omit-frame-pointer -pthread -D_GNU_SOURCE \"$1\" -I\"$0\" -o \"$2\" "
    "\"$0/caja/servicio.c\" \"$0/nucleo/rangos/plan.c\" -Wl,-z,now $LDFLAGS";

static void fabricar_caja(const char *etiqueta)
{
    static const char NUEVA[] = CARPETA_DE_LA_CAJA "/.caja.tmp";
    exigir(crear_carpeta(CARPETA_DE_LA_CAJA));
    char *scripts = componer("%s/scripts", raiz), *opcion = definir_etiqueta(etiqueta);
    struct captura cc = capturar(
        (struct comando){.argumentos = LISTA("sh", "-c", COMPILAR, scripts, opcion, NUEVA)});
    if (!acabo_bien(&cc))
        fallar("la caja no compila; si falta el compilador, instálalo con scripts/preparar.sh");

    char *anterior = nombre_libre(CAJA, "");
    if (rename(CAJA, anterior) == 0)
        avisar("ya existía %s: queda como %s", CAJA, anterior);
    if (rename(NUEVA, CAJA) == -1)
        fallar_llamada("no se pudo escribir %s", CAJA);
}

static void dar_ensayo(const char *alumno)
{
    int intento = historial_de(alumno, RETO_DE_LA_CAJA).hechos + 1;
    if (intento_de_la_caja(CAJA, alumno) >= intento)
        fallar("%s ya existe, y no se toca; tendrás otra cuando la contestes en practica.sh", CAJA);
    fabricar_caja(etiqueta_de((struct turno){alumno, intento}));
    printf("%s es la caja de %s para el intento %d.\n", CAJA, alumno, intento);
    puts("Es un ensayo. Si tu docente te dio una clave, la que puntúa se pide con --clave.");
}

static void dar_sellada(const char *alumno, const char *tecleada)
{
    char *clave = aceptar_clave(tecleada, alumno), *anterior = clave_de_la_caja(CAJA);
    if (anterior && igual(anterior, clave))
        fallar("%s ya es tu caja sellada, y no se toca", CAJA);
    fabricar_caja(etiqueta_sellada(clave));
    printf("%s es la caja sellada de %s. Al contestar no verás sus fallos ni tu nota.\n", CAJA,
           alumno);
}

/* En su carpeta solo cambia la caja: lo demás son los experimentos del alumno. */
static void dar_caja(const char *tecleado, const char *clave)
{
    if (!tecleado)
        fallar("cada alumno tiene su caja: nuevo.sh --alumno ID %s", RETO_DE_LA_CAJA);
    char *alumno = aceptar_alumno(tecleado);
    if (clave)
        dar_sellada(alumno, clave);
    else
        dar_ensayo(alumno);
    nombrar_el_guion(RETO_DE_LA_CAJA);
    char *contestar = comando_del_kit("practica.sh", "--alumno", alumno, RETO_DE_LA_CAJA, NULL);
    printf("Mídela, y contesta con: %s\n", contestar);
}

static void dar_claves(const char *secreto, const char *lista)
{
    struct hoja hoja = hoja_abrir(lista);
    repartir_claves(&hoja, leer_secreto(secreto));
    hoja_escribir(stdout, &hoja);
}

int crear_trabajo(char **argumentos)
{
    char *alumno = NULL, *clave = NULL, *secreto = NULL, *lista = NULL; /* son para la caja */
    const struct admitida opciones[] = {{"alumno", .valor = &alumno},
                                        {"clave", .valor = &clave},
                                        {"secreto", .valor = &secreto},
                                        {"lista", .valor = &lista}};
    if (leer_argumentos(argumentos, opciones, CUANTOS(opciones)) != 1)
        fallar("indica un laboratorio, un reto o un nombre; mira --ayuda");
    char *nombre = argumentos[0];
    if (cumple_patron("*/", nombre))
        nombre[strlen(nombre) - 1] = '\0';
    exigir_nombre(nombre);
    if ((clave || secreto || lista) && !es_caja(nombre))
        fallar("--clave, --secreto y --lista solo son para %s", RETO_DE_LA_CAJA);
    if ((secreto || lista) && (!secreto || !lista || alumno || clave))
        fallar("las claves se piden con --secreto y --lista, y sin nada más; mira --ayuda");
    if (es_caja(nombre)) {
        if (secreto)
            dar_claves(secreto, lista);
        else
            dar_caja(alumno, clave);
        return EXIT_SUCCESS;
    }

    char *destino = componer("trabajo/%s", nombre), *origen = componer("%s/labs/%s", raiz, nombre);
    if (lstat(destino, &(struct stat){0}) == 0)
        fallar("%s ya existe, y no se toca; para empezar de nuevo, cámbiale antes el nombre",
               destino);
    struct fuentes fuentes;
    if (es_del_kit(nombre))
        exigir(fuentes_leer(origen, &fuentes));
    else
        fuentes = desde_la_plantilla(nombre);
    crear(destino, nombre, &fuentes);
    presentar(destino, nombre);
    return EXIT_SUCCESS;
}
