"""Games for the archive to show."""

from tests.support.played_once import played_once

HOSTILE = (
    '<script>window.hacked=1</script><img src=x onerror="window.hacked=1"> </li> &amp; {{ 7*7 }}'
)
DEAL = "* deal AH,AS,3C,5H,7C,7D,7S,8S/2H,4C,4H,4S,6C,6D,6S,8D"
OCTRIX = f'[Game "octrix"]\n[Players "alice bob"]\n\n{DEAL}\n'


def send_all(club, *mails):
    """Each mail is a sender, a Subject and perhaps a comment."""
    for mail in mails:
        club.mail(*mail).assert_accepted()


@played_once
def play_a_season(club):
    """Octex 101, finished, with public comments; 102 in play, with a private one."""
    send_all(
        club,
        ("alice", "octex challenge alice bob -publiccomments"),
        ("alice", "octex move 101 $ME a1o/", f"Très bien\n\n{HOSTILE}"),
        ("bob", "octex move 101 $ME c1x/", "Write to robert@example.net about it"),
        ("bob", "octex chat 101 $ME", "Still there?"),
        ("alice", "octex move 101 $ME e1o/"),
        ("bob", "octex resign 101 $ME"),
        ("alice", "octex challenge alice carol"),
        ("alice", "octex move 102 $ME e5x/", "between ourselves"),
    )
