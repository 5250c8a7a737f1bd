"""Uses the preview in Chromium, opened from the disk as users open it."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

SOURCE = Path(__file__).resolve().parents[2]
CRASHSPR = os.environ.get("CRASHSPR", SOURCE / "build/crashspr")
STAGE = SOURCE / "examples/stage/S000000C.NSF"
ART = SOURCE / "examples/art"
DESKTOP, PHONE = (1280, 900), (375, 720)


def crashspr(*arguments):
    return subprocess.run(
        [CRASHSPR, *arguments], check=True, text=True, stdout=subprocess.PIPE
    ).stdout


def start_browser(has_scripts):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update"):
        options.add_argument("--" + flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    if not has_scripts:
        setting = "profile.managed_default_content_settings.javascript"
        options.add_experimental_option("prefs", {setting: 2})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class PreviewCase(unittest.TestCase):
    has_scripts = True

    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser(cls.has_scripts)
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, SOURCE)
        os.chdir(folder.name)

    def tearDown(self):
        self.browser.get("about:blank")
        self.assertEqual(self.browser.get_log("browser"), [])

    def visit(self, size=DESKTOP):
        self.browser.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride",
            {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False},
        )
        self.browser.get(Path("out/index.html").resolve().as_uri())

    def show(self, *arguments, size=DESKTOP):
        crashspr("preview", *arguments, "-o", "out")
        self.visit(size)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def find_all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def zoom(self, times):
        self.centre(self.find(f"label[for=zoom-{times}]")).click()

    def centre(self, element):
        self.browser.execute_script(
            "arguments[0].scrollIntoView({block: 'center', inline: 'center'})", element)
        return element

    def box(self, element):
        return self.browser.execute_script("return arguments[0].getBoundingClientRect()", element)

    def middle(self, element):
        box = self.box(element)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def icon(self, view, object_id):
        drawing = self.find_all(".window")[view]
        return next(
            mark.find_element(By.TAG_NAME, "image")
            for mark in drawing.find_elements(By.CSS_SELECTOR, "g.object")
            if mark.get_attribute("textContent").startswith(f"Object {object_id}:"))

    def point_at(self, x, y, clicks=True):
        actions = ActionChains(self.browser, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y))
        (actions.click() if clicks else actions).perform()

    def line(self):
        return self.find(".place input").get_attribute("value")

    def wait_for(self, condition):
        WebDriverWait(self.browser, 20, 0.02, [Exception]).until(lambda _: condition())


def write_sprite(name="gem.png", more=""):
    shutil.copy(ART / name, "art.png")
    Path("a.spr").write_text(f'#gool TestC 62 5\n#sprite ART [TestT]\n#image "art.png"{more}\n')


class WithScripts(PreviewCase):
    def test_a_copied_line_puts_the_object_where_the_click_was(self):
        for size, times in ((DESKTOP, 1), (DESKTOP, 4), (PHONE, 1), (PHONE, 2)):
            with self.subTest(size=size, zoom=times):
                self.show(STAGE, size=size)
                self.zoom(times)
                x, y = self.middle(self.centre(self.icon(0, 32)))
                self.point_at(x - 30, y + 20)
                self.assertRegex(self.line(), r"^#object \w+ \[StarC\] 0 at \d+ 2700 \d+$")
                Path("mod.level").write_text(self.line() + " id 77\n")
                crashspr("build", "mod.level", "--from", STAGE.parent, "-o", "mod")
                self.show("mod/S000000C.NSF", size=size)
                self.zoom(times)
                x, y = self.middle(self.centre(self.icon(0, 32)))
                new_x, new_y = self.middle(self.icon(0, 77))
                self.assertAlmostEqual(new_x - x, -30, delta=2)
                self.assertAlmostEqual(new_y - y, 20, delta=2)

    def test_pointing_shows_the_coordinates_that_the_listing_has(self):
        self.show(STAGE)
        self.zoom(8)
        for view in (0, 1):
            self.point_at(*self.middle(self.centre(self.icon(view, 23))), clicks=False)
            found = re.fullmatch(r"x (\d+), y (\d+), z (\d+), in a1_cZ",
                                 self.find(".place output").text)
            for shown, listed in zip(found.groups(), (11600, 3300, 26400)):
                self.assertAlmostEqual(int(shown), listed, delta=4)

    def test_another_program_can_be_chosen_and_the_line_copied(self):
        self.show(STAGE)
        self.browser.set_permissions("clipboard-read", "granted")
        self.point_at(*self.middle(self.centre(self.icon(0, 22))))
        Select(self.find(".place select")).select_by_visible_text("[TrchC] 0")
        self.assertIn(" [TrchC] 0 at ", self.line())
        self.find(".place button").click()
        self.wait_for(lambda: self.find(".place button").text == "Copied")
        copied = self.browser.execute_script("return navigator.clipboard.readText()")
        self.assertEqual(copied, self.line())

    def test_zooming_goes_to_the_clicked_place_and_keeps_the_scale_in_sight(self):
        self.show(STAGE)
        window = self.find(".window")
        self.point_at(*self.middle(self.centre(self.icon(0, 32))))
        self.zoom(16)
        for place, middle in zip(self.middle(self.icon(0, 32)), self.middle(window)):
            self.assertAlmostEqual(place, middle, delta=40)
        outer = self.box(window)
        self.assertAlmostEqual(self.box(self.find(".ruler.down"))["x"], outer["x"], delta=1)
        self.assertAlmostEqual(self.box(self.find(".ruler.across"))["bottom"], outer["bottom"],
                               delta=20)

    def test_a_reload_keeps_the_zoom_and_the_place(self):
        self.show(STAGE)
        self.zoom(8)
        self.centre(self.icon(0, 32))
        scroll = self.find(".window").get_property("scrollLeft")
        self.browser.refresh()
        self.assertTrue(self.find("#zoom-8").is_selected())
        self.assertEqual(self.find(".window").get_property("scrollLeft"), scroll)

    def test_a_sprite_plays_pauses_steps_and_zooms(self):
        write_sprite("coin.png", " size 32 32")
        self.show("a.spr")
        counter, picture = self.find(".controls output"), self.find(".game img")
        self.wait_for(lambda: counter.text.startswith("frame 1 "))
        self.find("button[name=pause]").click()
        paused, last = map(int, re.fullmatch(r"frame (\d+) \(0 to (\d+)\)", counter.text).groups())
        look = picture.screenshot_as_png
        self.find("button[name=next]").click()
        self.assertIn(f"frame {(paused + 1) % (last + 1)} ", counter.text)
        self.assertNotEqual(picture.screenshot_as_png, look)
        self.find("button[name=previous]").click()
        self.assertEqual(picture.screenshot_as_png, look)
        self.assertEqual(self.find(".strip .current").text, str(paused))
        width = picture.size["width"]
        self.find("button[name=larger]").click()
        self.assertEqual(picture.size["width"], 2 * width)
        self.find("button[name=pause]").click()
        self.wait_for(lambda: not counter.text.startswith(f"frame {paused} "))

    def test_an_open_page_follows_saved_art(self):
        write_sprite("coin.png", " size 32 32 frames 0 0")
        watcher = subprocess.Popen([CRASHSPR, "preview", "a.spr", "-o", "out", "--watch"],
                                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(watcher.wait)
        self.addCleanup(watcher.send_signal, signal.SIGINT)
        self.wait_for(Path("out/stamp.js").exists)
        self.visit()
        look = self.find(".strip i").screenshot_as_png
        shutil.copy(ART / "berry.png", "saved.png")
        os.replace("saved.png", "art.png")
        self.wait_for(lambda: self.find(".strip i").screenshot_as_png != look)


class WithoutScripts(PreviewCase):
    has_scripts = False

    def test_the_map_is_whole_and_zooms(self):
        for size in (DESKTOP, PHONE):
            with self.subTest(size=size):
                self.show(STAGE, size=size)
                self.assertFalse(self.find(".place").is_displayed())
                self.assertEqual(self.find_all("button[name=pause]"), [])
                self.assertEqual(len(self.find_all("g.object")), 2 * 12)
                self.assertLessEqual(self.find("html").get_property("scrollWidth"), size[0])
                apart = []
                for times in (1, 4):
                    self.zoom(times)
                    ends = [self.middle(self.icon(0, each))[0] for each in (10, 30)]
                    apart.append(ends[1] - ends[0])
                self.assertAlmostEqual(apart[1] / apart[0], 4, delta=0.1)

    def test_a_long_level_has_labels_once_there_is_room(self):
        Path("mod.level").write_text("#object far [StarC] 0 at 11600 2700 -100000 in [a2_cZ]\n")
        self.show("mod.level", "--from", STAGE)
        label = self.find(".object text")
        self.assertEqual(label.value_of_css_property("opacity"), "0")
        self.zoom(4)
        self.assertEqual(label.value_of_css_property("opacity"), "1")

    def test_the_game_shows_a_square_unless_a_behaviour_keeps_the_shape(self):
        for behaviour, shape in (("", 1), ("\n#behavior decoration ART", 2)):
            with self.subTest(behaviour=behaviour):
                write_sprite("coin.png", " size 32 16" + behaviour)
                self.show("a.spr", size=PHONE)
                picture = self.find(".game img")
                self.assertAlmostEqual(picture.size["width"] / picture.size["height"], shape, 1)
                for origin, middle in zip(self.middle(self.find(".origin")), self.middle(picture)):
                    self.assertAlmostEqual(origin, middle, delta=1)


if __name__ == "__main__":
    unittest.main()
