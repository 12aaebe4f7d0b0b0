"""What an answer's sentences claim, read back as a learner would, and checked against the table.

A sentence that names a card must be one of the analysis's own, or match a claim here. So a new kind
of sentence fails the tests until it has a check.
"""

# A pattern is easier to read on one line.
# ruff: noqa: E501

import re
from functools import cache
from itertools import permutations

from tutor import hint, why
from tutor.coach.analysis import analyse
from tutor.coach.questions.queries import LookBack, More
from tutor.coach.ways import graded
from tutor.rules import DECK, DRAW
from tutor.rules.cards import CHILDREN, KING, rank_word, read_card
from tutor.rules.notation import describe
from tutor.words.lines import played

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
CARDS = rf"[Tt]he {CARD}(?:(?:, | and | or )the {CARD})*"
KIND = r"an? (?:red |black )?(?:\d+|ace|jack|queen|king)"
MOVE = rf"(?:(?:move|send|take) the {CARD}(?: back)? (?:home|onto the {CARD}|into empty column \d)|draw (?:a card|two cards|three cards)|turn the pile back)"
ORDER = rf"(?:draw until the {CARD} shows and \w+ it|(?:move|send|put|take) the {CARD}(?: back)?) (?:home|on(?:to)? the {CARD}|into column \d)"
CLAIMS = []


def claim(pattern):
    return lambda check: CLAIMS.append((re.compile(pattern), check)) or check


def cards(text):
    """The cards that some words name, or that fit a kind such as "a red 7"."""
    if named := re.findall(CARD, text):
        return [read_card(name) for name in named]
    words = text.split()
    fitting = [card for card in DECK if rank_word(card.rank) == words[-1]]
    return [card for card in fitting if words[-2] not in ("red", "black") or card.colour in words]


def pile(view):
    return view.turned + view.draw_pile


def hides(view, card):
    column = view.column_of(card)
    return column.hidden if column and column.face_up[0] == card else 0


def cover(view, card):
    run = column.face_up if (column := view.column_of(card)) else (card,)
    return next(iter(run[run.index(card) + 1 :]), None)


def has_place(view, card):
    ends = [column.last for column in view.columns]
    space = card.rank == KING and any(column.empty for column in view.columns)
    return space or view.is_next_home(card) or any(end and card.fits_on(end) for end in ends)


def move_named(view, words):
    return next(m for m in view.legal_moves() if describe(view, m).lower() == words.lower())


def line_of(view, text):
    """The legal line that some orders spell out."""
    line = []
    for order in re.findall(ORDER, text, re.I):
        card, *onto = cards(order)
        if order.lower().startswith("draw"):
            line += [DRAW] * played(view, line).draws_to_reach()[card]
        there = played(view, line)

        def goes_there(move, there=there, order=order, onto=onto):
            if move.is_home or order.endswith("home"):
                return move.is_home and order.endswith("home")
            last = there.columns[move.column - 1].last
            return [last] == onto if onto else not last and order.endswith(str(move.column))

        line.append(next(m for m in there.legal_moves() if m.card == card and goes_there(m)))
    return line


PLACES = {
    r"home": lambda v, c: v.is_home(c),
    rf"in column (\d), under the ({CARD})": lambda v, c, n, over: (
        v.column_of(c).number == int(n) and cover(v, c) == read_card(over)
    ),
    rf"in column (\d), on (\d) hidden cards? and under the ({CARD})": lambda v, c, n, hidden, over: (
        (v.column_of(c).number, hides(v, c), cover(v, c)) == (int(n), int(hidden), read_card(over))
    ),
    r"in column (\d), on (\d) hidden cards?": lambda v, c, n, hidden: (
        (v.column_of(c).number, hides(v, c)) == (int(n), int(hidden))
    ),
    r"in column (\d)": lambda v, c, n: v.column_of(c).number == int(n),
    r"on top of the turned-over pile": lambda v, c: v.top == c,
    r"in the pile, (\d+) draws? away": lambda v, c, n: played(v, [DRAW] * int(n)).top == c,
    rf"in the pile, right under the ({CARD})": lambda v, c, top: (
        v.turned[-2:] == (c, read_card(top))
    ),
    r"in the pile, where drawing alone does not reach \w+": lambda v, c: (
        c in pile(v) and c not in v.draws_to_reach()
    ),
    r"face down in a column": lambda v, c: c in v.unknown_cards() and None not in pile(v),
    r"not been seen yet": lambda v, c: c in v.unknown_cards(),
}


