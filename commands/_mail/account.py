"""Looking after one's own account."""

from pbm._accounts import addresses, blocking, preferences, users
from pbm._accounts.preferences import SWITCHES
from pbm._accounts.users import Mailing
from pbm._dates import said, zone_name
from pbm._errors import Refusal
from pbm._mail.outbound import reset_codes
from pbm._matches import vacations
from pbm._requests import account, credentials, leaving
from pbm._requests.account_questions import booking_of
from pbm._requests.address_claims import Claimant, Claimed
from pbm._text import counted, listed, suggestion
from pbm._views.blocks import Table
from pbm._views.vacations import limits
from pbm.commands._mail.periods import period_in, span
from pbm.commands._mail.table import Call, WrongShape, verb

GROUP = "Your account"
_ON_OFF = {"on": 1, "yes": 1, "true": 1, "1": 1, "off": 0, "no": 0, "false": 0, "0": 0}


def tell_of_unsent(call: Call, claimed: Claimed) -> None:
    if claimed.unsent:
        call.answer(
            "Confirmation request not sent",
            f"The request to confirm {listed(claimed.unsent)} cannot be sent just now. Send "
            '"change address" again later, or send it from there, which needs no request.',
        )


@verb(
    GROUP,
    "change password USER OLD NEW",
    "change password alice s3cret n3w-one",
    changes=True,
    password_only=True,
)
def change_password(call: Call) -> None:
    """Choose a password. OLD is your present one, or a code from "reset"."""
    if call.slots["NEW"].rstrip(".") == reset_codes.NEW_PASSWORD:
        raise Refusal("Put a password of your own in place of the last word.")
    credentials.change_password(call.caller, call.slots["NEW"])


@verb(
    GROUP,
    "change address USER PASSWORD [ADDRESS...]",
    "change address alice s3cret alice@example.org alice@work.example",
    changes=True,
    password_only=True,
)
def change_address(call: Call) -> None:
    """Replace your addresses with these (five at most), or with the sender's.

    Until one of the new addresses works, mail keeps going to the old ones. A code from "reset" can
    stand for the password.
    """
    claimant = Claimant.by_mail(call.request)
    tell_of_unsent(call, credentials.change_addresses(call.caller, claimant, call.words))


@verb(GROUP, "reset USER", "reset alice", changes=True)
def reset(call: Call) -> None:
    """Mail a one-use code to the confirmed addresses.

    It stands for the password in "change password", "change address" and "signoff". Use it if you
    have lost your password, or never had one.
    """
    user = users.reachable(call.home, call.slots["USER"])
    asker = call.request.user
    reset_codes.send(call.home, user, vouched=bool(asker and asker.id == user.id))
    if call.request.sender not in addresses.confirmed(call.home, user.id):
        call.answer("Code sent", f"A code is on its way to the confirmed addresses of {user.name}.")


@verb(
    GROUP,
    "set USER PASSWORD [NAME VALUE]",
    "set alice s3cret",
    "set alice s3cret pictures off",
    "set alice s3cret mail daily",
    "set alice s3cret timezone Europe/Berlin",
    "set alice s3cret block bob",
    changes=True,
)
def set_preference(call: Call) -> None:
    """Show or change your preferences.

    These are "on" or "off":

      pictures    pictures in board mails and in help
      html        an HTML part, which fits a phone and has buttons
      broadcasts  other players' broadcasts
      challenges  challenges from other players
      forced      play a move for me when it is the only one
      puzzles     a puzzle each day, in my digest or else by itself

    "mail" says how much you are mailed about your games:

      all    every move, your own too
      turns  only your turns, offers, words, rulings and results
      daily  those, in one mail a day
      off    nothing, and nobody can challenge you

    Refusals and answers to a command in a Subject always come at once. So do reminders, unless
    your mail is off: then your clocks still run, and nothing warns you. Replying "stop" turns it
    off too. Replying "start", or a move by mail, turns it on again.

    "timezone" takes a large city, such as Berlin or New York. The dates in your mail and the hour
    of your daily mail follow it. With "auto", as at first, they follow the clock of your mail
    program.

    "block USER" stops that player's challenges, messages, broadcasts and comments, without
    telling them. "unblock USER" ends that.
    """
    home, user = call.home, call.user
    if words := " ".join(call.words).replace("=", " ").lower().split():
        was_off = user.mail_is_off
        _change_preference(call, words)
        if words[0] == "mail" and (was_off or user.mail_is_off) and call.request.is_from(user.id):
            return  # a letter has said what stops, or what starts again
    values = vars(preferences.preferences_of(home, user))
    rows = [(name, "on" if values[name] else "off") for name in SWITCHES]
    rows.append(("mail", user.mail))
    rows.append(("timezone", user.timezone or f"auto ({zone_name(user.zone)})"))
    rows.append(("block", ", ".join(blocking.blocked_names(home, user)) or "nobody"))
    call.answer(f"Preferences of {user.name}", Table(["Name", "Value"], rows))


