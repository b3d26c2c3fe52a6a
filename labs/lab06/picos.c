/*
 * «El máximo» son tres cosas: lo que hay ahora, el récord que apunta el kernel y el mayor valor
 * que vio quien iba mirando. Los hijos avanzan por turnos, así que nada depende del reloj.
 */
#define _GNU_SOURCE 1 /* MAP_ANONYMOUS y wait4 */
#include "cpu.h"
#include "foto.h"
#include "hijo.h"
#include "proceso.h"
#include "region.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: picos [--mib N] [pausa]\n"
    "Compara el valor actual, el pico registrado y el pico muestreado.\n"
    "  --mib N  altura del pico, en MiB (64)\n"
    "  pausa    espera un Enter tras cada fase\n";

static char *ocupar(size_t bytes)
{
    void *mapeo = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    region_escribir(region_aislar(mapeo, bytes), bytes);
    return mapeo;
}

static void devolver(char *region, size_t bytes)
{
    if (munmap(region, bytes) == -1)
        fallar_llamada("munmap");
}

static cifra maxrss_de(int quienes)
{
    struct rusage recursos;
    if (getrusage(quienes, &recursos) == -1)
        fallar_llamada("getrusage");
    return recursos.ru_maxrss;
}

/* Al cerrar su canal, el hijo termina. */
static cifra maxrss_final(struct hijo hijo)
{
    int estado;
    struct rusage recursos;
    close(hijo.canal);
    if (wait4(hijo.pid, &estado, 0, &recursos) == -1 || estado != 0)
        fallar("el hijo no terminó bien");
    return recursos.ru_maxrss;
}

static int abrir_proc_de(struct hijo hijo)
{
    char ruta[32];
    snprintf(ruta, sizeof ruta, "/proc/%d", hijo.pid);
    return proc_abrir(ruta);
}

static void observar(const char *nombre)
{
    fase("%s", nombre);
    linea(NULL, con_delta(en_kib("Rss", smaps_total(ESTE_PROCESO).kib[RSS])),
          con_delta(en_kib("VmHWM", procfs_status("VmHWM"))),
          con_delta(en_kib("maxrss", maxrss_de(RUSAGE_SELF))));
    pausar();
}

/* Un hijo sube y baja entre dos muestras de su padre. Devuelve el pico que registró el kernel. */
static cifra pico_breve(size_t bytes)
{
    struct hijo hijo = hijo_crear();
    if (hijo.pid == 0) {
        ceder_turno(hijo);
        esperar_turno(hijo);
        devolver(ocupar(bytes), bytes);
        hijo_esperar_fin(hijo);
    }
    esperar_turno(hijo);
    int dir = abrir_proc_de(hijo);
    cifra antes = procfs_campo(dir, "status", "VmRSS");
    ceder_turno(hijo);
    esperar_turno(hijo);
    cifra despues = procfs_campo(dir, "status", "VmRSS");
    close(dir);
    cifra maxrss = maxrss_final(hijo);
    linea("hijo", en_kib("antes", antes), en_kib("después", despues), en_kib("maxrss", maxrss));
    return maxrss;
}

/* El hijo se convierte en cat, un programa pequeño. Su eco demuestra que el exec ya pasó. */
static void heredar_un_pico(void)
{
    struct hijo hijo = hijo_crear();
    if (hijo.pid == 0) {
        if (dup2(hijo.canal, STDIN_FILENO) != -1 && dup2(hijo.canal, STDOUT_FILENO) != -1)
            execlp("cat", "cat", (char *)NULL);
        fallar_llamada("no se pudo ejecutar cat");
    }
    ceder_turno(hijo);
    esperar_turno(hijo);
    int dir = abrir_proc_de(hijo);
    cifra rss = smaps_total(dir).kib[RSS], hwm = procfs_campo(dir, "status", "VmHWM");
    close(dir);
    linea("cat", en_kib("VmHWM", hwm), en_kib("maxrss", maxrss_final(hijo)), en_kib("Rss", rss));
}

int main(int argc, char **argv)
{
    cifra mib = 64;
    preparar(argc, argv, AYUDA, OPCIONES(NUMERO("mib", &mib, 1, MAX_MIB)));
    size_t bytes = exigir_memoria(mib);
    fijar_cpu(0); /* los contadores del kernel llevan un retraso por cada CPU que se usa */
    printf("PID: %d; página: %zu; región: %zu bytes; lote: %d\n", getpid(), bytes_por_pagina(),
           bytes, paginas_por_lote());
    observar("inicio");

    char *region = ocupar(bytes);
    observar("región escrita");
    devolver(region, bytes);
    observar("región devuelta");

    fase("un pico entre dos muestras");
    /* No siempre es 0: exec conserva la cuenta de los hijos que tuviera quien nos lanzó. */
    linea("de partida", en_kib("RUSAGE_CHILDREN", maxrss_de(RUSAGE_CHILDREN)));
    cifra primero = pico_breve(bytes);
    pausar();

    fase("otro hijo, con la mitad");
    cifra segundo = pico_breve(bytes / 2);
    linea("los dos", en_kib("suma", primero + segundo),
          en_kib("RUSAGE_CHILDREN", maxrss_de(RUSAGE_CHILDREN)));
    pausar();

    region = ocupar(bytes);
    fase("un padre grande lanza cat");
    heredar_un_pico();
    pausar();
    devolver(region, bytes);
    return fin();
}
