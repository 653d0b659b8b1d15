"""The words in which people ask for help, and those that only look so. They are matched in lower case."""

import re


def _any(pattern: str) -> re.Pattern[str]:
    """Whole words. Line breaks in the pattern are only for reading."""
    return re.compile(r"\b(?:{})\b".format(re.sub(r"\n\s*", "", pattern)))


_PLEASE = "(?:please|pls+|plz+|kindly)"
_KIN = """(?:grand)?(?:mother|father|parents?|son|daughter|child|children)|mom|mum|dad|grandma|grandpa|sister|brother
    |wife|husband|aunt|auntie|uncle|cousins?|niece|nephew|family|relatives?|friends?|neighbou?rs?|kids?|baby"""
_PEOPLE = rf"""{_KIN}|people|ppl|persons?|residents?|families|adults?|m[ae]n|wom[ae]n|lady|couple|elderly|seniors?
    |babies|teen\w*|boys?|girls?|students?|patients?|workers|villagers|tourists|passengers|survivors|victims|evacuees
    |someone|we|we're|i|i'm|they|they're|he|she|others|many|several|dozens|hundreds|thousands|\d+"""
_ANIMALS = "dogs?|cats?|pets?|horses?|animals?|cattle|cows|livestock|pupp(?:y|ies)|kitt(?:en|ie)s?|furry"
_OWN = "(?:the |their |our |a |her |his |my )?"

# In a sentence: that something is needed, and what.
WANTED = _any(
    f"""(?<!special )(?<!basic )(?<!the )needs(?! assessment)|need|needing|requires?|requirements?|requesting|awaiting
    |(?:asking|begging|pleading|waiting|appealing|desperate) for|{_PLEASE} (?:send|bring)|sos"""
)
NOT_A_THING = re.compile(r" (?:to (?!be (?:rescued|evacuated|airlifted))|you |your |our )")
WANTED_AFTER = _any("(?<!as )(?<!much )(?<!much-)needed|required")
LACKING = _any(
    """(?:no|without|(?:running|run|ran|is|are|we're|almost|nearly) out of|low on|short of|shortage of|lack of)
    (?: (?:access to|more|any|clean|safe|drinking|potable
    |running|power|electricity|food|water|or|and|nor|&),?)* (?:food|water|shelter|medicines?|insulin|oxygen|formula)
    (?! (?:damage|containers?))"""
)
THINGS = {
    "Rescue": _any("rescue|rescued|rescuing|rescuers|boats?|helicopters?|airlift(?:ed)?|evacuation|evac|be evacuated"),
    "Medical": _any(
        """medic(?:s|al|ines?|ations?)?|meds|doctors?|nurses?|ambulances?|oxygen|insulin|dialysis|first aid|blood
        |antibiotics|inhalers?|paramedics?"""
    ),
    "Water": _any("(?<!swift )water(?! (?:damage|levels?|rescues?|pumps?))"),
    "Food": _any("food|foods|meals?|rice|milk|formula|bread|groceries|rations|canned goods"),
    "Shelter": _any("(?<!the )shelter|tents?|tarps?|tarpaulins?|(?:place|somewhere) to (?:stay|sleep)|accommodation"),
    "Supplies": _any(
        """supplies|relief goods|blankets?|clothes|clothing|towels|diapers|nappies|toiletries|cots|mats|bedding
        |generators?|fuel|diesel|batteries|sandbags|sanitary|hygiene"""
    ),
}