def _change_preference(call: Call, words: list[str]) -> None:
    if words[:2] == ["time", "zone"]:
        words = ["timezone", *words[2:]]
    names, name = (*SWITCHES, "mail", "timezone", "block", "unblock"), words[0]
    if name not in names:
        raise Refusal(
            f"There is no such preference.{suggestion(name, names)} There are {listed(names)}."
        )
    if name == "timezone" and words[1:]:
        account.set_timezone(call.caller, " ".join(words[1:]).removeprefix("to "))
    elif len(words) != 2:
        raise WrongShape(f'"{name}" takes one value.')
    elif name in SWITCHES:
        if words[1] not in _ON_OFF:
            raise Refusal(f'"{name}" is "on" or "off".')
        account.switch(call.caller, name, on=bool(_ON_OFF[words[1]]))
    elif name == "mail":
        if words[1] not in list(Mailing):
            choices = listed((f'"{each}"' for each in Mailing), "or")
            raise Refusal(f'"mail" is {choices}.{suggestion(words[1], Mailing)}')
        account.choose_mail(call.caller, Mailing(words[1]))
    else:
        other = users.named(call.home, words[1], "The last userid")
        account.block(call.caller, other, on=name == "block")


@verb(
    GROUP,
    "vacation USER PASSWORD DAYS|off",
    "vacation alice s3cret 10",
    "vacation alice s3cret 2 weeks",
    "vacation alice s3cret until Friday",
    "vacation alice s3cret from the 12th to the 20th",
    "vacation alice s3cret off",
    changes=True,
)
def take_vacation(call: Call) -> None:
    """Stop your clocks for some days, out of a yearly allowance.

    Give the days, the weeks, or the end: a date, or a day as in "until Friday". You can still move.
    Coming back early with "off" returns the whole days that you did not use, or all of them within
    the first hour. Opponents who wait for you are told.

    With "from" and a day, it is booked ahead. You can have one booking, and "off" cancels it
    unless you are away.
    """
    home, user = call.home, call.user
    typed = " ".join(call.words).lower()
    if (period := period_in(typed, home.now(), user.zone)) and period[0] > home.now():
        account.book_vacation(call.caller, *period)
    elif period:
        account.vacation(call.caller, period[1])
    elif (days := 0 if typed == "off" else span(typed, home.now(), user.zone)) is not None:
        account.vacation(call.caller, days)
    else:
        raise WrongShape(
            'Give a whole number of days or weeks, an end such as "until Friday", days to '
            'come such as "from the 12th to the 20th", or "off".'
        )
    text = "Your clocks are running."
    if user.vacation_until:
        text = f"Your clocks are stopped until {said(user.vacation_until, user.zone)}."
    left = counted(vacations.days_left(home, user), "day")
    call.answer(
        "Vacation",
        f"{text} You have {left} of vacation left this year.",
        *limits(home, user, user.vacation_until),
        booking_of(home, user),
    )


@verb(
    GROUP,
    "signoff USER PASSWORD",
    "signoff alice s3cret",
    aliases=("delete",),
    changes=True,
    password_only=True,
)
def signoff(call: Call) -> None:
    """Close your account: resign your games and erase your addresses.

    Finished games stay in the archive, and the userid cannot be used again. A code from "reset" can
    stand for the password.

    Or reply "delete my account" to any mail. That needs no password, asks you to confirm, and
    erases your comments too.
    """
    leaving.sign_off(call.caller)
    text = f"The account {call.user.name} is closed, and its addresses are erased. Goodbye."
    call.answer("Goodbye", text)
