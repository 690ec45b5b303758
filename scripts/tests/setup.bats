#!/usr/bin/env bats
# `make setup` on a release that names packages differently, with stand-ins for dpkg and apt.
load ../../bench/tests/common

@test "setup takes the name that this release has, and goes on without a package that it lacks" {
    mkdir bin
    printf '#!/bin/sh\necho 0\n' >bin/id
    printf '#!/bin/sh\nexit 1\n' >bin/dpkg-query
    cat >bin/apt-get <<'SCRIPT'
#!/bin/sh
case "$*" in
*--simulate*libmimalloc2.0 | *--simulate*libtcmalloc-minimal4 | *--simulate*godot3-server) exit 100 ;;
*--yes*) echo "$* " >installed ;;
esac
SCRIPT
    chmod +x bin/*
    PATH=$PWD/bin:$PATH run -0 "$ROOT/scripts/setup" report
    output_has "godot3-server is not available"
    wanted=$(cat installed)
    [[ $wanted == *" libmimalloc3 "* && $wanted == *" libtcmalloc-minimal4t64 "* ]]
    [[ $wanted == *" luajit "* && $wanted != *godot* && $wanted != *chromium* ]]
}

@test "where Godot 4 can't be fetched, setup says how to name one's own, and goes on" {
    mkdir bin
    printf '#!/bin/sh\nexit 100\n' | tee bin/apt-get bin/godot >bin/godot4
    chmod +x bin/*
    XDG_DATA_HOME=$PWD/data PATH=$PWD/bin:$PATH run -0 "$ROOT/scripts/get-godot4"
    output_has "--godot PROGRAM"
    [[ ! -e data/poolbench/godot4 ]]
}