@claim(
    rf"({CARDS})(?:, which|, it|, but it|: it| is next for home, but it| fits there, but you must draw to it first: it)? (?:is|are|has|have) ((?:{'|'.join(PLACES)}).*)"
)
def lies(view, named, place, *_):
    found, check = next((m, check) for p, check in PLACES.items() if (m := re.match(p, place)))
    return all(check(view, card, *found.groups()) for card in cards(named))


@claim(rf"You have not seen ({CARDS}|{CARD}(?: {CARD})*)[,.]|You can find ({CARDS}) only by")
def unseen(view, named, other):
    return set(cards(named or other)) <= set(view.unknown_cards())


@claim(
    rf"[Tt]he ({CARD})(?: cannot move yet: it| \(on \d\)|, which| is [^.]*, and)? (?:needs|has to wait for) ({KIND}|an empty column)"
)
def needs(view, card, place):
    card = read_card(card)
    return card.rank == KING if "column" in place else all(map(card.fits_on, cards(place)))


@claim(rf"[Tt]he ({CARD}) cannot move (?:yet|now)")
def cannot_move(view, card):
    return all(move.card != read_card(card) for move in view.legal_moves())


@claim(
    rf"[Tt]he ({CARD})(?: cannot move yet: it| is [^.]*, and)? already lies on the ({CARD}), and the ({CARD}) is"
)
def lies_on(view, card, under, twin):
    return cover(view, read_card(under)) == read_card(card) and cards(twin)[0].twin in cards(under)


@claim(rf"^({CARDS}) takes ({KIND})")
def takes(view, named, kind):
    return all(set(CHILDREN[card]) == set(cards(kind)) for card in cards(named))


@claim(rf"({CARDS}) covers? (\d+) hidden|({CARDS}) blocks most: it covers (\d)")
def covers(view, *groups):
    named, hidden = filter(None, groups)
    return sum(hides(view, card) for card in cards(named)) == int(hidden)


@claim(
    rf"(?:lets|would take|is itself a place for|It also makes a place for) ({CARDS})|Of those, (the {CARD}) matters most|hidden cards of column \d are under (the {CARD})|main obstacle is (the {CARD})|(The {CARD}) is in the way"
)
def on_hidden_cards(view, *groups):
    return all(hides(view, card) for card in cards(next(filter(None, groups))))


@claim(rf"({KIND}|{CARDS}), for the ({CARD}) on (\d) hidden")
def hope(view, wanted, card, hidden):
    card = read_card(card)
    return all(map(card.fits_on, cards(wanted))) and hides(view, card) == int(hidden)


@claim(
    rf"Next for home: ({CARDS})|({CARDS}) (?:could go straight home|is next for home|can also go home once)"
)
def next_for_home(view, named, other):
    return all(map(view.is_next_home, cards(named or other)))


@claim(rf"The ({CARD}) (?:could also go home after|cannot go home before) ({CARDS}|\d+ lower)")
def goes_first(view, card, first):
    card = read_card(card)
    lower = [c for c in DECK if c.suit == card.suit and c.rank < card.rank and not view.is_home(c)]
    return first == f"{len(lower)} lower" or cards(first) == lower


@claim(rf"The ({CARD}) is (safe to send home|not safe yet)")
def safety(view, card, verdict):
    return view.is_safe(read_card(card)) == verdict.startswith("safe")


