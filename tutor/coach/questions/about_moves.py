"""Answers about one move: why, why not, is it safe, and why was it refused."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.analysis import Grade
from tutor.coach.explanation import Explanation, why
from tutor.coach.habits.planner import in_pile
from tutor.coach.questions import suggest
from tutor.coach.questions.answer import Answer, Unclear, say
from tutor.coach.questions.meant import (
    from_the_pile,
    likely_moves,
    numbered,
    preferred_first,
    subject_move,
    when_played,
    with_it,
)
from tutor.coach.questions.mentions import CARD, COLUMN, KIND, MOVE_NUMBER, ROW, token_for
from tutor.coach.questions.move_phrases import (
    Wish,
    cards_meant,
    find_wishes,
    legal_moves_meant,
    one_card,
)
from tutor.coach.questions.obstacles import attempt, by_the_rules, place_words, why_not
from tutor.coach.questions.question import Question
from tutor.coach.questions.suggest import offer
from tutor.coach.questions.whereabouts import (
    awaited_by,
    cover_of,
    fits_now,
    needs,
    outcome,
    place_of,
    purposeful,
    safety,
    shows_after,
    steps,
    way,
    where_are,
)
from tutor.rules import DRAW, Card, Move, View
from tutor.rules.cards import join_words, name_cards
from tutor.rules.notation import describe
from tutor.rules.refusals import refusal
from tutor.words.costs import in_games
from tutor.words.grammar import count, lower, sentence
from tutor.words.kinds import kind
from tutor.words.standstill import standstill


def about_move(question: Question) -> Answer:
    """Explain the move that the question describes, or else the one that "that" means."""
    for token in question.mentions(MOVE_NUMBER, ROW):
        move, index = numbered(question, token.sense, token.number or 0)
        return explain(question, move, index)
    wishes = find_wishes(question)
    if not wishes:
        return about_subject(question)
    wish = next((w for w in wishes if w.source and not w.is_draw), wishes[0])
    if wish.target is None and len(wishes) > 1 and question.says("together", "and", "with"):
        wish = replace(wish, target=wishes[-1].target)
    if (index := when_played(question, [wish])) is not None:
        return explain(question, question.game.history[index], index)
    wish = with_it(question, wish)
    answer = _if_left(question, about_wish(question, wish))
    return answer.adding(_twin_instead(question, cards_meant(question.view, wish)))


def _twin_instead(question: Question, cards: list[Card]) -> str:
    """Asked of one card: that the tutor's plan uses its twin, if it does."""
    line = question.hint.line if question.hint and len(cards) == 1 else ()
    used = [move.card for move in line]
    if not line or cards[0] in used or cards[0].twin not in used:
        return ""
    return f"My plan uses the {cards[0].twin.name} instead: {steps(question.view, line)}."


def _if_left(question: Question, answer: Answer) -> Answer:
    """Asked whether to leave a card: say so first, since the rest is about playing it."""
    card = next((move.card for move in answer.moves if move.card), None)
    if not (question.says("leave") and card and question.hint and answer._thread.explained):
        return answer
    if any(move.card == card for move in question.hint.line):
        return answer.opening(f"I would play the {card.name}, not leave it.")
    return answer.opening(f"You can leave the {card.name} for now.")


def about_subject(question: Question) -> Answer:
    """A question that names no move."""
    subject, view = subject_move(question), question.view
    drawn = subject.move == DRAW and subject.index is not None and not question.looks_back
    # After a plan for a card, "can it move?" is about the card and not about the plan's first draw.
    drawn = drawn or (subject.move == DRAW and question.says("can") and not question.says("draw"))
    if subject.cards and (subject.move is None or drawn):
        return about_wish(question, Wish(token_for(subject.cards[0])))
    if subject.move is not None:
        answer = explain(question, subject.move, subject.index)
        if question.after and len(line := question.thread.line) > 1 and subject.index is None:
            answer = answer.opening(
                f"That way starts with this move. {outcome(view, line, 'In all it')}".strip()
            )
        card = next(iter(subject.cards), None)
        home = isinstance(subject.move, Move) and subject.move.is_home
        if card and question.says("safe") and subject.index is None and not home:
            return answer.adding(safety(view, card))
        return answer
    if question.looks_back:
        return say("You have not played a move yet.", follow_ups=[suggest.WHAT_NOW])
    return about_hint(question)


