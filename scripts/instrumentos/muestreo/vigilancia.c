#include "vigilancia.h"
#include "causas.h"
#include "cpu.h"

#include <stdio.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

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

void vigilancia_abrir(struct vigilancia *v)
{
    definir_causas();
    if (*v->orden && (v->pid || v->otro_proc))
        fallar("un comando no se puede combinar con --pid ni con --proc");
    if (v->grupo.con_pss && !v->pid && !*v->orden)
        fallar("--pss necesita --pid o un comando");

    v->muestreado = v->registrado = na(YA_TERMINO);
    v->grupo.proc = proc_abrir(v->otro_proc ? v->otro_proc : "/proc");
    if (v->pid || *v->orden)
        v->grupo.raiz = abrir_vivo(v->grupo.proc, v->pid ? (int)v->pid : getpid());
    if (*v->orden) {
        v->comando.orden = (const char *const *)v->orden;
        v->grupo.comando = &v->comando;
    }
    int salida = v->salida ? abrir_registro(v->salida) : STDOUT_FILENO;
    lanzador_preparar(&v->comando);
    if (dup2(salida, STDOUT_FILENO) == -1) /* tras el fork: el comando conserva la suya */
        fallar_llamada("no se pudo escribir la salida");
}

void vigilancia_arrancar(struct vigilancia *v)
{
    lanzador_soltar(&v->comando);
}

struct consumo vigilancia_medir(struct vigilancia *v)
{
    /* Un hijo que termina a media lectura no cuenta ni en sí mismo ni en su padre: se repite. */
    struct consumo consumo = consumo_leer(&v->grupo);
    if (consumo.minflt < v->ultimo.minflt)
        consumo = consumo_leer(&v->grupo);
    v->muestreado = MAX(v->muestreado, consumo.suma.rss);
    v->registrado = MAX(v->registrado, consumo.pico);
    v->con_ocultos |= consumo.con_ocultos;
    v->ultimo = consumo;
    return consumo;
}

bool vigilancia_esperar(struct vigilancia *v, cifra plazo_us)
{
    enum { MILISEGUNDO = 1000 }; /* dos muestras del mismo se llamarían igual */
    if (v->comando.error)
        plazo_us = ahora_us() + MILISEGUNDO;
    for (;;) {
        enum lanzador_suceso suceso = lanzador_esperar(&v->comando, plazo_us);
        if (suceso != LANZADOR_FIN)
            return suceso != LANZADOR_PARADA;
        plazo_us = ahora_us() + MILISEGUNDO;
    }
}

int vigilancia_concluir(struct vigilancia *v)
{
    int estado = lanzador_terminar(&v->comando);
    v->registrado = MAX(v->registrado, consumo_pico_recogido(&v->grupo));
    return estado;
}

void vigilancia_presentar(struct vigilancia *v)
{
    printf("página: %zu; intervalo: %lld ms; lote: %d\n", bytes_por_pagina(), v->intervalo,
           paginas_por_lote());
    puts("Las cinco primeras líneas son de toda la máquina; en un contenedor, del anfitrión.");
    puts("Linux no cuenta los aciertos de la caché: mira las relecturas y los fallos mayores.");
    if (v->otro_proc)
        return;
    if (v->pid)
        v->cgroup = cgroup_buscar("/sys/fs/cgroup", v->grupo.raiz.dir, "cgroup");
    else
        v->cgroup = cgroup_buscar("/sys/fs/cgroup", v->grupo.proc, "self/cgroup");
    v->limite = cgroup_limite(&v->cgroup); /* recorre varios archivos, y casi nunca cambia */
}

void vigilancia_imprimir_cgroup(const struct vigilancia *v)
{
    cifra uso = cgroup_uso(&v->cgroup);
    if (es_na(uso))
        return;
    struct medida limite = en_kib("límite", es_na(v->limite) ? v->limite : v->limite / KIB);
    if (v->limite == SIN_LIMITE)
        limite = texto("límite", "sin límite");
    linea("cgroup", con_delta(en_kib("uso", uso / KIB)), limite,
          nota("otro ámbito, con más procesos, su caché y memoria del kernel"));
}
