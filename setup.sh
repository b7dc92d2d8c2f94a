#!/usr/bin/env bash
# Sets pi-controller up: as a kiosk on a Raspberry Pi, or inside this folder on any other machine.
# What a PC runs keeps to bash 3.2, which macOS ships.
[ -n "${BASH_VERSION:-}" ] || exec bash "$0" "$@"
set -Eeuo pipefail

here=$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=systemd/setup/common.sh
. "$here/systemd/setup/common.sh"
# shellcheck source=systemd/setup/pc.sh
. "$here/systemd/setup/pc.sh"

usage() {
    cat <<'END'
Usage: ./setup.sh [OPTION...]

With no option, it installs or upgrades the kiosk on a Raspberry Pi.
On any other machine it makes .venv in this folder, and touches nothing else.

On any machine, using only .venv:
  --play [ARG...]   play full screen, or in the console if there is no display
  --test [ARG...]   run the tests; further arguments go to pytest

On a Raspberry Pi:
  --build NAME      make it that build of hardware/settings: usb (the default), morning, table...
  --bundle DIR      install, then fill DIR with all that another Pi needs
  --offline [DIR]   install from that bundle, with no network
  --read-only       install, and make the system read-only; saves still last
  --no-start        install, and leave the table off until the next boot
  --writable        undo --read-only, from the next boot
  --uninstall       remove the kiosk; settings and saves are kept
  --root DIR        work on the Raspberry Pi OS mounted at DIR, not on this one

On Linux:
  --image FILE      make a ready image from Raspberry Pi OS Lite; takes --build and --read-only
  --bring DIR       with --image: add the settings, cards and sounds in DIR, as a stick would

  --dry-run         say what would be done, and change nothing
END
}

action=install dry_run=false read_only=false root='' bundle_out='' bundle_in='' build=''
no_start=false needs_pi='' image='' bring=''

parse_options() {
    while [ $# -gt 0 ]; do
        case $1 in
            -h | --help) usage && exit ;;
            --dry-run) dry_run=true && shift && continue ;;
            --play | --test) refuse "$1 must come first, and takes none of the other options." ;;
            --*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
        esac
        needs_pi=$1
        case $1 in
            --read-only) read_only=true ;;
            --no-start) no_start=true ;;
            --writable | --uninstall) choose_action "${1#--}" ;;
            --build) build=$(build_named "${2:-}") && shift || exit ;;
            --bundle) bundle_out=$(folder_after "$@") && shift || exit ;;
            --root) root=$(folder_after "$@") && shift || exit ;;
            --image) image=$(path_after file raspios-lite.img.xz "$@") && shift || exit ;;
            --bring) bring=$(folder_after "$@") && shift || exit ;;
            --offline)
                case ${2:--} in
                    -*) bundle_in=$here ;;
                    *) bundle_in=$2 && shift ;;
                esac
                ;;
            *) refuse "unknown option $1. See ./setup.sh --help" ;;
        esac
        shift
    done
    root=${root%/}
    if [ -n "$image" ] && [ "$action$root$bundle_out$bundle_in" != install ]; then
        refuse "--image goes only with --build, --bring, --read-only and --dry-run."
    fi
    if [ -n "$bring" ] && [ -z "$image" ]; then
        refuse "--bring is for --image. Bring files to an installed table on a USB stick."
    fi
    if [ -n "$bundle_out" ] && [ -n "$bundle_in" ]; then
        refuse "--bundle needs a network, so it cannot go with --offline."
    fi
    if [ -n "$build" ] && [ -n "$bundle_in" ]; then
        refuse "a bundle brings its own settings, so --offline cannot go with --build."
    fi
    if [ "$action" != install ] && { $read_only || [ -n "$build$bundle_out$bundle_in" ]; }; then
        refuse "--$action cannot go with --build, --read-only, --bundle or --offline."
    fi
}

choose_action() {
    [ "$action" = install ] || refuse "give --writable or --uninstall, not both."
    action=$1
}

build_named() {
    [ -d "$here/hardware/settings" ] || refuse "a bundle brings its own settings, so it takes no --build."
    local file name names=''
    for file in "$here"/hardware/settings/*.toml; do
        name=$(basename "$file" .toml)
        if [ "$name" = "${1%.toml}" ]; then echo "$name" && return; fi
        names="$names $name"
    done
    refuse "--build needs one of:$names"
}

folder_after() {
    path_after folder /media/stick "$@"
}

# Given a kind of path, an example of one, and the option with all that follows it.
path_after() {
    case ${4:--} in
        -*) refuse "$3 needs a $1, as in: $3 $2" ;;
        /*) echo "$4" ;;
        *) echo "$PWD/$4" ;;
    esac
}

is_pi() {
    [ -e "$root/etc/rpi-issue" ] || grep -qs "Raspberry Pi" "$root/proc/device-tree/model"
}

main() {
    refuse_a_mixed_folder
    case ${1:-} in
        --play) play "${@:2}" ;;
        --test) run_tests "${@:2}" ;;
    esac
    parse_options "$@"
    if [ -n "$image" ]; then
        [[ $OSTYPE == linux* ]] || fail "--image needs Linux. See docs/install.md for another way."
        # shellcheck source=systemd/setup/image.sh
        . "$here/systemd/setup/image.sh"
        make_image "$@"
    elif is_pi; then
        # shellcheck source=systemd/setup/pi.sh
        . "$here/systemd/setup/pi.sh"
        set_up_pi "$@"
    elif [ -n "$root" ]; then
        refuse "$root does not hold a Raspberry Pi OS: it has no etc/rpi-issue."
    elif [ -n "$needs_pi" ]; then
        refuse "$needs_pi is for a Raspberry Pi. Here, setup.sh makes only .venv: try --play."
    else
        set_up_pc
    fi
}

main "$@"