def about_wish(question: Question, wish: Wish) -> Answer:
    view = question.view
    if wish.is_draw:
        return explain(question, DRAW)
    moves = likely_moves(question, view, wish)
    if wish.source is None:
        return _about_place(question, wish, moves)
    cards = cards_meant(view, wish)
    movable = [card for card in cards if any(move.card == card for move in moves)]
    puzzled = question.says("refused") or (question.says("can") and question.says("not"))
    if question.says("safe") and (wish.target is None or wish.target.sense in ("home", "up")):
        ready = [card for card in cards if Move(card) in view.legal_moves()]
        if ready or not movable or not question.says("move", "play"):
            return _about_safety(question, ready or cards)
    if not movable:
        return _not_now(question, wish, cards)
    # Of twins, the one that cannot move is the puzzle. If both can, the learner has to choose.
    able = {move.card for move in legal_moves_meant(view, wish)}
    stuck = [card for card in cards if card not in able] if puzzled else []
    if stuck:
        can = f"{sentence(name_cards(movable))[:-1]} can move."
        return _not_now(question, wish, stuck).adding(can)
    if wish.source.sense == KIND:
        movable = [preferred_first(question, view, moves)[0].card or movable[0]]
    card = one_card(question, wish.source, movable)
    return _about_places(question, [move for move in moves if move.card == card])


def _about_safety(question: Question, cards: list[Card]) -> Answer:
    view = question.view
    reading = f"Is it safe to send {name_cards(cards[:2], 'or')} home?"
    if len(cards) == 1 and Move(cards[0]) in view.legal_moves():
        answer = explain(question, Move(cards[0])).opening(safety(view, cards[0]))
        return replace(answer, reading=reading)
    said = []
    for card in cards:
        if view.is_home(card):
            said.append(f"The {card.name} is already home.")
            continue
        refused = refusal(view, Move(card))
        said.append(safety(view, card) + (f" {refused.text}" if refused else ""))
    return say(*said, reading=reading, cards=cards)._noting(habit="home")


def _about_places(question: Question, moves: list[Move]) -> Answer:
    """Explain the best of a card's legal moves, and offer the others."""
    view = question.view
    first, *others = preferred_first(question, view, moves)
    answer = explain(question, first)
    if question.says("can", "allowed", "refused") and not question.says("should", "good", "why"):
        answer = answer.opening("The rules allow that.")
    elif question.says("refused") or (question.says("can") and question.says("not")):
        answer = answer.opening(f"You can {lower(describe(view, first))}: the rules allow it.")
    if question.says("must"):
        answer = answer.opening("You never have to make a move.")
    if not others:
        return answer
    also = join_words((lower(describe(view, move)) for move in others), "or")
    offers = (*(offer(view, move) for move in others), *answer.follow_ups)
    return replace(answer, moves=(first, *others), follow_ups=offers).adding(
        f"You could also {also}."
    )


def _about_place(question: Question, wish: Wish, moves: list[Move]) -> Answer:
    if len({move.card for move in moves}) == 1:
        return _about_places(question, moves)
    if moves and wish.target and wish.target.card:
        return _about_places(question, moves)
    if moves:
        raise Unclear("Do you mean one of these?", *(offer(question.view, move) for move in moves))
    if wish.target and wish.target.card and wish.target.card.rank:
        name = wish.target.card
        return say(f"{sentence(f'{name.one} {name.takes}')} None can move there now.")
    return say("No card can go there now.", follow_ups=[suggest.WHAT_NOW])


