"""Words that tell of a place beside them, or against one."""

_WORDS = {
    "in": "in inside within throughout",
    "at": "at @",
    "near": "near around outside across along past toward towards between beside opposite through thru off over",
    "on": "on onto",
    "to": "to into",
    "from": "from",
    "of": "of de del",
    "for": "for",
    "and": "and & &amp; or /",
    "the": "the",
    "determiner": "a an my your our his her their this that some any every no",
    "comma": ",",
    "stop": '. ! ? : ; | … ... " “ ” ( ) [ ]',
    "dash": "- – —",
    "tag": "# ＃",
    "possessive": "'s ’s",
    "direction": (
        "north south east west northeast northwest southeast southwest n s e w ne nw se sw n. s. e. w. "
        "nne ene ese sse ssw wsw wnw nnw"
    ),
    "part": (
        "northern southern eastern western central northeastern northwestern southeastern southwestern "
        "upper lower greater downtown uptown midtown metro inner outer rural coastal upstate"
    ),
    "street": (
        "street st st. road rd avenue ave av boulevard blvd drive dr dr. lane ln court ct parkway pkwy pky "
        "freeway fwy frwy expressway expy tollway turnpike motorway terrace crescent cres circle cir trail "
        "way place pl plaza square sq alley bypass causeway marg"
    ),
    "route": "highway hwy interstate route rte loop beltway fm sh sr",
    "building": (
        "school elementary academy college university campus hospital clinic church cathedral mosque temple chapel "
        "center centre ctr stadium arena coliseum theater theatre museum library hall mall market station airport "
        "terminal hotel inn resort apartments apts tower towers bridge tunnel dam zoo fairgrounds gym pier palace"
    ),
    "venue": (
        "bank cafe café restaurant diner grill pub tavern motel casino store supermarket pharmacy bakery brewery "
        "ballroom amphitheater"
    ),
    "nature": (
        "river creek bayou lake bay beach coast island islands isle valley canyon mountain mountains mount mt mt. "
        "hill hills forest park reservoir canal falls springs gulf sea ocean peninsula cape harbor harbour keys"
    ),
    "unit": "county counties co parish district province prefecture region state township borough division",
    "town": "city town village area suburb neighborhood neighbourhood subdivision heights estates downtown",
    "storm": "hurricane cyclone typhoon storm superstorm",
    "hazard": (
        "flood floods flooding earthquake quake fire fires wildfire wildfires bushfire tornado landslide "
        "explosion blast attack shooting wx weather traffic relief strong"
    ),
    "title": "mr mr. mrs mrs. ms ms. president pres gov governor sen senator rep mayor minister sir prince judge",
}
CUES = {word: cue for cue, words in reversed(_WORDS.items()) for word in words.split()}
LOCATIVES = frozenset({"in", "at", "near", "to", "from"})