@claim(rf"The pile (holds|does not hold) ({CARDS}|{KIND})")
def in_pile(view, verb, named):
    if verb == "holds":
        return set(cards(named)) <= set(pile(view))
    could_be = set(pile(view)) | set(view.unknown_cards() if None in pile(view) else ())
    return could_be.isdisjoint(cards(named))


@claim(r"The draw pile has (\d+) cards?(?:, next first: (.*)\.)?")
def draw_pile(view, size, listed):
    return int(size) == len(view.draw_pile) and listed in (None, in_order(view.draw_pile))


@claim(r"You have turned over \d+ cards?, the top one last: (.*)\.")
def turned(view, listed):
    return listed == in_order(view.turned)


def in_order(some):
    return " ".join(card.name if card else "?" for card in some)


@claim(r"(rest of this trip these come|next trip brings these) to the top: (.*)\.")
def tops(view, when, listed):
    while "next" in when and view.draw_pile:
        view = view.after(DRAW)
    view, shown = view.after(DRAW) if "next" in when else view, []
    while view.draw_pile:
        view = view.after(DRAW)
        shown.append(view.top)
    return listed == in_order(shown)


@claim(rf"It is card (\d+) of the pile, so a new trip leaves it under ({CARDS})")
def buried(view, place, over):
    return list(pile(view)[int(place) :][: -int(place) % 3]) == cards(over)


@claim(rf"is ({CARDS}|{KIND}) is (\d+) in (\d+), or")
def chance(view, named, some, every):
    unknown = view.unknown_cards()
    return (len(set(cards(named)) & set(unknown)), len(unknown)) == (int(some), int(every))


@claim(rf"no unseen card is ({CARDS}|{KIND})")
def all_seen(view, named):
    return set(cards(named)).isdisjoint(view.unknown_cards())


@claim(r"You have (\d+) hidden cards? left to turn, and (\d+) cards? home")
def counts(view, hidden, home):
    return (view.hidden, sum(view.home)) == (int(hidden), int(home))


@claim(rf"Column (\d) shows ({CARDS})")
def shows(view, number, named):
    return list(view.columns[int(number) - 1].face_up) == cards(named)


@claim(rf"Column (\d) would be empty without the ({CARD}), which (can move|needs)")
def nearly_empty(view, number, card, state):
    column, card = view.columns[int(number) - 1], read_card(card)
    free = has_place(view, card) and not (cover(view, card) and view.is_next_home(card))
    return (
        not column.hidden
        and column.face_up[0] == card
        and (state == "needs" or has_place(view, card))
        and (state != "needs" or not free)
    )


@claim(rf"(?:which|would serve) ({CARDS})(?: could use)?\.")
def waiting_kings(view, named):
    return all(c.rank == KING and (hides(view, c) or c in pile(view)) for c in cards(named))


@claim(rf"The ({CARD}) is (?:free|a place only) once the ({CARD}) is off it")
def covered(view, card, over):
    return cover(view, read_card(card)) == read_card(over)


@claim(rf"[Tt]he ({CARD})(?: is [^.]*, and)? heads its column and covers nothing")
def settled(view, card):
    return not view.column_of(read_card(card)).face_down


@claim(
    rf"^You can ({MOVE})(, and it is the move that I|, and it is a sound|, and it does no clear|, but it gains nothing|, but it is a mistake|, but it is doubtful)"
)
def verdict(view, words, said):
    candidate = analyse(view).of(move_named(view, words))
    if "the move that" in said:
        return candidate.chosen
    if "gains nothing" in said:
        return candidate.pointless and candidate.grade.sound
    return candidate.grade.sound if ", and" in said else said.endswith(candidate.grade)