def _not_now(question: Question, wish: Wish, cards: list[Card]) -> Answer:
    """A card that cannot make the move: why not, and when it can."""
    view, source = question.view, wish.source
    assert source is not None
    if not cards:
        one_card(question, source, cards)
    place = place_words(wish)
    name = str(source.card) if source.card and len(cards) > 1 else cards[0].name
    reading = f"Can the {name} {f'go {place}' if place else 'move'}?"
    for under in wish.target.card.cards if wish.target and wish.target.card else ():
        if (card := cover_of(view, under)) and card in cards:
            lies = f"The {card.name} already lies on the {under.name}, which is allowed."
            asked = f"Is the {card.name} all right on the {under.name}?"
            return say(lies, needs(view, card), cards=[card], reading=asked)
    if later := from_the_pile(question, view, wish):
        draws, there, move = later
        assert move.card is not None
        shows = f"The {move.card.name} is in the pile, and shows {shows_after(view, draws)}."
        passed = _when_passed(question, move.card)
        answer = explain(question, move, view=there).opening(passed or "", shows)
        if move.card in view.turned and view.top and question.says("can", "refused", "allowed"):
            top = f"Only the top card of the pile can be played, and that is the {view.top.name}."
            answer = answer.opening(top)
        return replace(answer, line=(*draws, *answer.line), moves=(move,))
    if len(cards) > 1 and set(cards) <= set(view.unknown_cards()):
        return say(
            f"No {source.card} is in sight, and only a face-up card can be played.",
            by_the_rules(wish),
            reading=reading,
        )
    said = [why_not(view, wish, card) for card in cards]
    if cards[1:] and source.card and source.card.rank and wish.target is None:
        said.insert(0, sentence(f"{source.card.one} {source.card.goes_on}"))
    if len(cards) == 1 and (passed := _when_passed(question, cards[0])):
        said, reading = [passed, where_are(view, cards)], f"Should I have played the {name}?"
    else:
        for card in [card for card in cards if not view.is_home(card)][:2]:
            said += [where_are(view, [card])] * (in_pile(view, card) and card != view.top)
            said.append(_instead(view, wish, card))
        if view.top in cards and view.can_draw and not fits_now(view, view.top):
            said.append(f"Leave the {view.top.name} for now. {_for_now(question)}")
    tried = list(filter(None, [attempt(view, wish, cards[0])]))
    return say(*dict.fromkeys(said), reading=reading, cards=cards, moves=tried)._noting(
        about=tuple(cards),
        needed=awaited_by(view, cards[0], home=place == "home"),
        because=(
            by_the_rules(replace(wish, source=token_for(cards[0]))) or needs(view, cards[0]),
            why_not(view, wish, cards[0]) * bool(wish.target),
        ),
    )


def _for_now(question: Question) -> str:
    return f"My advice: {lower(question.hint.briefly)}" if question.hint else ""


def _when_passed(question: Question, card: Card) -> str | None:
    """Whether ``card`` had a place when it last showed on the pile, if the question looks back."""
    positions, history = question.game.positions, question.game.history
    for index in reversed(range(len(history) if question.looks_back else 0)):
        view = positions[index].view
        if view.top == card and history[index].is_draw and not standstill(view):
            if not any(move.card == card for move in view.legal_moves()):
                return f"When the {card.name} last showed it had nowhere to go: you missed nothing."
            drew = question.analysis(view).of(DRAW)
            was = "was sound" if drew.grade.sound else f"cost {in_games(drew.cost.value)}"
            return f"The {card.name} had a place at move {index + 1}. Drawing past it {was}."
    return None


