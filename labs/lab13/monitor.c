/*
 * Un informe periódico de la memoria. Los totales esconden las ráfagas; los cambios entre dos
 * muestras las enseñan. Aquí está el bucle: cuándo mirar y cuándo parar.
 */
#include "causas.h"
#include "comando.h"
#include "cpu.h"
#include "informe.h"
#include "opciones.h"
#include "resumen.h"
#include "salida.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: monitor [--intervalo MS] [--muestras N] [--pss] [--salida ARCHIVO] [--proc DIR]\n"
    "             [--resumen] [--pid PID | -- COMANDO...]\n"
    "Muestra cada cierto tiempo la memoria libre, el slab, la caché, los fallos y las lecturas de "
    "disco.\n"
    "  --intervalo MS    entre dos muestras (1000)\n"
    "  --muestras N      cuántas toma (5; con un proceso, hasta que termine). Ctrl-C también para\n"
    "  --pid PID         añade ese proceso con sus descendientes\n"
    "  -- COMANDO...     lo ejecuta, lo añade y termina con su mismo estado\n"
    "  --pss             añade el PSS, que cuesta mucho más de leer\n"
    "  --resumen         sigue solo al proceso, y al final explica su pico; lo usa memoria.sh\n"
    "  --salida ARCHIVO  escribe el informe en un archivo nuevo, aparte de lo que imprima el "
    "comando\n"
    "  --proc DIR        lee otro /proc\n";

enum { UN_DIA = 24 * 3600 * 1000 };
enum { PRORROGA_US = 2000 * 1000 }; /* para los que sobreviven al comando: un demonio no acaba */

struct vigilancia {
    cifra intervalo, muestras; /* 0 muestras: sin límite */
    struct grupo grupo;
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
    /* Un hijo que termina a media lectura no cuenta ni en sí mismo ni en su padre: se repite. */
    struct consumo consumo = consumo_leer(&v->grupo);
    if (consumo.minflt < anterior->minflt)
        consumo = consumo_leer(&v->grupo);
    return consumo;
}

static void vigilar(struct vigilancia *v, struct informe *informe)
{
    cifra origen = ahora_us(), periodo = v->intervalo * 1000;
    for (struct muestra muestra = {0};; muestra.us = ahora_us() - origen) {
        muestra.sistema = sistema_leer(v->grupo.proc);
        if (informe->con_proceso)
            muestra.consumo = medir(v, &informe->anterior.consumo);
        informe_muestra(informe, &muestra);
        if (v->comando.hijo.pid && informe->muestras == 1)
            comando_arrancar(&v->comando);
        if (informe->muestras == v->muestras || muestra.consumo.terminado)
            return;
        /* El plazo se cuenta desde el origen, no desde ahora: los retrasos no se acumulan. */
        cifra cumplidos = (ahora_us() - origen) / periodo;
        if (!comando_esperar(&v->comando, origen + (cumplidos + 1) * periodo))
            return;
    }
}

/*
 * Muy seguidas al principio, por si dura poco, pero sin gastar en ellas más del 1 % del tiempo. El
 * tope es para un árbol enorme, que así apenas tendría muestras.
 */
static cifra pausa_us(cifra transcurrido, cifra cpu_gastada)
{
    enum { MINIMA = 2000, NORMAL = 20000, TOPE = 250000, CPU_INICIAL = 12000 };
    cifra pausa = MIN(MAX(transcurrido / 25, MINIMA), NORMAL);
    cifra deuda = (cpu_gastada - CPU_INICIAL) * 100 - transcurrido;
    return MAX(pausa, MIN(deuda, TOPE));
}

