#include "vigilancia.h"
#include "causas.h"
#include "cpu.h"

#include <stdio.h>
#include <stdlib.h>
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

/* Un total es NA solo si no se pudo leer ningún sumando; si falta alguno, es parcial. */
static void agregar(struct consumo *consumo, cifra *total, cifra parte)
{
    consumo->parcial |= es_na(parte);
    *total = acumular(*total, parte);
}

static void sumar_miembro(struct consumo *consumo, const struct miembro *m)
{
    agregar(consumo, &consumo->minflt, m->proceso.minflt);
    agregar(consumo, &consumo->majflt, m->proceso.majflt);
    agregar(consumo, &consumo->leidos, m->leidos);
    if (proceso_es_zombi(&m->proceso))
        return;
    consumo->procesos++;
    consumo->hilos = sumar(consumo->hilos, m->proceso.hilos);
    if (!m->con_memoria)
        return;

    struct memoria *suma = &consumo->suma;
    agregar(consumo, &suma->rss, m->memoria.rss);
    agregar(consumo, &consumo->pss, m->pss);
    suma->anonima = acumular(suma->anonima, m->memoria.anonima);
    suma->archivo = acumular(suma->archivo, m->memoria.archivo);
    suma->compartida = acumular(suma->compartida, m->memoria.compartida);
    suma->swap = acumular(suma->swap, m->memoria.swap);
    suma->virtual = acumular(suma->virtual, m->memoria.virtual);
    suma->tablas = acumular(suma->tablas, m->memoria.tablas);
    consumo->heredada += m->heredada;
    consumo->mayor_anonima = MAX(consumo->mayor_anonima, memoria_anonima(&m->memoria));
    consumo->vivos += m->sonda.vivos + m->sonda.mapeados;
    consumo->sonda += kib_de_la_sonda(m->sonda);
}

/* Lo de los procesos que ya terminaron lo dice wait4. */
static void sumar_recogidos(struct consumo *consumo, const struct lanzamiento *comando)
{
    enum { BLOQUE = 512 };
    consumo->minflt = acumular(consumo->minflt, comando->uso.ru_minflt);
    consumo->majflt = acumular(consumo->majflt, comando->uso.ru_majflt);
    if (comando->acabo || !es_na(consumo->leidos))
        consumo->leidos = acumular(consumo->leidos, (cifra)comando->uso.ru_inblock * BLOQUE);
    consumo->terminado = comando->acabo;
}

static void registrar_pico_recogido(struct vigilancia *v)
{
    const struct grupo *grupo = &v->grupo;
    cifra pico = v->comando.uso.ru_maxrss;
    if (pico == 0)
        return;
    cifra sonda = grupo->sonda ? kib_de_la_sonda(grupo->sonda->totales(v->comando.pid)) : 0;
    if (pico <= v->comando.heredado_kib)
        pico = na(HEREDADO);
    else
        pico = MAX(pico - MAX(sonda, grupo->mayor_sonda), 0);
    v->registrado = MAX(v->registrado, pico);
}

static int de_mayor_a_menor(const void *uno, const void *otro)
{
    const struct miembro *a = uno, *b = otro;
    if (a->memoria.rss == b->memoria.rss)
        return a->proceso.pid - b->proceso.pid;
    return a->memoria.rss > b->memoria.rss ? -1 : 1;
}

static struct consumo censar_y_sumar(struct grupo *grupo)
{
    grupo_censar(grupo);
    if (grupo->n)
        qsort(grupo->miembros, grupo->n, sizeof *grupo->miembros, de_mayor_a_menor);
    struct consumo consumo = {.suma = memoria_na(YA_TERMINO),
                              .con_pss = grupo->con_pss,
                              .parcial = grupo->incompleto,
                              .terminado = !grupo->raiz.estado || proceso_es_zombi(&grupo->raiz)};
    consumo.pss = consumo.minflt = consumo.majflt = consumo.leidos = na(YA_TERMINO);
    for (size_t i = 0; i < grupo->n; i++)
        sumar_miembro(&consumo, &grupo->miembros[i]);
    if (grupo->comando)
        sumar_recogidos(&consumo, grupo->comando);
    return consumo;
}

struct consumo vigilancia_medir(struct vigilancia *v)
{
    /* Un hijo que termina a media lectura no cuenta ni en sí mismo ni en su padre: se repite. */
    struct consumo consumo = censar_y_sumar(&v->grupo);
    if (consumo.minflt < v->ultimo.minflt)
        consumo = censar_y_sumar(&v->grupo);
    v->muestreado = MAX(v->muestreado, consumo.suma.rss);
    for (size_t i = 0; i < v->grupo.n; i++)
        if (v->grupo.miembros[i].con_memoria)
            v->registrado = MAX(v->registrado, v->grupo.miembros[i].pico);
    registrar_pico_recogido(v);
    v->con_ocultos |= v->grupo.con_ocultos;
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
    registrar_pico_recogido(v);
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

cifra cgroup_uso(const struct cgroup *cgroup)
{
    const char *archivo = cgroup->version == 1 ? "memory.usage_in_bytes" : "memory.current";
    int dir = open(cgroup->ruta, O_PATH | O_CLOEXEC);
    cifra uso = procfs_numero(dir, archivo, 0);
    close(dir);
    return uso;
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