def _instead(view: View, wish: Wish, card: Card) -> str:
    """What can be done with a card that cannot do as asked."""
    if own := legal_moves_meant(view, Wish(token_for(card))):
        return f"You could {join_words((lower(describe(view, move)) for move in own), 'or')}."
    if wish.source and wish.target and wish.target.card:
        for move in legal_moves_meant(view, Wish(wish.target, token_for(card))):
            return f"The other way round is allowed: {lower(describe(view, move))}."
    if card in view.unknown_cards():
        return ""
    if line := way(view, card, home=bool(wish.target and wish.target.sense in ("home", "up"))):
        return f"There is a way to move the {card.name}: {steps(view, line)}."
    if wish.target is None:
        return needs(view, card)
    if wish.target.sense in ("home", "up") and not view.is_next_home(card):
        first = Card(view.home[card.suit] + 1, card.suit)
        return f"The {first.name} {place_of(view, first)}."
    told = kind(card).goes_on in why_not(view, wish, card)
    return "" if told else f"The {card.name} {kind(card).goes_on}."


def explain(
    question: Question, move: Move | str, index: int | None = None, view: View | None = None
) -> Answer:
    """What ``why`` says of a move now, at ``index`` in the history, or on a later ``view``."""
    game, setting = question.game, question.setting
    table = view or (game.position if index is None else game.positions[index])
    told = why(table, move, habits=setting.habits, solver=setting.solver and view is None)
    # Where a move costs nothing its chance teaches nothing, so that waits for a "why?".
    priced = told.better is not None or question.says("odds", "win", "percent", "cost", "winnable")
    headline, *rest = (text for text in told.paragraphs if priced or text != told.odds)
    before = view or (question.view if index is None else game.positions[index].view)
    if told.legal and told.move and (shows := _uncovered(before, told.move)):
        rest.insert(1, "" if shows.name in " ".join(rest) else f"It uncovers the {shows.name}.")
    reading = f"Should I {lower(told.words)}?"
    offers = [suggest.WHAT_THEN, suggest.WHAT_ELSE] if view is None else []
    if index is not None:
        which = "Your last move" if index == len(game.history) - 1 else f"Move {index + 1}"
        headline = f"{which} was to {lower(told.words)}. {headline}"
        reading, offers = f"Was move {index + 1} a good move?", [suggest.WHAT_NOW]
    elif told.legal:
        headline = f"{told.words}? {headline}"
    else:
        reading, offers = "Why is that move not allowed?", [suggest.WHAT_NOW]
    now = index is None
    answer = say(
        headline,
        *rest,
        reading=reading,
        moves=[told.move] if told.move else [],
        solver=told.solver,
        cards=told.cards if now else (),
        line=told.line if now else (),
        follow_ups=offers,
    )
    card = told.move.card if told.move else None
    lead = next((reason.text for reason in told.reasons), "")
    return answer._noting(
        index=index,
        about=(card,) if card else (),
        explained=True,
        habit=_habit_behind(before, told),
        gist=f"{headline} {next(iter(told.costs), lead) if told.better else lead}".strip(),
        because=() if told.legal or not card else (needs(question.view, card),),
    )


def about_refusal(question: Question) -> Answer:
    """Why the move that was named, or else the last one tried, is not allowed."""
    if question.mentions(CARD, KIND, COLUMN, "draw") or (question.after and find_wishes(question)):
        return about_move(question)
    if (refused := question.setting.refused) is not None:
        return explain(question, refused)
    if question.subject.cards and question.subject.index is None:
        return about_subject(question)
    text = "I have not just seen a move refused. Name the card and its place, and I will say why."
    ends = [column.last for column in question.view.columns if column.last]
    misfits = [(a, b) for a in ends for b in ends if a != b and not a.fits_on(b)]
    examples = [f"Why can't the {a.name} go on the {b.name}?" for a, b in misfits[:1]]
    rule = "A card goes on one that is one rank higher and of the other colour."
    return say(text, rule, follow_ups=[*examples, "Which cards go on which?"])


