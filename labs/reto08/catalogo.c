/*
 * catalogo: sirve las fichas de una tienda. La entrada trae cuántos productos hay, la ficha de
 * cada uno en una línea y, después, las peticiones: una por línea, con los números de los productos
 * que un cliente quiere ver. Al acabar, escribe cuántas visitas tuvo cada producto.
 *
 * Las peticiones se reparten entre varios procesos, para que la caída de uno no dañe a los demás.
 */
#define _GNU_SOURCE 1

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TRABAJADORES = 4, MAX_LINEA = 1020, MAX_PRODUCTOS = 1000000 };

struct producto {
    char ficha[MAX_LINEA];
    int visitas;
};

static struct producto *productos;
static long n_productos;

static void cargar(void)
{
    char linea[MAX_LINEA];
    n_productos = fgets(linea, sizeof linea, stdin) ? strtol(linea, NULL, 10) : 0;
    if (n_productos < 1 || n_productos > MAX_PRODUCTOS)
        errx(1, "la primera línea debe decir cuántos productos hay, de 1 a %d", MAX_PRODUCTOS);
    productos = calloc((size_t)n_productos, sizeof *productos);
    if (!productos)
        err(1, "sin memoria");
    for (long i = 0; i < n_productos; i++)
        if (!fgets(productos[i].ficha, MAX_LINEA, stdin) || !strchr(productos[i].ficha, '\n'))
            errx(1, "la ficha %ld falta, o es demasiado larga", i);
}

static void atender(char *peticion)
{
    for (char *p = strtok(peticion, " \r\n"), *resto; p; p = strtok(NULL, " \r\n")) {
        long i = strtol(p, &resto, 10);
        if (*resto || i < 0 || i >= n_productos) {
            puts("no existe");
            continue;
        }
        fputs(productos[i].ficha, stdout);
        productos[i].visitas++;
    }
    if (fflush(stdout) == EOF)
        err(1, "no se pudo escribir la salida");
}

static _Noreturn void trabajar(int canal)
{
    FILE *peticiones = fdopen(canal, "r"), *informe = fdopen(dup(canal), "w");
    if (!peticiones || !informe)
        err(1, "fdopen");
    for (char peticion[MAX_LINEA]; fgets(peticion, sizeof peticion, peticiones);) {
        atender(peticion);
        fputc('\n', informe);
        fflush(informe);
    }
    for (long i = 0; i < n_productos; i++)
        fwrite(&productos[i].visitas, sizeof(int), 1, informe);
    _exit(fclose(informe) == EOF);
}

static int contratar(void)
{
    int extremos[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, extremos) == -1)
        err(1, "socketpair");
    pid_t pid = fork();
    if (pid == -1)
        err(1, "fork");
    close(extremos[pid != 0]);
    if (pid == 0)
        trabajar(extremos[1]);
    return extremos[0];
}

/* Espera a que esté atendida: así las respuestas salen en el orden de las peticiones. */
static void encargar(int canal, char *peticion)
{
    peticion[strcspn(peticion, "\n")] = '\0';
    if (strlen(peticion) >= MAX_LINEA - 1)
        errx(1, "hay una petición demasiado larga");
    if (dprintf(canal, "%s\n", peticion) < 0 || read(canal, &(char){0}, 1) != 1)
        errx(1, "un trabajador no responde");
}

static void despedir(int canal)
{
    shutdown(canal, SHUT_WR);
    FILE *informe = fdopen(canal, "r");
    for (long i = 0; i < n_productos; i++) {
        int suyas;
        if (!informe || fread(&suyas, sizeof suyas, 1, informe) != 1)
            errx(1, "un trabajador no entregó su informe");
        productos[i].visitas += suyas;
    }
    fclose(informe);
    wait(NULL);
}

int main(void)
{
    cargar();
    int canales[TRABAJADORES];
    for (int t = 0; t < TRABAJADORES; t++)
        canales[t] = contratar();

    char peticion[MAX_LINEA];
    for (long n = 0; fgets(peticion, sizeof peticion, stdin); n++)
        encargar(canales[n % TRABAJADORES], peticion);

    for (int t = 0; t < TRABAJADORES; t++)
        despedir(canales[t]);
    for (long i = 0; i < n_productos; i++)
        printf("producto %ld: %d visitas\n", i, productos[i].visitas);
    free(productos);
    if (fflush(stdout) == EOF || ferror(stdout))
        errx(1, "no se pudo escribir la salida");
    return 0;
}
