/* Pregunta al lector por dos procesos vivos y por cuatro que no se pueden leer. */
#include "juez.h"
#include "hijo.h"
#include "region.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* En el orden en que se le piden: un error no debe afectar al siguiente, ni heredar del anterior.
 */
enum { SOLITARIO, ZOMBI, INEXISTENTE, COMPARTE, PROHIBIDO, OTRO_INEXISTENTE, CASOS };
enum { PID_MAX = 4 * 1024 * 1024, MAX_RESPUESTA = 256 };
enum { SIN_CIFRA = CAUSA_PROPIA };

struct siembra {
    size_t sucia, limpia, comun; /* en bytes */
};

static pid_t pids[CASOS];
static char respuestas[CASOS][MAX_RESPUESTA];

/* A root nadie le niega una lectura. Lo que suelta aquí le falta desde el siguiente exec. */
static void renunciar_a_leerlo_todo(char **argv)
{
    enum { SYS_PTRACE = 19, SYS_ADMIN = 21, PERFMON = 38 }; /* de linux/capability.h */
    const int capacidades[] = {SYS_PTRACE, SYS_ADMIN, PERFMON};
    bool solto = false;
    for (size_t i = 0; i < sizeof capacidades / sizeof *capacidades; i++)
        solto |= prctl(PR_CAPBSET_READ, capacidades[i], 0, 0, 0) == 1 &&
                 prctl(PR_CAPBSET_DROP, capacidades[i], 0, 0, 0) == 0;
    if (solto)
        execv("/proc/self/exe", argv);
}

static size_t tamano_al_azar(int min_mib, int max_mib)
{
    return (size_t)al_azar(16 * min_mib, 16 * max_mib) * 64 * KIB;
}

static char *mapear(size_t bytes, int tipo)
{
    return region_aislar(mmap(NULL, bytes, PROT_READ | PROT_WRITE, tipo | MAP_ANONYMOUS, -1, 0),
                         bytes);
}

/* Da dos vueltas antes de que lo midan: así ya no le queda código por estrenar. */
static pid_t crear_vivo(struct siembra siembra)
{
    char *comun = siembra.comun ? mapear(siembra.comun, MAP_SHARED) : NULL;
    region_escribir(comun, siembra.comun);
    struct hijo hijo = hijo_crear();
    if (hijo.pid == 0) {
        /* En la jaula de --rejuzgar nace ilegible, como el juez. Antes suelta el informe. */
        close(STDOUT_FILENO);
        prctl(PR_SET_DUMPABLE, 1, 0, 0, 0);
        region_escribir(mapear(siembra.sucia, MAP_PRIVATE), siembra.sucia);
        region_leer(mapear(siembra.limpia, MAP_SHARED), siembra.limpia);
        region_leer(comun, siembra.comun);
        for (;;) {
            ceder_turno(hijo);
            esperar_turno(hijo);
        }
    }
    esperar_turno(hijo);
    ceder_turno(hijo);
    esperar_turno(hijo);
    return hijo.pid;
}

static pid_t crear_zombi(void)
{
    struct hijo hijo = hijo_crear();
    if (hijo.pid == 0)
        _exit(EXIT_SUCCESS);
    waitid(P_PID, (id_t)hijo.pid, &(siginfo_t){0}, WEXITED | WNOWAIT);
    return hijo.pid;
}

/* Lo que hace ssh-agent para que ni su dueño le lea la memoria. */
static pid_t crear_prohibido(void)
{
    struct hijo hijo = hijo_crear();
    if (hijo.pid == 0) {
        prctl(PR_SET_DUMPABLE, 0, 0, 0, 0);
        hijo_esperar_fin(hijo);
    }
    esperar_turno(hijo);
    return hijo.pid;
}

static void preguntar(struct ejecucion *e, const char *programa)
{
    char numeros[CASOS][16];
    const char *orden[CASOS + 2] = {programa};
    for (int i = 0; i < CASOS; i++) {
        snprintf(numeros[i], sizeof numeros[i], "%d", pids[i]);
        orden[i + 1] = numeros[i];
    }
    *e = (struct ejecucion){.orden = orden, .admite_error = true};
    ejecutar(e, NULL);
    e->orden = NULL;
    for (int i = 0; i < CASOS; i++) {
        char sujeto[32];
        int largo = snprintf(sujeto, sizeof sujeto, "PID %d: ", pids[i]);
        const char *suya = strstr(e->salida.bytes, sujeto);
        if (suya)
            snprintf(respuestas[i], MAX_RESPUESTA, "%.*s", (int)strcspn(suya + largo, "\n"),
                     suya + largo);
    }
}

static struct medida dicho(int caso, const char *clave)
{
    const char *lugar = strstr(respuestas[caso], clave);
    if (!lugar || lugar[strlen(clave)] != '=')
        return en_kib(clave, salvo_percance(na(SIN_CIFRA)));
    const char *resto = lugar + strlen(clave) + 1;
    cifra kib = cifra_leer(&resto);
    return en_kib(clave, salvo_percance(strncmp(resto, " KiB", 4) == 0 ? kib : na(SIN_CIFRA)));
}

