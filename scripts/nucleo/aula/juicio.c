#include "juicio.h"
#include "base/lanzador/lanzador.h"
#include "base/texto.h"
#include "nucleo/kit/kit.h"

#include <stdlib.h>
#include <sys/wait.h>

enum { MAX_ARCHIVOS = 100 };

struct fuentes fuentes_guardadas(const char *guardadas)
{
    static const char ARCHIVO[] = "archivo: ";
    struct fuentes fuentes = {.carpeta = "su carpeta"};
    char *seccion = cambiar(guardadas, "\xC2\xA0", " "); /* los espacios duros de un correo */
    struct por_lineas lineas = {.resto = {seccion, strlen(seccion)}};
    FILE *texto = NULL;
    for (char *linea; (linea = siguiente_linea(&lineas)) && !empieza(linea, "==");) {
        linea += strspn(linea, " \t");
        if (*linea == '|' && texto)
            fprintf(texto, "%s\n", linea + (linea[1] == ' ' ? 2 : 1));
        if (!empieza(linea, ARCHIVO))
            continue;
        if (texto)
            fclose(texto);
        texto = NULL;
        struct fuente fuente = {.nombre = recortar(linea + strlen(ARCHIVO))};
        if (es_del_programa(&fuente) && !igual(fuente.nombre, "Makefile")) {
            fuente.nombre = copiar(fuente.nombre);
            AGREGAR(fuentes.lista, fuentes.n, fuente);
            texto = escribir_en(&fuentes.lista[fuentes.n - 1].texto);
        }
    }
    if (texto)
        fclose(texto);
    soltar(seccion);
    return fuentes;
}

char *clave_del_programa(const struct nota *nota)
{
    struct fuentes fuentes = fuentes_guardadas(nota->fuentes);
    struct contenido clave;
    FILE *texto = escribir_en(&clave);
    fputs(nota->lab, texto);
    for (const struct fuente *f = fuentes.lista; f < fuentes.lista + fuentes.n; f++)
        fprintf(texto, "\r%s\r%s", f->nombre, f->texto.bytes); /* no les queda ningún CR */
    fclose(texto);
    return clave.bytes;
}

static char *nuevo_taller(void)
{
    static size_t talleres;
    if (!lanzador_temporal())
        fallar("no se puede crear un directorio temporal");
    char *taller = componer("%s/%zu", lanzador_temporal(), talleres++);
    char *fuentes = componer("%s/fuentes", taller);
    exigir(crear_carpeta(fuentes));
    soltar(fuentes);
    return taller;
}

static void escribir_fuente(const char *taller, const char *nombre, struct contenido texto)
{
    char *ruta = componer("%s/fuentes/%s", taller, nombre);
    exigir(escribir_archivo(ruta, texto));
    soltar(ruta);
}

char *programa_guardado(const struct fuentes *fuentes)
{
    for (const struct fuente *f = fuentes->lista; f < fuentes->lista + fuentes->n; f++) {
        if (!cumple_regex("^[^./][^/]{0,60}\\.(c|h|lua)$", f->nombre) ||
            fuentes->n > MAX_ARCHIVOS) {
            quejarse("trae más de %d archivos, o uno con un nombre que no vale", MAX_ARCHIVOS);
            return NULL;
        }
    }
    return nombre_del_programa(fuentes);
}

void empezar_juicio(struct juicio *juicio)
{
    const char *lab = juicio->nota->lab;
    struct fuentes fuentes = fuentes_guardadas(juicio->nota->fuentes);
    juicio->taller = nuevo_taller();
    char *programa = programa_guardado(&fuentes);
    if (programa) {
        for (const struct fuente *f = fuentes.lista; f < fuentes.lista + fuentes.n; f++)
            escribir_fuente(juicio->taller, f->nombre, f->texto);
        char *carpetas = componer("labs/%s", lab);
        char *juez = componer("%s/juez", lab), *de_lua = componer("/fuentes/%s", programa);
        const char *orden[] = {juez, cumple_patron("*.lua", programa) ? de_lua : "/tmp/programa",
                               NULL};
        juicio->pid = enjaular(juicio->taller, recortar(carpetas), orden);
        soltar(de_lua);
        soltar(juez);
        soltar(carpetas);
    } else {
        struct contenido causa = {copiar(queja()), strlen(queja())};
        juicio->ejecucion = (struct captura){.errores = causa, .estado = JAULA_NO_COMPILA};
    }
    soltar(programa);
}

void empezar_sondeo(struct juicio *sondeo, const char *requiere)
{
    char vacio[] = "int main(void) { return 0; }\n";
    const char *orden[] = {(LAB_DEL_ENTORNO "/entorno"), "/kit",
                           componer("--requiere= %s", requiere), NULL};
    sondeo->taller = nuevo_taller();
    escribir_fuente(sondeo->taller, "vacio.c", (struct contenido){vacio, strlen(vacio)});
    sondeo->pid = enjaular(sondeo->taller, "scripts/lib", orden);
}

struct juicio *esperar_juicio(struct juicio *juicios, size_t n)
{
    for (;;) {
        int estado;
        pid_t pid = wait(&estado);
        for (struct juicio *j = juicios; j < juicios + n; j++) {
            if (j->pid == pid) {
                j->ejecucion = desenjaular(j->taller, estado);
                lanzador_borrar(j->taller);
                j->pid = 0;
                return j;
            }
        }
    }
}
