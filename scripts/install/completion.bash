# Bash completion for poolbench. Every word comes from the program's own --help and `list`.
# shellcheck shell=bash

# _poolbench_values PROGRAM COMMAND FLAG: the names that the flag takes, if they are known.
_poolbench_values() {
    case $3 in
    --scenario | --strategy | --study)
        "$1" list | sed -n "/^[A-Z].*($3/,/^\$/s/^[* ] \([a-z][^ ]*\) .*/\1/p"
        ;;
    --set | --sweep) "$1" list | sed -n 's/^      \([a-z_]*=\).*/\1/p' ;;
    *) "$1" "$2" --help | sed -n "s/^Usage: .*$3 \([a-z-]*|[a-z|-]*\).*/\1/p" | tr '|' '\n' ;;
    esac 2>/dev/null
}

_poolbench() {
    local program=${1/#\~\//$HOME/} word=$2 previous=$3 command=${COMP_WORDS[1]} words kept=''
    if ((COMP_CWORD == 1)); then
        words=$("$program" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
        words+=' --help --version'
    elif [[ $word == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        words=$(_poolbench_values "$program" "$command" "$previous")
        # In a list, only the last name is completed.
        kept=${word%"${word##*,}"}
    fi
    # With no match, bash completes a file's name.
    mapfile -t COMPREPLY < <(compgen -P "$kept" -W "${words:-}" -- "${word##*,}")
    [[ ${COMPREPLY[0]:-} != *= ]] || compopt -o nospace 2>/dev/null
    return 0
}

complete -o default -F _poolbench poolbench
