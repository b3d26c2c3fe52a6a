#!/usr/bin/env -S bash
# Uso: nuevo.sh labNN | retoNN | NOMBRE | --alumno ID [--clave CLAVE] reto10
# Crea una carpeta tuya en ./trabajo/, con su Makefile: una copia de un laboratorio o de un reto o, con
# cualquier otro nombre, un experimento mínimo. Los demás scripts la aceptan en lugar de labNN.
# Nunca escribe encima de una que ya exista. Del reto 10 te da una caja ya compilada:
# con la clave que te dé tu docente, la sellada; sin ella, un ensayo.
# Para el docente, «nuevo.sh --secreto ARCHIVO --lista CSV reto10» escribe esa lista con una columna
# «clave» o, si es una hoja de Moodle, con cada clave en sus comentarios.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh

ser_nucleo nuevo "$@"
