# shellcheck shell=bash disable=SC2154,SC2034  # The variables are shared with pi.sh.
# What Raspberry Pi OS starts that would be in the table's way: a desktop, and cloud-init.

desktop_mark=/opt/pi-controller/desktop-was-on
cloud_init_switch=/etc/cloud/cloud-init.disabled

clear_the_way() {
    if starts_a_desktop; then
        say "    the Pi will start into the games, and not its desktop. --uninstall undoes that"
        write_file "$desktop_mark" </dev/null
        run inside systemctl --quiet set-default multi-user.target
    fi
    run sh "$here/systemd/hooks/retire-cloud-init" "$root"
}

put_back_what_was_in_the_way() {
    if [ -e "$root$desktop_mark" ]; then
        run inside systemctl --quiet set-default graphical.target
        reboot_needed=true
    fi
    # cloud-init runs its own copy of vendor-data at every start, which would now take the screen.
    if [ -e "$root/var/lib/cloud/pi-controller-starts" ]; then
        write_file /var/lib/pi-controller-removed <<<"This keeps vendor-data from installing the games again."
    fi
    if grep -qs pi-controller "$root$cloud_init_switch"; then run rm "$root$cloud_init_switch"; fi
}

has_a_desktop() {
    [ -L "$root/etc/systemd/system/display-manager.service" ]
}

starts_a_desktop() {
    has_a_desktop && [ "$(inside systemctl get-default)" = graphical.target ]
}

# The table would take the keyboard from it, and could not take the screen.
desktop_is_running() {
    has_a_desktop && inside systemctl --quiet is-active display-manager.service
}
