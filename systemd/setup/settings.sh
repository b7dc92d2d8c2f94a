# shellcheck shell=bash disable=SC2154,SC2034  # The variables are shared with pi.sh.
# A table's first settings, and its change from one build to another.

# Sets $coming to the file that the new version will start with, and $to_mend to where it came from.
prepare_settings() {
    coming=$settings to_mend="the settings"
    if [ -s "$root$settings" ]; then
        [ -z "$build" ] || prepare_another_build
    elif [ -n "$bundle_in" ]; then
        step "copying the bundle's settings to $folder"
        run mkdir -p "$root$folder"
        run find "$bundle_in/settings" -mindepth 1 -maxdepth 1 ! -iname settings.toml \
            -exec cp -R -t "$root$folder" {} +
        # A card that has settings keeps them, so they get their name only when all else is there.
        coming=$folder/settings-bundle.toml.new to_mend=$bundle_in/settings/settings.toml
        write_file "$coming" <"$to_mend"
    else
        # It needs no wire, so a bare Pi can play at once.
        step "writing the settings of the ${build:-usb} build, $settings"
        run mkdir -p "$root$folder"
        run cp "$here/pi_controller/settings.example.toml" "$root$folder/"
        write_file "$settings" <"$here/hardware/settings/${build:-usb}.toml"
    fi
}

prepare_another_build() {
    step "making this the $build build"
    if $dry_run; then return; fi
    cp -R "$here/hardware/settings" "$root$work/builds"
    local text
    text=$(inside "$environment/bin/python" -I "$work/systemd/setup/change_build.py" \
        "$settings" "$work/builds/$build.toml") || refuse "mend the settings, then run setup.sh again."
    if [ -z "$text" ]; then
        say "    it is that build already, and keeps its settings"
        return
    fi
    # Beside the others, so that the files that they name are found.
    coming=$folder/settings-$build.toml.new
    write_file "$coming" <<<"$text"
}

switch_settings() {
    [ "$coming" != "$settings" ] || return 0
    if [ -s "$root$settings" ]; then keep_the_earlier_settings; fi
    run mv "$root$coming" "$root$settings"
}

keep_the_earlier_settings() {
    local number=1
    while [ -e "$root$folder/settings-earlier-$number.toml" ]; do number=$((number + 1)); done
    write_file "$folder/settings-earlier-$number.toml" <"$root$settings"
    say "    the settings as they were are in $folder/settings-earlier-$number.toml"
}
