site_name: polgen
site_description: Image benchmarks with exact ground truth
use_directory_urls: false
hooks: [tools/site_pages.py]
watch: [README.md, CONTRIBUTING.md]

strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false  # so that the site asks no other host for anything
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default}
    - {media: "(prefers-color-scheme: dark)", scheme: slate}
extra_css: [site.css]

markdown_extensions:
  - toc: {permalink: true}
  - pymdownx.superfences
  - pymdownx.highlight:
      extend_pygments_lang: [{name: plex, lang: python}]  # the same comments, strings and operators

nav:
  - Home: README.md
  - Make a dataset:
      - tutorial.md
      - dataset.md
      - worlds.md
      - questions.md
      - recipes.md
      - twins.md
      - audit.md
      - large-jobs.md
      - exports.md
  - Evaluate or train a model:
      - evaluating.md
      - tasks.md
      - gallery.md
      - problems.md
      - scoring.md
      - trl.md
      - inspect.md
      - lmms-eval.md
      - baselines.md
      - judging.md
  - Write a task or a world:
      - own-task.md
      - own-world.md
      - previewing.md
      - validate.md
      - words.md
  - Look something up:
      - glossary.md
      - language.md
      - drawing.md
      - python.md
      - programs.md
      - your-files.md
      - performance.md
      - design.md
      - CONTRIBUTING.md
