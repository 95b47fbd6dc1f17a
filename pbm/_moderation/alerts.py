"""Mailing the moderators once about each thing that needs them.

No other module raises an alert. Each tick asks `concerns.current` how things stand, so an alert
that bounces or waits cannot set off a chain of further alerts.
"""

from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts import addresses, limits
from pbm._dates import said
from pbm._home import Home
from pbm._mail.outbound.drafts import notice
from pbm._moderation import concerns, hold_ups, moderators, offered_actions
from pbm._moderation.concerns import Concern, Topic
from pbm._prompts.kinds import Alert
from pbm._text import DAY

MOST_IN_A_LETTER = 25
#: Trouble that returns sooner than this is the same trouble.
OVER_AFTER = 3 * DAY


def send_due(home: Home) -> None:
    readers = (each for each in moderators.everyone(home) if not each.mail_is_off)
    if any(not addresses.is_web_only(home, each.id) for each in readers):
        with home.db.transaction():
            _alert(home)


def _alert(home: Home) -> None:
    found = [(home.sign("alert", each.key).hex(), each) for each in concerns.current(home)]
    untold = _track(home, {key for key, _ in found})
    due = [(key, each) for key, each in found if key in untold and untold[key] >= each.delay]
    for topic in Topic:
        told = [(key, each) for key, each in due if each.topic is topic][:MOST_IN_A_LETTER]
        if told and _take_limits(home, topic):
            _write(home, topic, [each for _, each in told])
            for key, _ in told:
                home.db.table("alerts").update(key, {"told": True})


def _track(home: Home, keys: set[str]) -> dict[str, float]:
    """Note what has begun and ended. Returns how long each thing that is untold has lasted."""
    table, now = home.db.table("alerts"), home.now()
    known = {row["key"]: row for row in home.db.all("SELECT * FROM alerts")}
    for key in known.keys() - keys:
        ended = known[key]["ended"]
        if not known[key]["told"] or (ended is not None and abs(now - ended) > OVER_AFTER):
            table.delete(key)
        elif ended is None:
            table.update(key, {"ended": now})
    for key in keys:
        if key not in known:
            table.insert({"key": key, "since": now})
        elif known[key]["ended"] is not None:
            table.update(key, {"ended": None})
    rows = home.db.all("SELECT key, since FROM alerts WHERE NOT told")
    return {key: abs(now - since) for key, since in rows}  # the system's clock may have jumped


def _take_limits(home: Home, topic: Topic) -> bool:
    """Count an alert against its limits. If they are used up, it waits for a later letter."""
    both = limits.HOURLY_ALERTS, limits.DAILY_ALERTS
    has_room = not any(limit.is_spent(home, topic.name) for limit in both)
    return has_room and all(limit.take(home, topic.name) for limit in both)


def _write(home: Home, topic: Topic, found: Sequence[Concern]) -> None:
    held = hold_ups.by_player(home, (each.hold_up for each in found if each.hold_up))
    others = (each.problem for each in found if not each.hold_up)
    texts = dict.fromkeys(each.text for each in (*others, *held))
    offered = [action for each in found for action in each.actions]
    grave = topic is Topic.SERVER
    for reader in moderators.everyone(home):
        when = said(home.now(), reader.zone)
        draft = notice(
            f"Alert: {topic}",
            *map(offered_actions.as_reply, texts),
            # If no mail can leave, this is read only once the trouble is over.
            f"That was so on {when}. You are told of it only once." if grave else None,
            moderators.where_to_act(home),
            *offered_actions.explained(offered),
        )
        moderators.tell(home, replace(draft, alert=grave), Alert(offered), [reader])
