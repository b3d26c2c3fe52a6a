/*
 * Un informe periódico de la memoria. Los totales esconden las ráfagas; los cambios entre dos
 * muestras las enseñan. Aquí está el bucle: cuándo mirar y cuándo parar.
 */
#include "causas.h"
#include "comando.h"
#include "cpu.h"
#include "informe.h"
#include "opciones.h"
#include "salida.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: monitor [--intervalo MS] [--muestras N] [--pss] [--salida ARCHIVO] [--proc DIR]\n"
    "             [--pid PID | -- COMANDO...]\n"
    "Muestra cada cierto tiempo la memoria libre, el slab, la caché, los fallos y las lecturas de "
    "disco.\n"
    "  --intervalo MS    entre dos muestras (1000)\n"
    "  --muestras N      cuántas toma (5; con un proceso, hasta que termine). Ctrl-C también para\n"
    "  --pid PID         añade ese proceso con sus descendientes\n"
    "  -- COMANDO...     lo ejecuta, lo añade y termina con su mismo estado\n"
    "  --pss             añade el PSS, que cuesta mucho más de leer\n"
    "  --salida ARCHIVO  escribe el informe en un archivo nuevo, aparte de lo que imprima el "
    "comando\n"
    "  --proc DIR        lee otro /proc\n";

enum { UN_DIA = 24 * 3600 * 1000 };

struct vigilancia {
    cifra intervalo, muestras; /* 0 muestras: sin límite */
    bool pss;
    int proc;
    struct proceso raiz;
    struct comando comando;
};

static struct proceso abrir_vivo(int proc, int pid)
{
    struct proceso proceso = proceso_abrir(proc, pid);
    if (!proceso.estado || proceso.del_kernel || proceso_es_zombi(&proceso))
        fallar("PID %d: %s", pid, causa_texto(proceso_explicar(&proceso, proceso.causa_de_stat)));
    return proceso;
}

static int abrir_registro(const char *ruta)
{
    struct stat previo;
    int fd = open(ruta, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (fd == -1 || fstat(fd, &previo) == -1)
        fallar_llamada("%s", ruta);
    if (S_ISREG(previo.st_mode) && previo.st_size > 0)
        fallar("%s ya existe; bórralo o elige otro nombre", ruta);
    return fd;
}

static struct consumo medir(struct vigilancia *v, const struct consumo *anterior)
{
    if (v->comando.estado != SIGUE)
        return consumo_final(&v->comando.recursos, v->pss);
    /* Un hijo que termina a media lectura no cuenta ni en sí mismo ni en su padre: se repite. */
    struct consumo consumo = consumo_leer(v->proc, &v->raiz, v->pss);
    if (consumo.minflt < anterior->minflt)
        consumo = consumo_leer(v->proc, &v->raiz, v->pss);
    consumo.terminado &= !v->comando.hijo.pid; /* la última palabra sobre un comando es de wait4 */
    return consumo;
}

static void vigilar(struct vigilancia *v, struct informe *informe)
{
    cifra origen = ahora_us(), periodo = v->intervalo * 1000;
    for (struct muestra muestra = {0};; muestra.us = ahora_us() - origen) {
        muestra.sistema = sistema_leer(v->proc);
        if (informe->con_proceso)
            muestra.consumo = medir(v, &informe->anterior.consumo);
        informe_muestra(informe, &muestra);
        if (v->comando.hijo.pid && informe->muestras == 1)
            ceder_turno(v->comando.hijo);
        if (informe->muestras == v->muestras || muestra.consumo.terminado)
            return;
        /* El plazo se cuenta desde el origen, no desde ahora: los retrasos no se acumulan. */
        cifra cumplidos = (ahora_us() - origen) / periodo;
        if (!comando_esperar(&v->comando, origen + (cumplidos + 1) * periodo))
            return;
    }
}

int main(int argc, char **argv)
{
    definir_causas();
    struct vigilancia v = {.intervalo = 1000};
    cifra pid = 0;
    const char *registro = NULL, *ruta = NULL;
    char **orden = leer_opciones(argc, argv, AYUDA,
                                 OPCIONES(NUMERO("intervalo", &v.intervalo, 1, UN_DIA),
                                          NUMERO("muestras", &v.muestras, 1, INT_MAX),
                                          NUMERO("pid", &pid, 1, MAX_PID), BANDERA("pss", &v.pss),
                                          TEXTO("salida", &registro), TEXTO("proc", &ruta)));
    struct informe informe = {.con_proceso = pid || *orden};
    if (*orden && (pid || ruta))
        fallar("un comando no se puede combinar con --pid ni con --proc");
    if (v.pss && !informe.con_proceso)
        fallar("--pss necesita --pid o un comando");
    if (!v.muestras && !informe.con_proceso)
        v.muestras = 5;

    v.proc = proc_abrir(ruta ? ruta : "/proc");
    if (pid)
        v.raiz = abrir_vivo(v.proc, (int)pid);
    int salida = registro ? abrir_registro(registro) : STDOUT_FILENO;
    v.comando = comando_preparar(orden);
    if (*orden)
        v.raiz = abrir_vivo(v.proc, v.comando.hijo.pid);
    if (dup2(salida, STDOUT_FILENO) == -1) /* tras el fork: el comando conserva la suya */
        fallar_llamada("no se pudo escribir la salida");
    if (!ruta)
        informe.cgroup = cgroup_buscar("/sys/fs/cgroup", informe.con_proceso ? v.raiz.dir : v.proc,
                                       informe.con_proceso ? "cgroup" : "self/cgroup");

    printf("página: %zu; intervalo: %lld ms; lote: %d\n", bytes_por_pagina(), v.intervalo,
           paginas_por_lote());
    puts(
        "Las cinco primeras líneas son de toda la máquina; en un contenedor, del anfitrión.\n"
        "Linux no cuenta los aciertos de la caché: mira las relecturas y los fallos mayores.");
    vigilar(&v, &informe);

    int estado = comando_concluir(&v.comando);
    if (v.comando.estado != SIGUE)
        informe.pico_registrado = v.comando.recursos.ru_maxrss;
    informe_resumen(&informe);
    fin();
    return estado;
}
