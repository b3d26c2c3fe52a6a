#include "intentos.h"
#include "nucleo/base/avisos.h"
#include "nucleo/base/texto.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

char *ruta_de_entrega(const struct entrega *entrega)
{
    return componer("entregas/%s-%s.txt", entrega->alumno, entrega->lab);
}

/* Un archivo que no se puede leer también fue un intento. */
static int intento_de(const char *nombre)
{
    struct contenido archivo;
    struct entrega entrega = {.intento = 1};
    char *ruta = componer("entregas/%s", nombre);
    if (leer_archivo(ruta, 1, &archivo))
        entrega_leer(archivo, &entrega);
    int intento = entrega.intento;
    entrega_liberar(&entrega);
    free(archivo.bytes);
    free(ruta);
    return intento;
}

int intento_siguiente(const struct entrega *entrega)
{
    char *alumno = identidad(entrega->alumno), *suyos = componer("%s-%s.", alumno, entrega->lab);
    int hechos = 0, mayor = 0; /* el formato 1 no los numera, y alguno se ha podido borrar */
    DIR *carpeta = opendir("entregas");
    for (const struct dirent *entrada; carpeta && (entrada = readdir(carpeta));) {
        char *nombre = identidad(entrada->d_name);
        if (empieza(nombre, suyos) &&
            encaja("^(anterior-[0-9]+\\.)?txt$", nombre + strlen(suyos))) {
            int intento = intento_de(entrada->d_name);
            mayor = intento > mayor ? intento : mayor;
            hechos++;
        }
        free(nombre);
    }
    if (carpeta)
        closedir(carpeta);
    free(suyos);
    free(alumno);
    return (hechos > mayor ? hechos : mayor) + 1;
}

static void fechar(struct entrega *entrega)
{
    char fecha[32];
    time_t ahora = time(NULL);
    strftime(fecha, sizeof fecha, "%FT%TZ", gmtime(&ahora));
    entrega->fecha = copiar(fecha);
    uint64_t azar;
    if (getrandom(&azar, sizeof azar, 0) != sizeof azar)
        fallar("el kernel no da números al azar");
    entrega->ejecucion = componer("%016" PRIx64, azar);
}

static char *sitio_para_el_anterior(const struct entrega *entrega)
{
    for (int n = 1;; n++) {
        char *ruta = componer("entregas/%s-%s.anterior-%d.txt", entrega->alumno, entrega->lab, n);
        if (access(ruta, F_OK) == -1)
            return ruta;
        free(ruta);
    }
}

void guardar_intento(struct entrega *entrega, const char *opciones)
{
    bool nuevo = !entrega->fecha;
    if (nuevo)
        fechar(entrega);
    struct contenido archivo;
    FILE *texto = escribir_en(&archivo);
    entrega_escribir(texto, entrega, opciones);
    fclose(texto);

    char *destino = ruta_de_entrega(entrega), *anterior = sitio_para_el_anterior(entrega);
    if (nuevo)
        publicar(archivo, destino, anterior);
    else
        reemplazar(archivo, destino);
    free(anterior);
    free(destino);
    free(archivo.bytes);
}
