"""What "they", "there" and "the other one" mean, and the parts of a question that must be kept."""

import re

import pytest

from tests.coach.questions.tables import after_moves, talk
from tutor import Rules

#: For each deal, the cards to a draw and the moves played.
PLAYED = {
    42002: (3, ""),
    42003: (1, "AD>home draw*2"),
    42004: (3, "QH>5 JC>5 AS>home TD>5 2S>home 4S>2"),
    42006: (3, "AS>home 2S>home 4H>3 QH>6 draw*9"),
    42007: (1, "4H>7 draw*13 AH>home draw AS>home draw"),
    42008: (3, "2H>6 AS>home 3S>5 draw*10 AD>home draw*8"),
    42010: (3, "2C>6 KC>1 TD>7 AH>home draw*12 2H>home draw*9 9S>7 draw*4 TH>5"),
    42011: (
        1,
        "7D>7 AH>home 2H>home QC>3 JD>3 draw 7S>1 6H>1 draw*7 AS>home draw*3 6C>7 5D>7 "
        "draw*11 AD>home draw*2 AC>home draw*2",
    ),
    42014: (
        3,
        "8H>6 TS>2 draw*12 7S>6 6H>6 draw*3 KH>1 draw*4 QS>1 JD>1 draw*3 AD>home 2D>home "
        "draw*11 AH>home 5C>6 4D>6 draw*3 9H>1 draw*8",
    ),
    42018: (3, "3C>6 2H>6 draw*16 AS>home"),
    42019: (1, "AH>home 2S>7 7D>4 3D>5 8C>3 draw AS>home 2S>home draw*4 3D>7"),
    42020: (
        3,
        "AD>home 2D>home TH>7 8D>2 AS>home KD>1 9S>4 6D>5 KC>2 2S>home 7S>4 QS>1 draw*10 "
        "AC>home draw*7 2H>6",
    ),
}


@pytest.mark.parametrize(
    ("deal", "texts", "words"),
    [
        (
            42002,
            ["what if i move both aces up and then the 5 onto the 6"],
            "^You can send the A♥ home; send the A♠ home; then move the 5♦",
        ),
        (42002, ["how can i empty column 1", "and then what can go there?"], "^Only a king"),
        (
            42003,
            ["can the 4 of diamonds go on the 5 of hearts", "what about the other 5?"],
            "the 4♦ and the 5♦",
        ),
        (42003, ["what now", "what are the chances of getting one"], "8♦, 8♥"),
        (
            42004,
            ["which king should go in the empty spot", "why not the other one?"],
            "^Move the K♥",
        ),
        (42006, ["did i just make a mistake"], "^Move 13 was no mistake"),
        (
            42006,
            ["did i just make a mistake", "what should i have done instead?"],
            "no other would have helped",
        ),
        (
            42006,
            ["what can go on the 10 of clubs", "is one of those in the pile?"],
            "^You have seen the 9♦ in the pile",
        ),
        (42006, ["what does the 5 of hearts need", "when do they come up"], "^The 6♠ is card"),
        (
            42007,
            ["what happens if i skip it and draw"],
            "^You can draw a card instead. The 2♥ comes round",
        ),
        (
            42007,
            ["whats under the king", "could it be an ace?"],
            "^Yes, it could be.*column 6 is an ace is 2 in 29",
        ),
        (42008, ["can i move the 4 3 2 onto the 5 of hearts"], "^Wrong colour: the 4♦ and the 5♥"),
        (
            42010,
            ["can i take the card under the queen"],
            "^Only the top card of the pile can be played",
        ),
        (
            42010,
            ["should i put the queen on the king", "what could go on it then"],
            "J♠ or the J♣ there now",
        ),
        (
            42010,
            ["should i play the queen", "where can the 9 of hearts go then?"],
            "^The 9♥ has nowhere",
        ),
        (42011, ["what is the queen of hearts waiting on", "where are they?"], "^The K♣"),
        (
            42014,
            ["should i play the 3 of spades", "what comes up after that?"],
            "^The 4♥ is then on top",
        ),
        (42018, ["can the 2 of hearts go home", "so which ace do i need"], "^You need the A♥"),
        (
            42018,
            ["now that i took the ace will different cards come up next time round"],
            "^Taking the A♠ moved the 3 cards",
        ),
        (
            42018,
            ["what do i need to free the 3 of hearts", "is that likely?"],
            "^That is not down to chance",
        ),
        (42019, ["was that a mistake"], "^No"),
        (42019, ["was that a mistake", "can i fix it"], "^Yes: undo 1 move"),
        (42019, ["why can't i move the 9 of spades", "can i fix that"], "^Do you mean"),
        (42020, ["the draw pile is empty, is it game over"], "^An empty draw pile does not end"),
        (
            42020,
            ["9 of clubs onto the 10 of hearts?", "what would i do with the empty column"],
            "^Once you move the 9♣ onto the 10♥",
        ),
        (42004, ["which king should go in the space", "why not the red one"], "^Move the K♥"),
        (42006, ["can i move the queen of spades", "what about onto the king of spades"], "Q♠.*K♠"),
        (42010, ["what are my options", "what about the first one"], "^Move the Q♦"),
        (42011, ["how do i free the queen of hearts", "which column is it in"], "^The Q♥ is in"),
        (42020, ["can i empty a column", "should i?"], "Move the 9♣"),
    ],
)
def test_the_answer_is_about_what_was_meant(deal, texts, words):
    draw, moves = PLAYED[deal]
    assert re.search(words, str(talk(after_moves(deal, moves, Rules(draw)), *texts)))
