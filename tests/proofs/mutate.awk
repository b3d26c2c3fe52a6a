# Reads the output of `gcov -t`, and prints one seeded mutant of a line that ran, in a file under
# `folder`:   file <tab> line number <tab> the new line
# `kind` is operator, constant, field or call.

function random_below(n) {
    seed = (seed * 48271) % 2147483647
    return seed % n
}

function offer(at, size, text) { MUTANT[++mutants] = file "\t" number "\t" substr(line, 1, at - 1) text substr(line, at + size) }

# The line with its strings and comments blanked out.
function code_of(text,    blank) {
    while (match(text, /"([^"\\]|\\.)*"|'([^'\\]|\\.)'|\/\*.*/)) {
        blank = sprintf("%" RLENGTH "s", "")
        text = substr(text, 1, RSTART - 1) blank substr(text, RSTART + RLENGTH)
    }
    return text
}

# Leaves in AT and WORD every match of the pattern, and returns how many.
function find(text, pattern,    n, done) {
    for (n = done = 0; match(text, pattern); text = substr(text, RSTART + RLENGTH)) {
        AT[++n] = done + RSTART
        WORD[n] = substr(text, RSTART, RLENGTH)
        done += RSTART + RLENGTH - 1
    }
    return n
}

function operators(    i) {
    for (i = find(code_of(line), " ([-+*/<>]|[-+<>=!]=|&&|[|][|]) |sumar[(]|restar[(]"); i; i--)
        offer(AT[i], length(WORD[i]), OPPOSITE[WORD[i]])
}

function constants(    i) {
    for (i = find(code_of(line), "[A-Za-z0-9_]+"); i; i--) {
        if (WORD[i] ~ /^[0-9]+$/) offer(AT[i], length(WORD[i]), WORD[i] < 2 ? 1 - WORD[i] : 2 * WORD[i])
        if (WORD[i] ~ /^[KM]IB$/) offer(AT[i], 3, WORD[i] == "KIB" ? 1000 : "KIB")
    }
}

# A member, an index or a key of /proc gives way to the last other one of its class in that file.
function fields(    class, i, n) {
    for (class = 1; class in CLASS; class++) {
        n = find(class == 3 ? line : code_of(line), CLASS[class])
        for (i = 1; i <= n; i++) {
            if (WORD[i] != LAST[file, class]) BEFORE[file, class] = LAST[file, class]
            LAST[file, class] = WORD[i]
            if (BEFORE[file, class] != "") offer(AT[i], length(WORD[i]), BEFORE[file, class])
        }
    }
}

function calls() {
    if (line ~ /^ +[a-z_0-9]+\(.*\);/ && line !~ /^ +(for|while|if|sizeof)\(/) offer(1, length(line), ";")
    if (line ~ /^ +if \([a-z_0-9]+\(.* == -1\)/) offer(1, length(line), "if (0)")
}

BEGIN {
    n = split(" + | - | - | + | * | / | / | * | < | <= | <= | < | > | >= | >= | > | == | != | != | == " \
        "| && | OR | OR | && | += | -= | -= | += |sumar(|restar(|restar(|sumar(", pair, "|")
    for (i = 1; i <= n; i++) sub(/OR/, "||", pair[i])
    for (i = 1; i < n; i += 2) OPPOSITE[pair[i]] = pair[i + 1]
    CLASS[1] = "[.][a-z_]+"; CLASS[2] = "\\[[A-Z_]+\\]"; CLASS[3] = "\"[A-Z][A-Za-z_]+\""; CLASS[4] = "->[a-z_]+"
    for (i = 0; i < 3; i++) random_below(2)
}

/^ +-: +0:Source:/ { file = substr($0, index($0, "Source:") + 7) }

# A mutant must never get to signal another process.
/^ +[0-9]+\*?: +[0-9]+:/ && index(file, folder) == 1 && !/kill\(/ {
    split($0, head, ":")
    number = head[2] + 0
    line = substr($0, length(head[1] head[2]) + 3)
    if (SEEN[file, number]++) next
    if (kind == "operator") operators()
    if (kind == "constant") constants()
    if (kind == "field") fields()
    if (kind == "call") calls()
}

END { if (mutants) print MUTANT[1 + random_below(mutants)] }