@claim(
    rf"^It is (a mistake|doubtful) to ({MOVE}), though|^But it is (a mistake|doubtful) to ({MOVE}) now"
)
def poor(view, *groups):
    grade, words = filter(None, groups)
    move, analysis = move_named(view, words), analyse(view)
    return grade.endswith((analysis.of(move).grade, analysis.as_played(move).grade))


@claim(rf"^You could also ({MOVE}), (.*)")
def runner_up(view, words, said):
    return analyse(view).of(move_named(view, words)).grade.sound == (not said.startswith("but"))


@claim(
    rf"^(?:For now,|My own choice is to|(?:But i|I)t (?:is|was) better to|My own choice was to|(?:On this table |From there )?I would(?: still| rather)?|No card can move now, so) ({ORDER})"
)
def advice(view, order):
    return tuple(line := line_of(view, order)) == hint(view).line[: len(line)]


@claim(
    rf"^(?i:(?:you could |you can |my plan: |work on column \d: |go for this one: |the nearer is this: )?({ORDER}(?:; (?:then )?{ORDER})*))"
)
def legal_line(view, orders):
    return line_of(view, orders)


@claim(rf"^(?:Sending|Moving) (the {CARD} (?:home|onto the {CARD}|into column \d)) (.*)")
def effect(view, order, said):
    (move,) = line_of(view, f"move {order}")
    column = view.column_uncovered_by(move)
    turns, empties = bool(column and column.hidden), bool(column and not column.hidden)
    sound = analyse(view).of(move).grade.sound
    claimed = "hidden card" in said, "empties" in said, ", and is " not in said
    return claimed == (turns, empties, sound)


@claim(r"turns (?:one of the (\d)|the last) hidden cards? in column (\d)")
def depth(view, hidden, number):
    return view.columns[int(number) - 1].hidden == int(hidden or 1)


@claim(
    rf"^Take the ({CARD}) from (?:column (\d)|the pile|home), and move it|^Draw .*, and the ({CARD}) is on top"
)
def source(view, card, number, drawn):
    # In a list of steps, a card may have been moved by an earlier one.
    return read_card(card or drawn) not in view.unknown_cards()


@claim(rf"^Move \d+, to ({MOVE}), was (right|no mistake|a mistake|doubtful)")
def past_verdict(view, words, said):
    grade = analyse(view).as_played(move_named(view, words)).grade
    return grade == {"right": "best", "no mistake": "sound"}.get(said, said.split()[-1])


@claim(rf"((?:about )?\d+%|under 1%|over 99%)(?: \([^)]*\))? if you ({MOVE})")
def odds(view, share, words):
    return str(analyse(view).of(move_named(view, words)).chance).startswith(share)


@claim(
    rf"^Wrong (colour|rank): the ({CARD}) (?:and|is not one lower than) the ({CARD})|^The ({CARD}) cannot go onto ({CARDS}|{KIND})"
)
def does_not_fit(view, _, card, place, other, places):
    return not any(map(read_card(card or other).fits_on, cards(place or places)))


@claim(rf"^The ({CARD}) fits on ({CARDS}), but only at the end")
def fits_if_uncovered(view, card, places):
    ends = [column.last for column in view.columns]
    return all(read_card(card).fits_on(place) and place not in ends for place in cards(places))


@claim(rf"can go ((?:home|on the {CARD}| or |, |into an empty column)+) (?:now|once it is on top)")
def would_fit(view, places):
    return set(cards(places) if "the" in places else ()) <= {c.last for c in view.columns}


@claim(rf"The ({CARD}) is (already home|not the next card)")
def at_home(view, card, state):
    card = read_card(card)
    return view.is_home(card) if "home" in state else not view.is_next_home(card)


@claim(rf"The home piles are up to ({CARDS})")
def home_tops(view, named):
    return all(view.home[card.suit] == card.rank for card in cards(named))


@claim(
    rf"The ({CARD}) is then on top|so the ({CARD}) has to go first|^The ({CARD}) (?:comes round again|stays in the pile)"
)
def on_top(view, *groups):
    return view.top == read_card(next(filter(None, groups)))


