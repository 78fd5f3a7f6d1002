title: Drawing the Line
author: The Drawing the Line contributors
# Every page must be in _toc.yml, and only book/ holds pages.
only_build_toc_files: false
exclude_patterns: [".*"]

# bookkit runs the chapters, in parallel, before Sphinx reads them.
execute:
  execute_notebooks: "off"
  timeout: 120 # seconds for one cell

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath, substitution]

latex:
  use_jupyterbook_latex: false

bibtex_bibfiles: [book/references.bib]

sphinx:
  recursive_update: true
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx_exercise
    - sphinx_proof
    - bookkit.extension
  config:
    project: Drawing the Line
    language: en
    include_patterns: [book/*.md]
    bibtex_reference_style: author_year
    # Number by chapter: Figure 2.1, (2.1), Theorem 2.1, Exercise 2.1.
    numfig_secnum_depth: 1
    math_numfig: true
    numfig_format:
      figure: Figure %s
      table: Table %s
      code-block: Listing %s
      section: Section %s
    # Curl quotes, but leave "--" and "..." as they were typed.
    smartquotes_action: q
