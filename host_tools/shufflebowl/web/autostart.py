"""The files that make a Debian or Raspberry Pi OS computer start the scoreboard by itself.

The browser has an X server of its own, so no desktop is needed. Under Wayland, Chromium is known to
leave full screen when the TV is switched off and on.
"""

import getpass

SERVICE = "shufflebowl.service"
BROWSER = "shufflebowl-tv.service"
BROWSER_NEEDS = {  # Programs, and their packages.
    "Xorg": "xserver-xorg",
    "xinit": "xinit",
    "openbox": "openbox",
    "chromium": "chromium",
    "chvt": "kbd",
}
TERMINAL = 7  # Where a desktop would be, which leaves tty1 for logging in.

# Without this, Xorg on a Pi 5 with the Lite system stops with "Cannot run in framebuffer mode".
# It does nothing on a computer that has no vc4.
XORG_FILE = "/etc/X11/xorg.conf.d/99-shufflebowl.conf"
XORG_SETTINGS = """\
Section "OutputClass"
    Identifier "Raspberry Pi display"
    MatchDriver "vc4"
    Driver "modesetting"
    Option "PrimaryGPU" "true"
EndSection
"""


def service_unit(serve: list[str]) -> str:
    return f"""\
[Unit]
Description=Shufflebowl scoreboard and archive
After=network.target
StartLimitIntervalSec=0

[Service]
User={getpass.getuser()}
SupplementaryGroups=dialout
ExecStart={_command(serve)}
Restart=always
RestartSec=3
NoNewPrivileges=yes
# No PrivateTmp: other commands ask for the console's port through a file in /tmp.

[Install]
WantedBy=multi-user.target
"""


def browser_unit(http: int) -> str:
    chromium = (
        "chromium --kiosk --incognito --no-first-run --noerrdialogs --password-store=basic "
        f"--autoplay-policy=no-user-gesture-required http://127.0.0.1:{http}/tv"
    )
    session = ["/bin/sh", "-c", f"openbox & exec {chromium}"]  # Full screen takes a window manager.
    x_server = [f":{TERMINAL}", f"vt{TERMINAL}", "-keeptty", "-nocursor"]
    never_blank = ["-s", "0", "-dpms"]
    browse = ["/usr/bin/env", "xinit", *session, "--", *x_server, *never_blank]
    wait = f"until (: </dev/tcp/127.0.0.1/{http}) 2>/dev/null; do sleep 1; done"
    return f"""\
[Unit]
Description=Shufflebowl on the TV
Wants={SERVICE}
After={SERVICE} systemd-user-sessions.service systemd-logind.service display-manager.service
Conflicts=getty@tty{TERMINAL}.service display-manager.service
StartLimitIntervalSec=0

[Service]
User={getpass.getuser()}
PAMName=login
TTYPath=/dev/tty{TERMINAL}
TTYReset=yes
TTYVHangup=yes
StandardInput=tty-force
StandardOutput=journal
Environment=XDG_SESSION_TYPE=x11
ExecStartPre={_command(["/bin/bash", "-c", wait])}
ExecStartPre=+/usr/bin/env chvt {TERMINAL}
ExecStart={_command(browse)}
Restart=always
RestartSec=3

[Install]
WantedBy=multi-user.target
"""


def _command(words: list[str]) -> str:
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    """systemd gives % and $ meanings of their own, even within quotes."""
    for plain, escaped in (("\\", "\\\\"), ('"', '\\"'), ("\n", "\\n"), ("%", "%%"), ("$", "$$")):
        word = word.replace(plain, escaped)
    return f'"{word}"' if set(word) & set(" '\\;") else word