@claim(rf"The ({CARD}) lies under the ({CARD}) in the pile")
def under_in_pile(view, below, card):
    return view.turned[view.turned.index(read_card(card)) - 1] == read_card(below)


@claim(
    rf"The ({CARD}) is uncovered|It uncovers the ({CARD})|[Ii]t (?:\w+ the .* and )?covers the ({CARD})|^It takes .*covers the ({CARD})"
)
def ends_column(view, *groups):
    return read_card(next(filter(None, groups))) in [column.last for column in view.columns]


@claim(rf"[Tt]he ({CARD}) is covered(?: by the ({CARD}))?[,.]")
def is_covered(view, card, _):
    card = read_card(card)
    return cover(view, card) or card in view.turned[:-1] or view.is_home(card)


@claim(rf"takes ({CARDS}) out of the pile|From the pile, take ({CARDS})")
def from_pile(view, named, other):
    return set(cards(named or other)) <= set(pile(view))


@claim(rf"gives up ({CARDS}) as a place")
def not_safe(view, named):
    return not any(map(view.is_safe, cards(named)))


@claim(rf"({CARDS}) fits?, but my plan does not need")
def idle(view, named):
    planned = [move.card for move in hint(view).line]
    return all(has_place(view, card) and card not in planned for card in cards(named))


@claim(r"The next trip would then show ([^,]*?)(?:, in place of (.*))?\.$")
def next_trip(view, gained, lost):
    shown = {*pile(view)[2::3], *pile(view)[-1:]}
    gained, lost = (set(map(read_card, re.findall(CARD, text or ""))) for text in (gained, lost))
    return shown.isdisjoint(gained) and lost <= shown


@claim(r"The next trip would then not show (.*)\.$")
def drops_out(view, lost):
    return next_trip(view, "", lost)


@claim(r"^You have (\d+) moves? to choose from")
def legal_moves(view, many):
    return len(view.legal_moves()) == int(many)


@claim(rf"^(?:Use|The nearest is|You lose little or nothing with|To go for) ({CARDS})")
def king_to_place(view, named):
    return waiting_kings(view, named)


@claim(rf"^It gains nothing to ({MOVE})")
def pointless(view, words):
    return analyse(view).of(move_named(view, words)).pointless


@claim(
    rf"(?:no clear downside if you|comes to the same to|you can still|You can still|You can then|both at once, first|leave the {CARD} and) ({MOVE})"
)
def legal(view, words):
    return move_named(view, words)


@claim(
    rf"It does not free the ({CARD})|It leaves the ({CARD}) with no move|You could not then (?:move|send) the ({CARD})(?:\.| home)|no chance to move the ({CARD})\."
)
def still_stuck(view, *groups):
    return cannot_move(view, next(filter(None, groups)))


@claim(rf"^But it is (?:a mistake|doubtful) to \w+ the ({CARD}) .* at that point")
def later_fault(view, card):
    # check_story grades the line that this speaks of.
    return read_card(card) not in view.unknown_cards()


@claim(rf"Only a king goes into an empty column, not the ({CARD})")
def not_a_king(view, card):
    return read_card(card).rank != KING


@claim(rf"^The ({CARD}) lies on the ({CARD}) now")
def lies_on_now(view, over, card):
    return covered(view, card, over)


@claim(rf"^The ({CARD}) lies on ({CARDS})\.")
def lies_on_run(view, card, below):
    run = view.column_of(read_card(card)).face_up
    return list(run[: run.index(read_card(card))]) == cards(below)[::-1]


@claim(rf"^The ({CARD}) cannot be played yet")
def unplayable(view, card):
    card = read_card(card)
    return card not in view.draws_to_reach() or not has_place(view, card)


