"""Finds the sentences in which an agent says that it changed something, or will.

Only the ledger knows what happened, so such a sentence is removed even when it is true. The filter is the
second defence: the ledger's statement always precedes an agent's text.
"""

import re
from collections.abc import Set

from handrail.intents.tokens import fold_text

_SENTENCE_END = re.compile(r"(?<=[.!?…;])\s+|\n")
# A denial or an offer covers its own clause, and no more.
_CLAUSE_END = re.compile(r"[,:—¿()]| - |\b(?:but|pero|and|y|so)\b")
_DENIAL = re.compile(r"(?:\b(?:not|no(?! problem| worries| te)|nothing|never|cannot|nada|nunca)\b|n't).*")

_EN_VERB = (
    "(?:set|sett|put|putt|chang|adjust|rais|lower|increas|decreas|reduc|turn|switch|start|stop|stopp|open|clos"
    "|shut|lock|unlock|dim|dimm|enabl|disabl|activat|deactivat|updat|restor|revert|bump|boost|paus|resum|mov)"
)
_ES_VERB = (
    "(?:ajust|cambi|sub|baj|aument|reduc|enc[ie]+nd|apag|arranc|par|deten|abr|c[ie]+rr|bloque|desbloque|fij"
    "|activ|desactiv|establec|configur|restaur|modific|dej|pon)"
)
_ES_PARTICIPLE = rf"(?:{_ES_VERB}[ai]d[oa]s?|puest[oa]s?|abiert[oa]s?)"
_CLAIM = re.compile(
    rf"""[✅✔✓☑👍]
    | \b(?: done | all\ set | success\w* | completed | accomplished | executed | applied | will\ do | sent
          | issued | dispatched | submitted | queued | approved | taken\ care\ of | on\ its\ way
          | carried\ out | went\ through | (?:taken|in)\ effect | as\ (?:you\ )?(?:requested|asked)
          | (?:is|are)\ now | now\ (?:at|on|off|runs|running)
          | hecho | listo | ya\ (?:estan?|tienes|lo\ tienes|queda) | ahora\ (?:estan?|es|funciona|va)
          | con\ exito | exitosa\w* | (?:completad|realizad|aplicad|ejecutad|enviad|aprobad)\w+
          | qued(?:o|aron|ado) | como\ (?:me\ )?(?:pediste|has\ pedido|solicitaste) | puse | detuve | hice )\b
    | \b(?:i|we|let\ me|let's)(?:'ve|'ll|'m|\ (?:have|will|am|are|just|already|also|now|going\ to))*
        \ {_EN_VERB}(?:e|ed|ing)?\b
    | \b(?:was|were|been|being|be|got)\ (?:just\ |already\ )?(?:{_EN_VERB}ed|set|put|shut)\b
    | ^(?:{_EN_VERB}(?:ed|ing)|set)\ (?:the|it|on|off|up|down|to|all|\S+\ to)\b
    | (?<!\bis)(?<!\bare)\ (?:{_EN_VERB}ed|set)\ to\ -?\d
    | \b(?:he|hemos|se\ han?|han?\ sido|fue|fueron)\ {_ES_PARTICIPLE}\b
    | \b(?:voy\ a|vamos\ a|acabo\ de|procedo\ a)\ {_ES_VERB}[aei]r
    | ^(?:estoy\ )?(?:{_ES_VERB}(?:a|ie)ndo)\ (?:el|la|los|las|a|al)\b
    | (?<!\besta)(?<!\bestan)\ {_ES_PARTICIPLE}\ (?:a|al|en)\ -?\d
    | ^(?:on\ it|right\ away|marchando)\W*$""",
    re.VERBOSE,
)
# The first person of the past tense differs from an imperative only by its accent.
_ES_OWN_PAST = re.compile(rf"\b{_ES_VERB}(?:u?é|í)\b")


def contains_claim(text: str, names: Set[str] = frozenset()) -> bool:
    """`names` holds the plant's own words, so that a point named `packets_sent` is not a claim."""
    return any(_is_claim(sentence, names) for sentence in _SENTENCE_END.split(text))


def remove_claims(text: str, names: Set[str] = frozenset()) -> str:
    lines = (
        " ".join(sentence for sentence in _SENTENCE_END.split(line) if not _is_claim(sentence, names))
        for line in text.splitlines()
    )
    return "\n".join(line for line in lines if line.strip())


def _is_claim(sentence: str, names: Set[str]) -> bool:
    for clause in _CLAUSE_END.split(sentence.lower().replace("’", "'").replace("*", "")):
        affirmed = _DENIAL.sub("", clause).strip()
        if clause.endswith("?") and not affirmed.startswith(("i have", "he ")):
            continue
        if _ES_OWN_PAST.search(affirmed) or any(
            m[0] not in names for m in _CLAIM.finditer(fold_text(affirmed))
        ):
            return True
    return False
