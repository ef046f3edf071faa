"""E-mail, on invented files."""

from email.message import EmailMessage

import pytest
from reader_samples import OLD, ONE, TWO, doubted, outline, prose

from entailsum.readers.mail import read_mail


def letter(body, subject="Re: The pier", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "Ann Roe <ann@example.org>", subject
    message.set_content(body, **options)
    return message


def read_letter(message):
    return read_mail(message.as_bytes(), "a.eml")


WROTE = "On 4 May 2026 at 10:30, Ben <ben@example.org>\nwrote:"
HEADERS = "From: Ben <ben@example.org>\nSent: 4 May 2026\nTo: Ann\nSubject: The pier"


@pytest.mark.parametrize(
    "body",
    [
        f"Dear Ben,\n\n{ONE}\n\n{TWO}\n\nBest regards,\nAnn\n\nThis message is confidential.",
        f"{ONE}\n\n{TWO}\n-- \nAnn Roe\nWe sell tea by the sea.",
        f"Hi Ben,\n{ONE}\n\n{TWO}\n\nMany thanks,\nAnn Roe | We sell tea.",
        f"{ONE}\n\n{TWO}\n\nNOTICE: This e-mail is intended only for you. Do not copy it.",
        f"CAUTION: This email originated from outside. Open no links.\n\n{ONE}\n\n{TWO}",
        f"{ONE}\n\n{TWO}\n\nYou are receiving this letter because you asked for it.",
        f"{ONE}[cid:image001.png]\n\n{TWO.replace('ferry', 'ferry<https://example.org/a>')}",
        f"{ONE}\n\n{TWO}\n\nThanks, Ann",
        f"{ONE}\n\n{TWO}\n{HEADERS}\n{OLD}",
        f"Thanks,\n\n{ONE}\n\n{TWO}\n\nSent from my phone",
        f"{ONE}\n\n{TWO}\n{WROTE}\n\n> {OLD}\n>> {OLD}",
        f"{ONE}\n\n{TWO}\n\n{WROTE}\n\n{OLD}",
        f"Ben wrote:\n> {OLD}\n\n{ONE}\n\n> {OLD}\n> -- \n> Ben\n\n{TWO}",
        f"{ONE}\n\n{TWO}\n\n-----Original Message-----\n{HEADERS}\n\n{OLD}",
        f"{ONE}\n\n{TWO}\n\n________________\n{HEADERS}\n\n{OLD}",
    ],
)
def test_a_reply_gives_its_new_text(body):
    content = read_letter(letter(body))
    assert (content.title, prose(content)) == ("Re: The pier", [ONE, TWO])
    assert outline(content)[1] == ("boilerplate", 0, "From: Ann Roe <ann@example.org>")


@pytest.mark.parametrize(
    ("subject", "middle"),
    [
        ("FW: The pier", f"Cheers,\nAnn\n\n{HEADERS}\n\n"),
        ("Re: The pier", f"---------- Forwarded message ---------\n{HEADERS}\n\n"),
        ("The pier", f"Cheers,\nAnn\n\n--- begin forwarded text\n\n{HEADERS}\n\n"),
        ("The pier", "> "),
    ],
)
def test_forwarded_and_cited_text_is_read(subject, middle):
    assert prose(read_letter(letter(f"{ONE}\n\n{middle}{TWO}", subject))) == [ONE, TWO]


@pytest.mark.parametrize(
    "end",
    [
        "<div class=gmail_signature>We sell tea by the sea.</div>",
        f"<br><br>Best regards,<br>Ann<br><br>-----Original Message-----<br>From: Ben<br><br>{OLD}",
    ],
)
def test_an_html_reply_gives_its_new_text(end):
    message = letter(f"<div>Hi Ben,<br><br>{ONE}<br><br>{TWO}{end}</div>", subtype="html")
    assert prose(read_letter(message)) == [ONE, TWO]


def test_a_greater_than_sign_at_a_lines_start_is_no_quotation():
    text = f"{ONE}\n>50% of the piles had rotted."
    assert " ".join(prose(read_letter(letter(text)))).split() == text.split()


def test_a_word_that_flowed_text_cuts_is_joined():
    message = letter("We cast o \nff at 6.", params={"format": "flowed", "delsp": "yes"})
    assert prose(read_letter(message)) == ["We cast off at 6."]


@pytest.mark.parametrize(
    "quotation",
    [f"> {OLD}", f"{WROTE}\n\n{OLD}", f"{HEADERS}\n\n{OLD}", f"Am 4.5. schrieb Ben:\n> {OLD}"],
)
def test_older_mail_is_kept_as_quoted(quotation):
    content = read_letter(letter(f"{ONE}\n\n{quotation}"))
    assert (prose(content), doubted(content, "quoted")[-1]) == ([ONE], OLD)


@pytest.mark.parametrize(
    "quotation",
    [
        f"<div class=gmail_attr>{WROTE}<br></div><blockquote class=gmail_quote>{OLD}</blockquote>",
        f"<blockquote type=cite><div>{WROTE}</div><div>{OLD}</div></blockquote>",
        f"<hr><p><b>From:</b> Ben<br><b>Sent:</b> 4 May<br><b>Subject:</b> Pier<br>{OLD}</p>",
    ],
    ids=["Gmail", "Apple Mail", "Outlook"],
)
def test_older_html_mail_is_kept_as_quoted(quotation):
    content = read_letter(letter(f"<div>{ONE}</div>{quotation}", subtype="html"))
    assert (prose(content), doubted(content, "quoted")) == ([ONE], [OLD])


def test_a_reply_with_a_new_subject_is_known_by_its_wrote_line():
    assert prose(read_letter(letter(f"{ONE}\n\n{WROTE}\n> {OLD}", "The pier"))) == [ONE]


@pytest.mark.parametrize(
    "between",
    [
        "Thanks",
        "Best regards,\nAnn",
        "Thank you!\nThe keys are with the warden.",
        "--",
        "From: Pier\nTo: Island\nDate: 4 May",
        "From: 9:00\nTo: 17:00\nSubject: First aid",
        "On 4 May we meet @ the pier at 10:30, as follows:",
        "From: Personnel\nTo: All staff\nSubject: Parking",
        "From: accounts@example.org\nTo: every supplier",
        "On 12 June at 14:00 the warden wrote:",
        "The warden wrote:",
        "In 2019 the warden wrote:",
        "Thanks,\nAnn\nPS: The keys are with the warden.",
        "Please keep this email confidential until Friday.",
        "Readers find it hard to unsubscribe from our letter.",
    ],
)
def test_a_line_that_only_looks_like_the_end_hides_nothing(between):
    content = read_letter(letter(f"{ONE}\n\n{between}\n\n{TWO}"))
    assert prose(content)[-1] == TWO
    assert between.split("\n")[-1] in " ".join(block.text for block in content.blocks)
    assert not between.endswith(".") or between.split("\n")[-1] in " ".join(prose(content))


@pytest.mark.parametrize(
    "plea",
    [
        "This email is confidential because the crew has not been told.",
        "If you received this message in error, your pay was wrong too.",
        "Do not forward this email, as it is confidential and privileged.",
    ],
)
@pytest.mark.parametrize("end", ["", "\n\nAnn"])
def test_news_in_a_paragraph_that_opens_like_a_notice_is_kept(plea, end):
    assert prose(read_letter(letter(f"{ONE}\n\n{plea} {TWO}{end}"))) == [ONE, f"{plea} {TWO}"]


@pytest.mark.parametrize(
    "last",
    [
        "The parcel was sent from my office on Monday.",
        "Forty readers chose to unsubscribe from our letter.",
        "Clear the cache in your browser before you log in.",
    ],
)
def test_a_last_sentence_may_share_words_with_a_footer(last):
    assert prose(read_letter(letter(f"{ONE}\n\n{last}"))) == [ONE, last]


def test_plain_text_inside_html_mail_is_read():
    assert prose(read_letter(letter(f"<p>{ONE}</p><pre>{TWO}</pre>", subtype="html"))) == [ONE, TWO]


def test_a_lists_footer_takes_no_paragraph_with_it():
    footer = "__________\nPier mailing list\nhttps://example.org/listinfo/pier"
    assert prose(read_letter(letter(f"{ONE}\n\n{TWO}\n{footer}"))) == [ONE, TWO]


def test_a_signature_and_a_footer_need_no_sign_off():
    footer = "This message may be privileged. If you have it in error, delete it."
    content = read_letter(letter(f"{ONE}\n\nAnn Roe\nWarden\n\n{footer}"))
    assert (prose(content), doubted(content, "notice")) == ([ONE], [footer])
    assert " ".join(doubted(content, "signature")).split() == ["Ann", "Roe", "Warden"]


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        ("text/plain; charset=UTF-7", ONE.encode("utf-7")),
        ("text/plain; charset=unicode-1-1-utf-7", ONE.encode("utf-7")),
        ("text/html", f"<meta charset=latin1><p>{ONE}".encode("latin-1")),
        ("text/html; charset=us-ascii", f"<meta charset=latin1><p>{ONE}".encode("latin-1")),
    ],
)
def test_a_charset_that_is_easy_to_miss(content_type, body):
    message = f"Content-Type: {content_type}\n\n".encode() + body
    assert prose(read_mail(message, "a.eml")) == [ONE]


