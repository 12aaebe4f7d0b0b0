"""Writers of every layout that the package reads, made from each program's description."""

import json
from itertools import zip_longest

from tutor import Game
from tutor.rules import Card


def plain(card):
    return str(card)


def symbol(card):
    return str(card)[0] + card.name[-1]


def home_piles(position):
    return [[Card(r + 1, suit) for r in range(top)] for suit, top in enumerate(position.home)]


def pile_lines(position):
    """The lines of PySol's layout that are not columns."""
    return Game(position).to_text().splitlines()[:-7]


def pysol(position):
    return Game(position).to_text()


def solvitaire(position):
    def names(cards):
        return [str(card).replace("T", "10") for card in cards]

    columns = [
        [name[:-1] + name[-1].lower() for name in names(down)] + names(up)
        for _, down, up in position.columns
    ]
    return json.dumps(
        {
            "tableau piles": columns,
            "stock": names(position.draw_pile[::-1]),
            "waste": names(position.turned),
            "foundations": [name for pile in home_piles(position) for name in names(pile)],
        },
        indent=1,
    )


def digits(position):
    columns = [down + up for _, down, up in position.columns]
    rows = [column[depth] for depth in range(7) for column in columns[depth:]]
    return "".join(f"{card.rank:02}{card.suit + 1}" for card in (*rows, *position.draw_pile))


def bars(position):
    def run(cards):
        return "".join(map(symbol, cards))

    turned = position.turned
    lines = [f"Stock: {run(position.draw_pile[::-1])}"] if position.draw_pile else []
    lines += [f"Waste: {run(turned[:-3])}|{run(turned[-3:])}"] if turned else []
    tops = [(n, pile[-1]) for n, pile in enumerate(home_piles(position), 1) if pile]
    lines += [f"Foundation{number}: {symbol(top)}" for number, top in tops]
    lines += [f"Tableau{n}: {run(down)}|{run(up)}" for n, down, up in position.columns if up]
    return "\n".join([*lines, f"DrawCount: {position.rules.draw}"])


def face_up_first(position):
    piles = [
        ((), position.turned),
        *((down, up) for _, down, up in position.columns),
        ((), position.draw_pile[::-1]),
        *(((), pile) for pile in home_piles(position)),
    ]
    lines = [
        f"{number:2}: " + "".join([*(f"{c} " for c in up[::-1]), *(f"-{c}" for c in down[::-1])])
        for number, (down, up) in enumerate(piles)
    ]
    return "\n".join([*lines, "Minimum Moves Needed: 82"])


def face_up_first_trimmed(position):
    return "\n".join(line for line in face_up_first(position).split("\n") if line[3:].strip())


def rows_of(position):
    columns = [[f"<{c}>" for c in down] + list(map(plain, up)) for _, down, up in position.columns]
    return list(zip_longest(*columns, fillvalue=""))


def spreadsheet(position):
    rows = [[f"Column {number}" for number in range(1, 8)], *rows_of(position)]
    return "\n".join([*map(",".join, rows), *pile_lines(position)])


def tabbed(position):
    return "\n".join([*pile_lines(position), *map("\t".join, rows_of(position))])


def aligned(position):
    first, *rest = rows_of(position)
    rows = [[cell or "-" for cell in first], *rest]
    lines = ("".join(f"{cell:^6}" for cell in row).rstrip() for row in rows)
    return "\n".join([*lines, "", *pile_lines(position)])


UNDER_WAY = [
    pysol,
    solvitaire,
    bars,
    face_up_first,
    face_up_first_trimmed,
    spreadsheet,
    tabbed,
    aligned,
]
NEW = [*UNDER_WAY, digits]
