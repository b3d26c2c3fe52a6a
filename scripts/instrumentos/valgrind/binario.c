#define _GNU_SOURCE 1 /* memmem */

#include "binario.h"
#include "instrumentos/lanzador/lanzador.h"

#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool leer_en(int fd, size_t posicion, void *destino, size_t bytes)
{
    return pread(fd, destino, bytes, (off_t)posicion) == (ssize_t)bytes;
}

static bool contiene(int fd, size_t posicion, size_t bytes, const char *buscado, size_t largo)
{
    char *trozo = malloc(bytes);
    bool esta =
        trozo && leer_en(fd, posicion, trozo, bytes) && memmem(trozo, bytes, buscado, largo);
    free(trozo);
    return esta;
}

struct binario binario_examinar(const char *programa)
{
    static const char MUSL[] = "ld-musl", SANITIZADOR[] = "san_init"; /* __asan_init, __tsan_init */
    const char *ruta = strchr(programa, '/') ? programa : lanzador_buscar(programa);
    int fd = ruta ? open(ruta, O_RDONLY | O_CLOEXEC) : -1;
    ElfW(Ehdr) elf;
    struct binario b = {.es_elf = leer_en(fd, 0, &elf, sizeof elf) &&
                                  memcmp(elf.e_ident, ELFMAG, SELFMAG) == 0};
    for (size_t i = 0; b.es_elf && i < elf.e_phnum; i++) {
        ElfW(Phdr) s;
        if (leer_en(fd, elf.e_phoff + i * sizeof s, &s, sizeof s) && s.p_type == PT_INTERP) {
            b.dinamico = true;
            b.de_musl = contiene(fd, s.p_offset, s.p_filesz, MUSL, strlen(MUSL));
        }
    }
    for (size_t i = 0; b.es_elf && i < elf.e_shnum; i++) {
        ElfW(Shdr) s;
        if (!leer_en(fd, elf.e_shoff + i * sizeof s, &s, sizeof s))
            break;
        b.con_simbolos |= s.sh_type == SHT_SYMTAB;
        /* Los nombres de los símbolos dinámicos son la única tabla de textos que se carga. */
        if (s.sh_type == SHT_STRTAB && (s.sh_flags & SHF_ALLOC))
            b.con_sanitizador |=
                contiene(fd, s.sh_offset, s.sh_size, SANITIZADOR, sizeof SANITIZADOR);
    }
    close(fd);
    return b;
}
