#!/usr/bin/env -S bash
# Uso: preparar.sh [--docente] [--pruebas]
# Instala con apt lo que le falte a esta máquina, y nada más. Antes muestra el comando.
# En otras distribuciones dice qué paquetes instalar.
#   --docente  también lo que necesita calificar.sh: bsdtar, zip y, para --rejuzgar, bubblewrap
#   --pruebas  también eso, y lo que necesitan «make test», «make lint» y «make bench»
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh
# shellcheck source=lib/herramientas.sh
. "$LIB/herramientas.sh"

docente=0 pruebas=0
for opcion; do
    case $opcion in
    --docente) docente=1 ;;
    --pruebas) docente=1 pruebas=1 ;;
    *) otra_opcion "$opcion" ;;
    esac
done

hay() { type -P "$1" >/dev/null; }
enlaza() { compila "$@" <<<'int main(void) { return 0; }'; }

# necesita APT DNF PACMAN PRUEBA...: si la prueba falla, apunta el paquete de cada familia.
apt=() dnf=() pacman=()
necesita() {
    "${@:4}" && return
    read -ra paquetes <<<"$1"
    apt+=("${paquetes[@]}") dnf+=("$2") pacman+=(${3:+"$3"})
}

necesita 'gcc libc6-dev' gcc gcc hay_compilador
necesita make make make hay_make
necesita mawk gawk gawk hay awk
necesita binutils binutils binutils hay addr2line
necesita valgrind valgrind valgrind hay valgrind
necesita gnuplot-nox gnuplot gnuplot hay_gnuplot
necesita time time time hay_time
necesita procps procps-ng procps-ng hay_procps
if ((docente)); then
    necesita zip zip zip hay zip
    necesita libarchive-tools bsdtar libarchive hay bsdtar
    necesita bubblewrap bubblewrap bubblewrap hay bwrap
fi
if ((!pruebas)); then
    necesita lua5.4 lua lua hay_algun_lua
else
    necesita lua5.4 lua lua54 hay_lua 5.4 # en Arch, «lua» es siempre la última versión
    necesita g++ gcc-c++ gcc hay g++
    necesita musl-tools musl-gcc musl hay musl-gcc
    necesita bats bats bats hay bats
    necesita libcmocka-dev libcmocka-devel cmocka enlaza -lcmocka
    necesita gcc 'libasan libubsan' gcc enlaza -fsanitize=address,undefined
    necesita clang clang clang hay clang
    necesita clang-format clang-tools-extra clang hay clang-format
    necesita clang-tidy clang-tools-extra clang hay clang-tidy
    necesita shellcheck ShellCheck shellcheck hay shellcheck
    necesita gawk gawk gawk hay gawk
    necesita mawk mawk '' hay mawk
    necesita hyperfine hyperfine hyperfine hay hyperfine
    necesita sysstat sysstat sysstat hay pidstat
    necesita git git git hay git
    necesita xz-utils xz xz hay xz
    necesita heaptrack heaptrack heaptrack hay heaptrack
    necesita sqlite3 sqlite sqlite hay sqlite3
    necesita libtcmalloc-minimal4 gperftools-libs gperftools enlaza -l:libtcmalloc_minimal.so.4
    necesita jq jq jq hay jq
    necesita tmux tmux tmux hay tmux
    necesita libxml2-utils libxml2 libxml2 hay xmllint
    necesita locales glibc-locale-source glibc test -f /usr/share/i18n/locales/es_ES
fi

if ((${#apt[@]} == 0)); then
    echo "No falta nada."
    exit 0
fi

instalar=(apt-get install -y --no-install-recommends "${apt[@]}")
sudo=()
(($(id -u) == 0)) || sudo=(sudo)

if ! hay apt-get; then
    echo "Esta distribución no usa apt. Instala estos paquetes, o sus equivalentes:"
    echo "  Debian, Ubuntu: ${apt[*]}"
    echo "  Fedora:         sudo dnf install ${dnf[*]}"
    echo "  Arch:           sudo pacman -S --needed ${pacman[*]}"
elif ((${#sudo[@]})) && ! hay sudo; then
    echo "No hay sudo. Pide a quien administre la máquina que ejecute:"
    echo "  apt-get update && ${instalar[*]}"
else
    echo "Se va a ejecutar:"
    echo "  ${sudo[*]/%/ }apt-get update && ${sudo[*]/%/ }${instalar[*]}"
    # Un repositorio ajeno caído hace fallar a update, y no por eso faltan nuestros paquetes.
    "${sudo[@]}" apt-get update || avisar "apt-get update falló; se intenta instalar igualmente"
    "${sudo[@]}" "${instalar[@]}" || {
        avisar "apt no pudo instalar: ${apt[*]}"
        exit 1
    }
fi

if ! hay_compilador || ! hay_make; then
    avisar "sin un compilador de C y GNU Make no se pueden compilar los laboratorios"
    exit 1
fi
