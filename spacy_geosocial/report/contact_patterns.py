"""How people write phone numbers, e-mail addresses and handles, and the figures that only look so.

The patterns are verbose ones for `regex`.
"""

_NAME = r"\w(?:[.+\-]?\w){0,63}+"
_SIGN = r"(?:[@＠]|&\#0?64;)"
_AT, _DOT = (rf"(?i:\ ?[\[({{<]\ ?(?:{word})\ ?[\])}}>]\ ?)" for word in ("at|@", r"dot|\."))
_SPELT_DOT = rf"(?:{_DOT}|(?i:\ dot\ ))"
_GENERIC = r"(?i:com|org|net|edu|gov|mil|info)\b"
_ENDING = rf"(?:{_GENERIC}|[a-z]{{2}}\b)"
_DOMAIN = rf"(?:[\w-]{{1,63}}+(?:\.|{_SPELT_DOT}|\ \.\ ?(?={_GENERIC}))){{1,4}}{_ENDING}"
_ODD_NAME = r"(?=[^\W\d]{1,30}+(?:\#?\d|\.\w)|\w{0,30}_)"  # one that is no ordinary word
_WRITE_TO = r"(?<=(?i:\b(?:e-?mail|mail|contact|write\ to))(?i:\ is)?\W{1,3})"
# "More at example.org" is no address, so a plain "at" needs another sign of one.
EMAIL = rf"""(?<!\w)(?:
    {_NAME}(?:{_SPELT_DOT}{_NAME}){{0,3}}+(?:
        (?:\ ?{_SIGN}\ ?|{_AT}){_DOMAIN}
      | (?:{_SIGN}|%40|{_AT}){_NAME}(?:{_DOT}{_NAME})*
      | (?i:\ at\ )(?=[\w.-]{{1,63}}+{_SPELT_DOT}|(?i:gmail|yahoo|hotmail|outlook|icloud|aol|proton)){_DOMAIN}
    )
  | (?=[\w.+-]{{1,64}}+(?i:\ at\ |\ dot\ ))(?:{_ODD_NAME}|{_WRITE_TO}|(?=\w++{_SPELT_DOT}))
    {_NAME}(?:{_SPELT_DOT}{_NAME}){{0,3}}+(?i:\ at\ ){_DOMAIN}
)"""

_STREET = r"""\ (?:[NSEW]\.?\ )?(?:\w+\ ){1,3}?(?i:st|street|ave|avenue|rd|road|blvd|boulevard|dr|drive|ln|lane)\b"""
HANDLE = rf"""(?:{_SIGN}\p{{Cf}}?|(?<=[/=])%40)(?!\d{{1,5}}{_STREET}|\d\d?(?:[.:]\d\d)?[ap]m\b)  # or it is "at"
    {_NAME}(?:@{_NAME})?
  | {_SIGN}\ (?:(?=[^\W\d]{{4,30}}+\d|\w{{0,30}}_)|(?<=(?i:\b(?:[rm]t|via|cc|dm|follow))\ .\ )){_NAME}
  | (?<![\w.-])[\w-]{{1,63}}+(?:\.bsky\.social|(?<=-bsky-social)|\.(?:tumblr|substack)\.com)\b
"""
_SITES = """twitter|x|instagram|instagr|facebook|fb|m|threads|tiktok|snapchat|youtube|twitch|linkedin|reddit|bsky|t|wa
    |signal|whatsapp|telegram|vk|venmo|paypal|cash|patreon|ko-fi|linktr"""
_APPS = r"ig|insta|snap(?:chat)?|skype|kik|discord|wechat|venmo|zelle|cash\ ?app|handle|user\ ?name"
_APPS_IN_THE_NEWS = r"instagram|twitter|facebook|fb|tiktok|telegram|paypal"
_OF_ACCOUNT = r"(?i:\ (?:me|us|handle|name|id|account))?"
_LABEL = r"\ ?[:=]\ ?|\ -\ "
# A name with no "@": in a link, where each site has its own place for it in the path; or after an app's name.
ACCOUNT = rf"""(?i:\b(?:{_SITES})\.(?:com|net|app|me|tv|am|ee)/|(?<![\w/])/?u/)\K[^\s"”)]++
  | \b(?=(?i:{_APPS}|{_APPS_IN_THE_NEWS}|rt)\b)(?:
        (?i:{_APPS}|{_APPS_IN_THE_NEWS}){_OF_ACCOUNT}(?:{_LABEL}|(?i:\ is|\ at)?\ )(?:{_ODD_NAME}|(?=\$[^\W\d]))
      | (?i:{_APPS}){_OF_ACCOUNT}(?:{_LABEL})
      | (?i:{_APPS_IN_THE_NEWS}){_OF_ACCOUNT}(?:{_LABEL})(?=[a-z]{{4,30}}+(?!\ [a-z]))
      | RT\ (?={_ODD_NAME}\w++:)
    )\K\$?{_NAME}(?:\#\d{{4}})?+(?![@＠/]|:/|\ ?{_SIGN}\ ?{_DOMAIN})
"""

_COUNTED = r"""\+?\ (?i:(?:are|were|now|still|feared|reported|confirmed|others|more)\ ){0,2}
    (?i:dead|died|deaths|killed|injured|hurt|wounded|missing|casualties|victims|displaced|evacuated|evacuees
    |affected|homeless|people|persons|residents|families|homes|houses|households|customers)\b"""
