"""The window on real desktops: under Xfce's panel with dunst's notices, and under Weston's Wayland."""

import re
import shutil
import subprocess
import tempfile

import pytest
from conftest import skip_unless_in_ci

from lab import wait_until

PANEL = """<channel name="xfce4-panel" version="1.0">
  <property name="configver" type="int" value="2"/>
  <property name="panels" type="array">
    <value type="int" value="1"/>
    <property name="panel-1" type="empty">
      <property name="position" type="string" value="p=6;x=0;y=0"/>
      <property name="length" type="uint" value="100"/>
      <property name="size" type="uint" value="30"/>
      <property name="plugin-ids" type="array"><value type="int" value="1"/></property>
    </property>
  </property>
  <property name="plugins" type="empty"><property name="plugin-1" type="string" value="systray"/></property>
</channel>"""
WATCHER = "org.kde.StatusNotifierWatcher"


def need(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    skip_unless_in_ci(missing and f"Not installed: {', '.join(missing)}")


class Desktop:
    """A user's session with its own home and message bus."""

    def __init__(self, lab, runtime):
        self.lab = lab
        self.started = []
        home = lab.folder / "home"
        lab.env.update(HOME=str(home), XDG_CONFIG_HOME=str(home / ".config"), XDG_RUNTIME_DIR=runtime, LANG="C.UTF-8")
        lab.env.update(NO_AT_BRIDGE="1", XDG_CACHE_HOME=str(home / ".cache"))
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
            lab.env.pop(name, None)
        settings = home / ".config/xfce4/xfconf/xfce-perchannel-xml/xfce4-panel.xml"
        settings.parent.mkdir(parents=True)
        settings.write_text(PANEL)

    def start(self, program, *arguments, **variables):
        with open(self.lab.folder / f"{program}.txt", "w") as output:
            command = [shutil.which(program, path=f"{self.lab.programs}:{self.lab.env['PATH']}"), *arguments]
            process = subprocess.Popen(command, env={**self.lab.env, **variables}, stdout=output, stderr=output)
        self.started.append(process)
        return process

    def output_of(self, program):
        return (self.lab.folder / f"{program}.txt").read_text(errors="replace")

    def wait_for_output(self, program, pattern):
        return wait_until(lambda: re.search(pattern, self.output_of(program)), lambda: self.output_of(program)[-2000:])

    def ask(self, *command):
        """What it prints, or nothing if it fails."""
        result = subprocess.run(command, env=self.lab.env, capture_output=True, text=True, timeout=60)
        return result.stdout if result.returncode == 0 else ""

    def call(self, service, path, method, *arguments):
        return self.ask("gdbus", "call", "--session", "-d", service, "-o", path, "-m", method, "--", *arguments)

    def read(self, service, path, interface, name):
        return self.call(service, path, "org.freedesktop.DBus.Properties.Get", interface, name)

    def wait_for_service(self, name):
        question = ("org.freedesktop.DBus", "/", "org.freedesktop.DBus.NameHasOwner", name)
        wait_until(lambda: "true" in self.call(*question), lambda: name)

    def start_panel(self):
        self.start("xfce4-panel", "--disable-wm-check", "--sm-client-disable")
        self.wait_for_service(WATCHER)

    def tray_item(self):
        """The service that shows an icon in the panel, once there is one."""
        question = (WATCHER, "/StatusNotifierWatcher", WATCHER, "RegisteredStatusNotifierItems")
        return wait_until(lambda: re.search(r"'([^/']+)/StatusNotifierItem'", self.read(*question)))[1]

    def windows(self):
        """The ids of Thresher's that are on screen."""
        return self.ask("xdotool", "search", "--onlyvisible", "--class", "thresher").split()

    def minimise(self):
        self.ask("xdotool", "windowminimize", wait_until(self.windows, lambda: self.output_of("thresher-gui"))[0])
        wait_until(lambda: not self.windows())

    def close(self):
        for process in reversed(self.started):
            process.terminate()
            process.wait(60)


@pytest.fixture
def desktop(lab):
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as runtime:
        desktop = Desktop(lab, runtime)
        yield desktop
        desktop.close()


@pytest.fixture
def xfce(display, desktop, lab):
    """With a window manager and notices, and a trial that waits for the gate "finish". The panel is not yet started."""
    need("dbus-daemon", "gdbus", "openbox", "dunst", "notify-send", "xfce4-panel")
    address = f"unix:path={lab.env['XDG_RUNTIME_DIR']}/bus"
    lab.env.update(DISPLAY=display, DBUS_SESSION_BUS_ADDRESS=address)
    desktop.start("dbus-daemon", "--session", "--nofork", "--print-address", f"--address={address}")
    desktop.wait_for_output("dbus-daemon", "guid=")
    desktop.start("openbox", "--sm-disable")
    wait_until(lambda: desktop.ask("xdotool", "get_num_desktops"))
    desktop.start("dunst", "-print")
    desktop.wait_for_service("org.freedesktop.Notifications")
    lab.write('gate("finish"); core.train.report_validation_metrics(1, {"loss": 0.25})', name="<b>night</b>")
    lab.create()
    lab.wait_for_trial("running")
    return desktop


def expect_the_end_to_be_announced(desktop, lab):
    lab.open_gate("finish")
    desktop.wait_for_output("dunst", "summary: '“<b>night</b>” has completed'")
    desktop.wait_for_output("dunst", r"body: 'Lowest loss: 0\.25, in trial 1'")


def test_the_tray_counts_trials_announces_an_end_raises_the_window_and_quits(xfce, lab):
    xfce.start_panel()
    window = xfce.start("thresher-gui")
    xfce.minimise()
    item = (xfce.tray_item(), "/StatusNotifierItem")
    wait_until(lambda: "Thresher: 1 trial running" in xfce.read(*item, "org.kde.StatusNotifierItem", "ToolTip"))
    expect_the_end_to_be_announced(xfce, lab)
    xfce.call(*item, "org.kde.StatusNotifierItem.Activate", "0", "0")
    wait_until(xfce.windows)
    menu = (item[0], "/MenuBar")
    layout = xfce.call(*menu, "com.canonical.dbusmenu.GetLayout", "0", "-1", "['label']")
    entry = re.search(r"\((\d+), \{[^}]*'label': <'Quit'>", layout)
    assert entry, layout
    xfce.call(*menu, "com.canonical.dbusmenu.Event", entry[1], "clicked", "<0>", "0")
    assert window.wait(60) == 0


def test_notices_come_without_a_tray_and_a_panel_that_starts_later_gets_the_icon(xfce, lab):
    xfce.start("thresher-gui")
    xfce.minimise()
    expect_the_end_to_be_announced(xfce, lab)
    xfce.start_panel()
    # There the icon is a small window of its own.
    icon = wait_until(xfce.windows)[0]
    assert int(re.search(r"HEIGHT=(\d+)", xfce.ask("xdotool", "getwindowgeometry", "--shell", icon))[1]) <= 30


def test_the_window_opens_and_draws_under_wayland(desktop, lab):
    need("weston")
    lab.write()
    desktop.start("weston", "--backend=headless-backend.so", "--use-pixman", "--socket=screen", "--no-config")
    desktop.wait_for_output("weston", "desktop-shell")
    # The library then prints all that the window says to the compositor.
    window = desktop.start("thresher-gui", lab.config, WAYLAND_DISPLAY="screen", WAYLAND_DEBUG="1")
    desktop.wait_for_output("thresher-gui", r'xdg_toplevel[@#]\d+\.set_app_id\("thresher"\)')
    desktop.wait_for_output("thresher-gui", r'(?s)set_title\("search\.yaml.{1,3}Thresher"\).*\.attach\(wl_buffer')
    window.terminate()
    assert window.wait(60) == 0
    assert "qt.qpa" not in desktop.output_of("thresher-gui")
