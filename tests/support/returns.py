"""Mail in which a letter of ours comes back."""


def report(club, letter, status="5.1.1", action="failed"):
    """A delivery report as in RFC 3464."""
    head = letter.raw.partition(b"\r\n\r\n")[0].decode()
    body = (
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx.example.org\n\n"
        f"Final-Recipient: rfc822; {letter.to}\nAction: {action}\nStatus: {status}\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\n{head}\n\n--b--\n"
    )
    kind = 'multipart/report; report-type=delivery-status; boundary="b"'
    return club.write("mailer-daemon", "Undelivered Mail", body, Content_Type=kind)


def not_sent(club, letter, words="You have reached a limit. Your message was not sent."):
    """A provider's notice in prose, which names the recipient as failed."""
    headers = {"In_Reply_To": letter.message_id, "X_Failed_Recipients": letter.to}
    return club.write("mailer-daemon", f"Re: {letter.subject}", words, **headers)
