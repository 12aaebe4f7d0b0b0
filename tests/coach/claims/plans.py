"""Sentences about a plan."""

import re
from functools import partial

from tests.coach.claims.differences import gain_holds
from tests.coach.claims.facts import CARD, pile, register, replays, turned_by, value
from tutor.coach.habits.plan import Plan
from tutor.rules import Move
from tutor.rules.finishing import straight_home
from tutor.words.needs import line_of, replayed

PLAN_CLAIMS = []
claim = partial(register, PLAN_CLAIMS)

#: Each way to say that a card waits for another, and what must then be so of their two moves.
LINKS = {
    "needs the @, which lies under the @": lambda leg, first, place: (
        leg.onto == place == under(first)
    ),
    "needs the @, which will lie under the @": lambda leg, first, place: (
        leg.onto == place == under(first)
    ),
    "will lie under the @": lambda leg, first: under(first) == leg.card,
    "needs the @": lambda leg, first: leg.onto == first.card,
    "lies under the @": lambda leg, first: under(first) == leg.card,
    "can go home after the @": lambda leg, first: (
        leg.move.is_home and first.move.is_home and leg.card.suit == first.card.suit
    ),
    "(?:needs a column cleared of|is to take the column left by) the @": lambda leg, first: (
        leg.card.rank == 13 and first.view.column_uncovered_by(first.move).number == leg.move.column
    ),
    "shows once you have taken the @": lambda leg, first: (
        first.card == first.view.top and leg.card in first.view.after(first.move).draws_to_reach()
    ),
    "comes nearer once you have taken the @": lambda leg, first: (
        leg.card in pile(first.view) and first.card == first.view.top
    ),
    "waits for the @": lambda leg, first: True,
}


def under(leg):
    run = column.face_up if (column := leg.view.column_of(leg.card)) else ()
    return run[run.index(leg.card) - 1] if leg.card in run[1:] else None


def one_by_one(words):
    """A run of like links, written out."""

    def spelt(match):
        link = "needs" if "turn" in match[1] else match[1]
        return ", which ".join(f"{link} the {card}" for card in re.findall(CARD, match[2]))

    run = rf"(needs, in turn,|can go home after) (the {CARD}(?:, the {CARD})+ and the {CARD})"
    return re.sub(run, spelt, words)


def leads_back(legs, at, words):
    """The legs named, if ``words`` are true links back from the leg ``at``. Else it is empty."""
    if not words:
        return {at}
    if covered := re.match("must go home, but ", words):
        return legs[at].move.is_home and leads_back(legs, at, words[covered.end() :])
    for earlier, rest in links_from(legs, at, words):
        if named := leads_back(legs, earlier, rest):
            return named | {at}
    return set()


def links_from(legs, at, words):
    """Each earlier leg of which the first link in ``words`` is true, and the words after it."""
    if again := re.match(r"must (?:first leave the pile|move first)(?:, which )?", words):
        yield from ((n, words[again.end() :]) for n in range(at) if legs[n].card == legs[at].card)
    for pattern, holds in LINKS.items():
        if match := re.match(pattern.replace("@", f"({CARD})") + "(?:, which )?", words):
            *between, card = map(value, match.groups())
            for n in range(at):
                true = legs[n].card == card and holds(legs[at], legs[n], *between)
                if "lies under" in pattern:  # Then it does so now, and not only on the way.
                    true = true and legs[0].view.card_under(card) == under(legs[n])
                if true:
                    yield n, words[match.end() :]


def is_needed(view, legs):
    """Whether these card moves reach their goal, and none but the last can be left out."""
    shorter = (legs[:at] + legs[at + 1 :] for at in range(len(legs) - 1))
    return replays(view, legs) and not any(replays(view, each) for each in shorter)


@claim(
    r"(?:(?:To|As one way to) dig out column #, t|T)he @ "
    r"((?:needs|is to|lies|will lie|can go|shows|comes|waits|must)\b.*)"
)
def _(view, plan, number, card, words):
    legs = replayed(view, plan.needed)
    assert (legs[-1].card, turned_by(legs[-1].view, legs[-1].move)) == (card, number)
    main, *branches = one_by_one(words).split("; and the ")
    named = leads_back(legs, len(legs) - 1, main)
    for branch in branches:
        first, rest = branch.split(" ", 1)
        starts = (at for at in named if legs[at].card == value(first))
        named |= set().union(*(leads_back(legs, at, rest) for at in starts))
    return is_needed(view, legs) and named == set(range(len(legs)))


@claim(r"(?:(?:To|As one way to) dig out column #, p|P)lay in turn: (.*)")
def _(view, plan, number, words):
    """The words are played out, by the rules alone."""
    told = []
    for step in words.split("; "):
        form = rf"(.*?) (?:home|on ({CARD})|into column (\d))(?: to reach ({CARD}))?"
        cards, onto, space, reached = re.fullmatch(form, step).groups()
        for card in map(value, cards.split(", ")):
            view = view.drawn_to(card) if card in pile(view) else view
            move = Move(card, view.column_of(value(onto)).number if onto else value(space))
            assert move in view.legal_moves()
            turned, view = turned_by(view, move), view.after(move)
            told.append(card)
        assert not reached or (card in pile(plan.view) and value(reached) in pile(view))
    assert told == [leg.card for leg in plan.needed]
    return turned == number and is_needed(plan.view, replayed(plan.view, plan.needed))


@claim(r"The @ can turn a card in column #")
def _(view, plan, card, number):
    return any(m.card == card and turned_by(view, m) == number for m in view.legal_moves())


@claim(
    r"The goal does not need the @(?:, which is only played on the way"
    r"|, but it lets you play the @ on the way|, but playing it (.*))?"
)
def _(view, plan, card, later, gain):
    first, *rest = plan.essential
    assert first.card == card
    assert first.what != plan.needed[0].what
    assert replays(view, plan.needed)
    if later:
        return not replays(view, rest) and later in [leg.card for leg in rest]
    return not gain or gain_holds(gain, plan, Plan(view, line_of(replayed(view, rest))))


@claim(r"Draw until the @ shows and (?:send it home|put it on the @|put it into column #)")
def _(view, plan, card, onto, space):
    first = next(leg for leg in plan.legs if leg.card == card)
    assert card in view.draws_to_reach()
    assert onto is None or view.column_of(onto)
    return (first.onto, None if onto else first.move.column) == (onto, space)


@claim(r"The goal does not need the draw")
def _(view, plan):
    return plan.move.is_draw and plan.legs[0].card not in pile(view) and replays(view, plan.needed)


@claim(r"Draw until the @ shows")
def _(view, plan, card):
    return card in view.draws_to_reach() and card == plan.essential[0].card


@claim(r"Draw (?:on to the @|on), then (?:move|send|take) the @ .*")
def _(view, plan, shown, card):
    return (plan.legs[0].view.top, plan.legs[0].card) == (shown, card)


@claim(r"Trips are limited, so play the @ while you can")
def _(view, plan, card):
    return view.rules.trips and card in pile(view) and plan.legs[-1].card == card


@claim(r"No card is hidden now, so it is time to clear the pile")
def _(view, plan):
    return not view.hidden and any(leg.card in pile(view) for leg in plan.legs)


@claim(r"No card is hidden, and sending each card home as soon as it can go now wins")
def _(view, plan):
    return not view.hidden and straight_home(view)


@claim(r"The habits see no way to turn a hidden card(?: yet)?")
def _(view, plan):
    return not any(turned_by(view, move) for move in view.legal_moves())


@claim(r"Their last resort is to send the @ home")
def _(view, plan, card):
    return plan.line[-1] == Move(card)
