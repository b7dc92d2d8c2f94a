from pi_controller.cli.main import main


def run(command, root, *options):
    """With settings that name this sound folder."""
    (root.parent / "settings.toml").write_text(f'[sound]\nfolder = "{root.name}"')
    return main([command, "--config", str(root.parent / "settings.toml"), *options])
