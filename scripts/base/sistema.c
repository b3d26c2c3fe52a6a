#define _GNU_SOURCE 1 /* FNM_LEADING_DIR */

#include "sistema.h"

#include <fnmatch.h>
#include <string.h>

bool es_del_sistema(const char *ruta)
{
    /* No vale todo /usr, porque en /usr/local y en /usr/src hay programas del usuario. */
    static const char *const CARPETAS[] = {"/usr/*bin", "/usr/lib*", "/usr/include", "/usr/share",
                                           "/*bin",     "/lib*",     "/snap",        "/nix/store",
                                           "/rustc",    NULL};
    for (const char *const *carpeta = CARPETAS; ruta && *carpeta; carpeta++)
        if (fnmatch(*carpeta, ruta, FNM_PATHNAME | FNM_LEADING_DIR) == 0)
            return true;
    return ruta && strstr(ruta, "/include/c++/");
}
