"""A follow-up spelt out in full, from the answer before it."""

from __future__ import annotations

from itertools import pairwise

from tutor.coach.questions.answer import Answer, Unclear
from tutor.coach.questions.intents import likelihoods, read
from tutor.coach.questions.mentions import (
    CARD,
    COLUMN,
    KIND,
    MOVE_NUMBER,
    ROW,
    SORT,
    Token,
    token_for,
)
from tutor.coach.questions.move_phrases import Wish, cards_meant, column_named, find_wishes
from tutor.coach.questions.question import Question
from tutor.coach.questions.replies import replies
from tutor.coach.questions.whereabouts import empties, purposeful
from tutor.coach.questions.words import ORDINALS, STOP
from tutor.rules import Card
from tutor.rules.cards import KING
from tutor.words.kinds import CardName
from tutor.words.lines import legs

_NAMES = (CARD, KIND, COLUMN, MOVE_NUMBER, ROW, "top-card", "last")
#: What a question about the whole pile comes to when it names a card.
_OF_NAMED_CARDS = {"pile.left": "pile.reach", "pile.seen": "where.find", "pile.useful": "where"}
_THEY = ("they", "them", "those", "these", "one", "either", "any")


def in_context(intent: str, question: Question) -> tuple[str, Question]:
    """The intent that fits the table, and the question with "the other one" spelt out."""
    if question.mentions(ROW) and intent.startswith("follow"):
        return "move", question
    if question.says("reversed") and (turned_round := _turned_round(question)):
        return "what-if", question.with_tokens(turned_round)
    if question.says("other"):
        intent, question = _with_the_other(intent, question)
    if intent == "follow.same" and question.setting.after:
        intent, question = _the_same_for(question)
    if intent in ("move", "where", "compare") and (placed := _it_onto(question)):
        return "move", question.with_tokens(placed)
    if intent == "compare" and (places := _between_places(question)):
        return intent, question.with_tokens(places)
    if intent in ("move", "move.refused", "where"):
        intent, question = _with_the_one_under(intent, question)
    suit_alone = question.mentions(SORT) and not question.mentions(*_NAMES)
    if suit_alone and question.after and question.says("instead"):
        intent, question = _the_same_for(question)
    if question.mentions(*_NAMES) or not question.after:
        return _on_this_table(intent, question), question
    return _of_the_last_answer(intent, question, question.after)


def with_the_one(question: Question) -> Question:
    """The question with a name for "the red one", or for "the last one" of a list."""
    tokens, spoken = question.tokens, question.subject.cards[:1]
    for at, (word, noun) in enumerate(pairwise(tokens) if question.after else ()):
        row = (ORDINALS | {"top": 1, "last": -1}).get(word.text)
        if noun.text != "one":
            continue
        if row and question.thread.intent == "best.list":
            named = Token(f"option {row}", ROW, number=row)
        elif word.sense == SORT and word.card and spoken and not question.mentions():
            name = word.card._replace(rank=spoken[0].rank)
            named = Token(str(name), CARD, name)
        else:
            continue
        return with_the_one(question.with_tokens([*tokens[:at], named, *tokens[at + 2 :]]))
    return question


def needed_named(question: Question) -> list[Token]:
    """The cards that "which ace do I need?" picks out of those just said to be needed."""
    if not (question.after and question.says("which") and question.says("need", "must")):
        return []
    named = [card for token in question.mentions() if token.card for card in token.card.cards]
    return [token_for(card) for card in question.thread.needed if card in named]


def _it_onto(question: Question) -> list[Token]:
    """The move in "which king does it go on?"."""
    senses = [token.sense for token in question.tokens if token.sense != STOP]
    places, cards = question.mentions(), question.subject.cards
    if len(places) == 1 and cards and senses[-1] == "onto" and "it" in senses:
        return [token_for(cards[0]), Token("onto", "onto"), places[0]]
    return []


def _between_places(question: Question) -> list[Token]:
    """The two moves in "which 8 is better?", when it is a 7 that has the choice."""
    view, names = question.view, question.mentions(*_NAMES)
    if len(names) != 1 or not names[0].card or not question.says("which"):
        return []
    kind, moves = names[0].card.cards, view.legal_moves()
    spoken = question.subject.cards[:1] if question.after else ()
    idle = not any(move.card in kind for move in purposeful(view, moves))
    for card in (*spoken, *(move.card for move in moves if idle)):
        ends = [view.columns[m.column - 1].last for m in moves if m.card == card and m.column]
        if (places := [end for end in ends if end in kind])[1:]:
            return read(f"should I put {card} on {places[0]} or {places[1]}")
    return []


