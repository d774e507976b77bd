"""Generated lives of a set whose members come and go, and of a balance that rises and falls."""

import re
from datetime import date, timedelta
from pathlib import Path
from random import Random

import yaml
from lives import Life, Note, Question, Quote

_WORDINGS = yaml.safe_load(Path(__file__).with_name("tallies.yaml").read_text("utf-8"))


def roster(random: Random, pools: dict[str, list[str]]) -> tuple[Life, Question]:
    kind, life = random.choice(_WORDINGS["rosters"]), Life("generated", 2026)
    spare = random.sample(sorted(set(pools[kind["member"]])), 10)
    group, first = random.choice(kind["groups"]), [spare.pop() for _ in range(random.choice((2, 3, 3, 4, 5)))]
    listed = ", ".join(first[:-1]) + random.choice((" and ", " and ", ", ", " & ")) + first[-1]
    members = dict.fromkeys(first, _say(life, random, kind["say"], G=group, L=listed))
    gone: dict[str, int] = {}
    for use in random.choices(("add", "drop", "swap", "miss"), k=random.choice((0, 1, 2, 2, 3, 4))):
        joining, leaving = spare.pop(), random.choice([*members])
        if use == "drop" and len(members) < 3:
            continue
        number = _say(life, random, kind[use], G=group, A=joining, X=leaving)
        if use in ("add", "swap"):
            members[joining] = number
        if use in ("drop", "swap"):
            del members[leaving]
            gone[leaving] = number
    use, name = (
        random.choice(("list", "list", "list", "count", "count", "check")),
        random.choice([*members, *gone]),
    )
    text = _worded(random, kind[use], G=group, A=name)
    if use == "check":
        return life, _ask(life, text, "no" if name in gone else "yes", [], [(members | gone)[name]])
    return life, _ask(life, text, use, [Quote(at, each) for each, at in members.items()], [*gone.values()])


def ledger(random: Random, pools: dict[str, list[str]]) -> tuple[Life, Question]:
    kind, life = random.choice(_WORDINGS["ledgers"]), Life("generated", 2026)
    person, other = random.sample(sorted(set(pools["person"])), 2)
    form = random.choice(("{}", "{}", "£{}", "${}", "€{}", "{} euros", "{} quid"))
    values = [random.randrange(300, 990, 10), *random.sample(range(10, 100, 5), random.choice((1, 1, 2, 3)))]
    quotes = []
    for words in map(form.format, values):
        if random.random() < 0.25:
            _say(
                life,
                random,
                kind["down" if quotes else "start"],
                P=other,
                N=form.format(random.randrange(101, 299)),
            )
        use = random.choice(("up", "down", "down")) if quotes else "start"
        number = _say(life, random, kind[use], P=person, N=words)
        quotes.append(Quote(number, words, "-" if use == "down" else "+"))
    return life, _ask(life, _worded(random, kind["ask"], P=person), "sum", quotes, [])


def _worded(random: Random, wordings: list[str], **slots: str) -> str:
    return re.sub(r"\b[GLAXPN]\b", lambda slot: slots[slot[0]], random.choice(wordings))


def _say(life: Life, random: Random, wordings: list[str], **slots: str) -> int:
    day = date(life.year, 1, 1) + timedelta(9 * len(life.notes))
    life.notes.append(Note(day, None, _worded(random, wordings, **slots) + random.choice((".", ".", ""))))
    return len(life.notes)


def _ask(life: Life, text: str, kind: str, quotes: list[Quote], links: list[int]) -> Question:
    return Question(f"{text}?", life.notes[-1].day, len(life.notes), kind, tuple(quotes), tuple(links))
