#include "clave.h"
#include "base/capturar.h"
#include "base/guardar.h"
#include "base/indice.h"
#include "base/texto.h"

#include <ctype.h>

/* En cifras hexadecimales. Las de control delatan una errata sin conocer el secreto. */
enum { DEL_RESUMEN = 12, DE_CONTROL = 4 };

struct contenido leer_secreto(const char *ruta)
{
    struct contenido archivo;
    exigir(leer_archivo(ruta, 1, &archivo));
    char *inicio = archivo.bytes + (empieza(archivo.bytes, BOM) ? strlen(BOM) : 0);
    char *fin = archivo.bytes + archivo.n;
    while (inicio < fin && isspace((unsigned char)*inicio))
        inicio++;
    while (inicio < fin && isspace((unsigned char)fin[-1]))
        fin--;
    if (inicio == fin)
        fallar("%s está vacío; crea el secreto con: head -c 32 /dev/urandom | base64 >%s", ruta,
               ruta);
    return duplicar((struct contenido){inicio, (size_t)(fin - inicio)});
}

/* Una hoja de cálculo les quita los ceros de delante a los números. */
static char *alumno_sin_ceros(const char *alumno)
{
    char *id = identidad(alumno);
    return id[strspn(id, DIGITOS)] ? id : id + strspn(id, "0");
}

static char *completar(const char *cifras, const char *alumno)
{
    const char *juntos = componer("%.*s %s", DEL_RESUMEN, cifras, alumno_sin_ceros(alumno));
    uint64_t huella = ampliar_huella_con(0, juntos, strlen(juntos) + 1);
    return componer("%.4s-%.4s-%.4s-%04x", cifras, cifras + 4, cifras + 8,
                    (unsigned)(huella >> 32 & 0xFFFF));
}

/* El secreto va en un archivo, porque los argumentos de un programa los puede ver cualquiera. */
char *clave_de(struct contenido secreto, const char *alumno)
{
    const char *ruta = ruta_temporal("mensaje");
    struct contenido mensaje;
    FILE *texto = escribir_en(&mensaje);
    fprintf(texto, "%s\n", alumno_sin_ceros(alumno));
    fwrite(secreto.bytes, 1, secreto.n, texto);
    fclose(texto);
    exigir(escribir_archivo(ruta, mensaje));

    struct captura resumen =
        capturar((struct comando){LISTA("sha256sum", "mensaje"), .carpeta = ruta_temporal("")});
    if (!acabo_bien(&resumen) || resumen.salida.n < DEL_RESUMEN)
        fallar("las claves necesitan sha256sum, que viene con coreutils");
    return completar(resumen.salida.bytes, alumno);
}

/* Sin sus guiones ni sus mayúsculas. */
static char *cifras_de(const char *clave)
{
    char *cifras = llano(clave), *fin = cifras;
    for (const char *signo = cifras; *signo; signo++)
        if (isalnum((unsigned char)*signo))
            *fin++ = *signo;
    *fin = '\0';
    return cifras;
}

bool es_su_clave(const char *clave, const char *alumno)
{
    char *cifras = cifras_de(clave);
    return strlen(cifras) == DEL_RESUMEN + DE_CONTROL &&
           igual(cifras, cifras_de(completar(cifras, alumno)));
}

char *aceptar_clave(const char *tecleada, const char *alumno)
{
    if (!es_su_clave(tecleada, alumno))
        fallar(
            "esa clave está mal copiada, o no es la de «%s»; son cuatro grupos, como "
            "3f2a-91c4-e7d2-0b6a, y van con el identificador con el que te la dieron",
            alumno);
    return completar(cifras_de(tecleada), alumno);
}
