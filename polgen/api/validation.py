"""All that `polgen validate` finds in a grammar or a recipe, and in the word files beside it."""

from __future__ import annotations

from polgen import bundled
from polgen.analysis.validation import Validation, validate, validate_file
from polgen.errors import PolgenError
from polgen.generation import recipes
from polgen.language.compiler import compile_grammar
from polgen.questions.word_checks import check_word_files


def validation_of(name: str, level: int | None = None) -> Validation:
    try:
        path = bundled.locate(name, recipes_too=True)
        recipe, found = recipes.load(path), []
        if recipes.is_recipe(path):
            if level is not None:
                raise PolgenError(
                    f"'{name}' is a recipe, which sets its own levels", hint="give --level its grammar"
                )
            generator = recipe.generator(recipes.Overrides())
            generator.preflight(recipe.count or 10)
            found += generator.warnings
            result = validate(compile_grammar(recipe.sources, class_label=recipe.options.label))
        else:
            result = validate_file(path, level)
        if result.report:
            found += check_word_files(recipe)
    except PolgenError as error:
        return Validation(list(error.diagnostics), None)
    is_valid = all(problem.severity == "warning" for problem in found)
    return Validation(list(dict.fromkeys([*result.diagnostics, *found])), result.report if is_valid else None)
