"""Answers about one move: whether the rules allow it, and whether it is good."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.analysis import Candidate
from tutor.coach.judgement import price
from tutor.coach.questions import queries as q
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.answers import card_facts as facts
from tutor.coach.questions.answers.line_facts import POOR, consequence, effects, opens, tell_way
from tutor.coach.questions.answers.situation import Situation
from tutor.coach.questions.steps import Step, Zone
from tutor.coach.questions.subject import Subject
from tutor.coach.ways import Way, graded, way_to_move
from tutor.rules import DRAW, Card, Move, View
from tutor.rules.cards import ACE, CHILDREN, KING, join_words, name_cards
from tutor.rules.reach import Line
from tutor.rules.refusals import cannot_pick_up, refusal
from tutor.words.kinds import kind
from tutor.words.lines import legs, played

WHY, THEN = q.More(q.MoreAspect.WHY), q.More(q.MoreAspect.THEN)
WHAT_ELSE = q.Choose(q.ChoiceAspect.OTHER)


def about_move(query: q.AboutMove, here: Situation) -> Answer:
    step, view = query.step, here.view
    if moves := step.moves(view):
        answer = judge(here, moves, query.form)
    elif step.cards:
        # A move that cannot be played is neither a good one nor a bad one.
        answer = cannot(here, step)
        later = _ends_in(view, answer.line, step)
        if later and query.form is not q.Form.CAN:
            way = graded(here.analysis, answer.line)
            answer, later = answer.opening(_worth_the_way(way)), not way.fault
        answer = replace(answer, yes=None if query.form is q.Form.BAD else False, later=later)
    else:
        refused = refusal(view, DRAW)
        return say(refused and refused.text, yes=False, advice=here.advice)
    if not query.safety or view.is_home(card := (*answer.subject.cards, *step.cards)[0]):
        return answer
    safe = view.is_safe(card)
    risk = (
        " But by the odds that risk costs little or nothing here."
        if answer.yes and not safe and here.analysis.choice and here.ranked(moves)[0].grade.sound
        else ""
    )
    return answer.opening(
        facts.safety(view, card) + risk, yes=safe if safe == bool(answer.yes) else None
    )


def _ends_in(view: View, line: Line, step: Step) -> bool:
    return bool(line) and step.fits(played(view, line[:-1]), line[-1])


def _worth_the_way(way: Way) -> str:
    """The verdict on a move that others have to prepare."""
    if way.fault:
        return "It is not worth going for now."
    turns = any(leg.turns for leg in legs(way.view, way.line))
    if way.planned or turns or opens(way.view, way.line):
        return "It is worth playing when you get to it."
    return "It does no clear harm when you get to it, but by itself it turns no hidden card."


def judge(here: Situation, moves: list[Move], form: q.Form = q.Form.OPEN) -> Answer:
    """The best of some legal moves, with its grade, its reasons, and a word on the runner-up."""
    if here.analysis.choice is None:
        said = f"You can {here.do(moves[0])}, but it leads nowhere."
        subject = Subject(tuple(filter(None, [moves[0].card])))
        done = consequence(here.view, (moves[0],))
        return say(said, done, yes=form is q.Form.CAN or None, advice=here.advice, subject=subject)
    first, *others = here.ranked(moves)
    good, verdict = _verdict(here, first, form)
    rival = next((each for each in others if not each.pointless), None)
    explanation = here.explain(first.move)
    return say(
        verdict,
        reasons(here, first.move),
        _runner_up(here, first, rival) if rival else "",
        yes=True if form is q.Form.CAN else good,
        advice=_own_choice(here, first),
        offers=(WHY, THEN, WHAT_ELSE),
        moves=(first.move, rival.move) if rival else (first.move,),
        cards=explanation.cards,
        line=explanation.line,
        subject=subject_of(first, rival.move if rival else None),
    )


def _own_choice(here: Situation, candidate: Candidate) -> str:
    if candidate.chosen:
        return ""
    if not candidate.grade.sound:
        return f"It is better to {here.plan}."
    if candidate.move.card and candidate.move in here.choice.line:
        return f"My plan has that move too, a little later. First, {here.do(here.choice.move)}."
    return f"{'My own choice is to' if is_useful(candidate) else 'I would'} {here.plan}."


def subject_of(candidate: Candidate, rival: Move | None = None) -> Subject:
    move, line = candidate.move, candidate.line
    cards = tuple(filter(None, (each.card for each in line)))[:1]
    named = (card for reason in candidate.reasons for card in reason.cards)
    needed = tuple(card for card in named if card in candidate.view.unknown_cards())
    return Subject(cards, move, rival=rival, needed=needed, line=line if move.is_draw else (move,))


def reasons(here: Situation, move: Move, called: str = "") -> str:
    """What speaks for and against a legal move, as Why? tells it."""
    explanation, sound = here.explain(move), here.analysis.of(move).grade.sound
    sides = explanation.gains + explanation.costs if sound else explanation.costs
    return " ".join(sides) or consequence(here.view, (move,), called)


def is_useful(candidate: Candidate) -> bool:
    """Whether the move is sound, and more speaks for it than against it."""
    weight = sum(reason.weight for reason in candidate.reasons)
    return candidate.grade.sound and not candidate.pointless and weight > 0


def _verdict(here: Situation, candidate: Candidate, form: q.Form) -> tuple[bool | None, str]:
    """Whether the move is good, if that is clear, and the sentence that says so."""
    move = here.do(candidate.move)
    if candidate.chosen and candidate.move != here.analysis.move:
        return True, f"You can {move}: it comes to the same as the move that I would play."
    if candidate.chosen:
        return True, f"You can {move}, and it is the move that I would play."
    if not candidate.grade.sound and here.analysis.as_played(candidate.move).grade.sound:
        return None, here.explain(candidate.move).headline
    if not candidate.grade.sound:
        poor, cost = POOR[candidate.grade], price(candidate.cost)
        if form is q.Form.CAN:
            return False, f"You can {move}, but it is {poor}. {cost}"
        return False, f"It is {poor} to {move}, though the rules allow it. {cost}"
    if is_useful(candidate) or (candidate.move.card and candidate.move in here.choice.line):
        return True, f"You can {move}, and it is a sound move."
    if candidate.pointless:
        return (False if form is q.Form.GOOD else None), f"You can {move}, but it gains nothing."
    if form is q.Form.GOOD:
        return None, f"There is no need yet to {move}, though it does no clear harm."
    return None, f"You can {move}, and it does no clear harm, but there is no need yet."


def _runner_up(here: Situation, first: Candidate, other: Candidate) -> str:
    also = f"You could also {here.do(other.move)}"
    if other.move in first.same:
        return f"{also}, which comes to the same."
    if not other.grade.sound:
        return f"{also}, but that is {POOR[other.grade]}."
    done = effects(here.view, (other.move,))
    return f"{also}, which {join_words(done) + ' and ' if done else ''}is sound too."


def cannot(here: Situation, step: Step) -> Answer:
    """Why a step cannot be played now, and then how it could be, or what its card can do."""
    view = here.view
    card = max(step.cards, key=lambda c: (facts.hides(view, c), bool(facts.at_stake(view, c))))
    if set(step.cards) <= set(view.unknown_cards()):
        return not_seen(here, step.cards)
    if step.to is None:
        return move_card(here, card)
    if here.analysis.choice and (lines := step.lines(view)):
        way = min((graded(here.analysis, line) for line in lines), key=lambda way: way.effort)
        card = way.line[-1].card or card
        lead = (
            f"The {card.name} fits there, but you must draw to it first: it "
            f"{facts.place_of(view, card)}."
        )
        return tell_way(here, way).opening(lead)
    rule, tried = broken_rule(view, step, card), step.attempt(view, card)
    if view.is_home(card):
        answer = say(rule, advice=here.advice, subject=Subject((card,)))
    elif step.to is Zone.HOME:
        answer = send_home(here, card).adding(_instead_of_home(here, card))
    else:
        answer = move_card(here, card)
        if card in view.draw_pile and _ends_in(view, answer.line, step):
            return answer  # it says where the card is, and no rule is in the way
        answer = answer.opening(
            rule, _uncovering(view, step, card), because=answer.because or (_rule_for(card),)
        )
    return replace(answer, moves=(tried,)) if tried else answer


def _uncovering(view: View, step: Step, card: Card) -> str:
    """What it takes to move the card that lies on the place asked for."""
    places = filter(card.fits_on, step.to) if isinstance(step.to, tuple) else ()
    cover = next(filter(None, (facts.cover_of(view, place) for place in places)), card)
    if cover == card or facts.places_for(view, cover):
        return ""
    return f"The {cover.name} cannot move yet: it {facts.lacks(view, cover)}."


def _instead_of_home(here: Situation, card: Card) -> str:
    legal = Step((card,)).moves(here.view) if here.analysis.choice else []
    moves = [each for each in here.ranked(legal) if not each.pointless]
    return _verdict(here, moves[0], q.Form.CAN)[1] if moves else ""


def broken_rule(view: View, step: Step, card: Card) -> str:
    """The rule that stops ``card`` from going where ``step`` says."""
    to, tried = step.to, step.attempt(view, card)
    out_of_reach = cannot_pick_up(view, card)
    if isinstance(to, tuple) and all(view.is_home(each) and each.suit != card.suit for each in to):
        return f"{facts.where_are(view, to)} Each home pile takes one suit only, from the ace up."
    if to is Zone.SPACE and card.rank != KING:
        return f"Only a king goes into an empty column, not {kind(card).one}."
    if isinstance(to, tuple) and not any(map(card.fits_on, to)) and (out_of_reach or not tried):
        return f"The {card.name} cannot go {step.place}: it {kind(card).goes_on}."
    if refused := out_of_reach or (tried and refusal(view, tried)):
        return refused.text
    if isinstance(to, tuple):
        parents = [place for place in to if card.fits_on(place)]
        fits = f"The {card.name} fits on {name_cards(parents, 'or')}"
        return f"{fits}, but only at the end of a column. {facts.where_are(view, parents)}"
    return "No column is empty." if to is Zone.SPACE else facts.needs(view, card)


def _rule_for(card: Card) -> str:
    if card.rank == ACE:
        return "An ace goes home as soon as it is free."
    if card.rank == KING:
        return "A king has no higher card to lie on, so an empty column is its only place."
    return (
        "In the columns a card goes only on one that is one rank higher and of the other colour, "
        f"and that ends its column. So {kind(card).one} {kind(card).goes_on}, and on nothing else."
    )


def move_card(here: Situation, card: Card) -> Answer:
    """How one card can move: now, after some other moves, or not with the cards seen."""
    view = here.view
    if facts.is_settled_king(view, card) and not facts.places_for(view, card).count("home"):
        queens = CHILDREN[card] if not facts.cover_of(view, card) else ()
        takes = (
            f"The {card.name} {kind(card).takes}. {facts.prospects(view, queens)}" if queens else ""
        )
        subject = Subject((card,), needed=queens)
        return say(facts.needs(view, card), takes, advice=here.advice, subject=subject)
    if moves := Step((card,)).moves(view):
        return judge(here, moves)
    if card in view.unknown_cards():
        return not_seen(here, (card,))
    if view.is_home(card):
        refused = cannot_pick_up(view, card)
        said = (
            refused.text if refused else f"The {card.name} is home, with no place to come back to."
        )
        return say(said, advice=here.advice, subject=Subject((card,)))
    needed, (lead, details) = facts.waits_for(view, card), obstacle(view, card)
    if way := way_to_move(here.analysis, card):
        last = [*legs(view, way.line)][-1]
        # The way says where its place comes from, so the other prospects would only distract.
        details = details if last.onto or not view.column_of(card) else ""
        answer = tell_way(here, way).opening(
            lead,
            details,
            offers=(q.More(q.MoreAspect.SHOW), WHY),
            simply=f"The {card.name} would go {last.place}.",
        )
        return replace(answer, subject=replace(answer.subject, cards=(card,), needed=needed))
    unseen = [each for each in needed if each in view.unknown_cards()]
    until = f" for {name_cards(unseen, 'or')} to show" if unseen == [*needed] and unseen else ""
    waits = (
        "It can wait in the pile"
        if card in facts.pile_of(view) and not view.rules.trips
        else "It has to wait"
    )
    return say(
        lead,
        details,
        f"{waits}{until or ': I find no way with the cards seen'}.",
        advice=here.advice,
        cards=(card, *needed),
        subject=Subject((card,), needed=needed or facts.for_a_space(view, card)),
        because=(why_it_waits(view, card),),
        simply=f"The {card.name} has to wait for {facts.wants(card)}.",
        offers=(q.Plan(q.PlanAspect.HOPE), q.Choose()),
    )


def obstacle(view: View, card: Card) -> tuple[str, str]:
    """What stops a seen card from moving, and then the details."""
    lacks, helpers = facts.lacks(view, card), facts.helpers(view, card)
    if view.column_of(card) or card == view.top:
        lead = f"The {card.name} cannot move yet: it {lacks}. {facts.at_stake(view, card)}"
        return lead.strip(), helpers
    buried = "" if card in view.draws_to_reach() else facts.out_of_reach(view, card)
    lead = f"The {card.name} {facts.place_of(view, card)}. It {lacks}."
    return lead, f"{buried} {helpers}".strip()


def why_it_waits(view: View, card: Card) -> str:
    """The rule, and one link further down the chain of cards that ``card`` waits for."""
    bare = [column.face_up[0] for column in facts.bare_columns(view)]
    links = bare if card.rank == KING else facts.waits_for(view, card)
    said = [facts.chance_to_show(view, links)]
    for link in links:
        if cover := facts.cover_of(view, link) if card.rank != KING else None:
            said.append(f"The {link.name} is a place only once the {cover.name} is off it.")
        elif link in facts.pile_of(view) or link in bare:
            said.append(facts.needs(view, link))
            break  # its twin needs the same
    return " ".join([_rule_for(card), *filter(None, said)][:3])


def send_home(here: Situation, card: Card) -> Answer:
    """How one card can get home."""
    view = here.view
    if view.is_home(card) or card in view.unknown_cards():
        return move_card(here, card)
    if moves := Step((card,), Zone.HOME).moves(view):
        return judge(here, moves)
    first, cover = facts.goes_first(view, card), facts.cover_of(view, card)
    if first:
        waits = name_cards(first) if len(first) < 4 else f"{len(first)} lower cards of its suit"
        lead = f"The {card.name} cannot go home before {waits}."
        state = facts.where_are(view, first[:3])
    else:
        lead = f"The {card.name} is next for home, but it {facts.place_of(view, card)}."
        buried = not cover and card not in view.draws_to_reach()
        state = facts.out_of_reach(view, card) if buried else ""
    if way := way_to_move(here.analysis, card, home=True):
        answer = tell_way(here, way).opening(lead, state)
    else:
        stuck = facts.needs(view, cover) if cover and not facts.places_for(view, cover) else ""
        none = "I see no way to get it home with the cards seen."
        answer = say(lead, " ".join(filter(None, (state, stuck, none))), advice=here.advice)
    return replace(
        answer,
        cards=(card, *first),
        subject=replace(answer.subject, cards=(card,), needed=first[:3]),
        because=("Each home pile takes one suit, in order from the ace up, one card at a time.",),
        simply=f"The {card.name} has to wait for the {first[0].name} to go home." if first else "",
    )


def not_seen(here: Situation, cards: tuple[Card, ...]) -> Answer:
    view, they = here.view, "They are" if cards[1:] else "It is"
    return say(
        (
            f"You have not seen {name_cards(cards, 'or')}, so you cannot aim for "
            f"{'them' if cards[1:] else 'it'} yet."
        ),
        f"{they} {facts.unseen_places(view)}, and I do not peek.",
        facts.likeliest_column(view),
        advice=here.advice,
        subject=Subject(cards),
        because=(facts.chance_to_show(view, cards),),
        offers=(q.CardChance(cards), q.Plan(q.PlanAspect.COLUMN)),
    )


def skip_move(query: q.SkipMove, here: Situation) -> Answer:
    """What it costs to leave a card where it is."""
    view, step = here.view, query.step
    if not (moves := step.moves(view)):
        return cannot(here, step)
    skipped = here.ranked(moves)[0]
    card = skipped.move.card or step.cards[0]
    others = here.ranked(each.move for each in here.analysis.candidates if each.move.card != card)
    if not (others := [each for each in others if not each.pointless]):
        return judge(here, moves).opening("There is no other move worth making.", yes=None)
    instead = next((c for c in others if c.move.is_draw and card == view.top), others[0])
    instead = here.analysis.as_played(instead.move)
    other = f"leave the {card.name} and {here.do(instead.move)}"
    if not instead.grade.sound:
        lead = f"It is {POOR[instead.grade]} to {other}. {price(instead.cost)}"
    elif skipped.grade.sound:
        lead = f"You can {other}: it costs little or nothing."
    else:
        lead = f"It is right to {other}, since playing it is {POOR[skipped.grade]}."
    return say(
        lead,
        if_left(view, card),
        reasons(here, skipped.move) if not skipped.grade.sound else "",
        _forgone(view, skipped.move),
        yes=instead.grade.sound if query.form is q.Form.CAN else None,
        advice=f"I would {here.plan}.",
        moves=(instead.move,),
        cards=(card,),
        subject=Subject((card,), instead.move, rival=skipped.move, line=(instead.move,)),
    )


def _forgone(view: View, move: Move) -> str:
    done = effects(view, (move,))
    return f"You put off a move that {join_words(done)}." if done else ""


def if_left(view: View, card: Card) -> str:
    if card != view.top:
        return f"The {card.name} can move later, if its place is still free."
    draws = view.after(DRAW).draws_to_reach().get(card) if view.can_draw else None
    if draws is None:
        return (
            f"The {card.name} stays in the pile, but drawing alone will not bring it back to "
            "the top."
        )
    unless = ", if you take no card from before it" if view.rules.draw > 1 else ""
    return f"The {card.name} comes round again on the next trip{unless}."
