"""Messages by topic: straight to this process's listeners, and over the channel layer to others'.

Delivery between processes is best effort. Whatever matters is also in the database.
"""

import asyncio
import logging
import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.layers import channel_layers

from lounge.lib.timeouts import within
from lounge.realtime.messages import Changed, Message

logger = logging.getLogger(__name__)

Listener = Callable[[Message], None]

LAYER = "processes"
MOST_UNSENT = 10_000
RETRY_SECONDS = 1
# The layer hides a dead or hung Redis, so each process keeps sending a message to itself.
HEARTBEAT = "heartbeat"
HEARTBEAT_SECONDS = 1
SILENT_AFTER = 4


class Bus:
    def __init__(self) -> None:
        self.shared = LAYER in channel_layers
        """Whether there may be other processes to talk to."""
        self.lost = False
        """Whether the channel layer has failed, and is not yet back."""
        self._id = uuid.uuid4().hex
        self._echo = asyncio.Event()
        self._listeners: dict[str, set[Listener]] = {}
        self._unsent: asyncio.Queue[tuple[str, Message | None]] = asyncio.Queue(MOST_UNSENT)

    def subscribe(self, topic: str, listener: Listener) -> None:
        if topic not in self._listeners:
            self._post(topic, None)
        self._listeners.setdefault(topic, set()).add(listener)

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners and self._listeners.pop(topic, None) is not None:
            self._post(topic, None)

    def publish(self, topic: str, message: Message) -> None:
        self._deliver(topic, message)
        self.tell_others(topic, message)

    def tell_others(self, topic: str, message: Message) -> None:
        self._post(topic, message)

    async def relay(self) -> None:
        """Carry messages to and from the channel layer, starting afresh whenever it fails."""
        while self.shared:
            layer = channel_layers.make_backend(LAYER)
            try:
                channel = await within(SILENT_AFTER, layer.new_channel())
                for topic in self._listeners:
                    self._post(topic, None)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._send(layer, channel))
                    tasks.create_task(self._receive(layer, channel))
                    tasks.create_task(self._beat(layer, channel))
            except Exception:
                if not self.lost:
                    logger.error("Redis is not answering; games go on through the database")
                self.lost = True
            with suppress(Exception):
                await asyncio.wait_for(layer.flush(), SILENT_AFTER)
            await asyncio.sleep(RETRY_SECONDS)
            while not self._unsent.empty():
                self._unsent.get_nowait()

    async def flush(self) -> None:
        """Send what is waiting, for a command that does not run `relay`."""
        if not self.shared:
            return
        layer = channel_layers.make_backend(LAYER)
        try:
            async with asyncio.timeout(SILENT_AFTER):
                while not self._unsent.empty():
                    topic, message = self._unsent.get_nowait()
                    if message is not None:
                        await layer.group_send(topic, self._envelope(topic, message))
                await layer.flush()
        except Exception:
            logger.warning("The other processes could not be told of a change")

    def _post(self, topic: str, message: Message | None) -> None:
        """Queue a message; with none, a note that this topic's subscription has changed."""
        if self.shared:
            with suppress(asyncio.QueueFull):
                self._unsent.put_nowait((topic, message))

    def _envelope(self, topic: str, message: Message) -> dict[str, Any]:
        content = {"kind": type(message).__name__, "message": vars(message)}
        return {"type": "bus", "from": self._id, "topic": topic, **content}

    async def _send(self, layer: Any, channel: str) -> None:
        while True:
            topic, message = await self._unsent.get()
            if message is not None:
                await layer.group_send(topic, self._envelope(topic, message))
            elif topic in self._listeners:
                await layer.group_add(topic, channel)
            else:
                await layer.group_discard(topic, channel)

    async def _receive(self, layer: Any, channel: str) -> None:
        while True:
            envelope = await layer.receive(channel)
            if envelope["from"] != self._id:
                message = Message.read(envelope["kind"], envelope["message"])
                self._deliver(envelope["topic"], message)
            elif envelope["topic"] == HEARTBEAT:
                self._echo.set()

    async def _beat(self, layer: Any, channel: str) -> None:
        while True:
            self._echo.clear()
            await within(SILENT_AFTER, layer.send(channel, self._envelope(HEARTBEAT, Changed())))
            await within(SILENT_AFTER, self._echo.wait())
            if self.lost:
                logger.info("Redis is back")
            self.lost = False
            await asyncio.sleep(HEARTBEAT_SECONDS)

    def _deliver(self, topic: str, message: Message) -> None:
        for listener in list(self._listeners.get(topic, ())):
            try:
                listener(message)
            except Exception:
                logger.exception("A listener on %s failed", topic.partition(".")[0])
