# Presenta los veredictos de juez.awk, como texto o (tap=1) como TAP, y decide el estado de salida.
# Un registro «lab» dice de quién son los que le siguen.

$1 == "lab" {
    if (tap) print "# " visible($2 $3)
    else print (lab == "" ? "" : "\n") visible($2 $3)
    lab = $2
    next
}

{
    total[$1]++
    frase = ($2 == "" ? "" : $2 " > ") $3 ($4 == "" ? "" : $4 ~ /^en los/ ? ", " $4 : " = " $4)
    if ($1 == "MAL") frase = frase ($5 == "" ? "" : "; se esperaba " $5) ". " $6
    if ($1 == "FALTA") frase = frase ": " $6
    if (!tap) {
        printf "%-7s %s\n", $1, frase ($1 == "OMITIDA" ? ": " $6 : "")
        next
    }
    # En TAP, un # abre una directiva: el texto de una salida no debe poder escribir «# TODO».
    frase = ++pruebas " - " $1 " " lab ": " cambiar(cambiar(frase, "\\", "\\\\"), "#", "\\#")
    print ($1 ~ /MAL|FALTA/ ? "not ok " : "ok ") frase ($1 == "OMITIDA" ? " # SKIP " $6 : "")
}

END {
    printf "%sResumen: %d bien, %d mal, %d faltan, %d omitidas\n", tap ? "# " : "\n",
        total["BIEN"], total["MAL"], total["FALTA"], total["OMITIDA"]
    if (tap) print "1.." pruebas + 0
    exit total["MAL"] + total["FALTA"] ? 1 : total["BIEN"] ? 0 : 77
}
