"""The daemon: the entrances, the house and the clocks on one event loop, and a process to send."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from functools import partial
from typing import cast

from pbm._chores import SLOW_CHORES, do_chores, do_slow_chore
from pbm._errors import Refusal, TryLater, describe
from pbm._home import Home
from pbm._house.driver import Lane, keep_working
from pbm._mail import flow
from pbm._mail.inbound.receiver import Receiver
from pbm._mail.transport import maildir
from pbm._mail.transport.courier import note_relay
from pbm._mail.transport.credentials import is_loopback
from pbm._mail.transport.listener import listening
from pbm._mail.transport.sending_process import keep_sending
from pbm._matches import game_time, remarks
from pbm._reviews.jobs import HOUSE_JOBS
from pbm._runtime import allocator, garbage, locks
from pbm._runtime.lock_retry import retry_if_locked
from pbm._settings import Settings

log = logging.getLogger("pbm")

TICK_SECONDS = 60
_MISSED_TICKS = 5
_RESTART_SECONDS = 2


async def run_daemon(
    receiver: Receiver, fronts: Sequence[AbstractAsyncContextManager[object]] = ()
) -> None:
    """Run until SIGTERM or SIGINT. Each front, such as the site, serves while it is entered."""
    home = receiver.home
    settings, stopping = home.settings, asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    jobs: dict[str, Callable[[], Awaitable[object]]] = {}
    if settings.has_mail:
        jobs["the outbox"] = partial(keep_sending, home)
    jobs["the clock"] = partial(_keep_time, home)
    jobs |= {name: partial(_repeat_slow_chore, home, name) for name in SLOW_CHORES}
    for lane in Lane:
        jobs[f"the house ({lane.name.lower()})"] = partial(keep_working, home, HOUSE_JOBS, lane)
    if settings.imap.host:
        from pbm._mail.transport.imap import watch

        jobs["the mailbox"] = partial(watch, receiver)
    tasks: list[asyncio.Task[None]] = []
    async with AsyncExitStack() as stack:  # unwinds in reverse: the listener stops first
        await _claim(stack.enter_context(locks.Lock(home.folder / locks.DAEMON)), home)
        with suppress(TryLater):  # a full disk must not keep the daemon from starting
            await retry_if_locked(partial(_note_flags, home))
        stack.push_async_callback(_cancel, tasks)
        for front in fronts:
            await stack.enter_async_context(front)
        if settings.listens:
            _say_where(settings, await stack.enter_async_context(listening(receiver)))
        if settings.relay.host:
            log.info("replies go through the relay %s", settings.relay.host)
        elif settings.has_mail:
            log.info("there is no relay, so replies go to %s", home.folder / maildir.FOLDER)
        if trouble := flow.relay_trouble(home):  # the courier logs only a change
            log.info("the outbox was held at the last try: %s", trouble)
        tasks += (asyncio.create_task(_keep_alive(name, job)) for name, job in jobs.items())
        garbage.collect_seldom()
        allocator.give_back_large_blocks()
        await stopping.wait()
    log.info("stopped")


async def _claim(lock: locks.Lock, home: Home) -> None:
    for _ in range(10):  # retry, as `is_running` takes the lock for an instant
        if lock.take():
            return
        await asyncio.sleep(0.02)
    raise Refusal(f"A daemon already serves {home.folder}. Stop it, or choose another --home.")


def _note_flags(home: Home) -> None:
    with home.db.transaction():
        remarks.note_web_board(home)
        note_relay(home)


def _say_where(settings: Settings, port: int) -> None:
    host = settings.listen.host
    log.info("listening on %s:%d", f"[{host}]" if ":" in host else host, port)
    log.info(
        "taking mail for %s by %s", settings.address, "LMTP" if settings.listen.lmtp else "SMTP"
    )
    if not is_loopback(host) and settings.address == Settings.address:
        log.warning("other machines cannot write to that address: set `address` in pbm.toml")


async def _keep_alive(name: str, job: Callable[[], Awaitable[object]]) -> None:
    pause = _RESTART_SECONDS
    while True:
        try:
            await job()
            return
        except Exception as error:
            log.error("%s failed: %s", name, describe(error))
        if cast(asyncio.Task[None], asyncio.current_task()).cancelling():
            return  # it failed while stopping
        await asyncio.sleep(pause)
        pause = min(2 * pause, TICK_SECONDS)


async def _cancel(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def _repeat_slow_chore(home: Home, name: str) -> None:
    while True:
        await do_slow_chore(home, name)
        await asyncio.sleep(TICK_SECONDS)


async def _keep_time(home: Home) -> None:
    last = 0.0
    while True:
        # The daemon has just started, or it has been frozen or unable to write.
        if abs(home.now() - last) > _MISSED_TICKS * TICK_SECONDS:
            await retry_if_locked(partial(game_time.interrupt, home))
        last = home.now()
        if home.settings.web.listen:
            await retry_if_locked(partial(flow.report_entrance, home, flow.Entrance.WEB))
        if home.settings.listens:
            await retry_if_locked(partial(flow.report_entrance, home, flow.Entrance.LISTENER))
        await do_chores(home)
        await asyncio.sleep(TICK_SECONDS)