static cifra del_kernel(int caso, const char *clave)
{
    return leer_de_proc(pids[caso], "smaps_rollup", clave);
}

static void juzgar_vivo(const char *nombre, int caso, struct siembra siembra)
{
    fase("%s", nombre);
    linea(NULL, en_kib("sembrada", (cifra)(siembra.sucia + siembra.limpia + siembra.comun) / KIB));
    linea(
        "kernel", en_kib("RSS", del_kernel(caso, "Rss")), en_kib("PSS", del_kernel(caso, "Pss")),
        en_kib("USS", sumar(del_kernel(caso, "Private_Clean"), del_kernel(caso, "Private_Dirty"))),
        en_kib("Swap", del_kernel(caso, "Swap")));
    linea("lector", dicho(caso, "RSS"), dicho(caso, "PSS"), dicho(caso, "USS"),
          dicho(caso, "Swap"));
}

/* Una causa puede citar su PID, pero no distinguirse solo por él. */
static bool misma_respuesta(int uno, int otro)
{
    char sin_pid[2][MAX_RESPUESTA], numero[16];
    for (int i = 0; i < 2; i++) {
        int caso = i ? otro : uno, largo = snprintf(numero, sizeof numero, "%d", pids[caso]);
        memcpy(sin_pid[i], respuestas[caso], MAX_RESPUESTA);
        for (char *lugar; (lugar = strstr(sin_pid[i], numero));)
            memmove(lugar, lugar + largo, strlen(lugar + largo) + 1);
    }
    return strcmp(sin_pid[0], sin_pid[1]) == 0;
}

static const char *calificar_error(int caso)
{
    static const char SIN_CIFRAS[] = "RSS=NA; PSS=NA; USS=NA; Swap=NA; causa=\"";
    const char *respuesta = respuestas[caso], *causa = respuesta + strlen(SIN_CIFRAS);
    if (!*respuesta)
        return "no hay ninguna línea para ese PID";
    if (strncmp(respuesta, SIN_CIFRAS, strlen(SIN_CIFRAS)) != 0 || *causa == '"' ||
        !strchr(causa, '"'))
        return respuesta;
    /* Con /proc montado con hidepid, el kernel tampoco los distingue. */
    if (caso == PROHIBIDO && misma_respuesta(caso, INEXISTENTE) &&
        del_kernel(caso, "Rss") != del_kernel(INEXISTENTE, "Rss"))
        return "la misma causa que para un PID que no existe";
    if (caso == INEXISTENTE && !misma_respuesta(caso, OTRO_INEXISTENTE))
        return "una causa distinta para cada uno de los dos PID que no existen";
    return "NA, con su causa";
}

static void juzgar_error(const char *nombre, int caso)
{
    fase("%s", nombre);
    linea("kernel", en_kib("RSS", del_kernel(caso, "Rss")));
    linea("lector", texto("respuesta", calificar_error(caso)));
}

static bool usa_common(const char *programa)
{
    static const char FUNCION[] = "smaps_recorrer";
    struct datos binario = cargar(programa);
    return memmem(binario.bytes, binario.n, FUNCION, strlen(FUNCION));
}

int main(int argc, char **argv)
{
    renunciar_a_leerlo_todo(argv);
    struct encargo encargo = leer_encargo(argc, argv);
    if (encargo.ejemplos)
        return 0; /* no lee ninguna entrada */
    causa_definir(SIN_CIFRA, "el lector no dio un número seguido de KiB");
    printf("semilla: %lld; página: %lld\n", encargo.semilla, encargo.pagina);

    struct siembra solitario = {0}, comparte = {0};
    solitario.sucia = tamano_al_azar(8, 16);
    solitario.limpia = tamano_al_azar(6, 10);
    comparte.sucia = tamano_al_azar(8, 16);
    comparte.limpia = tamano_al_azar(1, 2);
    comparte.comun = tamano_al_azar(16, 24);
    pids[SOLITARIO] = crear_vivo(solitario);
    pids[ZOMBI] = crear_zombi();
    pids[INEXISTENTE] = PID_MAX + al_azar(1, PID_MAX);
    pids[OTRO_INEXISTENTE] = pids[INEXISTENTE] + 1;
    pids[COMPARTE] = crear_vivo(comparte);
    pids[PROHIBIDO] = crear_prohibido();

    struct ejecucion e;
    preguntar(&e, encargo.programa);
    juzgar_vivo("proceso solitario", SOLITARIO, solitario);
    juzgar_vivo("proceso que comparte", COMPARTE, comparte);
    juzgar_error("PID que no existe", INEXISTENTE);
    juzgar_error("zombi", ZOMBI);
    juzgar_error("sin permiso", PROHIBIDO);
    fase("final");
    imprimir_veredicto(&e, NULL);
    linea(NULL, texto("usa", usa_common(encargo.programa) ? "common/" : "solo libc"));

    for (int i = 0; i < CASOS; i++)
        if (pids[i] <= PID_MAX && kill(pids[i], SIGKILL) == 0)
            waitpid(pids[i], NULL, 0);
    return fin();
}
