#!/usr/bin/env bats
# The lint of includes refuses each kind of wrong one.
load common

includes() {
    rm -rf tree
    mkdir -p "tree/$(dirname "$1")"
    printf '#include "%s"\n' "$2" >"tree/$1"
    "$ROOT/scripts/layers" tree
}

@test "an include must follow the order of the layers" {
    run -0 includes measure/run/a.c model/run.h
    run -0 includes programs/micro/a.c ../../protocol/micro.h
    run ! includes model/a.c analysis/summary.h
    output_has "bench/model/a.c:1: model may not include analysis"
    run ! includes formats/a.c formats/trace/survey.h
    run ! includes report/content/run/a.c measure/build/programs.h
    run ! includes measure/run/a.c report/document/table.h
    run ! includes programs/micro/a.c ../../base/text.h
    run ! includes protocol/a.h engine/params.h
    run ! includes attic/a.c base/text.h
}
