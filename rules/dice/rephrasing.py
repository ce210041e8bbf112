"""Putting the rules that were typed in words into a roll's tree."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from rules.dice.errors import DiceError
from rules.dice.notation import write
from rules.dice.phrases import Meaning, Phrase, Whole
from rules.dice.syntax import (
    EXPLOSIONS,
    ONE,
    READINGS,
    REROLLS,
    SELECTIONS,
    Action,
    Brackets,
    Call,
    Chain,
    Comparison,
    Group,
    Modifier,
    Node,
    Number,
    SheetValue,
    Step,
    Term,
    rewrite,
    walk,
)
from rules.dice.typed import Typed

TWO = Number(Decimal(2))
MOST_OFFERS = 4
KEEPS = {Whole.ADVANTAGE: Action.KEEP_HIGHEST, Whole.DISADVANTAGE: Action.KEEP_LOWEST}


def with_phrases(root: Node, typed: Typed) -> Node:
    """Applies the phrases to the roll. If they could mean several rolls, it refuses and offers each."""
    roots, unsure = [root], list[Phrase]()
    for phrase in typed.phrases:
        if phrase.idiom and typed.in_comment(phrase.start):
            continue
        found = [new for old in roots for meaning in phrase.meanings for new in _readings(old, meaning, phrase, typed)]
        found = roots if any(each in roots for each in found) else list(dict.fromkeys(found))[:MOST_OFFERS]
        if found != roots and (len(found) > len(roots) or phrase.doubtful):
            unsure.append(phrase)
        roots = found
    if not unsure:
        return roots[0]
    offers = [typed.commented(write(each)) for each in roots]
    offers += [typed.marked_at(each.start) for each in unsure[:1] if each.doubtful]
    raise DiceError(f"“{_said(unsure[0], typed)}” has more than one meaning here.", unsure[0].start, tuple(offers))


def _said(phrase: Phrase, typed: Typed) -> str:
    return typed.words(phrase.start, phrase.words_end).strip(",;: ()")


def _readings(root: Node, meaning: Meaning, phrase: Phrase, typed: Typed) -> list[Node]:
    """The rolls that a phrase could mean. Words that repeat the notation, or are an idiom, change nothing."""
    match meaning:
        case (Whole.ADVANTAGE | Whole.DISADVANTAGE as edge, _):
            return [_with_edge(root, Modifier(KEEPS[edge], 1, at=phrase.start), phrase, typed)]
        case (Whole() as rule, int(number)):
            figure = Number(Decimal(number))
            _refuse_more_after_the_total(rule, figure, phrase, typed)
            others = _with_dice_multiplied(root, figure) if rule is Whole.MULTIPLIED else []
            return [_with_total_changed(root, rule, figure), *others]
    modifiers = [replace(each, at=phrase.start) for each in meaning if isinstance(each, Modifier)]
    if readings := _with_modifiers(root, modifiers, phrase, typed):
        return readings
    if phrase.idiom:
        return [root]
    raise DiceError(
        f"“{_said(phrase, typed)}” does not fit these dice.", phrase.start, (typed.marked_at(phrase.start),)
    )


def _refuse_more_after_the_total(rule: Whole, number: Number, phrase: Phrase, typed: Typed) -> None:
    """In "1d6 halved + 2", the 2 is not to be halved."""
    if rest := typed.roll[phrase.end :].strip():
        so_far = write(_with_total_changed(SheetValue("x"), rule, number)).replace("@x", typed.text[: phrase.start])
        offers = (so_far + typed.text[phrase.end :], typed.marked_at(phrase.start))
        raise DiceError(f"“{_said(phrase, typed)}” is for a whole roll, but “{rest}” follows it.", phrase.start, offers)


def _with_total_changed(root: Node, rule: Whole, number: Number) -> Node:
    match rule:
        case Whole.AT_LEAST | Whole.AT_MOST:
            return Call("max" if rule is Whole.AT_LEAST else "min", (number, root))
        case Whole.HALVED | Whole.MULTIPLIED:
            return Chain(Brackets(root), (Step("/" if rule is Whole.HALVED else "*", number),))
        case Whole.ROUND_UP if not (isinstance(root, Call) and root.function == "ceil"):
            return Call("ceil", (root,))
    return root


def _with_dice_multiplied(root: Node, number: Number) -> list[Node]:
    """On a critical hit, "2d6+3 doubled" may leave the 3 alone."""
    if not isinstance(root, Chain):
        return []
    return [rewrite(root, lambda it: Brackets(Chain(it, (Step("*", number),))) if isinstance(it, Term) else None)]


def _with_edge(root: Node, keep: Modifier, phrase: Phrase, typed: Typed) -> Node:
    """Roll the first lone d20, or failing that the first lone die, twice and keep one."""
    if any(_keeps_as(node, keep) for node in walk(root)):
        return root
    lone = [node for node in walk(root) if isinstance(node, Term) and node.count == ONE]
    if not lone:
        if phrase.doubtful:  # as in "4dF create an advantage"
            return root
        raise _needs_a_single_die(root, keep, phrase, typed)
    term = next((term for term in lone if term.die.sides == 20), lone[0])
    twice: Node = replace(term, count=TWO, modifiers=(*term.modifiers, keep))
    if any(modifier.action in EXPLOSIONS | SELECTIONS for modifier in term.modifiers):
        twice = Group((term, term), (keep,))
    return rewrite(root, lambda node: twice if node is term else None)


def _keeps_as(node: Node, keep: Modifier) -> bool:
    return isinstance(node, Term) and node.die.sides == 20 and node.count != ONE and _repeats(node, keep)


def _needs_a_single_die(root: Node, keep: Modifier, phrase: Phrase, typed: Typed) -> DiceError:
    pairs = [node for node in walk(root) if isinstance(node, Term) and node.count == TWO and not node.modifiers]
    offers = [*(_modified(root, [pair], [keep]) for pair in pairs[:1]), Group((root, root), (keep,))]
    said = _said(phrase, typed)
    message = f"“{said}” needs a single die to roll twice, as in 1d20+4 {said}."
    return DiceError(
        message, phrase.start, (*(typed.commented(write(each)) for each in offers), typed.marked_at(phrase.start))
    )


def _with_modifiers(root: Node, modifiers: Sequence[Modifier], phrase: Phrase, typed: Typed) -> list[Node]:
    """They are for the dice just before the words, or perhaps for all the dice before them."""
    terms = [node for node in walk(root) if isinstance(node, Term) and node.at < phrase.start]
    if any(all(_repeats(term, each) for each in modifiers) for term in terms):
        return [root]
    if modifiers[0].action in SELECTIONS | {Action.KEEP_ENDS}:
        if isinstance(root, Group) and not root.modifiers and modifiers[0].action in SELECTIONS:
            return [replace(root, modifiers=tuple(modifiers))]
        if len(terms) > 1 and modifiers[0].action in SELECTIONS:
            several = [term for term in terms if term.count != ONE]
            return [*(_modified(root, [term], modifiers) for term in several), Group((root,), tuple(modifiers))]
        terms = [term for term in terms if term.count != ONE and not _selects_in_notation(term, typed)]
    return [_modified(root, chosen, modifiers) for chosen in (terms[-1:], terms) if chosen]


def _selects_in_notation(term: Term, typed: Typed) -> bool:
    """As `4d6kh2 drop lowest` does, where the words and the notation disagree. `4d6-L-H` is words twice."""
    worded = {phrase.start for phrase in typed.phrases}
    return any(each.action in SELECTIONS and each.at not in worded for each in term.modifiers)


def _repeats(term: Term, modifier: Modifier) -> bool:
    if modifier.action in SELECTIONS and isinstance(term.count, Number):
        size = int(term.count.value)
        return any(each.action in SELECTIONS and each.kept(size) == modifier.kept(size) for each in term.modifiers)
    family = next((kind for kind in (EXPLOSIONS, REROLLS) if modifier.action in kind), None)
    return any(each.action in family for each in term.modifiers) if family else modifier in term.modifiers


def _modified(root: Node, terms: Sequence[Term], modifiers: Sequence[Modifier]) -> Node:
    def change(node: Node) -> Node | None:
        if not isinstance(node, Term) or not any(node is term for term in terms):
            return None
        top = (Comparison("=", node.die.faces[-1]),)
        added = [replace(it, condition=it.condition or top) if it.action in EXPLOSIONS else it for it in modifiers]
        # Words give no order, and nobody means to re-roll or explode dice after choosing among them.
        place = next((at for at, each in enumerate(node.modifiers) if each.action in READINGS), len(node.modifiers))
        place = len(node.modifiers) if added[0].action in READINGS else place
        return replace(node, modifiers=(*node.modifiers[:place], *added, *node.modifiers[place:]))

    return rewrite(root, change)
