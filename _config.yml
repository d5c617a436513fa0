title: Off by a Little
author: the Off by a Little contributors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", spanlib, notebooks/spanlessons, tests, dist, "**/node_modules"]

execute:
  execute_notebooks: force
  run_in_temp: true
  timeout: 120

parse:
  # No dollarmath: it would load MathJax from another site.
  myst_enable_extensions: [attrs_block, attrs_inline, colon_fence, deflist, linkify, strikethrough]

html:
  favicon: book/_static/favicon.svg

latex:
  use_jupyterbook_latex: false

sphinx:
  local_extensions:
    livebook: book/_ext
  config:
    # Jupyter Book's own list without sphinx_thebe, which names a CDN on every page.
    extensions:
      - sphinx.ext.autodoc
      - sphinx.ext.autosummary
      - sphinx_copybutton
      - myst_nb
      - jupyter_book
      - sphinx_comments
      - sphinx_external_toc
      - sphinx_design
      - sphinx_book_theme
      - livebook
    language: en
    autodoc_member_order: bysource
    autodoc_preserve_defaults: true
    autosummary_generate: false
    python_use_unqualified_type_names: true
    add_module_names: false
    smartquotes: false  # a course on exact text must show the quotes that were typed
    myst_heading_anchors: 3
    myst_linkify_fuzzy_links: false
    nb_merge_streams: true
    nb_ipywidgets_js: {}
    nb_mime_priority_overrides:
      - [html, application/vnd.jupyter.widget-view+json, null]
    html_static_path: [book/_static]
    html_css_files: [book.css, kit.css]
    html_copy_source: false
    html_context:
      default_mode: auto  # without it, the theme logs an error on every first visit
    toc_object_entries_show_parents: hide
    html_theme_options:
      home_page_in_toc: true
      extra_footer: MIT licence. This site sets no cookies and talks to no other site.
      use_download_button: false
      use_fullscreen_button: false
      search_bar_text: Search the course
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
