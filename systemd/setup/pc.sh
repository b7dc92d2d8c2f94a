# shellcheck shell=bash disable=SC2154  # setup.sh sets the options.
# An environment in .venv, beside setup.sh. Nothing outside that folder is touched.

venv=$here/.venv

set_up_pc() {
    prepare_venv ""
    $dry_run || say "Ready. Play with: $0 --play"
}

play() {
    prepare_venv ""
    if [ "$(uname -s)" = Darwin ] || [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
        exec "$venv/bin/pi-controller" play "$@"
    fi
    say "There is no display, so this is the table as text."
    local word options=()
    for word; do
        [ "$word" = --window ] || options+=("$word")
    done
    exec "$venv/bin/pi-controller" console --save ${options[@]+"${options[@]}"}
}

run_tests() {
    prepare_venv "[test]"
    cd "$here" || exit
    PATH=$venv/bin:$PATH exec "$venv/bin/python" -m pytest "$@"
}

# Asks pip only when the dependencies have changed, so that later starts need no network.
prepare_venv() {
    local extra=$1 stamp=$venv/.made-for wanted
    wanted="$here $(cksum <"$here/pyproject.toml") "
    if [ -e "$stamp" ] && ! "$venv/bin/python" -c "import pip" 2>/dev/null; then
        # Its Python has gone, or has become a version that sees none of its packages.
        run rm -rf "$venv"
        make_venv
    elif ! grep -qsF -- "$here " "$stamp"; then
        make_venv
    elif grep -qF -- "$wanted$extra" "$stamp"; then
        return
    fi
    step "installing pi-controller$extra into $venv"
    # As ".", since pip would take the end of a name like "pi-controller [copy]" for an extra.
    (cd "$here" && run "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -e ".$extra")
    $dry_run || printf '%s\n' "$wanted$extra" >"$stamp"
}

make_venv() {
    local python
    python=$(find_python) ||
        fail "needs Python 3.11 or newer. Install it from your system's packages or python.org."
    step "making $venv"
    run "$python" -m venv "$venv" ||
        fail "could not make $venv. On Debian or Ubuntu: sudo apt install python3-venv"
}

find_python() {
    local name
    for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    return 1
}
