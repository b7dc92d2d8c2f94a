# shellcheck shell=bash disable=SC2154,SC2034  # The variables are shared with pi.sh.
# System packages, and the Python environment.

apt_options=(--yes --quiet --no-install-recommends -o DPkg::Lock::Timeout=300)
any_root_disk=/etc/initramfs-tools/conf.d/zz-pi-controller

# There are two places for an environment. The new one is built in whichever is not in use.
build_environment() {
    if [ "$(readlink "$root$prefix/current")" = a ]; then slot=b spare=a; else slot=a spare=b; fi
    environment=$prefix/$slot
    # Only a power cut leaves that folder behind. apt would take its torn lists for whole ones.
    if [ -d "$root$work" ] && [ -z "$bundle_in" ]; then run rm -rf "$root"/var/lib/apt/lists/*; fi
    run rm -rf "$root$work" "$root$environment"
    run mkdir -p "$root$work"
    run cp -R "$here/systemd" "$root$work/"

    step "installing system packages"
    if [ -n "$bundle_in" ]; then open_bundle; fi
    if [ -n "$root" ] && [ -d "$root${any_root_disk%/*}" ]; then
        # Packages may rebuild the initramfs. Raspberry Pi OS fits that to the disk that it is
        # running from (MODULES=dep), which fails on a card that is only mounted. It would also
        # wait for this machine's swap at each boot, and not know which fsck to bring.
        printf '%s\n' MODULES=most RESUME=none FSTYPE=ext4 | write_file "$any_root_disk"
    fi
    run inside apt-get "${apt_options[@]}" update
    finish_what_dpkg_began
    # lgpio is always there, so that the default settings can start. PyPI lacks it for Trixie.
    packages=(python3-venv python3-lgpio python3-soundfile alsa-utils i2c-tools iw)
    # PyPI has no pygame or Pillow for 32-bit Arm, and no pillow-heif, which holds libheif.
    if [ "$architecture" = armhf ]; then packages+=(python3-pygame python3-pil libheif1); fi
    install_packages "${packages[@]}"

    step "building the Python environment"
    # The system's pip refuses to install outside an environment.
    run inside python3 -m venv --system-site-packages "$environment"
    if [ -z "$bundle_in" ]; then gather_wheels; fi
    install_wheels
    run install -D -m 755 -t "$root$environment/hooks" "$here"/systemd/hooks/*
    run install -D -m 644 -t "$root$environment/installer" "$here"/systemd/installer/*.py
}

# After a power cut in the middle of dpkg, apt does nothing until this is done.
finish_what_dpkg_began() {
    [ -n "$(ls -A "$root/var/lib/dpkg/updates" 2>/dev/null; inside dpkg --audit)" ] || return 0
    say "    finishing an installation that was cut short"
    # It fails on a package that is half unpacked, which apt then fetches again.
    run inside dpkg --force-confold --configure --pending || :
    run inside apt-get "${apt_options[@]}" install --fix-broken --no-remove
}

install_packages() {
    run inside apt-get "${apt_options[@]}" install --no-upgrade "$@"
}

gather_wheels() {
    # PyPI has no msgspec, cffi or gpiod for 32-bit Arm. What piwheels lacks too is compiled.
    if [ "$architecture" = armhf ]; then install_packages gcc libc6-dev libffi-dev python3-dev; fi
    run mkdir "$root$work/source"
    run cp -R "$here"/{pyproject.toml,README.md,LICENSE,pi_controller,audio} "$root$work/source/"
    needs wheels "$work/source/pyproject.toml" "$architecture" | write_file "$work/requirements.txt"
    make_wheels --prefer-binary --requirement "$work/requirements.txt"
    make_wheels --no-deps "$work/source"
    if [ "$architecture" = armhf ]; then gather_pillow_heif; fi
}

# A version that compiles against the system's libheif, and reads AVIF, which its Pillow cannot.
gather_pillow_heif() {
    local -A versions=([bookworm]=0.15.0 [trixie]=1.1.1)
    install_packages libheif-dev pkgconf
    make_wheels --no-deps "pillow-heif==${versions[$release]}"
}

# Left to choose, Bookworm's pip builds odfpy in an old way, for which it lacks a tool.
make_wheels() {
    run_pip wheel --use-pep517 --wheel-dir "$work/wheels" "$@"
}

install_wheels() {
    local wheels=("$root$work"/wheels/*.whl)
    run_pip install --no-index --no-deps --ignore-installed "${wheels[@]#"$root"}"
}

run_pip() {
    run inside "$environment/bin/python" -m pip --quiet --disable-pip-version-check "$@"
}

install_what_the_settings_choose() {
    step "installing what the settings choose"
    local chosen
    chosen=$(needs packages "$coming") || refuse "mend $to_mend, then run setup.sh again."
    overlays=$(needs overlays "$coming")
    if $dry_run; then say "    would install their pin library, and their screen and camera"; fi
    if $read_only; then chosen+=" ${read_only_packages[*]}"; fi
    # shellcheck disable=SC2206  # Package names hold no spaces.
    packages+=($chosen)
    install_packages "${packages[@]}"
}

# Asks the new environment, which a dry run does not have.
needs() {
    $dry_run || inside "$environment/bin/python" -I "$work/systemd/setup/needs.py" "$@"
}

switch_environment() {
    # The new files must be on the card before anything points at them.
    run sync --file-system "$root$prefix" "$root$boot"
    run ln -sfT "$slot" "$root$prefix/next"
    run mv -T "$root$prefix/next" "$root$prefix/current"
    run sync --file-system "$root$prefix"
    run rm -rf "${root:-}${prefix:?}/$spare"
}

clean_up() {
    $dry_run && return
    rm -rf "$root$work" "$root$any_root_disk" "$root$folder"/{settings-*.toml,saves.img}.new
    [ "$(readlink "$root$prefix/current")" = "$slot" ] || rm -rf "$root$environment"
}