def _with_the_one_under(intent: str, question: Question) -> tuple[str, Question]:
    """The question with a name for "the card under the queen"."""
    tokens, view = question.tokens, question.view
    senses = [token.sense for token in tokens]
    for at in range(len(tokens)):
        if senses[at : at + 4] == ["card", "under", "the", CARD]:
            covers = cards_meant(view, Wish(tokens[at + 3]))
            piles = view.turned, *(column.face_up for column in view.columns)
            under = [a for pile in piles for a, b in pairwise(pile) if a and b in covers]
            if len(under) != 1:
                return "where.under", question
            return intent, question.with_tokens(
                [*tokens[:at], token_for(under[0]), *tokens[at + 4 :]]
            )
    return intent, question


def _on_this_table(intent: str, question: Question) -> str:
    view, columns = question.view, question.mentions(COLUMN)
    names = [token.card for token in question.mentions() if token.card]
    if intent == "compare" and columns[1:] and not names:
        return "plan.column"
    several = any(t.plural or (t.sense == SORT and not names) for t in question.tokens)
    if several and intent in ("pile.left", "pile.seen"):
        return "where.find"
    if names and intent in _OF_NAMED_CARDS:
        return _OF_NAMED_CARDS[intent]
    senses = [token.sense for token in question.tokens]
    if (
        intent == "plan.free"
        and (CARD, "block") in pairwise(senses)
        and senses[0] in ("what", "is")
    ):
        return "where.under"
    ordered = intent == "move" and question.says("before") and not question.looks_back
    if ordered and sum(bool(w.source and w.source.card) for w in find_wishes(question)) > 1:
        return "compare.order"
    if intent == "rule.luck" and question.says("this"):
        return "winnable.start"
    if intent == "plan" and (names or columns) and not question.says("then"):
        return "plan.free"
    if intent == "compare" and names and all(name.rank == KING for name in names):
        kings = [move for move in view.legal_moves() if move.card and move.card.rank == KING]
        for_a_space = question.says("space", "empty", "there", COLUMN) and not question.looks_back
        for_a_space = for_a_space or empties(view, question.supposed)
        return "plan.king" if for_a_space and not purposeful(view, kings) else intent
    # "What if I get a black 9?" is about a card to come, not about a move.
    hoped = question.mentions()[:1] == question.mentions(KIND)[:1] and len(names) == 1
    comes = question.says("draw", "turn", "reach", "have", "next", "under", "see")
    comes = comes and not question.says("send", "then")
    supposed = intent == "what-if" or (intent == "pile.reach" and question.says("if"))
    return "plan.use" if supposed and hoped and comes else intent


def _of_the_last_answer(intent: str, question: Question, after: Answer) -> tuple[str, Question]:
    """A follow-up that names nothing."""
    bare = intent == "move" and not question.looks_back and not question.says("draw")
    if (bare or intent == "follow.here") and not after.moves and not question.thread.about:
        if after.topic == "rule" and after.follow_ups:
            tokens = read(after.follow_ups[0])
            return next(iter(likelihoods(tokens))), question.with_tokens(tokens)
        if bare and after.topic in ("winnable", "progress", "mistake"):
            return "move.simply", question
    if intent == after.topic == "compare" and not after.moves[1:] and not question.says("draw"):
        return intent, question.with_tokens(question.thread.tokens)
    last_two = list(dict.fromkeys(move.card for move in reversed(question.thread.told)))[:2]
    if intent == "compare" and question.says("which") and not after.moves[1:] and last_two[1:]:
        one, other = (token_for(card) if card else Token("draw", "draw") for card in last_two)
        return intent, question.with_tokens([other, Token("or", "or"), one])
    if after.topic == "what-if" and intent in ("compare", "move.sure") and question.thread.line:
        return "what-if.worth", question
    if intent == "move.refused" and question.says("why") and not question.says("home", "up"):
        return "follow.not" if after.topic == "move" else intent, question
    if intent in ("rule.odds", "pile.chance") and len(question.tokens) < 6:
        if after.topic == "winnable" and question.says("it"):
            return "winnable", question
        if question.thread.needed and not question.says("usually", "win", "deal", "game"):
            return "pile.chance", question
    if intent == "progress.next" and after.topic == "winnable" and question.says("it", "odds"):
        return "plan", question
    if intent == "best" and after.topic in ("best", "move") and question.says("better"):
        return "move.sure", question
    unplayed = after.moves[:1] if question.thread.index is None else ()
    if intent in ("mistake.mend", "rule.undo") and any(move.is_home for move in unplayed):
        return "rule.take-back" if question.says("back", "take-back") else "rule.undo", question
    they = any(token.text in _THEY for token in question.tokens)
    listed = question.thread.intent in ("pile.left", "pile.seen") and not question.thread.needed
    if intent == "pile.useful" and they and listed and question.says("reach"):
        return "pile.left", question
    if intent == "pile.useful" and they and question.sought and question.says("have", "reach"):
        return "pile.reach", question
    card = next(iter(question.thread.about), None)
    of_it = question.says("it") or (after.topic == "move" and not question.says("i", "my"))
    if card and intent == "plan.blocked" and of_it:
        return "plan.free", question.with_tokens([token_for(card)])
    if card and intent == "where.find" and question.says("column") and not they:
        return intent, question.with_tokens([token_for(card)])
    if question.says("there") and intent == "where.onto" and not question.says("space"):
        return _there(question, after)
    if bare and question.says("good", "should", "better") and not question.says("home", "up"):
        line = question.thread.line
        if any(move.card for move in line) and (line[1:] or after.topic == "pile"):
            return "what-if.worth", question
        if card and after.topic in ("plan", "pile") and not line and not after.moves:
            return "plan.use", question
    if (
        card
        and intent == "where.table"
        and len(question.tokens) < 5
        and question.says("which", "where")
    ):
        return "where.find", question
    in_column = card and question.view.column_of(card) and not question.says("draw", "stock")
    theirs = they and question.thread.needed
    if (
        card
        and in_column
        and not theirs
        and intent == "pile.reach"
        and not question.says("card", "how-many")
    ):
        homeward = any(move.is_home for move in after.moves[:1])
        return "plan.home" if homeward else "plan.free", question.with_tokens([token_for(card)])
    return intent, question


