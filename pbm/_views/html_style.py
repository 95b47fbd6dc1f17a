"""The look of a letter's HTML.

Text and page have no colour of their own and panels are see-through, so a letter is light or dark
as its reader's client is. Some clients drop a style sheet, as Gmail's app does for an account that
is not Google's. So styles are inline, and SHEET only refines what a letter repeats many times.
"""

SANS = "font-family:-apple-system,'Segoe UI',Roboto,Arial,sans-serif"
MONO = "font-family:Menlo,Consolas,monospace"

#: Pixels for the content on the narrowest phone.
NARROWEST = 296

_TINT = "background:rgba(128,128,128,.13)"
_LINE = "1px solid rgba(128,128,128,.3)"
_GREEN = "#1b7048"
_SLATE = "#525c6b"
_AMBER = "#e69f00"
_GAP = "margin:0 0 14px"

#: Without it, keys are plain links, set well apart. Classic Outlook skips a media rule, and so
#: cannot apply half of their look.
SHEET = (
    f"p{{{_GAP}}}"
    f".ruled td{{border-bottom:{_LINE}}}"
    ".keys th{text-align:right;font-size:14px;padding:2px}"
    "@media screen{.keys a{display:block;min-width:34px;padding:10px 0;text-align:center;"
    f"border:1px solid #143;border-radius:8px;background:{_GREEN};color:#fff!important;"
    "text-decoration:none}}"
)
BODY = "margin:0;padding:12px;-webkit-text-size-adjust:100%"
PAGE = f"max-width:560px;margin:0 auto;{SANS};font-size:16px;line-height:1.45;word-wrap:break-word"
HIDDEN = "display:none;max-height:0;overflow:hidden;mso-hide:all"

TITLE = "margin:0 0 6px;font-size:14px;font-weight:600;opacity:.75"
HEADING = "margin:22px 0 8px;font-size:20px;line-height:1.25"
PARAGRAPH = _GAP
SMALL = "font-size:13px;opacity:.8"
CODE = f"{MONO};font-size:.9em;padding:0 3px;border-radius:4px;{_TINT}"
#: A move or an option, which must not be folded at its hyphen.
UNBROKEN = "white-space:nowrap"
COMMAND = f"margin:-6px 0 14px;padding:8px 12px;border-radius:8px;{MONO};font-size:.92em;{_TINT}"
TERM = "margin:0 0 10px"
TERM_NAME = f"{CODE};font-weight:700"
ITEM = "margin:0 0 8px;padding-left:22px"
MARKER = "display:inline-block;width:22px;margin-left:-22px"

BANNER = f"{_GAP};padding:12px 16px;border-radius:12px;color:#fff;background:"
BANNER_COLOURS = {"act": _GREEN, "wait": _SLATE, "over": "#2c5681"}
BANNER_TEXT = "margin:0;font-size:24px;line-height:1.2"
BANNER_DETAIL = "margin-top:4px"

QUOTE = f"{_GAP};padding:10px 14px;border-radius:4px 14px 14px;{_TINT}"
QUOTE_NAME = "font-size:13px;font-weight:700;opacity:.8"
HOW_TO_PLAY = (
    f"{_GAP};padding:10px 14px;border-radius:12px;border:1px solid {_AMBER};"
    "background:rgba(230,159,0,.12);font-size:14px"
)
HOW_TO_PLAY_LINE = "margin-top:6px"

BOARD_CARD = f"{_GAP};padding:10px 10px 0;border-radius:12px;border:{_LINE};font-size:15px"
BOARD_CARD_TITLE = "margin:0 0 6px;font-size:18px;line-height:1.25"

PICTURE = "display:block;width:100%;height:auto;border-radius:12px"
PICTURE_WIDTH, SMALL_PICTURE_WIDTH = 560, 344
CAPTION = f"margin-top:4px;{SMALL}"
DIAGRAM = (
    f"{_GAP};padding:8px;border-radius:8px;{_TINT};{MONO};line-height:1.25;white-space:pre;"
    "word-wrap:normal;overflow-x:auto"
)
DIAGRAM_PROSE = "white-space:pre-wrap"

TABLE = f"{_GAP};width:100%;border-collapse:collapse;{SANS};line-height:1.3"
HEAD_ROW = _TINT
BREAKABLE = "word-break:break-word"
RECORD = f"margin:0;padding:6px 0;border-top:{_LINE};font-size:14px"

BUTTONS_CAPTION = "margin:0 0 6px;font-weight:600"
# A link fills its cell, so that all of it can be tapped. Classic Outlook pads only the cell.
_LINK = "display:block;text-decoration:none"
#: This and those that start with KEYS are attributes, not styles.
BUTTON_TABLE = (
    'role=presentation cellpadding=0 cellspacing=0 style="display:inline-table;margin:0 6px 8px 0"'
)
BUTTON = "mso-padding-alt:11px 16px;border-radius:10px;background:"
BUTTON_LINK = f"{_LINK};padding:11px 16px;font-weight:600;color:#fff"
BUTTON_COLOURS = {"yes": _GREEN, "no": _SLATE}
CARD = "mso-padding-alt:14px;border-radius:10px;border:1px solid #8a8f98;background:#fff"
CARD_LINK = (
    f"{_LINK};width:60px;padding:14px 0;text-align:center;font-size:24px;font-weight:700;color:"
)
CARD_COLOURS = {"♣": "#22252a", "♠": "#22252a", "♦": "#c1121f", "♥": "#c1121f"}
KEYS = "class=keys role=presentation cellpadding=0 cellspacing=0"
KEYS_ROW = "height=46"
#: In pixels, for a full row. A narrower screen shrinks it.
KEYPAD_WIDTH = 352
