"""The figures of the rules, written out so that no test takes them from the engine."""

from collections import namedtuple

Setup = namedtuple(
    "Setup", "doubloons tiles colonists chips ships stack quarries plantations goods"
)
Building = namedtuple("Building", "cost vp circles spaces column copies")

_FULL_BOX = (8, (10, 12, 11, 9, 8), (10, 11, 11, 9, 9))
SETUPS = {
    2: Setup(3, "indigo corn", 40, 65, (4, 6), 30, 5, (7, 9, 8, 6, 5), (8, 9, 9, 7, 7)),
    3: Setup(2, "indigo indigo corn", 55, 75, (4, 5, 6), 43, *_FULL_BOX),
    4: Setup(3, "indigo indigo corn corn", 75, 100, (5, 6, 7), 41, *_FULL_BOX),
    5: Setup(4, "indigo indigo indigo corn corn", 95, 122, (6, 7, 8), 39, *_FULL_BOX),
}

MAKES = {
    "small-indigo-plant": "indigo",
    "small-sugar-mill": "sugar",
    "indigo-plant": "indigo",
    "sugar-mill": "sugar",
    "tobacco-storage": "tobacco",
    "coffee-roaster": "coffee",
}

_TABLE = """
small-indigo-plant 1 1 1 1 1 4
small-sugar-mill   2 1 1 1 1 4
indigo-plant       3 2 3 1 2 3
sugar-mill         4 2 3 1 2 3
tobacco-storage    5 3 3 1 3 3
coffee-roaster     6 3 2 1 3 3
small-market       1 1 1 1 1 2
hacienda           2 1 1 1 1 2
construction-hut   2 1 1 1 1 2
small-warehouse    3 1 1 1 1 2
hospice            4 2 1 1 2 2
office             5 2 1 1 2 2
large-market       5 2 1 1 2 2
large-warehouse    6 2 1 1 2 2
factory            7 3 1 1 3 2
university         8 3 1 1 3 2
harbor             8 3 1 1 3 2
wharf              9 3 1 1 3 2
guild-hall        10 4 1 2 4 1
residence         10 4 1 2 4 1
fortress          10 4 1 2 4 1
customs-house     10 4 1 2 4 1
city-hall         10 4 1 2 4 1
aqueduct           1 1 1 1 1 2
forest-house       2 1 1 1 1 2
black-market       2 1 1 1 1 2
storehouse         3 1 1 1 1 2
guesthouse         4 2 2 1 2 2
trading-post       5 2 1 1 2 2
church             5 2 1 1 2 2
small-wharf        6 2 1 1 2 2
lighthouse         7 3 1 1 3 2
specialty-factory  8 3 1 1 3 2
library            8 3 1 1 3 2
union-hall         9 3 1 1 3 2
cloister          10 4 1 2 4 1
statue            10 8 0 2 4 1
land-office        2 1 1 1 1 2
chapel             3 1 1 1 1 2
hunting-lodge      4 2 1 1 2 2
zoning-office      5 2 1 1 2 2
royal-supplier     6 2 1 1 2 2
villa              7 3 1 1 3 2
jeweler            8 3 1 1 3 2
royal-garden      10 4 1 2 4 1
"""
BUILDINGS = {
    name: Building(*map(int, figures))
    for name, *figures in map(str.split, _TABLE.strip().splitlines())
}


def copies(building, players):
    if players == 2:
        return 2 if building in MAKES else 1
    return BUILDINGS[building].copies
