"""The program as a user works it. What it shows is read through ui/fb-test-hook.h."""

import os
import re
import select
import subprocess
import time
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from urllib.parse import unquote

from desktop import PATIENCE_S, wait

# An `advance` with more than this to go is there to keep the engine busy, and nothing waits for it.
ENDLESS_US = 10 * 3600e6


@dataclass(frozen=True)
class Place:
    window: int
    x: float
    y: float
    width: float = 0
    height: float = 0

    def point(self, across=0.5, down=0.5):
        return Place(self.window, self.x + across * self.width, self.y + down * self.height)

    def moved(self, dx, dy):
        return replace(self, x=self.x + dx, y=self.y + dy)


@dataclass
class Widget:
    type: str
    name: str
    text: str
    flags: list
    place: Place
    descendants: list = field(default_factory=list, repr=False)


def parse_place(cells):
    return Place(int(cells[0]), *map(float, cells[1:]))


def parse_row(row):
    return [unquote(cell) for cell in row.split("\t")[:-1]]


@cache
def parse_widget(row):
    depth, kind, name, text, flags, *place = parse_row(row)
    return int(depth), (kind, name, text, flags.split(), parse_place(place))


@lru_cache(maxsize=1)
def parse_widgets(answer):
    """A test asks many times for each click, and few rows change."""
    everything, ancestors = [], []
    for depth, fields in map(parse_widget, filter(None, answer.split("\n"))):
        widget = Widget(*fields)
        del ancestors[depth:]
        for ancestor in ancestors:
            ancestor.descendants.append(widget)
        ancestors.append(widget)
        everything.append(widget)
    return everything


