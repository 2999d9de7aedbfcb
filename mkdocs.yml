site_name: freecell
site_description: A fast FreeCell library for Python
site_dir: build/site
use_directory_urls: false  # so that the built site also opens from a folder

theme:
  name: readthedocs
  highlightjs: false  # it would be fetched from another host

validation:
  absolute_links: warn
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn

markdown_extensions:
  - pymdownx.highlight: {noclasses: true}
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 2}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_style: null
            filters: ["!^_"]
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true

nav:
  - index.md
  - Tutorials:
      - tutorials/bot.md
      - tutorials/study.md
      - tutorials/pack.md
  - Guide:
      - boards.md
      - rules.md
      - solving.md
      - shortest.md
      - reading.md
      - surveys.md
      - arrays.md
      - grading.md
      - packs.md
      - playing.md
      - table.md
      - javascript.md
      - cli.md
      - fc-solve.md
      - building.md
  - Reference:
      - reference/boards.md
      - reference/solving.md
      - reference/studies.md
      - reference/games.md
      - reference/files.md
      - reference/errors.md
  - File formats:
      - formats.md
      - certificates.md
  - The engine:
      - search.md
      - lanes.md
      - prover.md
      - performance.md
      - results.md
      - development.md
