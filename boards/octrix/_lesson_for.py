"""Which lesson a lost game turned on."""

from pbm.boards.octrix._match import Match

_LONG_RUN = 5


def lesson_for(match: Match, loser: str) -> str:
    """From the finished rounds: the leader made one long run, or else more of the short ones."""
    [ours] = [team for team in match.teams if loser in team]
    theirs = max(match.teams, key=match.totals.__getitem__)
    if match.totals[theirs] == match.totals[ours]:
        return ""
    longest = max(run for each in match.finished for run in each.runs(theirs))
    return "break-a-run" if longest >= _LONG_RUN else "runs"
