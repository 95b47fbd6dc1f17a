"""Signed, encrypted and wrapped mail, from the sender's side."""

import pytest

from tests.mail.format.samples import multipart, read

TNEF = "Content-Type: application/ms-tnef; name=winmail.dat\n\neJ8+Ig=="
MIXED = "multipart/mixed; boundary=b"
SEALED = {
    "signed": ("application/pkcs7-mime; smime-type=signed-data", "MIAG", "S/MIME"),
    "renamed": ('application/octet-stream; name="smime.p7m"', "MIAG", "S/MIME"),
    "tnef": ("application/ms-tnef", "eJ8+Ig==", "Rich Text"),
    "tnef beside nothing": (MIXED, multipart("\n", TNEF), "Rich Text"),
    "inline pgp": ("text/plain", "-----BEGIN PGP MESSAGE-----\n\nhQEM", "encrypted"),
    "pgp": (
        "multipart/encrypted; boundary=b",
        multipart("Content-Type: application/pgp-encrypted\n\nVersion: 1"),
        "encrypted",
    ),
}


@pytest.mark.parametrize(("kind", "body", "reason"), SEALED.values(), ids=SEALED)
def test_a_body_that_cannot_be_opened_is_named(club, kind, body, reason):
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    thread = {"In_Reply_To": board.message_id}
    post = club.mail("alice", f"Re: {board.subject}", body, Content_Type=kind, **thread)
    post.assert_refused(reason)
    assert not post.all_to("bob")
    club.mail("alice", "multiple", body, Content_Type=kind).assert_refused(reason)


def test_a_command_in_the_subject_needs_no_body(club):
    club.mail("alice", "octex challenge alice bob")
    kind, body, _ = SEALED["inline pgp"]
    text = club.mail("alice", "octex move 101 $ME e5x/", body, Content_Type=kind).to("bob").text
    assert "alice played e5x/" in text and "PGP" not in text


def test_text_beside_a_wrapped_copy_is_read():
    found = read(multipart("\ne5-1", TNEF), content_type=MIXED)
    assert (found.text, found.fault) == ("e5-1", "")


def test_an_inline_signature_is_stepped_over():
    body = (
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\ne5-1\n- - first point\n- -- \nAlice\n"
        "-----BEGIN PGP SIGNATURE-----\n\niQEz\n-----END PGP SIGNATURE-----\n"
    )
    assert read(body).text == "e5-1\n- first point"
