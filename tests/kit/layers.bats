#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

@test "layers: passes a layered tree, and names each include that breaks the layers" {
    mkdir -p common labs/lab07 scripts/base scripts/nucleo/{kit,aula} scripts/instrumentos/mapa
    touch common/foto.h labs/lab07/own.h scripts/nucleo/{kit/kit,aula/notas,aula/hoja}.h
    touch scripts/base/texto.h scripts/instrumentos/mapa/censo.h
    printf '#include "%s.h"\n' notas hoja nucleo/kit/kit base/texto >scripts/nucleo/aula/notas.c
    echo '#include "foto.h"' >scripts/instrumentos/mapa/censo.c
    run -0 bash "$ROOT/tests/layers.sh" .

    refuses() {
        echo "#include $2" >"scripts/$1"
        run -1 bash "$ROOT/tests/layers.sh" .
        has "$3"
        rm "scripts/$1"
    }
    refuses nucleo/kit/x.c '"nucleo/aula/notas.h"' "kit/x.c: climbs to scripts/nucleo/aula/notas.h"
    refuses nucleo/kit/x.c '"../aula/notas.h"' climbs
    refuses nucleo/aula/hoja.c '"notas.h"' "form a cycle"
    refuses nucleo/aula/x.c '<foto.h>' "the core includes common/foto.h"
    refuses nucleo/aula/x.c '"instrumentos/mapa/censo.h"' "the core includes scripts/instrumentos/mapa"
    refuses base/x.c '"foto.h"' "the core includes common/foto.h"
    refuses instrumentos/mapa/x.c '"../../../labs/lab07/own.h"' "includes a lab's labs/lab07/own.h"
}
