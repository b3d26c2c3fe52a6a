# A terminal capture with 256-colour codes, as SVG. Block characters become shapes, so no font can open gaps.
BEGIN { W = 10; H = 20; MARGIN = 16; INK = fg = "#d8d8d8" }

function level(n) { return n ? 55 + 40 * n : 0 }
function colour(n) {
    if (n >= 232) return sprintf("#%06x", (8 + 10 * (n - 232)) * 65793)
    n -= 16
    return sprintf("#%02x%02x%02x", level(int(n / 36)), level(int(n / 6) % 6), level(n % 6))
}

function set_attributes(codes,    code, n, i) {
    n = split(codes == "" ? "0" : codes, code, ";")
    for (i = 1; i <= n; i++) {
        if (code[i] == 0) { fg = INK; bg = ""; underline = 0 }
        else if (code[i] == 4) underline = 1
        else if (code[i] == 39) fg = INK
        else if (code[i] == 49) bg = ""
        else if (code[i] == 38) fg = colour(code[i += 2])
        else if (code[i] == 48) bg = colour(code[i += 2])
    }
}

function box(layer, fill, left, top, width, height) {
    shapes[layer][fill] = shapes[layer][fill] sprintf("M%d %dh%dv%dh-%dz", left, top, width, height, width)
}

function draw(c, x, y) {
    if (bg != "") box(1, bg, x, y, W, H)
    if (underline) box(2, fg, x, y + H - 1, W, 1)
    if (c == "█") box(2, fg, x, y, W, H)
    else if (c == "▀") box(2, fg, x, y, W, H / 2)
    else if (c == "▄") box(2, fg, x, y + H / 2, W, H / 2)
    else if (c == "▕") box(2, fg, x + W - 1, y, 1, H)
    else if (c == "●") text = text sprintf("<circle cx=\"%d\" cy=\"%d\" r=\"4\" fill=\"%s\"/>", x + W / 2, y + H / 2, fg)
    else if (c != " ") {
        places[fg] = places[fg] " " x
        letters[fg] = letters[fg] (c == "<" ? "&lt;" : c == "&" ? "&amp;" : c)
    }
}

{
    y = MARGIN + (NR - 1) * H
    for (x = MARGIN; $0 != ""; ) {
        if (match($0, /^\033\[[0-9;]*m/)) {
            set_attributes(substr($0, 3, RLENGTH - 3))
            $0 = substr($0, RLENGTH + 1)
        } else {
            draw(substr($0, 1, 1), x, y)
            $0 = substr($0, 2)
            x += W
        }
    }
    # One element a letter: not every viewer honours a list of positions.
    for (fill in letters) {
        split(places[fill], place, " ")
        text = text sprintf("<g fill=\"%s\" transform=\"translate(0 %d)\">", fill, y + 15)
        for (i = 1; match(letters[fill], /^(&[a-z]+;|.)/); i++) {
            text = text "<text x=\"" place[i] "\">" substr(letters[fill], 1, RLENGTH) "</text>"
            letters[fill] = substr(letters[fill], RLENGTH + 1)
        }
        text = text "</g>\n"
    }
    delete letters
    delete places
}

END {
    width = 2 * MARGIN + (columns - 1) * W
    height = 2 * MARGIN + NR * H
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" viewBox=\"0 0 %d %d\"", width, width, height
    print " font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"16\">"
    printf "<rect width=\"%d\" height=\"%d\" rx=\"10\" fill=\"#121212\"/>\n", width, height
    for (layer = 1; layer <= 2; layer++)
        for (fill in shapes[layer]) printf "<path fill=\"%s\" d=\"%s\"/>\n", fill, shapes[layer][fill]
    print text "</svg>"
}
