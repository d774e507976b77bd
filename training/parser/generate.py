"""Fill the templates with names, to give the teacher more coordination, nesting and kinds of name."""

import re
from pathlib import Path
from random import Random

from corpus import BUILD
from vary import NAMES

EACH = 32


def filled(template: str, slots: dict[str, list[str]], random: Random) -> str:
    def choose(match: re.Match[str]) -> str:
        slot = match[1]
        if slot.isupper():
            return random.choice(NAMES[slot])
        text = filled(random.choice(slots[slot.lower()]), slots, random)
        return text[0].upper() + text[1:] if slot[0].isupper() and text.split()[0].isalpha() else text

    return re.sub(r"\{(\w+)\}", choose, template)


def main() -> None:
    lines = (Path(__file__).parent / "templates.txt").read_text("utf-8").splitlines()[1:]
    slots = {
        name: values.split(" | ") for name, is_slot, values in (x.partition(" = ") for x in lines) if is_slot
    }
    random = Random(0)
    texts = [filled(line, slots, random) for line in lines if " = " not in line for _ in range(EACH)]
    BUILD.mkdir(exist_ok=True)
    (BUILD / "generated.txt").write_text(re.sub(r"[,.]([.?])", r"\1", "\n".join(texts)) + "\n", "utf-8")


if __name__ == "__main__":
    main()