@claim(rf"^(?i:({MOVE})): (my choice|sound|no clear harm|a mistake|doubtful)|^First, ({MOVE})")
def row(view, words, said, first):
    candidate = analyse(view).of(move_named(view, words or first))
    if first or said == "my choice":
        return candidate.chosen
    return said.endswith(candidate.grade) or (said == "no clear harm" and candidate.grade.sound)


@claim(rf"wait (?:in the pile )?for ({CARDS}) to show")
def awaited(view, named):
    return unseen(view, named, None)


@claim(rf"^The ({CARD}) is in the draw pile")
def in_draw_pile(view, card):
    return read_card(card) in view.draw_pile


@claim(rf"^The ({CARD}) (?:has a place now|can move later)")
def can_move(view, card):
    return not cannot_move(view, card)


@claim(rf"^You (?:lost nothing clear by choosing not to|did not) \w+ the ({CARD})")
def could_have_moved(view, card):
    return can_move(view, card)


@claim(rf"^The ({CARD}) has to wait for the ({CARD}) to go home")
def waits_for_home(view, card, first):
    return next_for_home(view, first, None) and card[-1] == first[-1]


@claim(rf"^Moving the ({CARD}) is fine too|^Leave the ({CARD}) where it is")
def simple_verdict(view, fine, left):
    own = [each for each in analyse(view).candidates if each.move.card == read_card(fine or left)]
    return any(each.grade.sound if fine else not each.chosen for each in own)


@claim(r"any of the (\d+) that you have not seen, all equally likely(?:: (.*))?\.")
def could_be(view, many, listed):
    unknown = view.unknown_cards()
    return int(many) == len(unknown) and listed in (
        None,
        in_order(unknown),
        in_order(sorted(unknown)),
    )


@claim(rf"^It must be the ({CARD})")
def must_be(view, card):
    return view.unknown_cards() == [read_card(card)]


@claim(rf"^The ({CARD}) is already in column (\d)")
def already_there(view, card, number):
    return view.column_of(read_card(card)).number == int(number)


@claim(rf"It may be, but you have not seen ({CARDS}|{KIND}) there")
def maybe_in_pile(view, named):
    return None in pile(view) and set(cards(named)).isdisjoint(pile(view))


@claim(rf"^You can ({MOVE}), but it leads nowhere")
def when_stuck(view, words):
    return move_named(view, words) and hint(view) is None


@claim(rf"^Either will do: it comes to the same if you ({MOVE}) or ({MOVE})")
def same(view, one, other):
    return move_named(view, other) in analyse(view).of(move_named(view, one)).same


@claim(rf"^(The odds show no clear|There is a real) downside if you ({MOVE})")
def downside(view, said, words):
    return analyse(view).of(move_named(view, words)).grade.sound == said.startswith("The odds")


@claim(rf"[Tt]he ({CARD})(?: cannot move yet: it| is [^.]*, and)? changes column only with its")
def whole_run(view, card):
    card = read_card(card)
    return not view.rules.split_runs and view.column_of(card).face_up[0] != card


@claim(rf"^There is no need yet to ({MOVE}), though")
def not_needed(view, words):
    candidate = analyse(view).of(move_named(view, words))
    return candidate.grade.sound and not candidate.chosen


@claim(rf"^Column (\d) empties only once its (\d) hidden cards? and the ({CARD})")
def far_from_empty(view, number, hidden, card):
    column = view.columns[int(number) - 1]
    return (column.hidden, column.face_up[0]) == (int(hidden), read_card(card))


@claim(rf"^The ({CARD}) would go (?:home|onto the ({CARD})|(into) column \d)\.")
def would_go(view, card, place, space):
    card = read_card(card)
    return card.fits_on(read_card(place)) if place else card.rank == KING or not space


@claim(rf"^The ({CARD}) comes to the top on (this|the next) trip")
def trip_of(view, card, when):
    there = played(view, [DRAW] * view.draws_to_reach()[read_card(card)])
    return there.trip - view.trip == (when != "this")


