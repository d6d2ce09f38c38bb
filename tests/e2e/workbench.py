"""Uses VS Code in a browser as a person does. Every step waits for what it needs, never for a time."""

import re
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import TimeoutError as TooSlow
from playwright.sync_api import expect

from tests.e2e.code_server import PATIENCE, until

expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def open_folder(browser, server, folder, **options):
    with browser.new_context(**{"viewport": {"width": 1400, "height": 900}} | options) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"http://{server.address}/?{urlencode({'folder': folder})}")
        page.locator(".explorer-folders-view .monaco-list-row").first.wait_for()
        yield Workbench(page, folder)


def _repeat(action, awaited):
    def attempt():
        action()
        try:
            awaited.wait_for(timeout=10_000)
        except TooSlow:
            return False
        return True

    until(attempt, awaited)


class Workbench:
    def __init__(self, page, folder):
        self.page = page
        self.folder = folder
        self.keyboard = page.keyboard
        self.editor = page.locator(".editor-group-container.active .editor-instance > .monaco-editor")
        self.status = page.locator('[id="provlsp.provlsp.provlsp.status"]')
        self.quick_input = page.locator(".quick-input-widget")
        self.webview = page.frame_locator("iframe.webview.ready:visible").frame_locator("#active-frame")
        self.dialog = page.locator(".monaco-dialog-box")

    def read(self, name):
        return (self.folder / name).read_text()

    def saved(self, name, text):
        """The file's content, once it holds `text`."""
        return until(lambda: text in (content := self.read(name)) and content, f"{text!r} in {name}")

    def trust(self):
        self.page.locator(".workspace-trust-editor").get_by_role("button", name=re.compile("^Trust")).first.click()

    def _type_in_quick_input(self, text):
        self.keyboard.press("F1")
        self.quick_input.locator(".quick-input-box input").fill(text)

    def choose(self, text):
        self.quick_input.locator(".monaco-list-row", has_text=text).first.click()

    def pick_file(self, title, name):
        """The dialog starts in the folder of the last file, and fills in its box once it has listed that."""
        expect(self.quick_input).to_contain_text(title)
        self.quick_input.locator(".monaco-list-row").first.wait_for()
        box, path = self.quick_input.locator(".quick-input-box input"), self.folder / name
        row = self.quick_input.locator(".monaco-list-row", has_text=path.name)
        _repeat(lambda: row.count() or box.fill(f"{path.parent}/"), row)
        row.click()

    def box(self, question):
        """The input box, once it asks or says this."""
        expect(self.quick_input.locator(".quick-input-message")).to_contain_text(question)
        return self.quick_input.locator(".quick-input-box input")

    def answer(self, question, text):
        self.box(question).fill(text)
        self.keyboard.press("Enter")

    def run(self, title):
        self._type_in_quick_input(f">{title}")
        self.quick_input.locator(".monaco-list-row .label-name").get_by_text(title, exact=True).first.click()

    def open(self, name):
        self._type_in_quick_input(str(self.folder / name))
        self.choose(name.rpartition("/")[2])
        self.shows(name)

    def shows(self, name):
        expect(self.editor).to_have_attribute("data-uri", re.compile(re.escape(f"/{name}") + "$"))
        expect(self.editor).to_have_class(re.compile(r"\bfocused\b"))

    def go_to(self, name, text):
        """Opens a saved file with the cursor one character into `text`."""
        self.open(name)
        before = self.read(name).partition(text)[0].split("\n")
        line, column = len(before), len(before[-1]) + 2
        self._type_in_quick_input(f":{line}:{column}")
        self.choose(f"line {line}")
        expect(self.page.locator('[id="status.editor.selection"]')).to_contain_text(f"Ln {line}, Col {column}")
        self.shows(name)

    def quick_fix(self, title):
        row = self.page.locator(".action-widget .monaco-list-row", has_text=title).first

        def open_menu():
            self.keyboard.press("Escape")
            self.keyboard.press("Control+.")

        # The menu lists what was known when it opened, and closes when the diagnostics change.
        _repeat(open_menu, row)
        # An overlay takes the clicks until the mouse has moved.
        row.hover(force=True)
        row.click()

    def lens(self, title, message):
        """Clicks a lens, and gives the message that follows. VS Code drops a click on a lens that it is replacing."""
        lens = self.editor.locator(".codelens-decoration").get_by_role("button", name=title)
        _repeat(lens.click, self._notification(message))
        return self._notification(message)

    def _notification(self, text):
        return self.page.locator(".notification-list-item:visible", has_text=text).first

    def message(self, text):
        """VS Code shows three toasts in 0.8 s at most. Keys pressed that fast leave the others behind the bell."""

        def open_centre():
            if not self.page.locator(".notifications-center").is_visible():
                self.page.locator('[id="status.notifications"]').click()

        try:
            self._notification(text).wait_for(timeout=10_000)
        except TooSlow:
            _repeat(open_centre, self._notification(text))
        return self._notification(text)

    def press(self, within, button):
        within.get_by_role("button", name=button, exact=True).click()

    def tidy(self):
        """Leaves no editor, message or question behind for the next test."""
        self.keyboard.press("Escape")
        self.run("File: Save All Files")
        expect(self.page.locator(".tab.dirty")).to_have_count(0)
        self.run("View: Close All Editors")
        expect(self.page.locator(".tabs-container .tab")).to_have_count(0)
        self.run("Notifications: Clear All Notifications")
