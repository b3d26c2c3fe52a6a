#!/usr/bin/env -S bash
# Uso: massif.sh [--paginas | --pilas | --memcheck] [(labNN | CARPETA) [OPCIÓN...] | --archivo PERFIL | -- COMANDO...]
# Perfila el heap de un laboratorio (lab10 si no dices otro) o de un comando. Da el pico de cada
# proceso, los dueños del mayor y quién crece, con su archivo y su línea. Deja en resultados/ el
# perfil, el texto de ms_print y una gráfica.
#   --paginas   cuenta todas las páginas mapeadas, en vez de los bloques de malloc
#   --pilas     suma las pilas al heap
#   --memcheck  busca fugas y accesos indebidos con Memcheck, en vez de perfilar
#   --archivo   lee un perfil que ya existe
# Termina con el mismo estado que el comando.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh
atender_ayuda "${1:-}"
instrumento_al_dia massif || compilar herramientas "el kit"
ser_nucleo massif "$@"
