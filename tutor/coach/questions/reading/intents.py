"""The query that each intent stands for. The intents are the headings in tools/reader/examples/."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from tutor.coach.questions import queries as q
from tutor.coach.questions.facts import facts
from tutor.coach.questions.reading.mentions import CARD, COLUMN, KIND, MOVE_NUMBER, SORT
from tutor.coach.questions.reading.slots import Slots
from tutor.coach.questions.steps import Cards, Step, Zone
from tutor.rules import DECK
from tutor.rules.cards import ACE, KING, SUITS
from tutor.words.lines import cards_of, legs, played

Build = Callable[[Slots], q.Query]
UNCLEAR = "unclear"


def _always(query: q.Query) -> Build:
    return lambda slots: query


def _move(slots: Slots) -> q.Query:
    if slots.numbers(MOVE_NUMBER):
        return _past(slots)
    if _is_choice(slots):
        return q.Compare(slots.steps)
    if (step := slots.step) is None:
        return q.More(q.MoreAspect.SURE) if slots.context.last else q.Choose()
    if isinstance(slots.context.last, q.FillSpace) and _kings(slots.named):
        return q.FillSpace(_kings(slots.sought if slots.kinds else slots.named))
    homeward = step.to is Zone.HOME or (step.to is None and not slots.says("move", "play", "put"))
    if slots.says("safe") and step.cards and homeward:
        return q.AboutMove(Step(step.cards, Zone.HOME), safety=True)
    return q.AboutMove(step)


def _is_choice(slots: Slots) -> bool:
    return any(phrase.alternative for phrase in slots.phrases) and bool(slots.steps[1:])


def _kings(cards: Cards) -> Cards:
    return tuple(sorted(card for card in cards if card.rank == KING))


def _which_was_meant(slots: Slots) -> q.Query | None:
    """ "Which 7?" asks for the 7 that the tutor has just spoken of, not for a choice of sevens."""
    subject, last = slots.subject, slots.context.last
    if not last or len(slots.kinds) != 1 or slots.says(CARD, "space", "better", "best", "first"):
        return None
    if needed := tuple(card for card in subject.needed if card in slots.kinds[0]):
        return q.AboutCard(needed, q.CardAspect.FIND)
    told = set(cards_of(legs(slots.view, subject.line))) & set(slots.kinds[0])
    return q.More(q.MoreAspect.SHOW) if len(told) == 1 and not subject.rival else None


def _refused(slots: Slots) -> q.Query:
    if slots.named:
        return _move(slots)
    return q.AboutMove(slots.refused) if slots.refused else _why(slots)


def _why(slots: Slots) -> q.Query:
    """A card that is only the subject over again, as in "but both are sixes", asks nothing new."""
    spoken = {card.rank for card in slots.subject.cards}
    another = slots.says(CARD) and not spoken >= {card.rank for card in slots.named}
    if slots.named and (another or (slots.says("not") and not slots.says(KIND))):
        return _move(slots)
    return q.AboutMove(slots.refused) if slots.refused else q.More()


def _skip(slots: Slots) -> q.Query:
    step = next((step for step in slots.steps if step.cards), slots.spoken_step)
    return q.SkipMove(step) if step and step.cards else q.Choose(q.ChoiceAspect.OTHER)


def _compare(slots: Slots, order: bool = False) -> q.Query:
    last = slots.context.last
    if not slots.steps and isinstance(last, q.Compare | q.FillSpace):
        return replace(last, order=order) if isinstance(last, q.Compare) else last
    if not slots.steps and last and not slots.subject.rival:
        if slots.pair:
            return q.Compare(slots.pair, order)
        if isinstance(last, q.AboutCard) and slots.subject.needed:
            return q.AboutCard(slots.subject.needed, q.CardAspect.FIND)
    if not order and (meant := _which_was_meant(slots)):
        return meant
    steps = _as_places(slots) or _without_places(slots)
    lone = len(steps) == 1 and len(steps[0].moves(slots.view)) <= 1 and not steps[0].cards[1:]
    if lone and not (order or (last and slots.says("not", "better", "instead", "or"))):
        return q.AboutMove(steps[0])  # "home, or leave it?"
    of_cards = tuple(step for step in steps if step.cards)
    return q.Compare(of_cards if of_cards[1:] else steps, order)


def _as_places(slots: Slots) -> tuple[Step, ...]:
    """In "which six?", where no six can move, the sixes are places for a card that can."""
    view, steps = slots.view, slots.steps
    if len(steps) != 1 or steps[0].to or steps[0].lines(view):
        return ()
    onto = tuple(Step.of(view, move) for move in Step(DECK, steps[0].cards).moves(view))
    return onto if onto[1:] and len({step.cards for step in onto}) == 1 else ()


def _without_places(slots: Slots) -> tuple[Step, ...]:
    """In "two jacks and one queen, which jack?" the queen is only where they go."""
    view = slots.view
    onto = {leg.onto for step in slots.steps for m in step.moves(view) for leg in legs(view, [m])}
    return tuple(s for s in slots.steps if s.to or s.moves(view) or onto.isdisjoint(s.cards))


def _other(slots: Slots) -> q.Query:
    last, subject = slots.context.last, slots.subject
    if isinstance(last, q.AboutCard | q.CardChance) and slots.named:
        return _same(slots)
    undecided = isinstance(last, q.Compare) and not subject.move and slots.says("why")
    if undecided or isinstance(last, q.FillSpace | q.PastMove):
        return q.More()
    if isinstance(last, q.Compare) and not subject.rival:
        rest = (step for step in last.options if not set(step.cards) & set(subject.cards))
        if step := next(rest, Step(subject.others) if subject.others else None):
            return q.AboutMove(step)
    set_against = subject.rival or subject.others or slots.kinds
    if slots.steps and (set_against or slots.steps[0].moves(slots.view)):
        return q.AboutMove(slots.steps[0])
    return q.Choose(q.ChoiceAspect.OTHER)


def _what_if(slots: Slots) -> q.Query:
    """A move that only the line just told makes possible goes on from that line."""
    steps = slots.line() or slots.spoken_line
    if steps and not steps[0].lines(slots.view) and _follows_on(slots):
        steps = slots.line(slots.spoken_line)
    return q.WhatIf(steps, slots.goal) if steps else q.Plan()


def _follows_on(slots: Slots) -> bool:
    """Whether the move named can be played after the line just told."""
    line, step = slots.subject.line, slots.line(slots.spoken_line)[len(slots.spoken_line) :]
    return bool(line and step and step[0].lines(played(slots.view, line)))


def _gain(slots: Slots) -> q.Query:
    """In "can the 9 move after that?" the card is the goal, and the move is the one spoken of."""
    lone = slots.context.last and len(slots.steps) == 1 and not (slots.goal or slots.says("if"))
    if lone and slots.spoken_line and not set(slots.named) & set(slots.subject.cards):
        return q.WhatIf(slots.spoken_line, slots.named)
    if slots.context.last and slots.subject.move and not (slots.named or slots.goal):
        return q.More(q.MoreAspect.GAIN)
    return _what_if(slots)


def _hidden(slots: Slots) -> q.Query:
    return (
        q.AboutCard(slots.sought, q.CardAspect.FIND)
        if slots.kinds
        else q.AboutTable(q.TableAspect.HIDDEN)
    )


def _reversed(slots: Slots) -> q.Query:
    last = slots.context.last
    if isinstance(last, q.WhatIf):
        return q.WhatIf(last.steps[::-1])
    return _compare(slots, order=True)


def _then(slots: Slots) -> q.Query:
    if set(slots.named) <= {move.card for move in slots.subject.line}:
        return q.More(q.MoreAspect.THEN)
    if _follows_on(slots):
        return q.WhatIf(slots.line(slots.spoken_line))
    return _move(slots) if slots.steps else q.AboutCard(slots.named)


def _card(aspect: q.CardAspect, otherwise: q.Query) -> Build:
    def build(slots: Slots) -> q.Query:
        if _is_choice(slots):
            return q.Compare(slots.steps)
        if slots.elliptical and aspect is q.CardAspect.ALL:
            return q.AboutMove(slots.elliptical)
        return q.AboutCard(slots.cards, aspect) if slots.cards else otherwise

    return build


def _sought(aspect: q.CardAspect, otherwise: q.Query) -> Build:
    return lambda slots: q.AboutCard(slots.sought, aspect) if slots.sought else otherwise


def _reach(slots: Slots) -> q.Query:
    pile = slots.view.turned + slots.view.draw_pile
    spoken = slots.subject.cards if slots.says("it") and not slots.kinds else ()
    named = [card for cards in slots.kinds for card in cards]
    options = ([card for card in some if card in pile] for some in (spoken, slots.sought, named))
    cards = tuple(next(filter(None, options), slots.sought))
    return q.AboutCard(cards, q.CardAspect.REACH) if cards else q.AboutPile(q.PileAspect.USEFUL)


def _takes(slots: Slots) -> q.Query:
    ends = [column.last for column in slots.view.columns if column.number in slots.numbers()]
    left = filter(None, map(slots.view.column_of, slots.subject.cards))
    emptied = any(not c.face_down and c.face_up[0] in slots.subject.cards for c in left)
    spaces = isinstance(slots.context.last, q.MakeSpace | q.FillSpace)
    spaces = spaces or (emptied and slots.says("there"))
    step = slots.spoken_step
    spaces = spaces or (step is not None and step.to is Zone.SPACE and not step.lines(slots.view))
    if None in ends or (not slots.named and (spaces or slots.says("space") or not slots.cards)):
        return q.FillSpace()
    refused = step and not step.lines(slots.view)
    onto = next((step.to for step in slots.steps if isinstance(step.to, tuple)), slots.named)
    onto = onto or (slots.place if refused else ()) or slots.cards
    return q.AboutCard(tuple(filter(None, ends)) or onto, q.CardAspect.TAKES)


def _use(slots: Slots) -> q.Query:
    cards = slots.sought if slots.kinds and not slots.says(CARD) else slots.cards
    if slots.kinds[1:] and slots.says("or") and not slots.says(CARD):
        cards = tuple(dict.fromkeys(card for kind in slots.kinds for card in kind))
    return q.AboutCard(cards, q.CardAspect.USE) if cards else q.More()


def _under(slots: Slots) -> q.Query:
    if slots.named or (slots.context.last and slots.says("it", "this") and slots.cards):
        return q.AboutCard(slots.cards, q.CardAspect.UNDER)
    in_pile = slots.view.top and slots.says("top", "top-card", "waste", "stock", "play")
    return (
        q.AboutCard(slots.top, q.CardAspect.UNDER)
        if in_pile
        else q.AboutTable(q.TableAspect.HIDDEN)
    )


def _table(slots: Slots) -> q.Query:
    if slots.numbers():
        return q.AboutTable(q.TableAspect.COLUMN, slots.numbers()[0])
    return q.AboutCard(slots.named) if slots.kinds or slots.says("top-card") else q.AboutTable()


def _home(slots: Slots) -> q.Query:
    of_cards = slots.kinds or (slots.context.last and slots.says("it") and slots.subject.cards)
    if of_cards and not all(map(slots.view.is_home, slots.cards)):
        return q.AboutCard(slots.cards, q.CardAspect.HOME)
    named = {card.suit for t in slots.tokens if t.sense == SORT and t.card for card in t.card.cards}
    return q.HomePiles(tuple(sorted(named)) or SUITS)


def _make_space(slots: Slots) -> q.Query:
    """ "That column" is the one that the move spoken of goes to, or comes from."""
    spoken = (*slots.place, *slots.subject.cards) if slots.context.last and slots.says("it") else ()
    alone = [slots.view.column_of(card) for card in slots.named or spoken if card.rank != KING]
    numbers = slots.numbers() or [c.number for c in alone if c and not c.face_down]
    return q.MakeSpace(next(iter(numbers), None))


def _fill_space(slots: Slots) -> q.Query:
    if (
        slots.kinds
        and _kings(slots.subject.needed)
        and isinstance(slots.context.last, q.AboutCard | q.AboutMove)
    ):
        return _which_was_meant(slots) or q.FillSpace(slots.subject.needed)
    return q.FillSpace(_kings(tuple({c for cards in slots.kinds if len(cards) < 4 for c in cards})))


def _plan(aspect: q.PlanAspect) -> Build:
    """A plan for one card is the way to free it, and a choice of columns is a comparison."""

    def build(slots: Slots) -> q.Query:
        if slots.numbers()[1:]:
            return q.Compare(slots.steps)
        of_card = slots.named if slots.says(CARD, COLUMN, KIND, "deep") else ()
        of_card = () if aspect is q.PlanAspect.HOPE and not slots.says(CARD) else of_card
        if aspect is q.PlanAspect.BLOCKED and slots.context.last and slots.says("it"):
            of_card = of_card or slots.subject.cards
        return q.AboutCard(of_card, q.CardAspect.FREE) if of_card else q.Plan(aspect)

    return build


def _pile(aspect: q.PileAspect) -> Build:
    return lambda s: q.AboutCard(s.sought, q.CardAspect.IN_PILE) if s.kinds else q.AboutPile(aspect)


def _shift(slots: Slots) -> q.Query:
    return q.AboutPile(q.PileAspect.SHIFT, slots.cards)


def _chance(slots: Slots) -> q.Query:
    last, column = slots.context.last, slots.column
    cards = slots.sought if slots.context.last or len(slots.kinds) > bool(slots.cover) else ()
    if isinstance(last, q.CardChance):
        return q.CardChance(cards, column or last.column)
    if isinstance(last, q.AboutCard) and last.aspect is q.CardAspect.UNDER and not column:
        column = next((c.number for c in map(slots.view.column_of, last.cards) if c), None)
    return q.CardChance(cards, column)


def _worry(slots: Slots) -> q.Query:
    ranks = {card.rank for cards in slots.kinds for card in cards}
    of_home = slots.says("home", "up", "balance", "send")
    if not (ranks or of_home) and (slots.uses("red", "black") or slots.says("colour")):
        return q.Worry(q.Concern.COLOURS)
    if ranks == {ACE} or (not ranks and (of_home or slots.says(SORT))):
        return q.Worry(q.Concern.HOME)
    if ranks and not slots.says("space"):
        return q.Worry(q.Concern.CARDS, slots.named)
    if slots.says("trip", "stock", "draw", "times", "waste", "leave"):
        return q.Worry(q.Concern.TRIPS)
    if slots.says("space", "empty"):
        return q.Worry(q.Concern.SPACES)
    return _worry_of_subject(slots) if slots.says("it") else q.Worry()


def _worry_of_subject(slots: Slots) -> q.Query:
    """ "Is that bad?" """
    match slots.context.last:
        case q.AboutMove() | q.WhatIf() | q.Choose() | q.Compare() if slots.subject.move:
            return q.More(q.MoreAspect.DOWNSIDE)
        case q.Outlook() | q.CardChance():
            return q.More(q.MoreAspect.SIMPLY)
        case q.HomePiles():
            return q.Worry(q.Concern.HOME)
        case q.Query() if slots.subject.cards:
            return q.Worry(q.Concern.CARDS, slots.subject.cards)
    return q.Worry()


def _past(slots: Slots, undo: bool = False) -> q.Query:
    """The move with that number, or the latest that fits the words, or else the one spoken of."""
    game, steps = slots.context.game, slots.past_steps
    if numbers := slots.numbers(MOVE_NUMBER):
        return q.PastMove(numbers[0] - 1, undo=undo)
    if slots.context.questioned and not steps:
        return q.AboutMove(Step.of(slots.view, slots.context.questioned))
    history = list(enumerate(zip(game.positions, game.history, strict=False)))
    latest = slots.subject.index if slots.subject.index is not None else len(history) - 1
    rival = slots.says("instead", "or", "better") and len(steps) == 1 and history
    if (
        rival
        and steps[0].moves(then := game.positions[latest].view)
        and not steps[0].fits(then, game.history[latest])
    ):
        return q.PastMove(latest, steps[0], undo)
    for step in sorted(steps, key=lambda step: not step.cards):
        for index, (position, move) in reversed(history):
            if step.fits(position.view, move):
                return q.PastMove(index, next((s for s in steps if s != step), None), undo)
        if step.cards:
            return q.PastMove(None, step)
    return q.PastMove(latest if history else None, undo=undo)


def _mistakes(slots: Slots) -> q.Query:
    spoken = slots.context.last and slots.subject.index is not None
    of_one_move = spoken and slots.says("should-have", "instead")
    return _past(slots) if of_one_move or slots.says(CARD, MOVE_NUMBER) else q.LookBack()


def _fact(name: str, slots: Slots) -> q.Query:
    return q.Fact(name, slots.kinds)


def _define(slots: Slots) -> q.Query:
    return q.Define(slots.terms) if slots.terms else q.More(q.MoreAspect.SIMPLY)


def _here(slots: Slots) -> q.Query:
    """ "And in my game?" after a general answer."""
    last = slots.context.last
    return (last.here if isinstance(last, q.Fact) else None) or q.Choose()


def _same(slots: Slots) -> q.Query:
    """The query before, asked of what this question names."""
    last, named = slots.context.last, slots.named
    if again := _same_of_the_table(slots):
        return again
    if slots.steps and (slots.steps[0].to or isinstance(last, q.WhatIf)):
        return (
            _what_if(slots) if isinstance(last, q.WhatIf) and not slots.elliptical else _move(slots)
        )
    if not named:
        return _move(slots) if slots.steps else q.More()
    if isinstance(last, q.AboutCard):
        seeks = last.aspect in (q.CardAspect.FIND, q.CardAspect.IN_PILE)
        return replace(last, cards=slots.sought if seeks and slots.kinds else named)
    if slots.says("then", "next") and not slots.says("about"):
        return _then(slots)
    of_moves = isinstance(last, q.AboutMove | q.Compare | q.WhatIf | q.FillSpace)
    return _move(slots) if of_moves and slots.steps else q.AboutCard(named)


def _same_of_the_table(slots: Slots) -> q.Query | None:
    match last := slots.context.last:
        case q.Define() | q.Fact() if not slots.kinds and slots.terms:
            return q.Define(slots.terms)
        case q.Fact() if slots.kinds and not slots.says(CARD):
            return replace(last, kinds=slots.kinds)
        case q.CardChance():
            return _chance(slots)
        case q.AboutTable() | q.MakeSpace() if slots.numbers():
            return _table(slots) if isinstance(last, q.AboutTable) else _make_space(slots)
        case q.HomePiles() if not slots.kinds:
            return _home(slots)
        case q.PastMove() if (past := _past(slots)) != last:
            return past
    return None


_NOW, _HOPE = q.Choose(), q.Plan(q.PlanAspect.HOPE)
_ABOUT_THIS_GAME: dict[str, Build] = {
    "move": _move,
    "move.refused": _refused,
    "move.skip": _skip,
    "compare": _compare,
    "compare.order": partial(_compare, order=True),
    "what-if": _what_if,
    "what-if.gain": _gain,
    "best": _always(_NOW),
    "best.list": _always(q.Choose(q.ChoiceAspect.LIST)),
    "best.other": _always(q.Choose(q.ChoiceAspect.OTHER)),
    "best.worst": _always(q.Choose(q.ChoiceAspect.WORST)),
    "best.clue": _always(q.Choose(q.ChoiceAspect.CLUE)),
    "card": _card(q.CardAspect.ALL, _NOW),
    "card.go": _card(q.CardAspect.GO, _NOW),
    "card.takes": _takes,
    "card.find": _sought(q.CardAspect.FIND, q.AboutTable(q.TableAspect.HIDDEN)),
    "card.in-pile": _sought(q.CardAspect.IN_PILE, q.AboutPile()),
    "card.under": _under,
    "card.free": _card(q.CardAspect.FREE, q.Plan(q.PlanAspect.BLOCKED)),
    "card.use": _use,
    "card.reach": _reach,
    "card.chance": _chance,
    "home": _home,
    "table": _table,
    "table.hidden": _hidden,
    "table.counts": _always(q.AboutTable(q.TableAspect.COUNTS)),
    "space.make": _make_space,
    "space.fill": _fill_space,
    "plan": _plan(q.PlanAspect.MOVES),
    "plan.column": _plan(q.PlanAspect.COLUMN),
    "plan.blocked": _plan(q.PlanAspect.BLOCKED),
    "plan.hope": _plan(q.PlanAspect.HOPE),
    "pile.left": _pile(q.PileAspect.LEFT),
    "pile.next": _pile(q.PileAspect.NEXT),
    "pile.seen": _pile(q.PileAspect.SEEN),
    "pile.useful": _pile(q.PileAspect.USEFUL),
    "pile.shift": _shift,
    **{f"outlook.{aspect.name.lower()}": _always(q.Outlook(aspect)) for aspect in q.OutlookAspect},
    "worry": _worry,
    "past": _past,
    "past.undo": partial(_past, undo=True),
    **{f"back.{aspect.name.lower()}": _always(q.LookBack(aspect)) for aspect in q.LookBackAspect},
    "back.mistakes": _mistakes,
    **{
        f"more.{name.lower()}": _always(q.More(q.MoreAspect[name]))
        for name in ("SIMPLY", "SHOW", "DOWNSIDE", "SURE", "THANKS")
    },
    "more.why": _why,
    "more.then": _then,
    "follow.other": _other,
    "follow.same": _same,
    "follow.here": _here,
    "follow.reversed": _reversed,
    "define": _define,
    UNCLEAR: _always(q.Unclear()),
}


@cache
def intents() -> dict[str, Build]:
    """Every intent, with one for each fact."""
    return _ABOUT_THIS_GAME | {f"rule.{name}": partial(_fact, name) for name in facts()}
