#include "fabrica.h"
#include "caja.h"
#include "instrumentos/lanzador/lanzador.h"
#include "intentos.h"
#include "nucleo/base/avisos.h"
#include "nucleo/base/ejecutar.h"
#include "nucleo/base/kit.h"
#include "nucleo/base/texto.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_CAJA_MIB = 16 };

/* En octal, para que ningún identificador pase por código. */
static char *definir_etiqueta(struct turno turno)
{
    struct contenido opcion;
    FILE *texto = escribir_en(&opcion);
    char *etiqueta = etiqueta_de(turno);
    fputs("-DETIQUETA=\"", texto);
    for (const char *byte = etiqueta; *byte; byte++)
        fprintf(texto, "\\%03o", (unsigned char)*byte);
    fputc('"', texto);
    fclose(texto);
    free(etiqueta);
    return opcion.bytes;
}

/* Sin -g ni CFLAGS: un número de línea llevaría al código de cada fallo. */
static const char COMPILAR[] =
    "${CC:-cc} -O2 -fno-omit-frame-pointer -pthread -D_GNU_SOURCE \"$1\" -I\"$0\" -o \"$2\" "
    "\"$0/caja/servicio.c\" \"$0/nucleo/rangos/plan.c\" -Wl,-z,now $LDFLAGS";

void fabricar_caja(struct turno turno, const char *destino)
{
    const char *temporal = lanzador_temporal();
    if (!temporal)
        fallar("no se puede crear un directorio temporal (%s)", strerror(errno));
    char *scripts = componer("%s/scripts", raiz), *nueva = componer("%s/caja", temporal);
    char *etiqueta = definir_etiqueta(turno), *anterior = nombre_libre(destino, "");
    struct ejecucion cc = ejecutar((struct comando){
        .argumentos = LANZADOR_ORDEN("sh", "-c", COMPILAR, scripts, etiqueta, nueva)});
    if (!acabo_bien(&cc))
        fallar("la caja no compila; si falta el compilador, instálalo con scripts/preparar.sh");

    struct contenido programa;
    struct stat datos;
    exigir(leer_archivo(nueva, MAX_CAJA_MIB, &programa));
    sigset_t antes = lanzador_aplazar();
    publicar(programa, destino, anterior);
    if (stat(nueva, &datos) == -1 || chmod(destino, datos.st_mode) == -1)
        fallar("no se puede hacer ejecutable %s (%s)", destino, strerror(errno));
    lanzador_atender(antes);
    ejecucion_liberar(&cc);
    free(programa.bytes);
    free(anterior);
    free(etiqueta);
    free(nueva);
    free(scripts);
}

int intento_de_la_caja(const char *ruta, const char *alumno)
{
    struct contenido programa;
    if (!leer_archivo(ruta, MAX_CAJA_MIB, &programa))
        return 0;
    const char *escrita =
        memmem(programa.bytes, programa.n, ROTULO_DE_CAJA, strlen(ROTULO_DE_CAJA));
    int intento = escrita ? (int)strtol(escrita + strlen(ROTULO_DE_CAJA), NULL, 10) : 0;
    char *suya = etiqueta_de((struct turno){alumno, intento});
    if (escrita && !igual(escrita, suya))
        intento = 0;
    free(suya);
    free(programa.bytes);
    return intento;
}
