"""WebKit, the engine of every browser on an iPhone, driven by Selenium on a virtual display.

Import the `webkit` fixture. It needs no Moderati server, and opens any address.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 90  # seconds; a busy machine is no failure

# A live page may redraw or cover a control between finding it and using it.
_PASSING = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
_CONTROLS = "//*[self::a or self::button or self::summary or self::label]"


class WebKit:
    """One window. Its methods wait until they can succeed; `driver` is Selenium's own, for all else."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)

    def run(self, script, *args):
        return self.driver.execute_script(script, *args)

    def until(self, condition, what=""):
        wait = WebDriverWait(self.driver, PATIENCE, poll_frequency=0.1, ignored_exceptions=_PASSING)
        return wait.until(lambda _: condition(), f"Waited in vain for {what or condition}.")

    def sees(self, text):
        self.until(lambda: text.lower() in self.run("return document.body?.innerText ?? ''").lower(), repr(text))

    def find(self, selector):
        return self.until(lambda: self._shown(By.CSS_SELECTOR, selector), selector)

    def tap(self, label="", selector=""):
        """Tap the first visible control whose text or label starts so, or that matches a CSS selector."""
        named = f'{_CONTROLS}[starts-with(normalize-space(), "{label}") or starts-with(@aria-label, "{label}")]'

        def tapped():
            if control := self._shown(By.CSS_SELECTOR, selector) if selector else self._shown(By.XPATH, named):
                self.run("arguments[0].scrollIntoView({block: 'center'})", control)
                control.click()
            return control

        self.until(tapped, label or selector)

    def broken_scripts(self):
        """The page's modules that do not load, parse or run to their end, each with its error."""
        return self.driver.execute_async_script(
            """const modules = [...document.querySelectorAll("script[type=module][src]")];
            const tried = modules.map(({ src }) => import(src).then(() => [], (error) => [`${src}: ${error}`]));
            Promise.all(tried).then((errors) => arguments[0](errors.flat()));"""
        )

    def scrolls_sideways(self):
        return self.run("return document.documentElement.scrollWidth > innerWidth")

    def _shown(self, by, query):
        return next((each for each in self.driver.find_elements(by, query) if each.is_displayed()), None)


def _program(name):
    if path := shutil.which(name):
        return path
    message = f"{name} is not installed, so the WebKit tests cannot run. On Debian: webkit2gtk-driver and xvfb."
    raise pytest.fail.Exception(message) if os.environ.get("CI") else pytest.skip.Exception(message)


@contextmanager
def _display():
    """Xvfb picks a free display, and prints its number once it is ready."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def open_webkit(width=360, height=800):
    path = _program("WebKitWebDriver")
    with _display() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(path, env=environment)) as driver:
            driver.set_script_timeout(PATIENCE)
            driver.set_window_rect(width=width, height=height)
            yield WebKit(driver)


@pytest.fixture(scope="module")
def webkit():
    with open_webkit() as browser:
        yield browser