def about_hint(question: Question) -> Answer:
    """Why the tutor's move is its move."""
    if question.hint is None:
        return no_move(question)
    return explain(question, question.hint.move)


def no_move(question: Question) -> Answer:
    """What there is to say of a game that is won or stuck."""
    over = standstill(question.view)
    if question.game.won:
        return say(over, follow_ups=["How did I play?"])
    offers = [suggest.WENT_WRONG, suggest.HOW_FAR_BACK]
    return say(f"{over} So this game is lost. Undo, or take a new deal.", follow_ups=offers)


def was_it_a_mistake(question: Question) -> Answer:
    """One move of the history, explained."""
    answer = about_move(question)
    if (index := answer._thread.index) is not None:
        view = question.game.positions[index].view
        if standstill(view):
            answer = replace(answer, paragraphs=(stuck_before(index),))
        elif question.tokens[0].sense in ("was", "is") and question.says("mistake", "bad", "wrong"):
            grade = question.analysis(view).of(question.game.history[index]).grade
            verdict = "Yes." if grade is Grade.MISTAKE else "No." * grade.sound
            answer = answer.opening(verdict * (not question.says("good", "or", "not")))
    return replace(answer, follow_ups=(suggest.WENT_WRONG,)) if question.game.history else answer


def stuck_before(index: int) -> str:
    return (
        f"Move {index + 1} was no mistake, and no other would have helped: you were stuck before "
        "it. If anything went wrong, it was earlier."
    )


def how_to_mend(question: Question) -> Answer:
    """Whether a move that was played needs putting right, and how that can be done."""
    game, view = question.game, question.view
    if question.after and question.thread.index is None and question.subject.cards:
        card = question.subject.cards[0]
        if not any(move.card == card for move in game.history[-1:]):
            offers = suggest.how_to_free(card), "How does undo work?", suggest.WENT_WRONG
            raise Unclear("Do you mean one of these?", *offers)
    if not game.history:
        return say("You have not played a move yet.", follow_ups=[suggest.WHAT_NOW])
    index = when_played(question, find_wishes(question)) if question.mentions() else None
    index = question.subject.index if index is None else index
    index = len(game.history) - 1 if index is None else index
    move, before = game.history[index], game.positions[index].view
    reading = f"Can I put move {index + 1} right?"
    if standstill(before):
        return say(stuck_before(index), reading=reading, follow_ups=[suggest.HOW_FAR_BACK])
    said = [
        f"Yes: undo {count(len(game.history) - index, 'move')}, and you are back where you chose "
        f"to {lower(describe(before, move))}."
    ]
    origin = before.column_of(move.card)
    if origin and (back := Move(move.card, origin.number)) in view.legal_moves():
        said.append(f"Or {lower(describe(view, back))}, where it came from.")
    if question.analysis(before).of(move).grade.sound:
        said.append("There is no need, though: the odds show no clear cost in that move.")
    elif better := question.analysis(before).move:
        said.append(f"I would {lower(describe(before, better))} there.")
    answer = say(*said, moves=[move], reading=reading, follow_ups=[suggest.CHANCES])
    return answer._noting(index=index)


def _uncovered(view: View, move: Move) -> Card | None:
    """The face-up card that ``move`` leaves at the end of its column."""
    run = column.face_up if (column := view.column_of(move.card)) else ()
    return run[run.index(move.card) - 1] if move.card in run[1:] else None


def _habit_behind(view: View, told: Explanation) -> str:
    """The habit that has most to say of a move, or "pile" for a pile card that only fits."""
    if not told.reasons or told.move is None:
        return ""
    if told.better and not purposeful(view, [told.move]):
        return "twin"
    reason = min(told.reasons, key=lambda each: each.weight) if told.better else told.reasons[0]
    idle = told.move.card == view.top and told.move.column and reason.weight <= 0
    return "pile" if idle and reason.habit != "empty" else reason.habit
