"""Rewrite a question to a canonical wording before it is parsed."""

import re

_FRONTED = r"(in|on|at|of|for|from|to|with|by|through|under|into)"
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"^(who|what|where|when)s\b", r"\1's"),
        (r"^(who|what) (?:is|was) it (?:that|who|which) ", r"\1 "),
        (r"^(who|what|where) (?:all|exactly|else) ", r"\1 "),
        (rf"^{_FRONTED} whom (.+)", r"Who \2 \1"),
        (rf"^{_FRONTED} ((?:which|what) .+)", r"\2 \1"),
        (
            r",? (?:again|(?:right )?now|these days|nowadays|currently|at the moment|at present|in the end)$",
            "",
        ),
        (r" (?:so far|in total|in all|altogether|all told|for a living|for work)$", ""),
        (r"^how many (?:different|distinct) ", "how many "),
        (r"^(how many .+) (?:are|is) there\b(?: (?:besides|apart from) .+)?$", r"\1 do I have"),
        (r"^(?:is|are) there (?:any )?(.+) (?:in|at|on) (.+)", r"Does \2 have \1"),
        (r"\b(?:have|has) (I|we|\w+(?: \w+)?) got$", r"do \1 have"),
        (r"\bwho(?: has|'s) got\b", "who has"),
        (r"\blike to (?=use|eat|drink|wear|read|play)\w+$", "prefer"),
        (r"\b(?:area|field|line) of (speciali\w+|expertise|work)", r"\1"),
        (r"^(?:which|what) (.+?) has (.+) in it$", r"Which \1 is \2 in"),
        (r"^what (?:job )?did (.+) used? to (?:do|be)$", r"What was \1's former job"),
        (r"^besides \w+, |,? (?:apart from|besides|other than|including) (?:the )?\w+(?: \w+)?$", ""),
        (r"^where (did|does|do) (.+) go to (?:school|college|university|uni)$", r"Which school \1 \2 attend"),
        (r" before (?:joining|coming|starting|moving)(?: to)?(?: us| here| the \w+)?$", " before"),
        (r"^who used to be (an? .+)", r"Who was formerly \1"),
        (
            r"^where did (.+) (?:do|get) \w+ (?:degree|master['’]?s|mba|phd|doctorate)$",
            r"Where did \1 study",
        ),
        (r"^what do (?:i|we|they|people) call (.+)", r"What is \1 called"),
        (r"^which (\w+) is ((?:my|our) \w+) one$", r"What is \2 \1"),
        (r"^(who(?: is|'s) the \w+(?: \w+)?) where ", r"\1 at the place where "),
        (r"\blikes? (?:best|most|the most|the best)\b", "prefer"),
    )
]


def plainly(question: str) -> str:
    for pattern, replacement in _REWRITES:
        question = pattern.sub(replacement, question)
    return question