_MILLIONS = r"(?i:affected|displaced|evacuated|population)"
_TOLL = r"(?i:\btoll(?:\ [a-z]+\ (?:to|at)|\ (?:is|at|of|now)|:)?\ )"
_TWO_HALVES = r"(?:\d{3,4}\D{1,3}\d{4}|\d{5}\D{1,3}\d{5})\b"  # of a local number, in one country or another
_DIALLED = r"(?i:\b(?:call\w*|text|sms|dial|ring|tel|ph|phone|cell|mob\w*|contact|hotline|number))\W{0,3}|\+"
_NORTH_AMERICAN = r"(?:\+?1[-.\ ]?)?(?:\(\d{3}\)\ ?|\d{3}[-.])\d{3}[-.]\d{4}(?![-./]?\d)"
# Figures that have as many digits as a phone number, alone or side by side.
_FIGURE = rf"""
    (?:19|20)\d\d[-/.]\d\d?[-/.]\d\d? | \d\d?[-/.]\d\d?[-/.](?:19|20)\d\d    # a date
  | (?<=_)20[0-3]\d(?:0[1-9]|1[0-2])[0-3]\d                                  # one in a file's name
  | (?:19|20)\d\d\ ?[-–/]\ ?(?:19|20)\d\d                                    # years
  | [1-9]\d{{0,2}}(?:,\d{{3}})++(?:\ ?[-–]\ ?[1-9]\d{{0,2}}(?:,\d{{3}})++)?  # a count, or a range of them
  | [1-9]\d?[.\ ]\d00[.\ ]000
  | [1-9]\d+000\ ?[-–]\ ?[1-9]\d+000 | [1-9]000\ ?[-–]\ ?[1-9]\d*000         # a range of thousands
  | (?=[1-9])(?<!{_DIALLED})(?:
        (?:\d{{1,5}}0\ ?[-–]\ ?[1-9]\d{{1,5}}0 | \d{{5,6}}00 | \d\d?[.\ ]\d{{3}}[.\ ]\d{{3}})(?={_COUNTED})
      | \d{{7,8}}(?=(?:\ people|\ persons)?\ {_MILLIONS}) | (?<={_MILLIONS}:\ )\d{{7,8}}
      | (?<={_TOLL})\d{{1,6}}(?:\ ?[-–]\ ?[1-9]\d{{1,5}}|(?=\ [1-9]\d{{0,5}}{_COUNTED}))
      | \d{{1,6}}(?:\.\ |\ \()[1-9]\d{{0,5}}(?={_COUNTED})                   # two counts, or a flat and its house
      | (?!{_TWO_HALVES})\d{{1,5}}(?:\ ?[-–/]\ ?|\ )(?:[1-9]\d{{0,4}}|1/2)
        (?={_COUNTED}|{_STREET}|(?i:\ (?:st|ave|rd)\b))
      | \d{{4}}(?:\ ?[-–]\ ?|\ )[1-9]\d{{3}}(?=(?i:\ (?:dead|died|killed|injured))(?!\ ?\w))
      | (?P<block>\d\d)\d{{2,3}}[-–/](?P=block)\d{{2,3}}(?={_STREET})        # houses of one block
      | (?:\d{{1,5}}|\d{{2,3}}-\d\d)\ \d{{1,3}}(?=(?i:st|nd|rd|th)\b)        # a house in a numbered street
    )
  | \d{{1,5}}(?=\ (?:{_NORTH_AMERICAN}|0\d{{9}}))                            # a number before a whole phone number
  | \d\d?[.:]\d\d? | -?(?:1[0-7]\d|\d\d?)\.\d{{5,7}}+ | [$£€₹]\d++           # a time or size, a coordinate, a sum
"""
_GAP = r"(?:[\p{Zs}\p{Pd}−._/()·•*~]|&nbsp;){0,3}"
_DIGIT = r"\d[\p{M}\p{Cf}]*+"  # perhaps on an emoji's key, or before an unseen character
_NEXT_DIGIT = rf"(?!\ \d\d?(?i:st|nd|rd|th)\b|\W{{1,3}}[1-9]\d?,\d{{3}}(?![\d-])){_GAP}{_DIGIT}"
_COUNT_OR_HOUSE = rf"[1-9]\d{{0,4}}(?:{_COUNTED}|{_STREET})"
# A count or a house number may follow: after a full stop, or once there are digits enough for a whole number.
_DIGITS = rf"""\+?\(?{_DIGIT}(?:{_NEXT_DIGIT}){{6}}(?:(?!\.\ {_COUNT_OR_HOUSE}){_NEXT_DIGIT}){{0,3}}+
    (?:(?!\W{{0,2}}\ \(?{_COUNT_OR_HOUSE}){_NEXT_DIGIT})*+"""
_ODDLY_TYPED = r"(?<!\w)\d[\dO]{2}(?:-?\r?\n|\W)[\dO]{3}(?:-?\r?\n|\W)[\dO]{4}\b(?!\W?\d)"
_SHORT = r"(?<=(?i:\b(?:call|tel|phone|cell|mobile))\W{1,3})\d\d[-\ ]?\d\d[-\ ]?\d\d\b(?!\W?\d)"
_LETTERED = r"\b(?:1[-.\ ])?8\d\d[-.\ ][A-Z\d]{3,4}[-.]?[A-Z]{3,5}\b"
_DIGIT_WORD = r"(?i:zero|oh|one|two|three|four|five|six|seven|eight|nine)\b"
FIGURE = rf"(?=[-\d$£€₹])(?<![\d.\-])(?!{_NORTH_AMERICAN})(?:{_FIGURE})(?![.\-]?\d)"
PHONE = rf"""(?=[+(\d])(?:{_LETTERED}|{_NORTH_AMERICAN}|{_DIGITS}|{_ODDLY_TYPED}|{_SHORT})
  | \b{_DIGIT_WORD}(?:[-,\ ]{{1,2}}(?:{_DIGIT_WORD}|\d{{1,4}}\b)){{6,}}+
"""
