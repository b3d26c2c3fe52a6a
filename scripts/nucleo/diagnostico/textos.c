#include "textos.h"
#include "base/texto.h"

const struct textos TEXTOS[TIPOS] = {
    [CRECE] = {"crece", .laboratorio = "13"},
    [MALLOC] = {"malloc", "09", "bloque", "bloques", .si_sube = "pide cada vez más memoria",
                .si_no_sube = "termina sin liberar {cuánto}."},
    [MMAP] = {"mmap", "07", "mapeo", "mapeos", .si_sube = "mapea cada vez más memoria",
              .si_no_sube = "termina sin desmapear {cuánto}.",
              .remedio = "Cada mmap necesita su munmap, con el mismo tamaño."},
    [HILOS] = {"hilos", "05", "hilo", "hilos",
               .si_sube = "crea hilos que no terminan, o que nadie recoge",
               .si_no_sube = "termina sin recoger {cuánto}.",
               .remedio = "Cada hilo necesita acabar, y un pthread_join o un pthread_detach."},
    [DESCRIPTORES] = {"descriptores", NULL, "descriptor", "descriptores",
                      .si_sube = "abre descriptores y no los cierra",
                      .si_no_sube = "termina sin cerrar {cuánto}.",
                      .remedio = "Busca el close, el fclose o el closedir que falta."},
    [ZOMBIS] = {"zombis", NULL, "zombi", "zombis", .si_sube = "crea hijos y no los espera",
                .si_no_sube = "termina sin esperar a sus hijos, y deja {cuánto}.",
                .remedio = "Cada fork necesita su wait, o que se ignore SIGCHLD."},
    [PILA] = {"pila", "05", .si_sube = "usa cada vez más pila",
              .remedio =
                  "Revisa el caso base de la recursión, y pide con malloc las variables grandes."},
    [LIMITE] = {"límite", .laboratorio = "18"},
    [ERROR] = {.nombre = "error"},
    [ARCHIVOS] = {"archivos", "19",
                  .si_sube = "llena archivos que viven en la RAM, como «{archivo}»",
                  .si_no_sube = "tiene {tamaño} en archivos que viven en la RAM, como «{archivo}». "
                                "El RSS no los cuenta.",
                  .remedio = "Ciérralos y bórralos, o llévalos a un disco."},
    [COPIAS] = {"copias", "03",
                .si_no_sube = "compartía {junto_a} tras un fork. Al escribir ahí se copian las "
                              "páginas, y ya ocupan {tamaño} más, aunque ningún RSS suba.",
                .remedio = "Separa lo que se escribe, como los contadores, de lo que solo se lee."},
    [RETENIDA] = {"retenida", "01", .si_sube = "deja en el heap huecos que no vuelve a usar",
                  .si_no_sube = "ya liberó {tamaño} que el asignador sigue guardando en RAM, entre "
                                "bloques vivos que suman {junto_a}.",
                  .remedio = "Guarda aparte los bloques que duran, y prueba malloc_trim(0)."},
    [PICO] = {"pico", "06",
              .si_no_sube = "ocupa por un momento {tamaño} más que sus {junto_a} habituales.",
              .remedio = "Un límite de memoria mata por el pico. Si lo carga todo, ve por partes."},
    [ENORMES] =
        {"enormes", "02",
         .si_no_sube =
             "tiene {tamaño} en páginas enormes, donde escribir un byte ocupa la página entera.",
         .remedio = "Junta los datos, o compara con madvise(MADV_NOHUGEPAGE)."},
    [PEREZOSA] = {"perezosa", "02",
                  .si_no_sube = "ya devolvió con MADV_FREE {tamaño} de los {junto_a} de su RSS.",
                  .remedio =
                      "El kernel se los quitará cuando los necesite: no hay que hacer nada."},
    [TABLAS] = {"tablas", "18",
                .si_no_sube = "gasta {tamaño} en tablas de páginas, que no salen en el RSS ni en "
                              "sus {junto_a} de PSS.",
                .remedio = "Cada proceso paga las suyas: usa hilos, o datos menos dispersos."},
};

static const char USA_ASAN[] =
    "Memcheck no ve si te sales de un array local o global. Para ver en qué línea, compila con "
    "«-g -fsanitize=address», y ejecuta el programa solo.";

static const struct {
    const char *que, *frase, *remedio;
} ERRORES[] = {
    {"liberado", "{usa} un bloque después de liberarlo con free.",
     "Libéralo después de su último uso, o copia antes lo que necesites."},
    {"dos_veces", "libera dos veces el mismo bloque.",
     "Cada bloque necesita un solo dueño, que es quien lo libera."},
    {"no_es_bloque", "libera algo que no es el principio de un bloque de malloc.",
     "Libera solo lo que te dio malloc, y sin haber movido el puntero."},
    {"mezcla", "libera con la función que no es.",
     "malloc va con free, new con delete, y new[] con delete[]."},
    {"después", "{usa} lo que hay más allá del final de un bloque de {bloque}.",
     "Compara el tamaño que pides con el mayor índice. Una cadena ocupa un byte más."},
    {"antes", "{usa} lo que hay antes del principio de un bloque de {bloque}.",
     "Busca un índice negativo."},
    {"nulo", "{usa} lo que apunta un puntero NULL.",
     "Mira de dónde viene ese puntero, y compruébalo antes de usarlo."},
    {"sin_inicializar", "usa un valor sin inicializar.",
     "Dale un valor al crearlo: malloc no pone ceros, y calloc sí."},
    {"pila_muerta", "{usa} una variable local de una función que ya volvió.",
     "Lo que deba sobrevivir a una función, pídelo con malloc."},
    {"recursión", "desborda la pila{límite}, con una recursión sin fin o demasiado honda.",
     "Revisa su caso base, o hazlo con un bucle."},
    {"marco_grande", "tiene {locales} en variables locales, que no caben en la pila{límite}.",
     "Pide con malloc las variables grandes."},
    {"salto",
     "salta a una dirección donde no hay código. Suele ser por salirse de un array local, y pisar "
     "la dirección de retorno.",
     USA_ASAN},
    {"solape", "copia entre dos zonas que se solapan, y para eso está memmove.", ""},
    {"tamaño", "pide un tamaño absurdo, que quizá era un número negativo.", ""},
    {"señal", "{señal}", USA_ASAN},
};

struct explicacion explicar_error(const char *que)
{
    for (size_t i = 0; i < CUANTOS(ERRORES); i++)
        if (igual(que, ERRORES[i].que))
            return (struct explicacion){ERRORES[i].frase, ERRORES[i].remedio};
    return (struct explicacion){"{usa} una dirección que no es suya, o que es de solo lectura.",
                                USA_ASAN};
}

const char *frase_de_senal(const char *senal)
{
    static const char *const CAUSAS[][2] = {
        {"SEGV", "tocó memoria que no es suya («Segmentation fault»)"},
        {"BUS", "tocó un mapeo más allá del final de su archivo, o una dirección mal alineada"},
        {"ABRT", "abortó, por un assert, una excepción sin atrapar o un daño que notó la libc"},
        {"FPE", "dividió un entero entre cero"}};
    for (size_t i = 0; i < CUANTOS(CAUSAS); i++)
        if (igual(senal, CAUSAS[i][0]))
            return componer("murió por la señal SIG%s: %s.", senal, CAUSAS[i][1]);
    return *senal ? componer("murió por la señal SIG%s.", senal) : "murió por una señal.";
}
