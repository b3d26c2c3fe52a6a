/* Hace que un comando cargue la sonda, o dice por qué no puede. */
#include "base/capturar.h"
#include "instrumentos/valgrind/binario.h"
#include "interno.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __GLIBC__
enum { KIT_DE_GLIBC = true };
#else
enum { KIT_DE_GLIBC = false };
#endif

const char *causa_sin_sonda;
static const char *entorno[4];

/* Por qué no se le puede precargar nada, o NULL. De un script decide su intérprete. */
static const char *impedimento(const char *ruta)
{
    static struct stat anterior;
    static struct binario binario; /* el de uno grande tarda en leerse, y se pregunta a menudo */
    struct stat archivo;
    if (!ruta || stat(ruta, &archivo) == -1)
        return NULL;
    if (archivo.st_dev != anterior.st_dev || archivo.st_ino != anterior.st_ino ||
        archivo.st_size != anterior.st_size)
        binario = binario_examinar(ruta);
    anterior = archivo;
    if (!binario.es_elf)
        return NULL;
    if ((archivo.st_mode & S_ISUID && archivo.st_uid != getuid()) ||
        (archivo.st_mode & S_ISGID && archivo.st_gid != getgid()))
        return "es setuid o setgid, y el cargador no le precarga nada";
    if (!binario.dinamico)
        return "es estático, y no admite la sonda";
    if (binario.con_sanitizador)
        return "lleva ASan u otro sanitizador, que trae su propio malloc";
    if (binario.de_musl == KIT_DE_GLIBC)
        return "usa una libc distinta de la del kit, y no admite su sonda";
    return NULL;
}

/* Un descriptor nuestro, visto desde otro proceso. */
static const char *ruta_de(int fd)
{
    return componer("/proc/%d/fd/%d", getpid(), fd);
}

/* Está junto a nuestro programa. En LD_PRELOAD, un espacio o un «:» separan dos rutas. */
static const char *buscar_sonda(void)
{
    char *nuestro = ruta_real("/proc/self/exe");
    const char *ruta = nuestro ? componer("%s/sonda.so", dirname(nuestro)) : "";
    if (access(ruta, R_OK) == -1)
        return NULL;
    return strpbrk(ruta, " :$") ? ruta_de(open(ruta, O_RDONLY | O_CLOEXEC)) : ruta;
}

/*
 * Un descendiente de musl no arrancaría con una sonda de glibc. Solo el cargador de glibc entiende
 * ${LIB}, que es una carpeta como /lib64: el de musl no encuentra esta ruta, y sigue sin ella.
 */
static const char *solo_para_glibc(const char *ruta)
{
    if (!KIT_DE_GLIBC || access("/lib", X_OK) == -1)
        return ruta;
    return componer("/${LIB}/../../..%s", ruta);
}

/* «NOMBRE=nuestro:lo que ya valía» */
static const char *anteponer(const char *nombre, const char *nuestro)
{
    const char *suyo = getenv(nombre);
    if (!suyo || !*suyo)
        return componer("%s=%s", nombre, nuestro);
    return componer("%s=%s:%s", nombre, nuestro, suyo);
}

/* Rellena el entorno, o devuelve por qué no puede. */
static const char *preparar(const char *programa)
{
    const char *causa = impedimento(buscar_programa(programa));
    if (causa)
        return causa;
    const char *sonda = buscar_sonda();
    if (!sonda)
        return "corrió sin sonda, porque falta sonda.so: vuelve a compilar el kit";
    int compartida = compartida_crear();
    if (compartida == -1)
        return componer("corrió sin sonda, porque no se pudo crear su tabla (%s)", strerror(errno));
    entorno[0] = componer(SONDA_VARIABLE "=%s", ruta_de(compartida));
    entorno[1] = anteponer("LD_PRELOAD", solo_para_glibc(sonda));
    /* Sin esto, un descendiente con ASan se negaría a arrancar. */
    entorno[2] = anteponer("ASAN_OPTIONS", "verify_asan_link_order=0");
    return NULL;
}

const char *const *quien_preparar(const char *programa)
{
    causa_sin_sonda = preparar(programa);
    return causa_sin_sonda ? NULL : entorno;
}

/* En mitad de un exec, y tras morir, el entorno de un proceso se lee vacío: eso no dice nada. */
static const char *falta_en_su_entorno(int pid)
{
    char *variable = NULL;
    FILE *archivo = fopen(componer_provisional("/proc/%d/environ", pid), "re");
    if (!archivo)
        return NULL;
    bool vacio = true, con_compartida = false, con_precarga = false;
    for (size_t bytes = 0; getdelim(&variable, &bytes, '\0', archivo) > 0; vacio = false) {
        con_compartida |= strcmp(variable, entorno[0]) == 0;
        con_precarga |= strstr(variable, entorno[1] + strlen("LD_PRELOAD=")) != NULL;
    }
    free(variable);
    fclose(archivo);
    return vacio || (con_compartida && con_precarga) ? NULL
                                                     : "se ejecutó sin el LD_PRELOAD de la sonda";
}

const char *quien_por_que_no(int pid)
{
    if (causa_sin_sonda)
        return causa_sin_sonda;
    if (quien_totales(pid).sonda)
        return NULL;
    const char *causa = impedimento(componer_provisional("/proc/%d/exe", pid));
    if (causa)
        return causa;
    if (compartida_llena())
        return "corrió sin sonda, porque en su tabla no caben más procesos";
    return falta_en_su_entorno(pid);
}
