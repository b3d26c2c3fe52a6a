#include "binario.h"
#include "base/lanzador/lanzador.h"
#include "base/texto.h"

#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

enum { MAX_SIMBOLO = 4096 };

struct elf {
    int fd;
    ElfW(Ehdr) cabecera; /* a ceros si no es un ELF */
};

static bool leer_en(int fd, size_t posicion, void *destino, size_t bytes)
{
    return pread(fd, destino, bytes, (off_t)posicion) == (ssize_t)bytes;
}

static struct elf abrir(int dir, const char *ruta)
{
    struct elf elf = {.fd = ruta ? openat(dir, ruta, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1};
    if (!leer_en(elf.fd, 0, &elf.cabecera, sizeof elf.cabecera) ||
        memcmp(elf.cabecera.e_ident, ELFMAG, SELFMAG) != 0)
        elf.cabecera = (ElfW(Ehdr)){0};
    return elf;
}

static ElfW(Shdr) seccion(const struct elf *elf, size_t i)
{
    ElfW(Shdr) s;
    return leer_en(elf->fd, elf->cabecera.e_shoff + i * sizeof s, &s, sizeof s) ? s
                                                                                : (ElfW(Shdr)){0};
}

/* Vale hasta la siguiente llamada. */
static const char *texto_de(const struct elf *elf, ElfW(Shdr) tabla, size_t posicion)
{
    static char texto[MAX_SIMBOLO];
    ssize_t n = pread(elf->fd, texto, sizeof texto - 1, (off_t)(tabla.sh_offset + posicion));
    texto[MAX(n, 0)] = '\0';
    return texto;
}

static bool contiene(int fd, size_t posicion, size_t bytes, const char *buscado, size_t largo)
{
    char *trozo = bytes ? malloc(bytes) : NULL;
    bool esta =
        trozo && leer_en(fd, posicion, trozo, bytes) && memmem(trozo, bytes, buscado, largo);
    free(trozo);
    return esta;
}

struct binario binario_examinar(const char *programa)
{
    static const char MUSL[] = "ld-musl", SANITIZADOR[] = "san_init"; /* __asan_init, __tsan_init */
    struct elf elf = abrir(AT_FDCWD, strchr(programa, '/') ? programa : buscar_programa(programa));
    struct binario b = {.es_elf = elf.cabecera.e_ident[0]};
    for (size_t i = 0; i < elf.cabecera.e_phnum; i++) {
        ElfW(Phdr) s;
        if (leer_en(elf.fd, elf.cabecera.e_phoff + i * sizeof s, &s, sizeof s) &&
            s.p_type == PT_INTERP) {
            b.dinamico = true;
            b.de_musl = contiene(elf.fd, s.p_offset, s.p_filesz, MUSL, strlen(MUSL));
        }
    }
    ElfW(Shdr) nombres = seccion(&elf, elf.cabecera.e_shstrndx);
    for (size_t i = 0; i < elf.cabecera.e_shnum; i++) {
        ElfW(Shdr) s = seccion(&elf, i);
        b.con_simbolos |= s.sh_type == SHT_SYMTAB;
        /* Los nombres de los símbolos dinámicos son la única tabla de textos que se carga. */
        if (s.sh_type == SHT_STRTAB && (s.sh_flags & SHF_ALLOC))
            b.con_sanitizador |=
                contiene(elf.fd, s.sh_offset, s.sh_size, SANITIZADOR, sizeof SANITIZADOR);
        if (!(s.sh_flags & SHF_ALLOC) &&
            strcmp(texto_de(&elf, nombres, s.sh_name), ".debug_info") == 0)
            b.bytes_de_depuracion = s.sh_size;
    }
    close(elf.fd);
    return b;
}

bool binario_es_de_go(int dir, const char *ruta)
{
    static const char DE_GO[] = ".go.buildinfo";
    struct elf elf = abrir(dir, ruta);
    ElfW(Shdr) nombres = seccion(&elf, elf.cabecera.e_shstrndx);
    bool la_tiene = elf.cabecera.e_shnum > 0 &&
                    contiene(elf.fd, nombres.sh_offset, nombres.sh_size, DE_GO, sizeof DE_GO);
    close(elf.fd);
    return la_tiene;
}

/* Tras strip solo quedan los símbolos exportados. */
static ElfW(Shdr) tabla_de_simbolos(const struct elf *elf)
{
    ElfW(Shdr) tabla = {0};
    for (size_t i = 0; i < elf->cabecera.e_shnum && tabla.sh_type != SHT_SYMTAB; i++) {
        ElfW(Shdr) s = seccion(elf, i);
        if (s.sh_type == SHT_SYMTAB || s.sh_type == SHT_DYNSYM)
            tabla = s;
    }
    return tabla;
}

static size_t primera_desde(const unsigned long *direcciones, size_t n, unsigned long valor)
{
    size_t desde = 0;
    for (size_t hasta = n; desde < hasta;) {
        size_t mitad = (desde + hasta) / 2;
        if (direcciones[mitad] < valor)
            desde = mitad + 1;
        else
            hasta = mitad;
    }
    return desde;
}

/* Una función puede tener varios nombres. El conocido es el más corto: «fopen», no «_IO_fopen». */
static const char *el_mas_corto(const char *nombre, const char *otro)
{
    size_t largo = strcspn(otro, "@"); /* detrás va su versión */
    return nombre && strlen(nombre) <= largo ? nombre : componer("%.*s", (int)largo, otro);
}

void binario_nombrar(const char *ruta, const unsigned long *direcciones, size_t n,
                     const char **nombres)
{
    struct elf elf = abrir(AT_FDCWD, ruta);
    ElfW(Shdr) tabla = tabla_de_simbolos(&elf), textos = seccion(&elf, tabla.sh_link);
    ElfW(Sym) tanda[1024];
    for (size_t leidos = 0; leidos < tabla.sh_size; leidos += sizeof tanda) {
        size_t bytes = MIN(tabla.sh_size - leidos, sizeof tanda);
        if (!leer_en(elf.fd, tabla.sh_offset + leidos, tanda, bytes))
            break;
        for (const ElfW(Sym) *s = tanda; s < tanda + bytes / sizeof *s; s++) {
            if (ELF64_ST_TYPE(s->st_info) != STT_FUNC)
                continue;
            for (size_t i = primera_desde(direcciones, n, s->st_value);
                 i < n && direcciones[i] < s->st_value + s->st_size; i++)
                nombres[i] = el_mas_corto(nombres[i], texto_de(&elf, textos, s->st_name));
        }
    }
    close(elf.fd);
}
