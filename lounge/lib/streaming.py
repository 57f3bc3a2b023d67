"""Downloads that are sent while they are being read or made."""

import json
import logging
from collections.abc import AsyncIterator, Iterator
from typing import Any

from asgiref.sync import sync_to_async
from django.core.serializers.json import DjangoJSONEncoder
from django.http import FileResponse, StreamingHttpResponse

from lounge.lib.queues import SLOW_WORK, before_long_wait

logger = logging.getLogger(__name__)

CUT_SHORT = "\n\nThis download was cut short. Please download it again.\n"


class _Streamed(StreamingHttpResponse):
    async def __aiter__(self) -> AsyncIterator[bytes]:
        # Under ASGI, Django would read a plain iterator to its end before sending any of it. An
        # asynchronous one it would gzip as many separate files, of which browsers read the first.
        parts = iter(self)
        while (part := await sync_to_async(lambda: next(parts, None))()) is not None:
            yield part


class StreamedFile(_Streamed, FileResponse):
    block_size = 256 * 1024


class StreamedJSON(_Streamed):
    """An iterator in `data` gives batches, which are queued and written as one list."""

    def __init__(self, data: dict[str, Any], headers: dict[str, str]) -> None:
        super().__init__(_queued(_parts(data)), content_type="application/json", headers=headers)


def _queued(parts: Iterator[str]) -> Iterator[str]:
    try:
        while True:
            with SLOW_WORK.turn(may_refuse=False):
                part = next(parts, None)
            before_long_wait()
            if part is None:
                return
            yield part
    except Exception:
        # The status has been sent, so the file itself must say so, and must not read as JSON.
        logger.exception("A download was cut short")
        yield CUT_SHORT


def _parts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield "{"
        for number, (key, inner) in enumerate(value.items()):
            yield f"{', ' if number else ''}{_json(key)}: "
            yield from _parts(inner)
        yield "}"
    elif isinstance(value, Iterator):
        yield "["
        for number, batch in enumerate(filter(None, value)):
            yield f"{', ' if number else ''}{', '.join(map(_json, batch))}"
        yield "]"
    else:
        yield _json(value)


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)
