"""The Server-Sent Events stream that every live screen holds open."""

import asyncio
import random
from collections.abc import AsyncIterator

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase

from . import hub

# A screen that hears nothing for longer than this knows that it is out of touch.
HEARTBEAT_SECONDS = 10
# Reconnecting checks access again, so a retired member or an expired code stops hearing.
LIFETIME_SECONDS = (45, 60)


def open_stream(night_id: int) -> HttpResponseBase:
    if hub.is_full():
        return HttpResponse("Too many screens are open.", status=503, headers={"Retry-After": "10"})
    connection.close()  # Or each open screen would keep one from the pool.
    return StreamingHttpResponse(
        _events(night_id),
        content_type="text/event-stream",
        headers={"Content-Encoding": "identity", "X-Accel-Buffering": "no"},
    )


async def _events(night_id: int) -> AsyncIterator[bytes]:
    loop = asyncio.get_running_loop()
    ends = loop.time() + random.uniform(*LIFETIME_SECONDS)
    # Watch first and read second, so that no change falls between the two.
    with hub.watching(night_id) as inbox:
        yield hub.event(await sync_to_async(hub.read_state)(night_id))
        while loop.time() < ends:
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    data = await inbox.get()
            except TimeoutError:
                data = hub.event("{}")
            if data is None:
                return
            yield data
        yield hub.event('{"renew":true}')
