# Where an install goes, from the PREFIX and DESTDIR that make passes on. The list of its files is
# kept with it, so that removing it never takes anything else.
# shellcheck shell=bash

prefix=${INSTALL_PREFIX?run this through make}
prefix=$(realpath --canonicalize-missing --no-symlinks -- "${prefix/#\~\//$HOME/}/")
target=${INSTALL_STAGE:-}$prefix
manifest=share/poolbench/installed-files

remove_install() {
    local files file
    mapfile -t files <"$target/$manifest"
    (cd "$target" && rm -f -- "${files[@]}" "$manifest")
    for file in "$target"/{lib,include,share}/poolbench; do
        [[ ! -d $file ]] || find "$file" -type d -empty -delete
    done
}
