"""A client for any OpenAI-style chat endpoint, which the examples share."""

import ipaddress
import json
import os
from argparse import ArgumentParser
from dataclasses import dataclass
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

# A reasoning model's hidden tokens count toward this limit.
MAX_COMPLETION_TOKENS = 4096
TIMEOUT_SECONDS = 300
MAX_ERROR_BYTES = 2000


class EndpointError(Exception):
    """The request was not sent or it failed, so a later one would fail too."""


class IncompleteReplyError(Exception):
    """The model did not finish its reply, so the text must not be used."""


@dataclass(frozen=True)
class Chat:
    """An endpoint and a model. The key, if one is needed, is read from `OPENAI_API_KEY`."""

    url: str
    model: str

    def __call__(self, prompt: str, temperature: float = 0.0) -> str:
        """Send one prompt, and return the complete reply."""
        body = {
            "model": self.model,
            "messages": [{"role": "user", "content": prompt}],
            "temperature": temperature,
            "max_completion_tokens": MAX_COMPLETION_TOKENS,
        }
        response = self._post_request(json.dumps(body).encode())
        try:
            choice = json.loads(response)["choices"][0]
            content, finish_reason = choice["message"].get("content"), choice.get("finish_reason")
        except (ValueError, LookupError, TypeError, AttributeError):
            raise EndpointError(f"{self.url} gave no reply: {format_body(response)}") from None
        if finish_reason not in ("stop", None):
            raise IncompleteReplyError(f"the reply ended with finish_reason {finish_reason!r}")
        return str(content or "")

    def _post_request(self, body: bytes) -> bytes:
        key = os.environ.get("OPENAI_API_KEY")
        if key and not can_send_key(self.url):
            raise EndpointError(
                f"OPENAI_API_KEY would be sent unencrypted to {self.url}; use https, or unset it"
            )
        # A proxy would take a request for a loopback address, and its key, off this machine.
        opener = build_opener(ProxyHandler({} if is_loopback(self.url) else None))
        try:
            address = f"{self.url.rstrip('/')}/chat/completions"
            request = Request(address, body, {"Content-Type": "application/json"})
            if key:
                request.add_unredirected_header("Authorization", f"Bearer {key}")
            with opener.open(request, timeout=TIMEOUT_SECONDS) as response:
                return bytes(response.read())
        except HTTPError as error:
            detail = format_body(error.read(MAX_ERROR_BYTES))
            raise EndpointError(f"{self.url} gave HTTP status {error.code}: {detail}") from None
        except (OSError, HTTPException) as error:
            raise EndpointError(f"the request to {self.url} failed: {error}") from None


def is_loopback(url: str) -> bool:
    """Return whether the host of `url` is `localhost` or a loopback address."""
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def can_send_key(url: str) -> bool:
    """Return whether a request to `url` is encrypted or stays on this machine."""
    return urlsplit(url).scheme == "https" or is_loopback(url)


def format_body(body: bytes) -> str:
    """Return the start of a response `body` on one line, without control characters."""
    text = body[:MAX_ERROR_BYTES].decode(errors="replace")
    return "".join(character if character.isprintable() else " " for character in text)


def add_endpoint_arguments(parser: ArgumentParser, *, required: bool) -> None:
    """Add `--url` and `--model`."""
    parser.add_argument("--url", required=required, help="the API's base, ending in /v1")
    parser.add_argument("--model", default="default", help="the model's name there")
