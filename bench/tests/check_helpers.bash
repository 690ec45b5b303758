# For the tests of `poolbench check` outside C.

# mutate POOL SED: writes one of our pools, changed, as mutant.ENDING.
mutate() {
    sed -e "$2" "$ROOT/pools/$1" >"mutant.${1##*.}"
    ! cmp -s "$ROOT/pools/$1" "mutant.${1##*.}"
}

# has_fault POOL SED TEXT...: so changed, it breaks the contract in these words.
has_fault() {
    mutate "$1" "$2"
    run -1 poolbench check --pool "mutant.${1##*.}"
    output_has "${@:3}"
}

# survives_all FILE ROW...
survives_all() {
    run -0 poolbench check --pool "$1"
    output_has "keeps the contract" "${@:2}"
    # shellcheck disable=SC2154 # bats sets it
    [[ $output != *"does not survive"* ]]
}

# fails_rows FILE ROW...: it keeps the contract, but does not survive these.
fails_rows() {
    run -0 poolbench check --pool "$1"
    local rows=("${@:2}")
    output_has "${rows[@]/%/: }"
}