def _there(question: Question, after: Answer) -> tuple[str, Question]:
    """What can go in the place just spoken of: a space, a column or a card."""
    view, thread = question.view, question.thread
    space = thread.intent in ("plan.clear", "plan.king") or empties(view, question.supposed)
    if space or any(token.sense == "space" for token in thread.tokens):
        return "plan.king", question
    if named := [token for token in thread.tokens if token.sense == COLUMN]:
        return "where.onto", question.with_tokens([*question.tokens, named[-1]])
    left = [column for move in after.moves[:1] if (column := view.column_of(move.card))]
    if left and after.moves[0] in view.legal_moves() and (card := after.moves[0].card):
        offers = f"What can go on the {card.name}?", f"What is under the {card.name}?"
        raise Unclear("Which place do you mean?", *offers)
    return "where.onto", question


def _the_same_for(question: Question) -> tuple[str, Question]:
    """The question before, asked of what this one names."""
    thread, cards = question.thread, question.mentions(CARD)
    if thread.intent.startswith("rule") and cards and "safe" in (t.sense for t in thread.tokens):
        return "move", question.with_tokens([cards[0], Token("safe", "safe")])
    if question.says("then") and cards and question.after and question.after.line:
        return "what-if", question
    if thread.intent == "rule.word" and not question.mentions(*_NAMES):
        return thread.intent, question
    if thread.intent in replies():
        if carried := carried_over(question):
            if not thread.intent.startswith("compare") or thread.open:
                return thread.intent, question.with_tokens(carried)
        elif replies()[thread.intent].of_card and question.mentions():
            return thread.intent, question
    return "follow.same", question


def _turned_round(question: Question) -> list[Token]:
    """The card moves just spoken of, last first."""
    if not question.after or question.mentions():
        return []
    view = question.view
    moves = [(leg.move, leg.onto) for leg in legs(view, question.thread.line)] or [
        (move, view.columns[move.column - 1].last if move.column else None)
        for move in question.after.moves
        if move in view.legal_moves()
    ]
    said = [
        f"{move.card} {f'on {onto}' if onto else 'to the space' if move.column else 'home'}"
        for move, onto in reversed(moves)
        if move.card
    ]
    return read(f"what if I move {', then '.join(said)}") if said[1:] else []


