"""A review in sentences, for the mail and the site alike."""

from pbm._reviews.model import Kind, TurningPoint
from pbm._views.positions import turn_in_words

NO_TURNING_POINT = "The house found no move that was clearly a mistake."
CAVEAT = (
    "Each move is judged by what its player could know, so bad luck is no mistake. A forced win "
    "or loss is worked out to the end. The rest is the house's opinion."
)

_LABELS = {
    Kind.MISSED_WIN: "a missed win",
    Kind.LOSING_MOVE: "a losing move",
    Kind.MISTAKE: "a mistake",
}
_LEVEL = 0.12
#: The least value for each way of standing.
_STANDINGS = (
    (0.8, "close to winning"),
    (0.4, "well ahead"),
    (_LEVEL, "ahead"),
    (-_LEVEL, "about level"),
    (-0.4, "behind"),
    (-0.8, "far behind"),
)


def headline(point: TurningPoint) -> str:
    return f"{turn_in_words(point.turn, point.number)}: {_LABELS[point.kind]} by {point.name}"


def explanation(point: TurningPoint) -> str:
    name, played, better = point.name, point.played, point.better
    if not played:
        return f"The game ended here, but {name} could have won by force with {better}."
    loses = f"which loses by force{f' to {point.punishment}' * bool(point.punishment)}"
    if point.kind is Kind.MISSED_WIN:
        played += f", {loses}" * (point.played_value == -1)
        return f"{name} played {played}, but {better} would have won by force."
    was, could_be = standing(point.played_value), standing(point.better_value)
    instead = f"Better was {better}, which would have left {name} {could_be}."
    if point.better_value < -_LEVEL:
        instead = f"Better was {better}, though it would still have left {name} {could_be}."
    if point.kind is Kind.LOSING_MOVE:
        if point.better_value < -_LEVEL:
            instead = f"A better try was {better}."
        return f"{name} played {played}, {loses}. {instead}"
    if was == could_be:
        return f"{name} played {played}. Better was {better}."
    return f"{name} played {played}, and after it was {was}. {instead}"


def standing(value: float) -> str:
    return next((words for least, words in _STANDINGS if value >= least), "close to losing")