/* Las mismas muestras, pero guardadas para el resumen en vez de impresas. */
static void seguir(struct vigilancia *v, struct resumen *resumen)
{
    struct comando *comando = &v->comando;
    cifra origen = ahora_us(), periodo = v->intervalo * 1000, prorroga = 0;
    struct consumo consumo = {0};
    if (comando->hijo.pid) { /* hasta su exec es una copia del monitor: no se mira */
        comando_arrancar(comando);
        historia_empezar_de_cero(&resumen->historia);
        comando_esperar(comando, ahora_us() + pausa_us(0, 0));
    }
    for (;;) {
        cifra us = ahora_us() - origen;
        consumo = medir(v, &consumo);
        resumen_anotar(resumen, us, &consumo, &v->grupo);

        if (consumo.terminado && !prorroga)
            prorroga = us + PRORROGA_US;
        if (consumo.terminado && (!consumo.procesos || comando->paradas || us >= prorroga))
            return;
        /* Un comando puede sobrevivir a un Ctrl-C, y entonces aún hay qué medir. */
        if (comando->paradas > (comando->hijo.pid ? 1 : 0) || resumen->muestras == v->muestras)
            return;
        us = ahora_us() - origen;
        cifra cpu = cpu_us() - resumen->lupa.gastado_us; /* smaps tiene su propio presupuesto */
        cifra plazo = periodo ? (us / periodo + 1) * periodo : us + pausa_us(us, cpu);
        comando_esperar(comando, origen + (prorroga ? MIN(plazo, prorroga) : plazo));
    }
}

static int resumir(struct vigilancia *v, const char *nombre)
{
    static struct resumen resumen;
    seguir(v, &resumen);
    int estado = comando_concluir(&v->comando);
    if (!v->comando.sin_arrancar)
        resumen_imprimir(&resumen, &v->grupo, nombre);
    return estado;
}

static int informar(struct vigilancia *v, struct informe *informe)
{
    printf("página: %zu; intervalo: %lld ms; lote: %d\n", bytes_por_pagina(), v->intervalo,
           paginas_por_lote());
    puts(
        "Las cinco primeras líneas son de toda la máquina; en un contenedor, del anfitrión.\n"
        "Linux no cuenta los aciertos de la caché: mira las relecturas y los fallos mayores.");
    vigilar(v, informe);

    int estado = comando_concluir(&v->comando);
    if (v->comando.estado != SIGUE)
        informe->pico_registrado = MAX(informe->pico_registrado, v->comando.recogidos.pico);
    informe_resumen(informe);
    fin();
    return estado;
}

int main(int argc, char **argv)
{
    comando_recordar_senales();
    definir_causas();
    struct vigilancia v = {0};
    cifra pid = 0;
    bool con_resumen = false;
    const char *registro = NULL, *ruta = NULL;
    char **orden = leer_opciones(
        argc, argv, AYUDA,
        OPCIONES(NUMERO("intervalo", &v.intervalo, 1, UN_DIA),
                 NUMERO("muestras", &v.muestras, 1, INT_MAX), NUMERO("pid", &pid, 1, MAX_PID),
                 BANDERA("pss", &v.grupo.con_pss), BANDERA("resumen", &con_resumen),
                 TEXTO("salida", &registro), TEXTO("proc", &ruta)));
    struct informe informe = {.con_proceso = pid || *orden};
    if (*orden && (pid || ruta))
        fallar("un comando no se puede combinar con --pid ni con --proc");
    if ((v.grupo.con_pss || con_resumen) && !informe.con_proceso)
        fallar("%s necesita --pid o un comando", con_resumen ? "--resumen" : "--pss");
    if (!v.muestras && !informe.con_proceso)
        v.muestras = 5;
    if (!v.intervalo && !con_resumen)
        v.intervalo = 1000;

    int proc = v.grupo.proc = proc_abrir(ruta ? ruta : "/proc");
    if (informe.con_proceso)
        v.grupo.raiz = abrir_vivo(proc, pid ? (int)pid : getpid());
    if (*orden)
        grupo_adoptar(&v.grupo, &v.comando);
    int salida = registro ? abrir_registro(registro) : STDOUT_FILENO;
    comando_preparar(&v.comando, orden);
    if (dup2(salida, STDOUT_FILENO) == -1) /* tras el fork: el comando conserva la suya */
        fallar_llamada("no se pudo escribir la salida");
    if (!ruta && !con_resumen)
        informe.cgroup =
            cgroup_buscar("/sys/fs/cgroup", informe.con_proceso ? v.grupo.raiz.dir : proc,
                          informe.con_proceso ? "cgroup" : "self/cgroup");
    const char *nombre = *orden ? *orden : v.grupo.raiz.nombre;
    int estado = con_resumen ? resumir(&v, nombre) : informar(&v, &informe);
    free(v.grupo.miembros);
    return estado;
}
