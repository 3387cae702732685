"""What `polgen validate` has to say of a grammar's word files: the faults that would stop its questions."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from polgen import bundled
from polgen.errors import Diagnostic, PolgenError, did_you_mean, in_order
from polgen.generation.generator import SampleGenerator
from polgen.generation.recipes import Recipe
from polgen.language.sources import Sources
from polgen.questions.catalog import CatalogEntry, build_catalog
from polgen.questions.view import View
from polgen.questions.vocabulary import Vocabulary
from polgen.questions.vocabulary_files import VocabularyFiles, tag_of
from polgen.questions.world import World

_PICTURES = 100


def check_word_files(recipe: Recipe) -> list[Diagnostic]:
    """Reads each file, and then words every question that the first pictures allow."""
    if _has_no_words_of_its_own(recipe.sources):
        return []
    generator = SampleGenerator(recipe.sources, recipe.options)
    grammar = generator.grammar
    files = VocabularyFiles(grammar)
    found: list[Diagnostic] = []
    unreadable = set()
    for name in grammar.sources.companions:
        if faults := files.faults(name):
            unreadable.add(tag_of(name))
            # NAME.old.yaml and NAME.ood.yaml look like word files too.
            found += map(Diagnostic.as_warning, faults) if len(tag_of(name)) == 3 else faults
    if unreadable & {"questions", "en", "zh"}:
        return in_order(found)

    world, usual = files.world(), files.usual_languages()
    is_worded = grammar.has_questions
    if is_worded and not world.questions:  # its labels are its questions, and need no thing's word
        return in_order(found + files.yaml_warnings(["questions", *usual]))
    entries = build_catalog(world, _views(generator))
    others = sorted(
        {tag_of(name) for name in grammar.sources.companions} - {"questions", "zh", *usual, *unreadable}
    )
    for language in usual:
        found += _wording_faults(files, language, world, entries)
    for language in others:  # the rest of their words may come with --words
        found += map(Diagnostic.as_warning, _wording_faults(files, language, world, entries))
    found += files.yaml_warnings(["questions", *usual, *others])
    vocabularies = [files.vocabulary(language) for language in usual]
    found += _missing_briefings(vocabularies)
    if not is_worded:  # a label's answers can be anything
        for vocabulary in vocabularies:
            found += _idle_synonyms(vocabulary, Path(grammar.sources.main.name))
    return in_order(found)


def _has_no_words_of_its_own(sources: Sources) -> bool:
    """The bundled ones that it includes do not count: its author may want no questions."""
    stems = {name.removesuffix(f".{tag_of(name)}.yaml") for name in sources.companions}
    return all(
        name != sources.name and Path(path).parent == bundled.GRAMMARS
        for name, path in sources.shown.items()
        if Path(name).stem in stems
    )


def _views(generator: SampleGenerator) -> Iterator[View]:
    with suppress(PolgenError):  # the grammar's fault, and `generate` reports it
        for number in range(_PICTURES):
            made = generator.make(number)
            made.derivation.release()
            yield View(made.tree, generator.assets)


@contextmanager
def _collecting(found: list[Diagnostic]) -> Iterator[None]:
    try:
        yield
    except PolgenError as error:
        found += error.diagnostics


def _wording_faults(
    files: VocabularyFiles, language: str, world: World, entries: list[CatalogEntry]
) -> list[Diagnostic]:
    found: list[Diagnostic] = []
    with _collecting(found):
        wording = files.wording(language, world)
        for name, question in world.questions.items():
            with _collecting(found):
                wording.check_own(name, question.about)
        for entry in entries:
            with _collecting(found):
                wording.word(entry)
    # One missing form is missed by every template that wants it.
    return list({(fault.message, fault.hint): fault for fault in reversed(found)}.values())


def _missing_briefings(vocabularies: list[Vocabulary]) -> Iterator[Diagnostic]:
    briefed = {
        name: one.language for one in vocabularies for name, own in one.questions.items() if own.briefings
    }
    for vocabulary in vocabularies:
        for name, question in vocabulary.questions.items():
            if name in briefed and not question.briefings:
                message = f"'{name}' has a briefing in '{briefed[name]}', but none in '{vocabulary.language}'"
                yield Diagnostic("missing-briefing", message, question.definition.span).as_warning()


def _idle_synonyms(vocabulary: Vocabulary, grammar: Path) -> Iterator[Diagnostic]:
    """Only in the grammar's own file, which may have renamed what an included one has synonyms for."""
    templates = [*vocabulary.templates.values(), *vocabulary.questions.values()]
    known = {forms["word"].casefold() for table in vocabulary.tables.values() for forms in table.values()}
    known |= {word.casefold() for template in templates for word in template.answers.values()}
    for key in vocabulary.synonym_keys:
        word = key.text()
        is_own = Path(key.span.source.name) == grammar.with_suffix(f".{vocabulary.language}.yaml")
        if is_own and word.casefold() not in known and not word.isdecimal():
            thing = vocabulary.tables["things"].get(word)
            hint = f"list them under its word, '{thing['word']}'" if thing else did_you_mean(word, known)
            message = f"'{word}' is not the word for any answer, so these synonyms never count"
            yield Diagnostic("idle-synonyms", message, key.span, hint).as_warning()
