"""Notes from which no fact is learned, and cases of marking that the terminal and the page must agree on."""

LOCK = {"text": "ok so bike lock code = 4821, dont forget", "at": "2025-06-20"}
REPAIR = {"text": "finally got the bike fixed yesterday, 40 euros, ouch", "at": "2025-07-02"}
QUOTED = "What is the code for my bike lock?"
WORKED_OUT = "When did I get the bike fixed?"

MARKINGS = [
    # The answer's values, its working, and the sentences with their marks.
    (["Ann"], [], ["Anna and Joann met «ann», «Ann»'s twin."]),
    (["Zoë"], [], ["«Zoë», not Zoëy or ÅZoë"]),
    (["40"], [], ["40.5 or 1:40 or 140, no: «40»."]),
    (["Bo", "Bo Lind"], [], ["«Bo Lind» and «Bo»"]),
    (["C++ (v2)", "a.b"], [], ["«C++ (v2)», not aXb"]),
    (["Dr. Okafor"], [], ["saw «Dr.»", "«Okafor» today"]),
    (["no"], [], ["no idea why, but I quit"]),
    (["2"], ["“Rex” + “Tib” = 2"], ["got «Rex» on 2 May", "and then «Tib»"]),
    (["$65"], ["“$40” + “$25” = $65"], ["US«$40» for it, was $65", "😀 lights «$25»"]),
    (["1"], ["“the “Big” one” = 1"], ["caught «the “Big” one»"]),
    (["Rome"], ["Rome: “3 days”; Oslo: “2 days”"], ["«Rome» took «3 days», Oslo «2 days»"]),
    ([" "], [], ["nothing to mark"]),
]


def unmarked(sentences: list[str]) -> list[str]:
    return [sentence.replace("«", "").replace("»", "") for sentence in sentences]