def _with_the_other(intent: str, question: Question) -> tuple[str, Question]:
    tokens, after = question.tokens, question.after
    senses = [token.sense for token in tokens]
    at, card = senses.index("other"), other_card(question)
    following = senses[at + 1 : at + 2]

    def naming(token: Token) -> Question:
        return question.with_tokens([*tokens[:at], token, *tokens[at + 2 :]])

    if following == [CARD]:
        if card and "onto" not in senses[:at]:
            return intent, naming(token_for(card))
        if after and (name := tokens[at + 1].card) and "onto" not in senses[:at]:
            raise Unclear(
                "Which one do you mean?", *(f"What about the {c.name}?" for c in name.cards)
            )
        return intent, question
    rival = after.moves[1] if after and after.moves[1:] and after.topic != "what-if" else None
    if intent != "follow.other":
        if question.mentions() or following not in (["card"], ["move"], ["way"]):
            return intent, question
        if rival:
            return intent, naming(token_for(rival.card) if rival.card else Token("draw", "draw"))
        return intent, naming(token_for(card)) if card and following == ["card"] else question
    if card and after and after.topic != "compare" and following != ["move"]:
        if question.says("why"):
            return "move", question.with_tokens([token_for(card)])
        asked = any(token.card for token in question.thread.tokens)
        if asked or any(move.card == card for move in question.view.legal_moves()):
            return "follow.same", question.with_tokens([token_for(card)])
    return intent, question


def other_card(question: Question) -> Card | None:
    """The card that "the other one" means: the twin, or the rank's other card in sight."""
    view, subject = question.view, question.subject.cards
    named = [token.card for token in question.mentions(CARD) if token.card]
    asked = [token for token in question.thread.tokens if question.after and token.card]
    spoken = [*subject[:1], *(card for t in asked for card in cards_meant(view, Wish(t)))]
    ends = [view.columns[m.column - 1].last for m in question.thread.told[-1:] if m.column]
    spoken += [*filter(None, ends), *question.thread.needed] if question.after else []
    card = next((card for card in spoken if not named or card in named[0].cards), None)
    if card is None:
        return None
    unseen = view.unknown_cards()
    moving = {move.card for move in purposeful(view, view.legal_moves())}

    def distance(other: Card) -> tuple[bool, ...]:
        on_show = other == view.top or view.column_of(other)
        return other not in moving, not on_show, other in unseen, other != card.twin

    others = [c for c in (named[0] if named else CardName(card.rank)).cards if c != card]
    others = [c for c in others if not view.is_home(c) or c == card.twin]
    return min([c for c in others if c in subject] or others, key=distance, default=None)


def carried_over(question: Question) -> list[Token] | None:
    """The question before, with what this one names in place of what that one named."""
    before, view = list(question.thread.tokens), question.view
    new = question.mentions(CARD, KIND, SORT, COLUMN, MOVE_NUMBER)
    places = [
        i
        for i, t in enumerate(before)
        if t.sense in (CARD, KIND, SORT, COLUMN, MOVE_NUMBER, "top-card")
    ]
    if not new or not places:
        return None
    token = new[0]
    alike = [
        i
        for i in places
        if before[i] is question.thread.open
        or (question.thread.open is None and bool(before[i].card) == bool(token.card))
    ]
    same_rank = [
        i for i in alike if (old := before[i].card) and token.card and old.rank == token.card.rank
    ]
    if token.sense == SORT and token.card:  # "the diamond" stands in for the other red card
        suits = {card.suit for one in token.card.cards for card in (one, one.twin)}
        same_rank = [i for i in alike if (old := before[i].card) and old.suit in suits]
    link = question.tokens[: question.tokens.index(token)]
    linked = [
        i for i in alike if _link(link) in ("under", "onto") and _link(before[:i]) == _link(link)
    ]
    if _link(link) == "onto" and not linked and len(places) == 1 and before[places[0]].card:
        return [*before[: places[0] + 1], Token("onto", "onto"), token]
    at = (linked or same_rank or alike or places)[0]
    old = before[at].card
    if old and old.rank and token.card and token.sense == SORT:
        token = Token(token.text, CARD, token.card._replace(rank=old.rank))
    elif old and question.thread.open and token.sense == COLUMN:
        there = [card for card in column_named(view, token).face_up if card in old.cards]
        token = token_for(there[0]) if there else token
    if (
        token.card
        and token.card.rank
        and old
        and old.rank != token.card.rank
        and before[at + 1 : at + 2]
        and at + 1 < len(before)
    ):
        # Another rank cannot share the place: "the 7 on the 8?" and then "and the 4?".
        ends = [
            i
            for i in places
            if i > at and before[i].card and any(t.sense == "onto" for t in before[at:i])
        ]
        before = before[: at + 1] if ends else before
    return [*before[:at], token, *before[at + 1 :]]


def _link(tokens: list[Token]) -> str:
    """The sense of the last word but for "the"."""
    return next((token.sense for token in reversed(tokens) if token.sense not in ("the", "my")), "")
