# The conda route, which Binder reads too. In the checkout:
#   conda env create -f environment.yml && conda activate spanlib && spanlib learn
name: spanlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - jupyterlab>=4.4,<5
  - ipywidgets>=8.1,<9
  - anywidget>=0.9.18
  - nodejs>=20  # The book gets Pyodide from npm.
  - pip
  - pip:
      # The course, with the rest of its dependencies.
      - -e .
      # `spanlib grade` confines notebooks with it.
      - landlockpy>=0.2,<0.3; sys_platform == 'linux'
      # pyproject.toml's `tools` group.
      - langchain-text-splitters==1.2.0
      - tokenizers==0.23.3
      # pyproject.toml's `book` group. conda-forge's JupyterLite is too old.
      - jupyter-book>=1.0.4,<2
      - jupyterlite-core==0.8.*
      - jupyterlite-pyodide-kernel==0.8.8
      - pydata-sphinx-theme==0.16.1
      - sphinx-book-theme==1.2.0
