#include "fallo.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>

static char fallo[256];

const char *fallo_del_programa(void)
{
    return *fallo ? fallo : NULL;
}

void anotar_fallo(const char *formato, ...)
{
    if (*fallo)
        return;
    va_list argumentos;
    va_start(argumentos, formato);
    vsnprintf(fallo, sizeof fallo, formato, argumentos);
    va_end(argumentos);
    causa_definir(CAUSA_DEL_FALLO, fallo);
}

cifra si_no_fallo(cifra valor)
{
    return *fallo ? na(CAUSA_DEL_FALLO) : valor;
}

void anotar_senal(int senal)
{
    static const char *const NOMBRES[NSIG] = {
        [SIGSEGV] = "SEGV", [SIGABRT] = "ABRT", [SIGBUS] = "BUS",   [SIGFPE] = "FPE",
        [SIGILL] = "ILL",   [SIGTRAP] = "TRAP", [SIGKILL] = "KILL", [SIGTERM] = "TERM",
        [SIGPIPE] = "PIPE", [SIGXCPU] = "XCPU", [SIGXFSZ] = "XFSZ"};
    if (NOMBRES[senal])
        anotar_fallo("murió por la señal %s", NOMBRES[senal]);
    else
        anotar_fallo("murió por la señal %d", senal);
}
