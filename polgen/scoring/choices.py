"""Reads a reply as one of a question's options."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from polgen.scoring.counting import counts_only
from polgen.scoring.lexicon import Lexicon, Words, lexicons
from polgen.scoring.mentions import (
    Key,
    Mention,
    clauses,
    find_mentions,
    has_role,
    is_echoed_negation,
    key_of,
    offered,
    shared_length,
    without_echoes,
)
from polgen.scoring.polar import polarities, read_polarity

_NO_OPTION = ""  # what a reply names when it gives a number, or a hedge, that is none of the options


class Choices:
    """A question and its options, ready to read any number of replies."""

    def __init__(self, lang: str, question: str, options: tuple[str, ...]) -> None:
        self._lexicon = next(
            (lexicon for lexicon in lexicons(lang) if _tells_apart(lexicon, options)), lexicons(lang)[-1]
        )
        words = [self._lexicon.words(option) for option in options]
        keys = [key_of(option) for option in words]
        self._question = self._lexicon.words(question)
        self._options = {
            key: option for key, option in zip(keys, options, strict=True) if keys.count(key) == 1
        }
        self._polar = dict(zip(polarities(words) or (), options, strict=False))
        self._counts = all(len(key) == 1 for key in keys) and any(
            word.number for found in words for word in found
        )
        if not self._counts:
            # "One sign" and "a sign" are the same option.
            for key, option in list(self._options.items()):
                self._options.setdefault(key[1:] if key[:1] == ("1",) else key, option)
        empty = [option for option, found in zip(options, words, strict=True) if _means_nothing(found)]
        self._nothing = empty[0] if len(empty) == 1 else None

    def read(self, text: str) -> str | None:
        reply = self._without_question(self._lexicon.words(text))
        if self._polar:
            polarity = read_polarity(reply, self._question)
            return None if polarity is None else self._polar[polarity]
        options = dict(self._options)
        if self._counts:
            if has_role(reply, "bound"):
                return None
            reply = counts_only(reply, self._question, self._lexicon)
            options = {(word.text,): _NO_OPTION for word in reply if word.number is not None} | options
        named, denied = self._named(reply, options)
        if not named and not denied:
            named, denied = self._named(reply, _cores(self._options))
        if self._nothing and not self._counts and denied and has_role(reply, "no", "nothing"):
            # "There is no sign", where it is that or nothing.
            named = named or {self._nothing} & _only(set(options.values()) - denied)
        if not named and denied <= {self._options.get(("1",))} and (not denied or has_role(reply, "nothing")):
            named = self._implied(reply)
        return named.pop() or None if len(named) == 1 and named.isdisjoint(denied) else None

    def _without_question(self, reply: Words) -> Words:
        asked = self._question
        return reply[len(asked) :] if asked and reply[: len(asked)] == asked else reply

    def _named(self, reply: Words, options: Mapping[Key, str]) -> tuple[set[str], set[str]]:
        """The options that the reply gives, and those that it rules out."""
        in_question = find_mentions(self._question, options)
        choices = offered(self._question, in_question)
        if not choices and {mention.option for mention in in_question} == set(options.values()):
            choices = in_question  # "Of the hat and the skirt, which is larger?"
        given = [mention for mention in in_question if mention not in choices]
        mentions = without_echoes(reply, find_mentions(reply, options), self._question, given)
        is_choice = {mention.option for mention in choices}
        named: set[str] = set()
        denied: set[str] = set()
        for clause, own in _by_clause(reply, mentions):
            landmarks = own[1:] if len(own) == 2 and self._compares(clause, own, is_choice) else []
            landmarks = landmarks or _given_of(clause, own, {mention.option for mention in given})
            subjects = [mention for mention in own if mention not in landmarks]
            turned = len(is_choice) == 2 and self._is_turned(clause, own, in_question)
            turned = turned or (len(own) == 1 and self._is_swapped(clause, is_choice))
            for mention in subjects:
                if has_role(clause[: mention.start], "unsure"):
                    continue  # "I cannot tell if it is red"
                if self._is_negated(clause, mention, subjects):
                    denied.add(mention.option)
                elif turned and mention.option in is_choice:
                    named |= is_choice - {mention.option}
                else:
                    named.add(mention.option)
                    if _is_hedged(clause, mention):
                        named.add(_NO_OPTION)
        return named, denied

    def _compares(self, clause: Words, pair: list[Mention], choices: set[str]) -> bool:
        """Whether the second of two mentions is only what the first is measured against."""
        between = clause[pair[0].end : pair[1].start]
        is_related = has_role(between, "landmark") and not has_role(between, "or", "and")
        says_how = bool(key_of(between) or key_of(clause[pair[1].end :]))
        return is_related and says_how and {mention.option for mention in pair} == choices

    def _is_turned(self, clause: Words, own: list[Mention], in_question: list[Mention]) -> bool:
        """Whether the clause compares the other way: "the hat is smaller", when asked which is larger."""
        return self._lexicon.opposes(_outside(clause, own), _outside(self._question, in_question))

    def _is_swapped(self, clause: Words, choices: set[str]) -> bool:
        """Whether it says where the sign is from the hat, when asked where the hat is from the sign."""
        names = {key[0] for key, option in self._options.items() if option in choices}
        if len(choices) != 2 or not self._lexicon.are_opposites(names):
            return False
        asked = max(clauses(self._question), key=lambda part: sum(word.text in names for word in part))
        (subject, landmark), (first, second) = (_sides(words, names) for words in (asked, clause))
        subject, landmark = subject - landmark, landmark - subject
        return bool(first & landmark and second & subject and not first & subject and not second & landmark)

    def _is_negated(self, clause: Words, mention: Mention, mentions: list[Mention]) -> bool:
        for at, word in enumerate(clause):
            owner = next((other for other in mentions if other.start <= at < other.end), None)
            # A word for nothing may be an option, and yet deny what follows it.
            denies_next = (
                owner and owner.option == self._nothing and "no" in word.roles and at < mention.start
            )
            if "negation" not in word.roles or (owner and not denies_next):
                continue
            if is_echoed_negation(clause, at, self._question):
                continue
            if at < mention.start:
                return True
            if mention == mentions[-1] and not has_role(clause[mention.end : at], "and"):
                return True
        return False

    def _implied(self, reply: Words) -> set[str]:
        """For a reply that holds no option as it is written."""
        if has_role(reply, "unsure"):
            return set()
        if has_role(reply, "negation", "nothing"):
            rest = key_of(tuple(word for word in reply if word.roles.isdisjoint(("negation", "nothing"))))
            is_about = set(rest) <= {*key_of(self._question), "1"} and any(
                len(part) > 1 for part in clauses(reply)
            )
            return {self._nothing} if self._nothing and (is_about or has_role(reply, "nothing")) else set()
        said = set(key_of(reply))
        fresh = said - set(key_of(self._question))
        return {option for key, option in self._options.items() if said.issuperset(key) and fresh & set(key)}


def _tells_apart(lexicon: Lexicon, options: tuple[str, ...]) -> bool:
    words = [lexicon.words(option) for option in options]
    keys = {key_of(option) for option in words}
    return polarities(words) is not None or (len(keys) == len(options) and () not in keys)


def _means_nothing(option: Words) -> bool:
    return len(key_of(option)) == 1 and (
        has_role(option, "nothing") or any(word.number == 0 for word in option)
    )


def _given_of(clause: Words, own: list[Mention], given: set[str]) -> list[Mention]:
    """Of two things that a clause relates, the one that the question gave: "the face touches the hat"."""
    known = [mention for mention in own if mention.option in given]
    if len(own) != 2 or len(known) != 1:
        return []
    between = clause[own[0].end : own[1].start]
    return known if between and not has_role(between, "or", "and", "negation") else []


def _only(options: set[str]) -> set[str]:
    return options if len(options) == 1 else set()


def _cores(options: Mapping[Key, str]) -> dict[Key, str]:
    """The options less what they all begin and end with: "left", for "his left hand"."""
    head = shared_length(options)
    tail = shared_length(key[::-1] for key in options)
    cores = {key[head : len(key) - tail]: option for key, option in options.items()}
    return cores if head + tail and () not in cores and len(cores) == len(options) else {}


def _by_clause(reply: Words, mentions: list[Mention]) -> Iterator[tuple[Words, list[Mention]]]:
    """The clauses that have mentions, with those. A pause inside a mention ends no clause."""
    inside = {at for mention in mentions for at in range(mention.start, mention.end)}
    ends = [at for at, word in enumerate(reply) if "pause" in word.roles and at not in inside]
    start, waiting = 0, mentions[::-1]
    for end in (*ends, len(reply)):
        own = []
        while waiting and waiting[-1].start < end:
            option, first, last = waiting.pop()
            own.append(Mention(option, first - start, last - start))
        if own:
            yield reply[start:end], own
        start = end + 1


def _is_hedged(clause: Words, mention: Mention) -> bool:
    """Whether an "or" stands next to it: "red or maroon" is no answer, though maroon is no option."""
    before = [word for word in clause[: mention.start] if "filler" not in word.roles][-1:]
    after = [word for word in clause[mention.end :] if "filler" not in word.roles][:1]
    return has_role((*before, *after), "or")


def _sides(words: Words, relations: set[str]) -> tuple[set[str], set[str]]:
    """What stands before the last "than" or "of", and after it."""
    cuts = [at for at, word in enumerate(words) if "landmark" in word.roles]
    cut = cuts[-1] if cuts else 0
    return set(key_of(words[:cut])) - relations, set(key_of(words[cut + 1 :])) - relations


def _outside(words: Words, mentions: list[Mention]) -> set[str]:
    inside = {at for mention in mentions for at in range(mention.start, mention.end)}
    return {word.text for at, word in enumerate(words) if at not in inside}
