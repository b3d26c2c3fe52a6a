# shellcheck shell=bash
# Para los medir.sh. Encontrar, compilar y arrancar un laboratorio es cosa del núcleo.

# shellcheck source=comun.sh
. "$(dirname "${BASH_SOURCE[0]}")/comun.sh"
nucleo_al_dia || compilar nucleo "el núcleo"

# Compila un laboratorio e imprime la ruta de su programa. Un medir.sh recibe así el del estudiante.
programa_de() { nucleo programa "$1"; }
