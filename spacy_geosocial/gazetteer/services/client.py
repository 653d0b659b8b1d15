"""Requests that a free public server can live with: identified, slow, patient, and never made twice."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry, parse_url

from spacy_geosocial.about import __version__
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import whole_file

USER_AGENT = f"spacy-geosocial/{__version__} (geosocial gazetteer build)"
PAUSE_S = 1
# urllib3's own retries begin with no wait, and tell the user nothing.
BACKOFF_S = (15, 30, 60, 120)
LONGEST_WAIT_S = 300
MAX_AGE_S = 7 * 24 * 3600
TRY_AGAIN = "run the command again later: what has arrived is kept"
_BUSY = (429, 500, 502, 503, 504)
_MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, RecursionError)

Params = Mapping[str, str]


class Client:
    def __init__(
        self,
        cache: Path,
        say: Callable[[str], None],
        *,
        sleep: Callable[[float], None] = time.sleep,
        timeout_s: float = 180,
        most_reply_mb: float = 250,
        most_total_mb: float = 1000,  # Overpass's allowance for a day
    ) -> None:
        self.say = say
        self._cache, self._sleep, self._timeout_s = cache, sleep, timeout_s
        self._most_reply_mb, self._most_total_mb = most_reply_mb, most_total_mb
        self._total_mb, self._has_asked = 0.0, False
        self._session = requests.Session()
        self._session.headers["User-Agent"] = USER_AGENT
        for path in cache.glob(f"replies-{'[0-9a-f]' * 32}/*"):
            if not _is_fresh(path):
                with suppress(OSError):
                    path.unlink()

    def path(self, url: str, params: Params, name: str = "") -> Path:
        """Where a reply is kept."""
        return self._cache / f"replies-{_digest(url)}" / (name or f"{_digest(repr(params))}.json")

    def get[Result](
        self, url: str, params: Params, read: Callable[[Path], Result], *, name: str = "", cut_marks: Sequence[str] = ()
    ) -> Result:
        """What `read` makes of a reply, which is kept if it raises nothing. `cut_marks` are headers of partial ones."""
        path = self.path(url, params, name)
        if _is_fresh(path):
            with suppress(OSError, *_MISSHAPEN):
                return read(path)
        host = _host_of(url)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with whole_file(path) as scratch, self._ask(url, params, host) as response:
                if mark := next((mark for mark in cut_marks if mark in response.headers), None):
                    raise GeosocialError(f"{host} sent only part of its answer ({mark}); try later, or a smaller box")
                self._save(response, scratch, host)
                return read(scratch)
        except GeosocialError:
            raise
        except requests.RequestException as error:
            # Its own message holds the whole address, and so any key in it.
            cause = type(error).__name__
            raise GeosocialError(
                f"no whole reply came from {host} ({cause}); check the connection, and {TRY_AGAIN}"
            ) from error
        except OSError as error:
            raise GeosocialError(f"cannot write to the cache {self._cache}: {error.strerror}") from error
        except _MISSHAPEN as error:
            raise GeosocialError(
                f"the reply from {host} is cut off or not what was asked for; check the address, or {TRY_AGAIN}"
            ) from error

    def _ask(self, url: str, params: Params, host: str) -> requests.Response:
        if self._total_mb > self._most_total_mb:
            raise GeosocialError(
                f"more than {self._most_total_mb:,g} MB have been fetched, which is a day's fair share; "
                "run the command again tomorrow: what has arrived is kept"
            )
        if self._has_asked:
            self._sleep(PAUSE_S)
        self._has_asked = True
        for backoff in (*BACKOFF_S, None):
            response = self._session.get(url, params=params, timeout=(15, self._timeout_s), stream=True)
            if (status := response.status_code) == 200:
                return response
            response.close()
            if status not in _BUSY or backoff is None:
                break
            wait: float = backoff
            with suppress(InvalidHeader):
                wait = max(wait, Retry().get_retry_after(response.raw) or 0)
            if wait > LONGEST_WAIT_S:
                raise GeosocialError(f"{host} asks for a wait of {wait / 60:.0f} minutes or more; {TRY_AGAIN}")
            self.say(f"{host} is busy (HTTP {status}); waiting {wait:.0f} s")
            self._sleep(wait)
        if status in _BUSY:
            raise GeosocialError(f"{host} stays busy (HTTP {status}); {TRY_AGAIN}")
        if status in (401, 403, 406):
            raise GeosocialError(f"{host} refuses to serve you (HTTP {status}); use another server, or a file")
        raise GeosocialError(f"{host} did not accept the request (HTTP {status}); check its address and version")

    def _save(self, response: requests.Response, path: Path, host: str) -> None:
        with path.open("wb") as file:
            for chunk in response.iter_content(1 << 16):
                self._total_mb += file.write(chunk) / 1e6
                if file.tell() > self._most_reply_mb * 1e6:
                    raise GeosocialError(f"the reply from {host} is over {self._most_reply_mb:g} MB; use a file")


def _host_of(url: str) -> str:
    with suppress(ValueError):
        if (parts := parse_url(url)).scheme in ("http", "https") and parts.host:
            return parts.host
    raise GeosocialError("a service's address must be a URL that begins with https:// or http://")


def _digest(text: str) -> str:
    return sha256(ascii(text).encode()).hexdigest()[:32]


def _is_fresh(path: Path) -> bool:
    try:
        return time.time() - path.stat().st_mtime < MAX_AGE_S
    except OSError:
        return False
