/*
 * El primer paso de massif.sh y el último. El primero lee la petición y compila el laboratorio. En
 * medio, el instrumento ejecuta Valgrind y mide el perfil. El último concluye y dibuja.
 */
#include "nucleo/diagnostico/massif.h"
#include "base/orden/argumentos.h"
#include "base/texto.h"
#include "nucleo/kit/kit.h"
#include "nucleo/presentar/dibujo.h"
#include "ordenes.h"
#include "programa.h"

#include <stdlib.h>
#include <sys/stat.h>

struct peticion {
    const char *modo, *lab;
    char *archivo;
    const char **comando; /* o las opciones del laboratorio */
};

/* Lo que sigue al laboratorio es para él, salvo nuestras opciones. */
static struct peticion leer_peticion(char **argumentos)
{
    enum { MODOS = 3 };
    struct peticion peticion = {.comando =
                                    pedir(largo_de((const char **)argumentos) + 1, sizeof(char *))};
    bool pedido[MODOS] = {false};
    const struct admitida opciones[] = {{"paginas", .puesta = &pedido[0]},
                                        {"pilas", .puesta = &pedido[1]},
                                        {"memcheck", .puesta = &pedido[2]},
                                        {"archivo", .valor = &peticion.archivo}};
    char **resto = saltar_opciones(argumentos, opciones, CUANTOS(opciones));
    for (size_t n = 0; *resto && !igual(*resto, "--");) {
        if (peticion.lab)
            peticion.comando[n++] = *resto;
        else if (**resto == '-')
            no_entiendo(*resto);
        else
            peticion.lab = *resto;
        resto = saltar_opciones(resto + 1, opciones, CUANTOS(opciones));
    }
    if (*resto && !resto[1])
        fallar("falta el comando tras «--»");
    if (*resto)
        peticion.comando = unir_listas(peticion.comando, (const char **)resto + 1);

    for (size_t i = 0; i < MODOS; i++) {
        if (pedido[i] && peticion.modo)
            fallar("Valgrind no puede combinar --%s con --%s", peticion.modo, opciones[i].nombre);
        if (pedido[i])
            peticion.modo = opciones[i].nombre;
    }
    return peticion;
}

static void exigir_que_parezca_un_lab(const char *lab)
{
    struct stat datos;
    bool es_directorio = stat(lab, &datos) == 0 && S_ISDIR(datos.st_mode);
    if (!es_directorio && !empieza(lab, "lab") && !empieza(lab, "reto"))
        fallar("«%s» no es un laboratorio; un programa tuyo va detrás de «--»", lab);
}

int pedir_un_perfil(char **argumentos)
{
    struct peticion peticion = leer_peticion(argumentos);
    if (peticion.archivo && (peticion.modo || peticion.lab || *peticion.comando))
        fallar("--archivo va solo: el perfil ya trae su modo");
    if (peticion.archivo)
        orden_seguir(INSTRUMENTO("massif"), LISTA("archivo", peticion.archivo), NULL);

    if (!peticion.lab && !*peticion.comando)
        peticion.lab = "lab10";
    if (peticion.lab) {
        exigir_que_parezca_un_lab(peticion.lab);
        peticion.comando = unir_listas(LISTA(exigir_programa(peticion.lab)), peticion.comando);
    }
    const char *const *pedido = LISTA(peticion.modo ? peticion.modo : "heap",
                                      peticion.lab ? nombre_del_lab(peticion.lab) : "");
    orden_seguir(INSTRUMENTO("massif"), unir_listas(pedido, peticion.comando), NULL);
}

int acabar_un_perfil(char **argumentos)
{
    int estado = (int)strtol(argumentos[0], NULL, 10);
    const char *grafica = argumentos[1];
    struct contenido registro;
    exigir(leer_archivo("-", MAX_SALIDA_MIB, &registro));
    /* La curva va al final, y solo la necesita la gráfica. */
    const char *curva = strstr(registro.bytes, "\nFASE: curva\n");
    struct contenido resumen = {registro.bytes, curva ? (size_t)(curva - registro.bytes) : 0};
    struct lectura lectura;
    exigir(leer_salida(duplicar(resumen), "el registro de Massif", &lectura));

    if (grafica && guardar_grafica_de(registro, "massif.gp", grafica))
        printf("Gráfica: %s\n", grafica);
    else if (grafica)
        avisar("%s", queja());
    concluir_de_massif(&lectura);
    if (estado == EXIT_SUCCESS)
        puts("\nFIN");
    return estado;
}
