#!/usr/bin/env -S bash
# Uso: nuevo.sh labNN | retoNN | NOMBRE | --alumno ID reto10
# Crea una carpeta tuya en ./trabajo/, con su Makefile: una copia de un laboratorio o de un reto o, con
# cualquier otro nombre, un experimento mínimo. Los demás scripts la aceptan en lugar de labNN.
# Nunca escribe encima de una que ya exista. Del reto 10 te da la caja de tu próximo intento, ya compilada.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh

ser_nucleo nuevo "$@"