def test_each_part_is_read_once_and_attachments_are_noted():
    message = letter(ONE)
    message.add_alternative(f"<p>{ONE}</p><blockquote type=cite>{OLD}</blockquote>", subtype="html")
    message.add_attachment(letter(TWO))
    message.add_attachment(b"%PDF-", "application", "pdf", filename="costs.pdf")
    content = read_letter(message)
    assert prose(content) == [ONE, TWO]
    assert content.notes == ["a.eml: the attachment costs.pdf was not read"]


@pytest.mark.parametrize("subtype", ["plain", "html"])
@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize(
    ("charset", "text"),
    [("latin-1", ONE), ("koi8-r", "Кафе открыто."), ("iso-2022-jp", "港です。")],
)
def test_a_part_is_read_in_its_declared_charset(subtype, cte, charset, text):
    content = read_letter(letter(text, "Café", subtype=subtype, cte=cte, charset=charset))
    assert (content.title, prose(content)) == ("Café", [text])


def test_a_malformed_address_is_no_error():
    assert prose(read_mail(f"From: Ann <\nTo: ben@\n\n{ONE}".encode(), "a.eml")) == [ONE]


def test_encrypted_mail_is_refused():
    with pytest.raises(ValueError, match="a.eml is encrypted"):
        read_letter(letter(b"0", maintype="application", subtype="pkcs7-mime"))
