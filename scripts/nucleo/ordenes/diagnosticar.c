/*
 * La segunda mitad de memoria.sh: lee un registro, decide y lo cuenta. Si acaba de salir del
 * instrumento, trae un destino, y antes de contarlo lo guarda con su gráfica y sus pilas.
 */
#include "base/lanzador/lanzador.h"
#include "base/orden/argumentos.h"
#include "base/texto.h"
#include "nucleo/diagnostico/relato.h"
#include "nucleo/formato/consulta.h"
#include "nucleo/kit/kit.h"
#include "nucleo/presentar/dibujo.h"
#include "ordenes.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

enum { MAX_REGISTRO_MIB = 16, MIN_COLUMNAS = 60, COLUMNAS = 80, MAX_COLUMNAS = 100 };

struct informe {
    struct contenido texto; /* el del registro, sin tocar */
    struct lectura lectura;
    struct registro registro;
    struct diagnostico diagnostico;
};

/* Copia las líneas desde una fase, o desde el principio, hasta una de las que se dicen o el FIN. */
static void copiar_fases(FILE *destino, struct contenido texto, const char *desde,
                         const char *const *hasta)
{
    struct por_lineas lineas = {.resto = duplicar(texto)};
    bool dentro = !desde;
    for (char *linea; (linea = siguiente_linea(&lineas));) {
        int sangria = (int)strspn(linea, " ");
        linea = imprimible(limpiar(linea));
        const char *fase = empieza(linea, "FASE: ") ? linea + strlen("FASE: ") : "";
        dentro |= desde && igual(fase, desde);
        for (const char *const *final = hasta; dentro && *final; final++)
            if (igual(fase, *final))
                return;
        if (dentro && *linea && !igual(linea, "FIN"))
            fprintf(destino, "%s%*s%s\n", *fase ? "\n" : "", sangria, "", linea);
    }
}

/* Un registro guardado trae ya estas fases, pero se calculan de nuevo. */
static const char *const DEDUCIDAS[] = {"quién", "heap", "fugas", "diagnóstico", NULL};

static void escribir_informe(FILE *destino, const struct informe *informe, const char *desde,
                             const char *archivos)
{
    copiar_fases(destino, informe->texto, desde, DEDUCIDAS);
    escribir_fases_de_cifras(destino, &informe->diagnostico);
    fputs(archivos, destino);
    escribir_fase_de_diagnostico(destino, &informe->diagnostico);
}

static bool guardar_grafica(const struct informe *informe, const char *ruta)
{
    struct contenido datos;
    FILE *destino = escribir_en(&datos);
    copiar_fases(destino, informe->texto, NULL, (const char *[]){"cuentas", NULL});
    copiar_fases(destino, informe->texto, "ejecución", DEDUCIDAS);
    escribir_quien_crece(destino, &informe->diagnostico);
    fclose(destino);
    return guardar_grafica_de(datos, "memoria.gp", ruta);
}

struct guardados {
    bool grafica, pilas;
};

static struct guardados guardar(const struct informe *informe, const char *destino, bool con_duenos)
{
    enum { MS_PARA_UNA_GRAFICA = 10 };
    struct contenido texto, pilas;
    FILE *archivo = escribir_en(&texto);
    escribir_informe(archivo, informe, NULL, "");
    fclose(archivo);
    publicar(texto, componer("%s.txt", destino), NULL);

    archivo = escribir_en(&pilas);
    escribir_pilas_plegadas(archivo, &informe->registro);
    fclose(archivo);
    struct guardados guardados = {.pilas = pilas.n > 0};
    if (guardados.pilas)
        publicar_anexo(pilas, componer("%s.pilas", destino));

    /* Una ejecución más breve no tiene curva, y gnuplot tardaría más que todo lo demás junto. */
    bool hay_curva = informe->registro.duracion >= MS_PARA_UNA_GRAFICA || con_duenos;
    if (hay_curva && informe->registro.metodo != CON_MEMCHECK) {
        guardados.grafica = guardar_grafica(informe, componer("%s.svg", destino));
        if (!guardados.grafica)
            avisar("%s", queja());
    }
    return guardados;
}

static struct pagina pagina_de(FILE *terminal)
{
    struct winsize ventana = {0};
    ioctl(fileno(terminal), TIOCGWINSZ, &ventana);
    size_t columnas = ventana.ws_col ? ventana.ws_col : COLUMNAS;
    return (struct pagina){terminal, MIN(MAX(columnas, MIN_COLUMNAS), MAX_COLUMNAS)};
}

static void contarlo(const struct informe *informe, const char *destino, bool con_duenos)
{
    struct guardados hay = destino ? guardar(informe, destino, con_duenos) : (struct guardados){0};
    FILE *terminal = isatty(STDOUT_FILENO) ? stdout : stderr;
    if (terminal != stdout) {
        const char *archivos = destino ? componer("\nMuestras: %s.txt\n", destino) : "";
        if (hay.grafica)
            archivos = componer("%sGráfica: %s.svg\n", archivos, destino);
        if (hay.pilas)
            archivos = componer("%sPilas: %s.pilas\n", archivos, destino);
        escribir_informe(stdout, informe, "ejecución", archivos);
        fflush(stdout);
    }
    if (!isatty(fileno(terminal)))
        return;
    contar_en_pantalla(pagina_de(terminal), &informe->diagnostico, con_duenos);
    if (destino)
        fprintf(terminal, "\nLas cifras%s: %s.txt%s\n", hay.grafica ? " y la gráfica" : "", destino,
                hay.grafica ? " y .svg" : "");
}

/* La versión 1.0 guardaba su diagnóstico, pero no lo que hace falta para repetirlo. */
static bool es_un_informe_sin_registro(const struct lectura *lectura)
{
    return !buscar_parametro(lectura, "registro") && lectura->completa &&
           buscar_fase(lectura, "ejecucion") != NINGUNO &&
           buscar_fase(lectura, "diagnostico") != NINGUNO;
}

int diagnosticar(char **argumentos)
{
    static struct informe informe;
    char *destino = NULL, *estado = NULL;
    bool con_duenos = false;
    struct admitida admitidas[] = {
        {"destino", &destino, NULL}, {"estado", &estado, NULL}, {"quien", NULL, &con_duenos}};
    leer_argumentos(argumentos, admitidas, CUANTOS(admitidas));
    const char *ruta = argumentos[0];
    exigir(leer_archivo(ruta, MAX_REGISTRO_MIB, &informe.texto));
    exigir(leer_salida(duplicar(informe.texto), ruta, &informe.lectura));

    if (es_un_informe_sin_registro(&informe.lectura)) {
        avisar("%s no trae el registro de su ejecución: este es el diagnóstico que guardó", ruta);
        copiar_fases(stdout, informe.texto, "ejecución", (const char *[]){NULL});
        puts("\nFIN");
        return EXIT_SUCCESS;
    }
    if (!registro_de(&informe.lectura, &informe.registro))
        fallar("%s: %s", ruta, queja());
    informe.diagnostico = diagnostico_de(&informe.registro);
    contarlo(&informe, destino, con_duenos);
    return estado ? (int)strtol(estado, NULL, 10) : EXIT_SUCCESS;
}
