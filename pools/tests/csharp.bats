#!/usr/bin/env bats
# Our C# pools, and C# as other people write it. In CI, Mono and .NET must be installed.
load ../../bench/tests/common

CASES=$ROOT/pools/tests/csharp
PLAYER=$ROOT/scenarios/players/csharp

all_tests_need mono-boehm mcs dotnet

setup_file() {
    # Two kinds, so that a pool's own `new T()` must make the right one.
    printf '[workload]\nseconds = 1\n[spark]\nsize = 96\nrate = 120\nlifetime = 0.1..0.3\n%b' \
        'components = a:48\n[shell]\nsize = 32\nrate = 60\nlifetime = 0.2\n' >"$BATS_FILE_TMPDIR/game.ini"
}

# example N: the manual's Nth block of C#, saved under the name in its first line.
example() {
    awk -v wanted="$1" '/^```/ { inside = /^```csharp$/ && ++count == wanted; next }
        inside { file = file ? file : $2; print >file }' "$ROOT/pools/csharp/README.md"
}

# play RUNTIMES OPTION...
play() {
    poolbench run --quick --time-limit 0.01 --workload "$BATS_FILE_TMPDIR/game.ini" --strategy none \
        --set level_objects=100 --set prewarm=100 --out run --runtime "$@"
}

# It gave the C player's digests, and made no object after its pre-warm.
pooled() {
    json_holds run/summary.json "[.cases[] | select(.strategy == \"$1\" and .verdict != \"failed\" and
        .acquires > 100 and .play_allocations == 0)] | length == ${2:-1}"
}

# Leaves `dotnet` on the path with only the lines of its lists that do not match.
dotnet_without() {
    mkdir bin
    # shellcheck disable=SC2016 # for the script to expand
    printf '#!/bin/sh\ncase $1 in --list-*) "%s" "$1" | grep -v "%s";; *) exec "%s" "$@";; esac\n' \
        "$(command -v dotnet)" "$1" "$(command -v dotnet)" >bin/dotnet
    chmod +x bin/dotnet
    PATH=$PWD/bin:$PATH
}

@test "our pools follow a model through second releases, nulls, strangers, limits and trims" {
    mcs -warnaserror -out:model.exe "$CASES/ModelTest.cs" \
        "$ROOT"/pools/csharp/{queue,generic,list,search,template,dict}.cs
    cp "$PLAYER/player.runtimeconfig.json" model.runtimeconfig.json
    run -0 dotnet model.exe
    ((${#lines[@]} == 6))
}

@test "today's C# plays on Mono and .NET, with other names and no Prewarm" {
    run -0 play mono,dotnet --pool "$CASES/Modern.cs"
    pooled Modern 2
    json_holds run/summary.json '.runtimes[] | select(.name == "dotnet") | .settings |
        test("generation 0 of [0-9.]+ MiB")'
}

@test "a pool in three files, with its own interface, is told of the manual's adapter and plays with it" {
    cp -r "$CASES/three" 'my, pools'
    mkdir 'my, pools/obj'
    echo 'left by a build' >'my, pools/obj/Generated.cs'
    run -2 play mono --pool 'my, pools/Spawner.cs' --with 'my, pools'
    output_has "partial class Entity : IPooled"
    example 1
    run -0 play mono --pool 'my, pools/Spawner.cs' --with 'my, pools' --with Adapter.cs
    pooled Spawner
}

@test "unknown names are refused with the known ones, and the manual's adapter plays them from an assembly" {
    run -2 play dotnet --pool "$CASES/BulletPool.cs"
    output_has BulletPool.cs "Acquire, Get, Rent, Spawn" "Release, Return, Despawn"
    example 2
    mcs -target:library -out:Bullets.dll "$CASES/BulletPool.cs"
    run -0 play dotnet --pool BulletAdapter.cs --with Bullets.dll
    pooled BulletAdapter
}

@test "a pool may take a policy and a capacity, or leave resetting to the game" {
    run -0 play mono --pool "$CASES/PolicyPool.cs" --pool "$CASES/Bag.cs"
    pooled PolicyPool
    json_holds run/summary.json 'any(.cases[]; .strategy == "Bag" and .verdict != "failed")'
}

@test "Microsoft's pool plays on .NET, and is left out with a line where it is missing" {
    run -0 play dotnet --strategy microsoft
    json_holds run/summary.json 'any(.cases[]; .strategy == "microsoft" and .verdict != "failed")'
    dotnet_without AspNetCore
    run -3 "$PLAYER/build" dotnet built "$ROOT/pools/csharp/microsoft.cs"
    output_has dotnet-aspnetcore
    ((${#lines[@]} == 1))
}

@test "without the SDK, C# 7 plays and newer C# says what to install" {
    dotnet_without '/sdk]'
    "$PLAYER/build" dotnet built "$ROOT/pools/csharp/generic.cs"
    run -0 dotnet built/player.exe --check release-twice
    output_has "poolbench-check pass"
    run -1 "$PLAYER/build" mono built "$CASES/Modern.cs"
    output_has "Modern.cs(" "install dotnet-sdk"
}

@test "a pool that needs more than Mono's library is left out there" {
    sed 's/idle.Enqueue(item);/{ ArgumentNullException.ThrowIfNull(item); idle.Enqueue(item); }/
        /PutObject/s/=> //' "$CASES/Bag.cs" >newer.cs
    run -3 "$PLAYER/build" mono built newer.cs
    output_has "newer.cs(" ThrowIfNull
}
