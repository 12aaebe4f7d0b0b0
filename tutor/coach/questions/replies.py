"""For each intent: the function that answers it, and the question in the tutor's own words."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from tutor.coach.questions import (
    about_cards,
    about_chances,
    about_choices,
    about_kings,
    about_klondike,
    about_lines,
    about_luck,
    about_moves,
    about_pile,
    about_plans,
    about_rivals,
    about_table,
    about_uses,
    follow_ups,
    suggest,
)
from tutor.coach.questions.answer import Answer
from tutor.coach.questions.question import Question


class Reply(NamedTuple):
    answer: Callable[[Question], Answer]
    ask: str
    #: The same question about a card, with {} for its name.
    of_card: str = ""


_ABOUT_THIS_GAME = {
    "move": Reply(about_moves.about_move, "Is that a good move?", "Should I move the {}?"),
    "move.refused": Reply(
        about_moves.about_refusal, "Why was that refused?", "Why can't I move the {}?"
    ),
    "move.hint": Reply(follow_ups.why_so, "Why do you suggest that?"),
    "move.sure": Reply(about_choices.how_sure, "How sure are you?"),
    "move.simply": Reply(follow_ups.simply, "Can you say that more simply?"),
    "compare": Reply(
        about_rivals.compare_moves, "Which of the two is better?", "Is the {} better than drawing?"
    ),
    "compare.order": Reply(about_rivals.in_which_order, "Does the order matter here?"),
    "best": Reply(about_choices.what_now, suggest.WHAT_NOW),
    "best.list": Reply(about_choices.list_moves, suggest.OPTIONS),
    "best.home": Reply(about_choices.cards_for_home, "Can anything go home now?"),
    "best.worst": Reply(about_choices.worst_move, "Which move should I avoid here?"),
    "best.nudge": Reply(about_choices.nudge, "Can I have a clue, but not the answer?"),
    "where": Reply(about_cards.where_to, "Where can this card go?", "Where can the {} go?"),
    "where.onto": Reply(
        about_cards.what_goes_on, "What can go on column 1?", "What can go on the {}?"
    ),
    "where.find": Reply(about_cards.find_card, "Where are the aces?", "Where is the {}?"),
    "where.under": Reply(
        about_cards.what_is_under, "What are the face-down cards?", "What is under the {}?"
    ),
    "where.unseen": Reply(about_cards.unseen_cards, "Which cards have I not seen?"),
    "where.table": Reply(about_table.about_table, "What does the table look like?"),
    "plan": Reply(about_plans.the_plan, suggest.PLAN),
    "plan.free": Reply(
        about_plans.how_to_free, "How do I free that card?", "How do I free the {}?"
    ),
    "plan.clear": Reply(about_plans.how_to_clear, "Should I empty a column now?"),
    "plan.king": Reply(about_kings.which_king, "What should I put in the empty column?"),
    "plan.hope": Reply(about_plans.hopes, suggest.HOPES),
    "plan.blocked": Reply(about_plans.what_blocks, "What is blocking me?"),
    "plan.column": Reply(about_plans.which_column, "Which column should I work on?"),
    "plan.home": Reply(
        about_uses.way_home, "What do the home piles need?", "How do I get the {} home?"
    ),
    "plan.use": Reply(about_uses.use_of, "What is that card good for?", "What is the {} good for?"),
    "what-if": Reply(about_lines.what_if, "What happens if I do that?", "What if I play the {}?"),
    "what-if.gain": Reply(
        about_lines.what_it_gains, "What would that open up?", "Would that help to free the {}?"
    ),
    "what-if.worth": Reply(about_lines.against_my_plan, "Is that better than your plan?"),
    "pile.seen": Reply(about_pile.cards_passed, "Which cards have I passed in the pile?"),
    "pile.left": Reply(about_pile.cards_to_come, "What is still to come in the pile?"),
    "pile.useful": Reply(about_pile.useful_cards, "Is anything in the pile useful?"),
    "pile.reach": Reply(
        about_pile.how_to_reach, "When will I see it again?", "When will the {} come up?"
    ),
    "pile.shift": Reply(
        about_pile.how_it_shifts, "How do I shift the pile here?", "What shifts if I play the {}?"
    ),
    "pile.chance": Reply(
        about_luck.chance_of_card,
        "What are the chances of drawing something useful?",
        "How likely am I to draw the {}?",
    ),
    "winnable": Reply(about_chances.chances, suggest.CHANCES),
    "winnable.stuck": Reply(about_chances.am_i_stuck, "Am I stuck?"),
    "winnable.line": Reply(about_chances.winning_line, "How do I win this deal?"),
    "winnable.cause": Reply(about_chances.cause_of_loss, "Why can't this deal be won?"),
    "winnable.start": Reply(about_chances.ever_winnable, "Could this deal be won from the start?"),
    "winnable.fewest": Reply(about_chances.fewest_moves, "How many moves will it take to win?"),
    "mistake": Reply(about_chances.what_went_wrong, suggest.WENT_WRONG),
    "mistake.move": Reply(
        about_moves.was_it_a_mistake, "Was that a mistake?", "Was moving the {} a mistake?"
    ),
    "mistake.mend": Reply(about_moves.how_to_mend, "Can I put that move right?"),
    "mistake.fork": Reply(about_chances.last_fork, suggest.HOW_FAR_BACK),
    "progress": Reply(about_chances.my_record, "Am I getting better?"),
    "progress.next": Reply(about_chances.my_next_step, "What should I practise?"),
    "follow.not": Reply(follow_ups.why_not, "Why not?"),
    "follow.other": Reply(follow_ups.the_other, suggest.WHAT_ELSE),
    "follow.then": Reply(about_lines.what_then, suggest.WHAT_THEN),
    "follow.same": Reply(follow_ups.about_mention, "And the king?", "What about the {}?"),
    "follow.show": Reply(follow_ups.show_how, "Can you show me the moves?"),
    "follow.here": Reply(about_choices.what_now, "What does that mean for this game?"),
    "chat.thanks": Reply(follow_ups.thanks, "Thank you."),
    "chat.hello": Reply(follow_ups.hello, "Hello."),
}
_TOPICS = {
    "follow.then": "what-if",
    "follow.show": "plan",
    "follow.here": "best",
    "follow": "move",
    "chat": "unclear",
}

#: Intents whose answers overlap so far that a doubt between them is no reason to ask back.
KIN = tuple(
    frozenset(group.split())
    for group in (
        "move move.refused move.hint mistake.move what-if follow.not",
        "move compare compare.order what-if follow.same",
        "compare move.sure what-if.worth compare.order",
        "pile.left where.unseen rule.tally",
        "where.table plan.blocked plan.column",
        "move where follow.same plan.use",
        "what-if what-if.gain pile.shift",
        "plan.king plan.clear rule.emptying rule.space",
        "move move.refused where plan.free pile.reach",
        "move what-if what-if.gain plan.use follow.then",
        "best best.list plan follow.here",
        "pile.shift rule.same-order rule.trips rule.unused",
        "where plan.free where.find pile.reach plan.home",
        "best best.list plan plan.column winnable.stuck follow.then follow.other",
        "plan plan.blocked plan.hope plan.column plan.free",
        "plan.king plan.clear compare",
        "best.home plan.home rule.safe",
        "pile.seen pile.left pile.useful rule.tally",
        "pile.shift rule.shifting pile.reach",
        "where.under where.unseen where.find",
        "winnable winnable.stuck winnable.start winnable.cause winnable.line",
        "mistake mistake.move mistake.fork",
        "mistake.mend mistake.fork rule.undo rule.take-back",
        "progress progress.next rule.strategy",
        "move.hint move.simply follow.show",
        "rule.building rule.colours rule.ranks",
        "rule.undo rule.undo-score rule.undo-cheating",
        "rule.drawing rule.draw-1-or-3 rule.shifting",
        "rule.trips rule.unused rule.drawing",
        "rule.safe rule.must-home rule.in-step",
        "rule.pile-sense rule.draw-first rule.learn-pile",
        "rule.set-rules rule.variations",
        "rule.how-to-play rule.goal",
        "rule.space rule.emptying",
        "rule.word rule.no-moves rule.home rule.runs rule.hidden rule.tutor",
    )
)


@cache
def replies() -> dict[str, Reply]:
    """Every intent that can be answered."""
    facts = about_klondike.facts()
    told = {
        key: Reply(partial(about_klondike.tell_fact, intent=key), fact.ask)
        for key, fact in facts.items()
    }
    told["rule.word"] = Reply(about_klondike.define, facts["rule.word"].ask)
    return _ABOUT_THIS_GAME | told


def topic_of(intent: str) -> str:
    family = intent.partition(".")[0]
    return _TOPICS.get(intent) or _TOPICS.get(family, family)