# In a sentence: a plight that says its own need.
PLIGHTS = {
    "Rescue": _any(
        rf"""(?:{_PEOPLE})(?: \S+){{0,5}}? (?:trapped|stranded|marooned|buried (?:alive|under)|under (?:the )?rubble
        |on {_OWN}roof(?:top)?s?|in {_OWN}attic|(?:can't|cannot|cant|unable to) (?:get out|escape)
        |stuck (?!at home)(?:\S+ ){{0,3}}(?:house|home|car|flood\w*|water|floor|building|roof|upstairs|inside))
        |(?:^|still )(?:trapped|stranded)(?= (?:in|at|on|with|near) |,|$)
        |(?:trapped|stranded) (?:{_PEOPLE})|rescue (?:us|me|them|my|request)
        |{_PLEASE} (?:rescue\w*|evacuate (?:us|them))|need\w* (?:imm\w+ |urgent )?rescue\w*"""
    ),
    "Medical": _any(
        """(?<!heart )(?:is|are|badly|heavily) bleeding|unconscious|not breathing|can't breathe|in labou?r
        |having a (?:stroke|seizure|heart attack)|needs? to (?:get|go|be taken) to (?:a |the )?hospital"""
    ),
    "Missing": _any(
        rf"""last seen(?! (?:this|such|a|an) (?!morning|afternoon|evening))
        |(?:anyone|anybody) (?:seen|heard from)|whereabouts of
        |(?:looking for|searching for|in search of|find|finding|locate|locating|news of|word from|contact with|reach
        |check on|(?:not|haven't|havent) heard from) (?:my|our|her|his) (?:\S+ )?(?:{_KIN})
        |(?:my|our) (?:\S+ )?(?:{_KIN})(?: \S+){{0,4}} (?:missing|unaccounted)"""
    ),
}
TRAPPED = _any("trapped|stranded")
MISSING = _any("missing(?! (?:you|u|my|the|out|home|school|work))|unaccounted")
CRY = _any(
    f"""{_PLEASE} (?:send )?help(?! (?:us |me )?(?:by|to|spread|share|support|out|our|in|if|with|those|them out))
    |help (?:us |me |them )?{_PLEASE}|send help|sos|help (?:is )?needed
    |(?:needs?|needing|need of) (?:urgent |immediate )?(?:help|assistance)"""
)
# Advice, a question or a denial.
NOT_MEANT = _any(
    r"""if (?:(?:you|u)(?! (?:can|could|have))|you'?re|ur|your|they|needed|required|trapped|stranded|in need
    |anyone needs)|do (?:you|u)|(?:does|know) (?:some|any)one|what is|how many
    |(?:anyone|anybody|those|all)(?: \w+){0,2} (?:who|in need|needing|requiring)
    |in case|unless|^trapped$|(?:c|w)ould have|hashtags?|to (?:request|report)|we (?:can|will) (?:help|rescue)
    |(?:you|u)(?:'ll)? need|(?:will|may|might|would|could|should) (?:be )?(?:need|needed|require|required|trapped)
    |(?:not|don't|dont|doesn't|doesnt|no|never|nobody|no one) (?:\w+ )?(?:needs?|needed|required|trapped|stranded)"""
)
# An offer, a prayer, the past, or an animal. A call for rescue may speak of these too.
NOT_NOW = _any(
    rf"""(?:people|others|residents|folks|many)(?: \w+){{0,2}} (?:who|in need|needing|requiring)
    |who needs?|(?:c|w)ouldn't|who (?:survived|spent)|gave birth while
    |(?:hot|help|text)lines?|water (?:is )?being|on (?:the|their) way|(?:fire\w+|crews?|police|guard|troops) rescue
    |offer\w*|available|free|provid(?:es|ed|ing)|distribut\w+|deliver(?:s|ed|ing)|sending|sent|collecting|accepting
    |no more \w+(?: \w+){{0,2}} needed|thanks? (?:to|for)|pray(?:s|ing|ers?)?|thoughts|was|were|got
    |(?<!be )rescued|rescues|saved|saves|saving|freed|pulled|pulling|(?<![+&] )(?<!and )(?:{_ANIMALS})"""
)
OWN_NEED = _any(r"(?:we|i)(?: still| urgently| really| now)? (?:need(?! to)|have no|(?:are|am) out of)")

