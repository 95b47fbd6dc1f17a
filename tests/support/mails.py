"""Mail as a player's client writes it, dated now."""

from email.utils import formatdate, make_msgid

ADDRESS = "pbm@localhost"


def mail(sender, subject, body="", to=ADDRESS, **headers):
    headers = {
        "From": sender,
        "To": to,
        "Subject": subject,
        "Date": formatdate(),
        "Message-ID": make_msgid(domain="example.org"),
    } | {name.replace("_", "-"): value for name, value in headers.items()}
    head = "".join(f"{name}: {value}\n" for name, value in headers.items())
    return f"{head}\n{body}\n".replace("\n", "\r\n").encode()
