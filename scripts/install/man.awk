# Fills in the man page (the first file) from each command's --help (the second).

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

function add(lines) {
    commands = commands lines "\n"
}

NR == FNR {
    page[++page_lines] = $0
    next
}

/^poolbench [a-z]+: / {
    summary = substr($0, index($0, ": ") + 2)
    add(".SS " substr($2, 1, length($2) - 1))
    add(roff(toupper(substr(summary, 1, 1)) substr(summary, 2) "."))
    in_options = 0
    next
}
/^Usage: / { add("\\fB" roff(substr($0, 8)) "\\fR"); next }
/^Options:/ { in_options = 1; next }
/^$/ { in_options = 0; add(".PP"); next }
in_options && $1 == "--help" { next }
in_options {
    # The flag and its value are padded to a column, unless they are wider than it.
    match($0, /^  --[a-z-]+ [^ ]* */)
    flag = substr($0, 3, RLENGTH - 2)
    sub(/ +$/, "", flag)
    add(".TP\n\\fB" roff(flag) "\\fR\n" roff(substr($0, RLENGTH + 1)))
    next
}
/^ / { add(".nf\n" roff($0) "\n.fi"); next }
{ add(roff($0)) }

END {
    gsub(/(\.PP\n)+/, ".PP\n", commands)
    for (i = 1; i <= page_lines; ++i) {
        sub(/@VERSION@/, version, page[i])
        printf "%s", page[i] == "@COMMANDS@" ? commands : page[i] "\n"
    }
}
