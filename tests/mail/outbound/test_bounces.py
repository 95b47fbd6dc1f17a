def bounce(club, letter):
    head = letter.raw.partition(b"\r\n\r\n")[0].decode()
    body = (
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx.example.org\n\n"
        f"Final-Recipient: rfc822; {letter.to}\nAction: failed\nStatus: 5.1.1\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\n{head}\n\n--b--\n"
    )
    kind = 'multipart/report; report-type=delivery-status; boundary="b"'
    return club.mail("mailer-daemon", "Undelivered Mail", body, Content_Type=kind)


def test_three_hard_bounces_pause_an_address_until_it_writes(club):
    letters = [club.mail("bob", "message $ME alice", "hi").to("alice") for _ in range(3)]
    for letter in (letters[0], letters[0], letters[1]):
        assert not bounce(club, letter)
    assert club.mail("bob", "message $ME alice", "hi").all_to("alice")
    bounce(club, letters[2])
    assert not club.mail("bob", "message $ME alice", "hi").all_to("alice")
    assert club.mail("alice", "list")
    assert club.mail("bob", "message $ME alice", "hi").all_to("alice")