# In a whole post: the parts of a call for rescue, which people put together in any order.
PERIL = _any(
    rf"""trapp?ed|stranded|marooned|stuck(?! at home)|pinned|buried|drowning|sinking|on fire|roof(?:top)?s?|attic
    |rubble|collapsed|cut off by|house (?:is )?flooding
    |water(?:'s| is| keeps)?(?: still| almost)? (?:rising|coming in|up to|at the|in {_OWN}(?:house|home))
    |(?:waist|chest|neck)[- ](?:deep|high)|(?:2nd|second|3rd|third|top) fl(?:oo)?r
    |(?:can't|cannot|cant|unable to) (?:get out|escape|leave|swim)"""
)
COME = _any(
    rf"""(?:save|rescue|evacuate|(?:come|someone|somebody)(?: and| to)? get) (?:us|me|him|her|them|my|our)
    |(?:send|needs?|(?:any|some)one (?:\w+ )?(?:with|has|have)) (?:a |an |some )?(?:boats?|rescue\w*|helicopter|crane)
    |needs? (?:to get out|help getting|evacuating)|urgent rescue
    |rescue (?:{_PLEASE}|asap|needed)|(?:asap|{_PLEASE}(?: just)?) (?:rescue|evacuate)"""
)
HURRY = _any(rf"""{_PLEASE}(?! (?:pray|keep|be|stay|avoid))|(?<!to )(?<!can )(?<!the )help(?! \w)|sos|hurry|asap""")
OURS = _any(rf"(?:my|our) (?:\S+ )?(?:{_KIN}|house|home|building|car)|we|we're|us|i|i'm")
STILL_THERE = _any(
    rf"""(?:can'?t|cannot) (?:leave|swim|open)|(?:nobody|no one) (?:has come|is coming)|stuck in {_OWN}attic
    |(?:is|are|am|still|\w+'re|i'm|s?he's)(?: still| now| all)? (?:trapped|stranded|on {_OWN}roof|in {_OWN}attic)"""
)
PEOPLE = _any(rf"(?:{_PEOPLE})(?<!\d)(?<!\bi)(?<!\bwe)(?<!\bthey)|us|(?:with|and) {_OWN}(?:{_ANIMALS})")
PAST = _any("was|were|(?<!be )rescued|saved|freed|pulled|got out|escaped")
MUSTERS = _any("and volunteers|volunteers? (?:are )?needed|needs? volunteers?|meet at")
ANIMAL = _any(_ANIMALS)
JOKE = _any("lol|lmao|lmfao|rofl|ha(?:ha)+|jk|funny|traffic")
# Someone who was seen, and who need be in no danger.
SIGHTING = _any(
    r"""suspects?|gunm[ae]n|shooters?|fugitives?
    |(?:man|woman|person|someone|guy)(?: \S+){0,2} on (?:the|a) roof(?:top)?"""
)
BESET = _any(r"trapped|stranded|stuck|water|flood\w*|fire|bleeding")
HINT = re.compile(
    "need|requir|request|ing for|await|desperate|pl[sz]|please|kindly|sos|no |without|out of|low on|short|lack|trap"
    "|strand|maroon|buried|rubble|roof|attic|get out|escape|stuck|rescue|bleed|conscious|breath|labo|having a|seen"
    "|heard|whereabouts|my |our |her |his |missing|unaccounted|help|save|boat|get |evacuate|rising"
    "|deep|drown|can'?t|cannot|water|flooding|send"
)
PLEA = _any(
    rf"""{_PLEASE}|(?<!to )(?<!can )help|sos|urgent|urgently|asap|request|send|contact|call
    |anyone|(?:my|our) (?:\S+ )?(?:{_KIN})|(?:we|i) (?:are|am|have|still|can't|cannot)|i'm|we're"""
)
SAYS_NEED = _any("needs?|needed|required?")
ASKS_FOR_WORD = _any(r"if (?:found|seen|you see)|any (?:info|information|news)|contact|help (?:\w+ )?(?:find|locate)")
ADDRESS = _any(
    r"""\d{1,5}[a-z]? ?(?:\S+ ){1,4}(?:st|street|ave|avenue|rd|road|lane|ln|dr|blvd|ct|cir|circle|pkwy
    |court|boulevard|terrace)|(?:blk|lot|apt) ?\d+"""
)
PHONE = _any(r"\d{3,5}[-. ]?\d{3,4}[-. ]?\d{3,4}")
CALLS_OUT = _any(rf"{_PLEASE} (?:rt|retweet|save)|help|rescue\w*")
INVITES = _any(r"volunteers?|open|opens|opened|drop|come|relief|shelters?|cent(?:er|re)s?|meet\w*|avoid|closed")
DANGER = _any(r"rescue\w*|rising|deep|roof\w*|\w+ floor|submerged|trapped|stranded|stuck|hospitals?|drown\w*")
NEWS = _any(
    r"""millions?|thousands|hundreds|dozens|many|toll|kills?|killed|dead|videos?|photos|watch|via|says?|news|breaking
    |(?<!send )(?<!need )rescuers|(?:to|of|dramatic) rescue|rescue (?:of|efforts|teams?|workers)|after|\d+,\d{3}"""
)
PARTICULAR = _any(rf"{_KIN}|couple|my|our|i|i'm|we|we're|us|me|\d+")
VULNERABLE = _any(
    """elderly|seniors?|grand(?:ma|pa|mother|father|parents)|bab(?:y|ies)|infants?|newborns?|toddlers?|child|children
    |kids|pregnant|disabled|wheelchair|bedridden|diabetic|injured|sick|patients|(?:care|nursing) home|oxygen"""
)
MONEY = _any(
    r"""donat(?:e|ing|ions?)|funds?|funding|fundrais\w+|gofundme|paypal|(?<!no )(?:money|cash)
    |dollars?|contribut\w+|proceeds
    |(?:text|txt) \w+ to \d{5}|give (?:now|today|generously)|how (?:you can|to) help|charity|financial|join us"""
)
OVER = _any(
    r"""(?<!not )(?<!n't )(?<!nt )(?<!not yet )(?<!never )(?<!nobody has )(?<!no one has )(?<!until )
    (?:(?:been|was|were|got|now|all|are|is|safely|successfully) (?:rescued|found|safe(?! to)|reunited|accounted for)
    |found (?:safe|alive|dead)|no longer (?:needs?|needed|missing|trapped))(?!.*\b(?:but|still)\b)"""
)
