# shellcheck shell=bash
# Para los medir.sh. Encontrar, compilar y arrancar un laboratorio es cosa del núcleo.

# shellcheck source=comun.sh
. "$(dirname "${BASH_SOURCE[0]}")/comun.sh"
nucleo_al_dia || compilar nucleo "el núcleo"

# Compila un laboratorio e imprime la ruta de su programa. Un medir.sh recibe así el del estudiante.
programa_de() { nucleo programa "$1"; }

# Una salida sin su FIN, para añadirle algo detrás. Con -u no retiene ninguna línea, como pide «pausa».
sin_fin() { sed '/^FIN$/d' "$@"; }

# Para los medir.sh: el número que una salida da a un parámetro o, la primera vez, a una clave.
dato() { sed -nE "/(^|[ ;])$1(: |=)/{s/^(.*[ ;])?$1(: |=)([-0-9.]+|NA).*/\\3/p;q}" "$2"; }
