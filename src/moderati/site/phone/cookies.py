"""The app's cookies. They are kept with the games, so a backup holds them and a browser cannot expire them."""

from collections.abc import Iterable
from http.cookies import SimpleCookie

from moderati.games.seats import digest
from moderati.games.storage.manager import GameManager
from moderati.web.context import BROWSER_COOKIE

_JAR = "jar"


class CookieJar:
    def __init__(self, manager: GameManager) -> None:
        # A phone has one browser. Its token comes from the file's secret, which a repair keeps even if it loses this.
        self._token = manager.derive("phone")
        self._saved = manager.saved_items(digest(self._token), "cookies")
        found = self._saved.items()
        self.is_new = not found
        self._by_path: dict[str, dict[str, str]] = found[0].body if found else {}
        if self.is_new:
            self._save()

    def header(self, path: str) -> str:
        """The value of a request's Cookie header. Of two with one name, the longer path's wins."""
        cookies = {BROWSER_COOKIE: self._token}
        for below in sorted(each for each in self._by_path if f"{path}/".startswith(f"{each}/")):
            cookies |= self._by_path[below]
        return "; ".join(f"{name}={value}" for name, value in cookies.items())

    def take(self, set_cookie_headers: Iterable[str]) -> None:
        given = [each for header in set_cookie_headers for each in SimpleCookie(header).values()]
        given = [each for each in given if each.key != BROWSER_COOKIE]
        for cookie in given:
            kept = self._by_path.setdefault(cookie["path"].rstrip("/"), {})
            kept[cookie.key] = cookie.coded_value
            if cookie["max-age"] == "0":
                del kept[cookie.key]
        if given:
            self._save()

    def _save(self) -> None:
        self._saved.put(_JAR, "Cookies", self._by_path)
