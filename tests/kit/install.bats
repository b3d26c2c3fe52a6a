#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

# bats test_tags=slow
@test "dist: the tarball builds and passes make check with no git" {
    copy_kit
    make -s -C "$KIT" dist
    tar -xzf "$KIT"/memlab-*.tar.gz
    same "$(find memlab-* -name '*.o' -o -name .git)" ""
    PATH=$(path_without git) run -0 make -s -j2 -C memlab-* check CFLAGS=-O0 HOSTCFLAGS=-O0
    has " 0 mal, 0 faltan"
}

# bats test_tags=slow
@test "install: works read-only, from anywhere, with the checkout gone" {
    copy_kit
    make -s -C "$KIT" -j2 install CFLAGS=-O0 HOSTCFLAGS=-O0 DESTDIR="$PWD/stage" PREFIX="/opt/my labs"
    rm -rf "$KIT"
    mv "stage/opt/my labs" "$BATS_TEST_TMPDIR/prefix"
    chmod -R a-w "$BATS_TEST_TMPDIR/prefix"
    PATH=$BATS_TEST_TMPDIR/prefix/bin:$PATH run as_user sh -ec 'memlab-comprobar; fases_memoria | memlab-tabla
        memlab-massif; memlab-graficar lab07; memlab-tiempo lab07; memlab-informe lab11; leer_memoria $$
        memlab-nuevo lab07; sed -i "s/inicio.i. = 1/(void)inicio[i]/" trabajo/lab07/*.c
        memlab-comprobar trabajo/lab07 || echo "the copy got $?"
        yes 1 | head -n 5 | memlab-practica --alumno ana lab07; memlab-calificar entregas'
    chmod -R u+w "$BATS_TEST_TMPDIR/prefix"
    same "$status" 0
    has "ana,lab07,calificada"
    has "the copy got 1"
    same "$(find "$BATS_TEST_TMPDIR/prefix" -name soluciones)" ""

    # An edited lab is never judged by its old program: it is rebuilt, or refused.
    sed -i 's/inicio.i. = 1/(void)inicio[i]/' "$BATS_TEST_TMPDIR/prefix/lib/memlab/labs/lab07/fases_memoria.c"
    chmod -R a-w "$BATS_TEST_TMPDIR/prefix"
    run -1 as_user "$BATS_TEST_TMPDIR/prefix/bin/memlab-comprobar" lab07
    chmod -R u+w "$BATS_TEST_TMPDIR/prefix"
    has "su dueño"
    lacks BIEN
    run -1 "$BATS_TEST_TMPDIR/prefix/bin/memlab-comprobar" lab07
    matches '^MAL .*Rss'
}

@test "dist-alumnos: has all that dist has, but the solutions and the tests" {
    copy_kit
    make -s -C "$KIT" dist dist-alumnos
    listing() { tar -tzf "$1" | cut -d/ -f2- | sort; }
    all=$(listing "$KIT"/memlab-*[0-9].tar.gz)
    has expected/soluciones/ "$all"
    same "$(listing "$KIT"/memlab-*-alumnos.tar.gz)" "$(grep -vE '^(expected/soluciones|tests|\.)' <<<"$all")"
    tar -xzf "$KIT"/memlab-*-alumnos.tar.gz
    run -0 make -s -C memlab-*-alumnos help
    has "make check"
    lacks "make test"
}

# bats test_tags=slow
@test "install: keeps edited ranges and others' programs; uninstall removes exactly its own files" {
    place() { make -s -j2 -C "$ROOT" "$1" CFLAGS=-O0 HOSTCFLAGS=-O0 PREFIX="$PWD/prefix"; }
    mkdir -p prefix/bin
    echo theirs >prefix/bin/monitor
    run -2 place install
    place uninstall
    same "$(cat prefix/bin/*)" theirs
    mv prefix/bin/{monitor,other}
    place install
    echo mine >>prefix/lib/memlab/expected/lab07.txt
    place install
    place uninstall
    same "$(find prefix ! -type d | sort | xargs)" "prefix/bin/other prefix/lib/memlab/expected/lab07.txt.~1~"
}

# bats test_tags=slow
@test "clone: a local git URL gives a working kit, which a build leaves clean" {
    counts_pages
    need git
    [[ -e $ROOT/.git ]] || skip "this is a tarball, not a checkout"
    git clone -q "file://$ROOT" "my clone"
    export CFLAGS=-O0 HOSTCFLAGS=-O0
    make -s -C "my clone" lab07
    "my clone/lab07/fases_memoria" pausa </dev/null | "my clone/scripts/comprobar.sh" lab07 -
    same "$(git -C "my clone" status --porcelain)" ""
}
