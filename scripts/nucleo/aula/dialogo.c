#include "dialogo.h"
#include "base/guardar.h"
#include "base/texto.h"
#include "respuesta.h"
#include "teclado.h"

#include <unistd.h>

static struct {
    const char *ruta, **respuestas;
    size_t n, siguiente;
} borrador;

void abrir_borrador(const char *ruta)
{
    struct por_lineas lineas = {0};
    borrador.ruta = ruta;
    if (!en_un_terminal() || !leer_archivo(ruta, 1, &lineas.resto))
        return;
    for (char *linea; (linea = siguiente_linea(&lineas));)
        AGREGAR(borrador.respuestas, borrador.n, limpiar(linea));
    puts("Entre corchetes va lo que contestaste la otra vez: Enter lo deja igual.");
}

void tirar_borrador(void)
{
    unlink(borrador.ruta);
}

static void apuntar(const char *respuesta)
{
    if (borrador.siguiente == borrador.n)
        AGREGAR(borrador.respuestas, borrador.n, NULL);
    borrador.respuestas[borrador.siguiente++] = respuesta;
    struct contenido texto;
    FILE *lista = escribir_en(&texto);
    for (size_t i = 0; i < borrador.n; i++)
        fprintf(lista, "%s\n", borrador.respuestas[i]);
    fclose(lista);
    reemplazar(texto, borrador.ruta);
}

static const char *exigir_contestacion(void)
{
    char *linea = leer_contestacion();
    const char *despedida = SIN_ENTREGA;
    if (borrador.n)
        despedida =
            componer("%s Tus respuestas quedan en %s: repite el comando, y te las ofrecerá.",
                     despedida, borrador.ruta);
    atender_interrupcion(despedida);
    if (!linea)
        fallar(SIN_MAS_ENTRADA " %s", despedida);
    return limpiar(linea);
}

const char *preguntar(const char *rotulo, interprete *entender, const char *unidad)
{
    const char *de_antes =
        borrador.siguiente < borrador.n ? borrador.respuestas[borrador.siguiente] : NULL;
    for (;;) {
        printf(de_antes ? "%s [%s]: " : "%s: ", rotulo, de_antes);
        const char *tecleada = exigir_contestacion(), *dicha = *tecleada ? tecleada : de_antes;
        if (!dicha) {
            puts("Falta tu respuesta. Si no la sabes, escribe «no sé».");
            continue;
        }
        bool no_sabe = cumple_regex("^no (lo )?se\\.?$", llano(dicha));
        const char *respuesta = no_sabe ? "no sé" : entender(dicha, unidad);
        if (respuesta && en_un_terminal())
            apuntar(dicha);
        if (respuesta)
            return respuesta;
        if (!en_un_terminal()) /* de una tubería llegaría ahora la respuesta siguiente */
            fallar("%s " SIN_ENTREGA, queja());
        puts(queja());
    }
}

const char *entender_cifra(const char *tecleada, const char *unidad)
{
    double valor;
    if (!leer_respuesta(tecleada, unidad, &valor))
        return NULL;
    return componer("%s %s", NUMERO(valor), unidad);
}

struct contenido pedir_predicciones(const struct rangos *rangos, struct turno turno)
{
    struct contenido predicciones;
    FILE *lista = escribir_en(&predicciones);
    for (size_t i = 0; i < rangos->n_preguntas; i++) {
        const struct pregunta *pregunta = &rangos->preguntas[i];
        printf("\n%s\n", enunciar(rangos, pregunta, turno));
        const char *rotulo = componer("Tu predicción, en %s", pregunta->unidad);
        const char *respuesta = preguntar(rotulo, entender_cifra, pregunta->unidad);
        fprintf(lista, "%s = %s\n", nombre_de_pregunta(pregunta), respuesta);
    }
    fclose(lista);
    return predicciones;
}
