"""What a deal, a trick or a player's leaving brought about, in words."""

from pbm.boards._contract import View
from pbm.boards.octrix._cards import HAND_SIZE, NAMES, is_red, spell
from pbm.boards.octrix._match import Match, team_name
from pbm.boards.octrix._round import Round, Team, leads_to_high


def news(before: Match, match: Match, view: View) -> list[str]:
    if match.left != before.left:
        return [_leaving(before, match, view)]
    shown = match.shown
    if shown is None:
        return []
    if not shown.tricks:
        return _deal(match.round_number, shown, view)
    if not shown.is_over:
        return _trick(shown, len(shown.tricks), view)
    points = (f"{team_name(team, view)} scored {shown.points(team)}" for team in match.contenders)
    chosen, last = shown.tricks[-2:]
    other = f"{view.name(last.taker)} " * (last.taker != chosen.taker)
    # A phone shows only the first lines, so they sum up the rest.
    return [
        f"Round {match.round_number} is over: {', '.join(points)}.",
        f"{view.name(chosen.taker)} took trick {HAND_SIZE - 1} with {NAMES[chosen.best]}, "
        f"and {other}the last with {NAMES[last.best]}.",
        *_trick(shown, HAND_SIZE - 1, view),
        *_trick(shown, HAND_SIZE, view),
        *(_score(match, shown, team, view) for team in match.contenders),
        *_verdict(match, view),
    ]


def _deal(number: int, dealt: Round, view: View) -> list[str]:
    return [
        f"Round {number} is dealt, and HIGH takes its first trick.",
        *(f"{view.name(side)} holds {spell(dealt.hand(side))}." for side in dealt.sides),
    ]


def _trick(shown: Round, number: int, view: View) -> list[str]:
    trick = shown.tricks[number - 1]
    played = zip(shown.sides, trick.cards, strict=True)
    cards = ", ".join(f"{view.name(side)} {NAMES[card]}" for side, card in played)
    forced = " plays itself, with one card each" if number == HAND_SIZE else ""
    sentences = [f"Trick {number}{forced}: {cards}."]
    if not shown.is_over:  # or the summary has named the taker
        sentences.append(
            f"{view.name(trick.taker)} takes it with {NAMES[trick.best]}, "
            f"the {'highest' if trick.high else 'lowest'} card."
        )
    if number < HAND_SIZE:
        top, bottom = max(trick.cards), min(trick.cards)
        if leads_to_high(trick.cards):
            colours = f"are both {_colour(top)}, so HIGH"
        else:
            colours = f"are {_colour(top)} and {_colour(bottom)}, so LOW"
        sentences.append(
            f"The highest and lowest cards, {NAMES[top]} and {NAMES[bottom]}, {colours} "
            f"takes trick {number + 1}."
        )
    return sentences


def _colour(card: int) -> str:
    return "red" if is_red(card) else "black"


def _score(match: Match, scored: Round, team: Team, view: View) -> str:
    sums = " + ".join(f"{length}x{length}" for length in scored.runs(team)) or "no tricks"
    return (
        f"Round {match.round_number}: {team_name(team, view)} scored {scored.points(team)} "
        f"({sums}), for a total of {match.totals[team]}."
    )


def _verdict(match: Match, view: View) -> list[str]:
    leaders = match.leaders_at_target()
    if not leaders:
        return []
    best = f"The highest total, {match.totals[leaders[0]]}, reaches the target of {match.target}"
    if match.winner:
        return [f"{best} and wins for {team_name(match.winner, view)}."]
    return [f"{best} but is tied, so another round is played."]


def _leaving(before: Match, match: Match, view: View) -> str:
    gone = view.name(match.left[-1])
    if match.winner is None:
        again = "the round is dealt again" if before.current else "the game goes on"
        return f"Without {gone}, {again} among the rest, who keep their totals."
    if len(match.winner) > 1:
        return f"Without {gone}, that team loses to {team_name(match.winner, view)}."
    return f"{team_name(match.winner, view)} is the last player left."