class Workstation:
    def __init__(self, desktop, home, *arguments, **env):
        self.desktop = desktop
        self.process = subprocess.Popen(
            [os.environ["FLYBALL"], *map(str, arguments)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0,
            env={**desktop.env, "HOME": str(home), "G_DEBUG": "fatal-warnings", "FLYBALL_TEST_HOOK": "1", **env})

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def wait_for_exit(self):
        status = self.process.wait(PATIENCE_S)
        assert status == 0, f"the program ended with status {status}"

    # ---- Looking ----

    def _ask_for_text(self, question):
        self.process.stdin.write(question.encode() + b"\n")
        answer = b""
        while answer != b"\n" and not answer.endswith(b"\n\n"):
            assert select.select([self.process.stdout], [], [], PATIENCE_S)[0], "the program hangs"
            part = self.process.stdout.read(1 << 16)
            assert part, f"the program ended with status {self.process.wait()}"
            answer += part
        return answer.decode()

    def ask(self, question):
        return [parse_row(row) for row in self._ask_for_text(question).split("\n") if row]

    def widgets(self):
        return list(parse_widgets(self._ask_for_text("widgets")))

    def peek(self, *path):
        """The first widget with each name, type or text of the path in turn, each inside the last."""
        def search(widgets, path):
            for widget in widgets:
                if path[0] in (widget.name, widget.type, widget.text) and widget.place.width > 0:
                    if found := search(widget.descendants, path[1:]) if path[1:] else widget:
                        return found
            return None
        return search(self.widgets(), path)

    def find(self, *path):
        return wait(lambda: self.peek(*path), path)

    def wait_until_gone(self, *path):
        wait(lambda: not self.peek(*path), f"{path} to go")

    def find_words(self, words, inside):
        """A widget whose text contains the words."""
        return wait(lambda: next((w for w in self.find(inside).descendants if words in w.text and w.place.width), None),
                    f"“{words}” in {inside}")

    def wait_for_flag(self, flag, *path):
        wait(lambda: flag in self.find(*path).flags, f"{path} to be {flag}")

    def locate(self, name):
        """An item, or ITEM.port, on the diagram; or an instrument, or the panel that is shown."""
        return parse_place(wait(lambda: self.ask("locate " + name.replace(".", " ")), name)[0])

    def status(self):
        running, speed, time_us = wait(lambda: self.ask("status"), "a project")[0]
        return {"running": running == "1", "speed": float(speed), "time": int(time_us) / 1e6}

    def page(self):
        """The names of the sheet, composite or panel in front, and of its instance. The main sheet has none."""
        return tuple(wait(lambda: self.ask("page"), "a page")[0])

    def wait_for_page(self, sheet, instance=""):
        wait(lambda: self.page() == (sheet, instance), f"the page {sheet} {instance}")

    def positions(self):
        return {name: (float(x), float(y)) for name, x, y, _ in self.ask("items") if x != "nan"}

    def selection(self):
        return {name for name, _, _, selected in self.ask("items") if selected == "1"}

    def properties(self, name):
        """Of an instrument, a panel, a symbol or an alarm; none if there is no such item."""
        return dict(self.ask("properties " + name))

    def wait_for_properties(self, name, **wanted):
        """None stands for a property that it lacks."""
        wait(lambda: all(self.properties(name).get(key) == value for key, value in wanted.items()), f"{name} to have {wanted}")

    def _tag(self, tag):
        return wait(lambda: self.ask("tag " + tag), tag)[0]

    def source(self, port):
        return self._tag(port)[0]

    def stored(self, tag):
        return float(self._tag(tag)[1])

    def live(self, tag):
        return float(self._tag(tag)[2])

    # ---- Doing ----

    def _xdotool(self, *words):
        self.desktop.xdotool(*words)
        self.ask("status")  # is answered once the input has been handled

    def _act(self, *words):
        self._xdotool(*words)
        self.settle()

    def settle(self):
        """Waits until the engine has answered, and the windows show it. An answer that came later could rebuild a
        form or a list under the next click."""
        def is_waiting():
            return any(float(to_go) < ENDLESS_US for to_go, in self.ask("waits"))

        def is_settled():
            if is_waiting():
                return False
            self.ask("frame")
            return not is_waiting()
        wait(is_settled, "the engine to answer")

    def come_forward(self):
        """For one of several stations on a desktop."""
        self._xdotool("windowactivate", self.find("FbWindow").place.window)
        self.wait_for_flag("active", "FbWindow")

    def move(self, place):
        point = place.point()
        self._xdotool("mousemove", "--window", point.window, round(point.x), round(point.y))

    def _aim(self, place):
        """GTK ends a click by a timer: a list row drops one that outlasts it, and the next within it is a double
        click. A busy machine would race that, so the desktop's timer is endless, and this stands in for it."""
        self.move(place)
        self.ask("forget-clicks")

    def click_at(self, place, button=1):
        self._aim(place)
        self._xdotool("mousedown", button)
        self._act("mouseup", button)

    def double_click_at(self, place):
        self._aim(place)
        self._act("click", "--repeat", 2, "--delay", 1, 1)

    def choose(self, *labels):
        """Clicks an item of the menu that is open, after the submenus that lead to it."""
        self.find("GtkPopoverMenu")
        for label in labels:
            # GTK adds the separators when it is next idle, and moves the items in the frame after that.
            self.ask("frame")
            self.ask("frame")
            self.click("GtkPopoverMenu", label)
        self.wait_until_gone("GtkPopoverMenu")

    def choose_at(self, place, *labels):
        """The same for the context menu of a place."""
        self.click_at(place, button=3)
        self.choose(*labels)

    def choose_from_main_menu(self, *labels):
        self.click("main_menu")
        self.choose(*labels)

    def choose_file(self, path, button):
        """Answers the file chooser that is opening."""
        self.wait_for_flag("active", "GtkFileChooserDialog")
        self.press("ctrl+l", "ctrl+a")
        self.type(str(path))
        self.wait_for_flag("sensitive", "GtkFileChooserDialog", "GtkButton", button)
        self.press("Return")
        self.wait_until_gone("GtkFileChooserDialog")

    def click(self, *path):
        """What has just appeared has a place before it has been laid out and drawn, so this waits for a frame."""
        self.wait_for_flag("sensitive", *path)
        self.move(self.scroll_to(*path))
        self.ask("frame")
        self.click_at(self.scroll_to(*path))

    def scroll_to(self, *path):
        """Turns the wheel until the widget is in view, and returns its place."""
        def in_view():
            target = self.find(*path)
            for view in self.widgets():
                if (view.type == "GtkViewport" and view.place.window == target.place.window
                        and any(w.place == target.place for w in view.descendants)):
                    y = target.place.point().y
                    if not view.place.y < y < view.place.y + view.place.height:
                        self.move(view.place.point(0.02, 0.5))
                        self._xdotool("click", 4 if y < view.place.y + 1 else 5)
                        return None
            return target.place if self.find(*path).place == target.place else None
        return wait(in_view, f"{path} to come into view")

    def drag(self, start, end):
        """Moves at a hand's pace: GTK starts no drag in its first 100 ms, and X drops need several moves."""
        start, end = start.point(), end.point()
        self._aim(start)
        self._xdotool("mousedown", 1)
        time.sleep(0.15)
        self.ask("frame")
        for step in range(1, 11):
            self.move(start.moved((end.x - start.x) * step / 10, (end.y - start.y) * step / 10))
            self.ask("frame")
        self.move(end.moved(1, 0))
        self.move(end)
        self._act("mouseup", 1)

    def press(self, *keys):
        self._act("key", *keys)

    def type(self, text):
        """What the keyboard lacks goes through GTK's input method. xdotool would lend it a key for a moment, which
        a busy program may miss."""
        for plain, other in re.findall(r"([\0-\x7f]+)|(.)", text):
            if plain:
                self._act("type", "--", plain.replace("\n", "\r"))
            else:
                self.press("ctrl+shift+u", *f"{ord(other):x}", "space")

    def select(self, name):
        self.click_at(self.locate(name))
        wait(lambda: {item.split("/")[-1] for item in self.selection()} == {name.split("/")[-1]}, f"{name} to be selected")
        self.find("FbInspector", name.split("/")[-1])

    def open_page(self, name):
        """Clicks a row of the sheet tree."""
        self.click("page:" + name, "name")
        wait(lambda: name in self.page() or self.page() == ("", "") and name == "Main Sheet", f"{name} to open")

    def palette_row(self, block):
        """Searches the palette, since the block's group may be folded, and returns the place of its row."""
        self.press("ctrl+b")
        self.wait_for_flag("focused", "palette_search", "GtkText")
        self.type(block)
        self.wait_for_flag("selected", "block:" + block)
        return self.scroll_to("block:" + block)

    def instrument_row(self, type_name):
        """The same for an instrument, or for @SYMBOL, while a panel is shown."""
        self.press("ctrl+b")
        self.wait_for_flag("focused", "palette_search", "GtkText")
        self.type(type_name.lstrip("@"))
        return self.scroll_to("instrument:" + type_name)

    def pick(self, field_name, label):
        """Chooses from a field's drop-down list."""
        self.click(field_name, "GtkDropDown")
        self.click(field_name, "GtkPopover", label)
        self.wait_until_gone(field_name, "GtkPopover")

    def answer(self, **entries):
        """Types over the entries of the dialog that is opening, by their labels with _ for a space."""
        self.wait_for_flag("active", "FbQuestion")
        for label, text in entries.items():
            self.fill(label.replace("_", " "), text, within=("FbQuestion",))

    def accept(self):
        self.click("FbQuestion", "accept")
        self.wait_until_gone("FbQuestion")
        self.wait_for_flag("active", "FbWindow")

    def fill(self, field_name, text, control="GtkText", within=()):
        """Types over a field, without committing it."""
        self.click(*within, field_name, control)
        self.wait_for_flag("focused", *within, field_name, control)
        self.press("ctrl+a", "BackSpace")
        self.type(text)

    def enter(self, field_name, text):
        self.fill(field_name, text)
        self.press("Return")

    def command(self, text):
        self.press("alt+5")
        self.wait_for_flag("focused", "console-input")
        self.press("ctrl+a")
        self.type(text)
        self.press("Return")


BUTTONS = {"GtkButton", "GtkToggleButton", "GtkMenuButton", "GtkCheckButton", "GtkExpander"}
INPUTS = {"GtkEntry", "GtkSearchEntry", "GtkPasswordEntry", "GtkSpinButton", "GtkTextView", "GtkSwitch", "GtkDropDown",
          "GtkScale"}


def nameless_controls(app):
    """Those that a screen reader has no words for. A part of a control needs none. The words in a button name it, but
    those in an input are its value."""
    controls = [w for w in app.widgets() if w.type in BUTTONS | INPUTS]
    parts = {id(part) for control in controls for part in control.descendants}
    return [w for w in controls if "named" not in w.flags and id(w) not in parts
            and (w.type in INPUTS or not any(part.text for part in w.descendants if part.type == "GtkLabel"))]
