#!/usr/bin/env bash
# The live check on Debian 13, with its own gcc, glibc, Valgrind and Lua, on this machine's kernel.

# shellcheck source=systems.sh
. "$(dirname "$0")/systems.sh"
# shellcheck source=debian.sh
. "$PROOFS/debian.sh"

root=$(debian_root trixie "$(dpkg --print-architecture)" gcc libc6-dev make valgrind lua5.4)
save trixie in_root "$root"
judge trixie "Debian 13" "gnuplot lua55 procps time $(lacking_in_a_root)"
finish
