"""The site in Chromium, judged by its pixels, its storage and its downloads. `.ci/web` runs this."""

import gzip
import tomllib
import unittest

from PIL import Image

from browser import PHONE, SITE, Browser, wait_for

WALL, PANEL, CAUGHT = (102, 117, 156), (18, 23, 36), (44, 26, 31)
YARD = 'version = 1\nname = "{}"\ngrid = """\nP...#..\n.#X.#.E\n"""\n'


def shows_an_error(picture):
    key_bar = picture.crop((0, 765, 900, 800))
    return any(red > 200 > blue + 60 for red, _, blue in key_bar.getdata())


class Site(unittest.TestCase):
    def open(self, *arguments):
        browser = Browser(*arguments)
        self.addCleanup(browser.close)
        self.addCleanup(lambda: self.assertEqual(browser.errors(), []))
        return browser

    def test_a_chase_ends_in_a_catch_and_its_record_outlasts_a_reload(self):
        page = self.open()
        page.visit()
        sent = sum(len(gzip.compress((SITE / name).read_bytes())) for name in set(page.fetched))
        print(f"{sent} bytes, gzipped, before the first frame")
        self.assertLess(sent, 2_500_000)
        page.screenshot("desktop-start")
        page.keys("ArrowRight")
        wait_for("the catch", lambda: page.count(CAUGHT) > 10_000)
        page.screenshot("desktop-caught")
        record = wait_for("the record", lambda: page.stored("progress.toml"))
        self.assertIn("classic", record)
        page.keys("F5")
        self.assertGreater(page.download("*.replay").stat().st_size, 100)

        page.visit()
        self.assertEqual(page.stored("progress.toml"), record)
        # The game reads it too: with a record, the panel beside the board says something else.
        panel = (1050, 0, 1280, 90)
        with_record = page.screenshot("desktop-reloaded").crop(panel)
        page.value_of("localStorage.clear()")
        page.visit()
        self.assertNotEqual(page.screenshot().crop(panel).tobytes(), with_record.tobytes())

    def test_a_puzzle_is_solved_by_touch(self):
        page = self.open()
        page.visit(PHONE)
        page.screenshot("phone-chase")
        walls = page.count(WALL)
        page.touch([(170, 300), (150, 300), (120, 300)], [(220, 300), (240, 300), (270, 300)])
        wait_for("a pinch to zoom", lambda: page.count(WALL) > 1.5 * walls)
        for name, place in [("menu", (350, 825)), ("puzzles", (100, 410)), ("puzzle", (100, 200))]:
            page.touch([place])
            page.screenshot(f"phone-{name}")
        for across, down in [(-1, 0), (0, -1), (0, -1), (1, 0), (1, 0)]:
            page.touch([(195 + across * far, 330 + down * far) for far in (0, 20, 60)])
        record = wait_for("the record", lambda: page.stored("progress.toml"))
        page.screenshot("phone-solved")
        self.assertIn("other-way", record)
        self.assertIn("stars = 3", record)

    def test_a_phone_types_in_a_field_of_the_page(self):
        page = self.open()
        page.visit(PHONE)
        page.upload("yard.toml", YARD.format("Yard"))
        page.keys("ctrl+e", "Tab")
        page.touch([(1, 1)])
        page.touch([(100, 612)])
        wait_for("the field", lambda: page.value_of("document.activeElement === field"))
        self.assertEqual(page.value_of("field.value"), "Yard")
        page.screenshot("phone-typing")
        page.driver.switch_to.active_element.send_keys("Back garden\n")
        wait_for("the new name", lambda: 'name = "Back garden"' in page.stored("drafts/"))
        self.assertTrue(page.value_of("typing.hidden"))

    def test_an_upload_is_shared_as_a_link_and_its_japanese_name_fetches_a_font(self):
        page = self.open()
        page.visit()
        self.assertFalse([name for name in page.fetched if "font" in name])
        page.upload("yard.toml", YARD.format("迷路の庭"))
        wait_for("the font", lambda: "fonts/chinese-japanese.ttf" in page.fetched)
        page.keys("ctrl+c")
        link = wait_for("the link", page.clipboard)
        page.screenshot("desktop-upload")
        self.assertTrue(link.startswith(f"{page.origin}/games/chase/#"), link)

        page.visit(link=link)
        page.keys("ctrl+e", "ctrl+s", "Enter")
        saved = tomllib.loads(page.download("*.toml").read_text())
        self.assertEqual(saved, tomllib.loads(YARD.format("迷路の庭")))
        page.visit(link=link[:-9])
        self.assertTrue(shows_an_error(page.screenshot("desktop-damaged-link")))

    def test_the_lab_downloads_a_picture_and_a_draft_outlasts_a_reload(self):
        page = self.open()
        page.visit()
        page.keys("l", "m")
        page.screenshot("desktop-table")
        page.keys("Escape", "x", "Enter")
        picture = Image.open(page.download("*.png")).convert("RGB")
        self.assertIn(WALL, [colour for _, colour in picture.getcolors(1 << 24)])
        page.screenshot("desktop-lab")

        page.visit()
        page.keys("ctrl+e")
        page.touch([(600, 200), (700, 200), (800, 200)])
        # A key brings back the layout for keys.
        page.keys("b")
        walls = page.count(WALL)
        page.visit()
        self.assertIn("astar-chase draft", page.stored("drafts/"))
        self.assertLess(page.count(WALL), walls)
        page.screenshot("desktop-draft")
        page.keys("ctrl+d", "Enter")
        wait_for("the draft", lambda: page.count(WALL) == walls)

    def test_long_work_shows_its_progress_and_is_cancelled(self):
        page = self.open()
        page.visit()
        rows = ["." * 2000] * 2000
        rows[0], rows[-1] = "P" + rows[0][1:], rows[-1][1:] + "E"
        page.upload("plain.txt", "\n".join(rows))
        # A dialog dims the panels.
        has_panel = lambda pixel: page.screenshot().getpixel(pixel) == PANEL
        wait_for("the map", lambda: page.count(WALL) < 1000 and has_panel((1275, 400)))
        page.keys("l")
        wait_for("the lab", lambda: has_panel((2, 2)) and page.card() is None)
        # In the page itself, so that the work cannot end between two looks.
        page.driver.execute_script(
            """const cancelOnce = () => progress.value > 0 && (cancel.click(), (window.cancelled = true));
            new MutationObserver(cancelOnce).observe(progress, { attributes: true });"""
        )
        page.keys("m", settle=False)
        wait_for("the cancelled work", lambda: page.value_of("window.cancelled") and page.card() is None)
        page.settle()
        self.assertEqual(page.screenshot("desktop-cancelled").getpixel((2, 2)), PANEL)

    def test_a_full_storage_is_reported(self):
        page = self.open()
        page.visit()
        fill = "try { localStorage.filler = (localStorage.filler ?? '') + 'x'.repeat(size) } catch {}"
        page.driver.execute_script(f"for (let size = 1 << 23; size; size >>= 1) {{ {fill} }}")
        page.keys("ArrowRight")
        wait_for("the error", lambda: shows_an_error(page.screenshot("desktop-full")))
        self.assertEqual(page.stored("progress.toml"), "")

    def test_a_blocked_storage_is_reported_and_maps_are_still_pasted_and_dropped(self):
        page = self.open()
        block = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })"
        page.order("Page.addScriptToEvaluateOnNewDocument", source=block)
        page.visit()
        self.assertTrue(shows_an_error(page.screenshot("desktop-blocked")))
        page.driver.execute_script(
            """const clipboardData = new DataTransfer();
            clipboardData.setData("text", "P...\\n...E");
            glcanvas.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));"""
        )
        wait_for("the pasted map, which has no wall", lambda: page.count(WALL) < 1000)
        page.driver.execute_script(
            """const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(["P...\\n.##.\\n...E"], "dropped.txt"));
            window.dispatchEvent(new DragEvent("drop", { dataTransfer }));"""
        )
        wait_for("the dropped map's wall", lambda: page.count(WALL) > 5000)

    def test_without_webgl_the_page_says_so(self):
        page = self.open("disable-3d-apis")
        page.load()
        wait_for("the message", lambda: "needs WebGL" in page.card())


if __name__ == "__main__":
    unittest.main()
