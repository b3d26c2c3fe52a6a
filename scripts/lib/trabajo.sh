# shellcheck shell=bash
# La carpeta de un estudiante: sus fuentes y un Makefile. Va después de comun.sh.

# Lo que es del programa. El juez de un reto y los medir.* se quedan en el kit.
fuentes_de() {
    local archivo
    for archivo in "$1"/*.[ch] "$1"/*.lua; do
        [[ ${archivo##*/} =~ ^(juez\.c|medir\.lua)$ ]] || printf '%s\0' "$archivo"
    done
}

es_carpeta() { [[ -d $1 && $(fuentes_de "$1" | wc -c) != 0 ]]; }

# Como se llama la carpeta, aunque venga como «.» o con una barra al final.
nombre_de() { basename -- "$(realpath -ms -- "$1")"; }

# El programa se llama como el archivo que tiene main. En Lua, es el propio archivo.
nombre_del_programa() {
    local archivo en_c=() en_lua=()
    while read -rd '' archivo; do
        [[ $archivo != *.lua ]] || en_lua+=("${archivo##*/}")
        [[ $archivo != *.c ]] || ! grep -qE '(^|(int|void)[[:space:]]+)main[[:space:]]*\(' -- "$archivo" || en_c+=("$(basename -- "$archivo" .c)")
    done < <(fuentes_de "$1")
    ((${#en_c[@]})) || en_c=("${en_lua[@]}")
    ((${#en_c[@]})) || fallar "$1: ningún archivo tiene main"
    ((${#en_c[@]} == 1)) || fallar "$1: hay más de un programa (${en_c[*]}); deja uno solo en la carpeta"
    [[ ${en_c[0]} != *[[:space:]\$\#:%=\;\'\"\`\&\|\(\)\<\>*?\\]* ]] ||
        fallar "$1: make no admite el nombre «${en_c[0]}»; usa letras, cifras y guiones"
    echo "${en_c[0]}"
}

usa_common() {
    local archivo cabecera fuentes=()
    while read -rd '' archivo; do fuentes+=("$archivo"); done < <(fuentes_de "$1")
    for cabecera in "$RAIZ"/common/*.h; do grep -qsF "#include \"${cabecera##*/}\"" -- "${fuentes[@]}" && return; done
    false
}

# escribir_makefile CARPETA NOMBRE RUTA_DEL_KIT
escribir_makefile() {
    local programa kit=${3//\$/\$\$} propias='' comun=''
    programa=$(nombre_del_programa "$1") || exit
    if [[ $programa == *.lua ]]; then
        printf '# Un programa de Lua no se compila: se ejecuta con «lua5.4 %s».\n%s:\n' "$programa" "$programa"
        return
    fi
    [[ ! -f $RAIZ/labs/$2/lab.mk ]] || propias=$(sed -n 's/.*LAB_FLAGS :=//p' "$RAIZ/labs/$2/lab.mk")
    echo '# «make» compila el programa con todos los .c de esta carpeta.'
    if usa_common "$1"; then
        echo "export MEMLAB ?= ${kit//#/\\#}"
        # shellcheck disable=SC2016 # lo expande make
        comun=' -I"$$MEMLAB/common" "$$MEMLAB"/common/*.c'
    fi
    cat <<FIN
PROGRAMA = $programa
CFLAGS ?= -O2 -g

\$(PROGRAMA): \$(wildcard *.c *.h) Makefile
	\$(CC) -Wall -Wextra -pthread -gdwarf-4 \$(CFLAGS)$propias -o \$@ ./*.c$comun \$(LDFLAGS) \$(LDLIBS)

clean:
	rm -f \$(PROGRAMA)
FIN
}

# Una carpeta sin Makefile, que puede ser de solo lectura, se compila en una copia bajo ./.build/.
copia_compilable() {
    local copia archivo
    copia=.build/copias/$(fuentes_de "$1" | xargs -0 cat -- | cksum | tr ' ' -)/$(nombre_de "$1")
    mkdir -p -- "$copia" || fallar "no se puede escribir en $PWD/.build; cambia de carpeta"
    (
        flock 9
        [[ ! -s $copia/Makefile ]] || exit 0
        while read -rd '' archivo; do cat -- "$archivo" >"$copia/${archivo##*/}"; done < <(fuentes_de "$1")
        receta=$(escribir_makefile "$1" "${copia##*/}" "$RAIZ") || exit
        echo "$receta" >"$copia/Makefile"
    ) 9<"$copia" || exit
    echo "$copia"
}

# Compila una carpeta, deja ver los errores del compilador e imprime la ruta de su programa.
compilar_carpeta() {
    local carpeta=$1 programa
    exigir make
    programa=$(nombre_del_programa "$1") || exit
    [[ -f $1/Makefile ]] || carpeta=$(copia_compilable "$1") || exit
    carpeta=$(realpath -- "$carpeta")
    MAKEFLAGS='' MEMLAB=$RAIZ flock "$carpeta" make -s -C "$carpeta" PROGRAMA="$programa" >&2 || fallar "$1 no compila"
    [[ -f $carpeta/$programa ]] || fallar "$1: su Makefile no produce «$programa»"
    echo "$carpeta/$programa"
}
