"""Requests to a store: logging in, trying again, and saying what went wrong."""

import re
import time
from typing import Any

import httpx

from kgbuild.core.errors import KgbuildError

_PASSING = {408, 429, 502, 503, 504}
FIRST_WAIT, _LONGEST_WAIT = 0.25, 60


class ServerError(KgbuildError):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        """None if no answer came."""


def parse_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16:
            return url
    except (httpx.InvalidURL, UnicodeError):
        pass
    # The text is not repeated, since it may hold a password.
    raise KgbuildError("The URL is not valid. Give one like http://127.0.0.1:7878/query")


def shown(url: httpx.URL) -> str:
    """Without a password or a token."""
    return str(url.copy_with(userinfo=b"", query=None, fragment=None))


class Session:
    """Connections to one server. Threads may share it."""

    def __init__(
        self,
        url: httpx.URL,
        user: str | None = None,
        password: str | None = None,
        timeout: float = 60,
        retries: int = 3,
    ) -> None:
        self.user, self._password = user or url.username, password or url.password
        self.timeout, self.retries = timeout, retries
        self._auth: httpx.Auth | None = None
        self._client = httpx.Client(headers={"User-Agent": "kgbuild"})

    def post(
        self,
        url: httpx.URL,
        content: bytes,
        headers: dict[str, str],
        *,
        writing: bool = False,
        patience: float = 1,
        once: bool = False,
    ) -> httpx.Response:
        """A write is also sent again after a timeout or an internal error, such as a deadlock.

        `patience` multiplies the timeout. With `once`, there is no second attempt.
        """
        url, attempt = url.copy_with(userinfo=b""), 0
        while True:
            wait = FIRST_WAIT * 2**attempt
            try:
                timeout = httpx.Timeout(self.timeout * patience, connect=self.timeout)
                response = self._send(url, content=content, headers=headers, timeout=timeout)
                if response.is_success:
                    return response
                fault = self._refusal(url, response)
                passing = response.status_code in _PASSING or (writing and response.status_code == 500)
                if (asked := response.headers.get("Retry-After", "")).isdecimal():
                    wait = min(int(asked), _LONGEST_WAIT)
            except httpx.TimeoutException:
                message = (
                    f"{shown(url)} did not answer within {self.timeout * patience:g} s. Raise --timeout."
                )
                fault, passing = ServerError(message), writing
            except httpx.RequestError as cause:
                state = (
                    "cannot be reached" if isinstance(cause, httpx.ConnectError) else "broke off its answer"
                )
                message = f"{shown(url)} {state}: {cause}. Check the URL, and that the server is running."
                fault, passing = ServerError(message), True
            if once or not passing or attempt == self.retries:
                raise fault
            time.sleep(wait)
            attempt += 1

    def _send(self, url: httpx.URL, **request: Any) -> httpx.Response:
        auth = self._auth
        response = self._client.post(url, auth=auth or httpx.Auth(), **request)
        # The spent stream refers back to the response, which would keep every batch until a full collection.
        response.stream = httpx.ByteStream(b"")
        if response.status_code == 401 and self.user and not auth:
            # The password is sent only when it is asked for, and in the clear only if nothing else will do.
            digest = "digest" in response.headers.get("WWW-Authenticate", "").lower()
            self._auth = (httpx.DigestAuth if digest else httpx.BasicAuth)(self.user, self._password)
            return self._send(url, **request)
        moved = response.next_request
        if moved and (url.scheme, moved.url.scheme, moved.url.host) == ("http", "https", url.host):
            return self._send(moved.url, **request)  # httpx would follow with a GET, and lose the body
        return response

    def _refusal(self, url: httpx.URL, response: httpx.Response) -> ServerError:
        status = response.status_code
        if status in (401, 403) and self.user:
            message = (
                f"refused the user {self.user} (HTTP {status}). Check the password, and the user's rights."
            )
        elif status in (401, 403):
            message = f"asks for a login (HTTP {status}). Give --user, and the password in KGBUILD_PASSWORD."
        elif response.next_request:
            message = f"has moved to {shown(response.next_request.url)}. Use that URL."
        elif status in (404, 405, 415):
            message = f"is not a SPARQL service of this kind (HTTP {status}). Check the URL's path."
        else:
            said = response.text.replace(self._password, "***") if self._password else response.text
            said = said.partition("SPARQL query:")[0][:4000]  # Virtuoso repeats the whole query
            if "html" in response.headers.get("Content-Type", ""):
                said = re.sub(r"<[^>]*>", " ", said)
            said = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", said).split())[:400]
            message = f"answered HTTP {status}: {said or response.reason_phrase}"
        return ServerError(f"{shown(url)} {message}", status)