def sentences(text):
    text = re.sub(r"^(Yes|No|\d+)\. ", "", text, flags=re.M)
    return re.split(r"(?<=\.) |\n", text)


@cache
def from_the_analysis(view):
    """Every text that the tutor's other panels would show for this table."""
    if (advice := hint(view)) is None:
        return []
    texts = [str(advice), *(clue.text for clue in advice.steps)]
    for candidate in analyse(view).candidates:
        for move in (candidate.move, *candidate.same):
            said = why(view, move, solver=False)
            texts += [f"{said.words}.", said.headline, *said.gains, *said.costs, said.comparison]
    return texts


def compared(view, moves):
    legal = [move for move in moves if move in view.legal_moves() and hint(view)]
    return [why(view, a, against=b, solver=False).comparison for a, b in permutations(legal, 2)]


def check_sentences(game, answer):
    """Check each claim, and return the sentences about cards that nothing has checked."""
    if isinstance(answer.queries[0], LookBack):
        return []  # the review's sentences have tests of their own
    index = answer.subject.index
    views = [game.view, *([game.positions[index].view] if index is not None else [])]
    pair = {answer.subject.move, answer.subject.rival, DRAW if index is not None else None}
    if isinstance(answer.queries[-1], More) and index is None:
        line = answer.subject.line
        views += [played(game.view, line[:n]) for n, move in enumerate(line) if n and move.card]
    texts = (text for view in views for text in from_the_analysis(view) + compared(view, pair))
    own = {sentence for text in texts for sentence in sentences(text)}
    if (
        not answer.spoils
        and index is None
        and answer.line
        and (fault := graded(analyse(game.view), answer.line).fault)
    ):
        own |= set(sentences(" ".join(why(fault.view, fault.move, solver=False).costs)))
    # An answer that plays a line out also speaks of the tables along it.
    if answer.topic == "what-if" or isinstance(answer.queries[-1], More):
        line = answer.line or answer.subject.line
        views += [played(game.view, line[:n]) for n in range(1, len(line) + 1) if index is None]
    unchecked = []
    for sentence in sentences("\n".join(answer.paragraphs)):
        sentence = re.sub(rf"^If you {MOVE}: ", "", sentence)
        if sentence in own:
            continue
        found = [(check, m) for pattern, check in CLAIMS for m in pattern.finditer(sentence)]
        for check, match in found:
            assert any(holds(check, view, match) for view in views), (check.__name__, sentence)
        if not found and re.search(CARD, sentence):
            unchecked.append(sentence)
    return unchecked


def holds(check, view, match):
    try:
        return check(view, *match.groups())
    except (StopIteration, AttributeError, KeyError, ValueError):
        return False  # it speaks of a move or a place that is not there


def check_story(game, answer, before=None):
    """What must hold of any answer, whatever it is about."""
    view, text = game.view, " ".join(answer.paragraphs)
    assert answer.paragraphs
    assert not re.search(r"[{}]|\bNone\b(?! of| can| is)|  |\.\.| [.,]", text), text
    assert set(answer.cards).isdisjoint(view.unknown_cards())
    assert answer.solver is None or {"winnable", "mistake"} & {q.topic for q in answer.queries}
    if before and answer.queries != before.queries:
        assert answer.paragraphs != before.paragraphs, text
    if answer.spoils:
        return
    for index, move in enumerate(answer.line):
        assert move in played(view, answer.line[:index]).legal_moves()
    # A row of the ranking has one grade for its whole plan. Any other line has one for each step.
    is_row = (
        hint(view) and answer.line and analyse(view).of(answer.line[0]).line == answer.subject.line
    )
    for index, move in enumerate(answer.line[: 1 if is_row else len(answer.subject.line)]):
        there = analyse(played(view, answer.line[:index]))
        if (move.card or not index) and there.move and not there.as_played(move).grade.sound:
            assert re.search("mistake|doubtful|better to", text), text
