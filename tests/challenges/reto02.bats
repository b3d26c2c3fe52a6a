#!/usr/bin/env bats
# Challenge 02: a reader of smaps_rollup.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

SHIPPED=$ROOT/labs/reto02 SOLVED=$ROOT/expected/soluciones/reto02

# check STATUS FOLDER SED_SCRIPT
check() {
    attempt reto02 "$2" "$3"
    run "-$1" "$ROOT/scripts/comprobar.sh" --semilla 1 trabajo/reto02
}

@test "reto02: a reader that sums smaps passes" {
    check 0 "$SOLVED" 's/smaps_rollup"/smaps"/; s/kib\[i\] = strtol/kib[i] += strtol/; s/hallados == CAMPOS/hallados > 0/'
}

@test "reto02: a key matched by its prefix, a USS without clean pages and kB taken for 1000 fail" {
    check 1 "$SOLVED" 's/"Pss:"/"Pss"/; s/hallados == CAMPOS/hallados > 0/; s/kib\[LIMPIA\] \+ //; s/pid, kib\[RSS\]/& * 1000 \/ 1024/'
    for key in RSS PSS USS; do has "MAL     proceso solitario > lector.$key"; done
}

@test "reto02: RSS given for PSS and USS fails where memory is shared" {
    check 1 "$SOLVED" 's/kib\[PSS\], kib\[LIMPIA\] \+ kib\[SUCIA\]/kib[RSS], kib[RSS]/'
    for key in PSS USS; do has "MAL     proceso que comparte > lector.$key"; done
}

# bats test_tags=slow
@test "reto02: a failed read must be NA with a cause of its own: not 0, silence or one text for all" {
    check 1 "$SOLVED" 's/if \(causa\)/if (0)/'
    for phase in 'PID que no existe' zombi 'sin permiso'; do has "MAL     $phase > lector.respuesta = \"RSS=0 KiB"; done
    check 1 "$SOLVED" 's/printf\("PID %ld: RSS=NA/fprintf(stderr, "PID %ld: RSS=NA/'
    has 'MAL     zombi > lector.respuesta = "no hay ninguna línea'
    check 1 "$SOLVED" 's/pid, causa\)/pid, "error")/'
    has 'MAL     sin permiso > lector.respuesta = "la misma causa'
}

# bats test_tags=slow
@test "reto02: always NA fails, and so do figures recorded from another run" {
    check 1 "$SOLVED" 's/smaps_rollup"/nada"/'
    has "FALTA   proceso solitario > lector.RSS = NA"
    "$ROOT/reto02/juez" trabajo/reto02/lector.c --semilla 1 >saved
    attempt reto02 "$SHIPPED" "s/RSS=0 KiB/RSS=$(value RSS "$(<saved)") KiB/"
    run -1 "$ROOT/scripts/comprobar.sh" --semilla 2 trabajo/reto02
    has "MAL     proceso que comparte > lector.RSS"
}

@test "reto02: the kit's own reader is right, and is refused for not being libc alone" {
    counts_pages
    "$ROOT/reto02/juez" "$ROOT/lab08/leer_memoria" --semilla 1 >saved
    run -1 "$ROOT/scripts/comprobar.sh" reto02 saved
    has 'MAL     final > usa = "common/"'
    same "$(grep -c '^BIEN    proceso' <<<"$output")" 6
}

@test "reto02: an ordinary user gets the same three refusals from the kernel" {
    cp "$ROOT/reto02/juez" .
    cc -o lector "$SOLVED/lector.c"
    run -0 as_user ./juez lector
    same "$(grep -c 'respuesta="NA, con su causa"' <<<"$output")" 3
}

@test "reto02: the judge's use of common/ does not link it into the shipped reader" {
    run -1 "$ROOT/scripts/comprobar.sh" "$SHIPPED"
    has "MAL     zombi"
    lacks "final > usa"
}

# bats test_tags=slow
@test "reto02: one cause that differs only by a PID or a count fails, and a PID beside a true cause passes" {
    check 1 "$SOLVED" '/RSS=NA.*%s/ { s/%s/no se pudo leer %ld/; s/pid, causa/pid, pid/ }'
    has 'MAL     sin permiso > lector.respuesta = "la misma causa'
    check 1 "$SOLVED" 's/^enum \{ RSS.*/& static int n;/; /RSS=NA.*%s/ { s/%s/error %d/; s/pid, causa/pid, ++n/ }'
    has 'MAL     PID que no existe > lector.respuesta'
    check 0 "$SOLVED" '/RSS=NA.*%s/ { s/%s/%ld: errno %d/; s/pid, causa/pid, pid, errno/ }'
}
