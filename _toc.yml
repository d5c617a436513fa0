format: jb-book
root: book/index
parts:
  - caption: The core
    chapters:
      - glob: notebooks/0[0124]-*
  - caption: Real text
    chapters:
      - glob: notebooks/0[5-8]-*
  - caption: Labels and models
    chapters:
      - glob: notebooks/0[39]-*
      - glob: notebooks/1[26]-*
  - caption: Retrieval and citations
    chapters:
      - glob: notebooks/1[013]-*
  - caption: Web pages and PDFs
    chapters:
      - glob: notebooks/1[45]-*
  - caption: Your own bugs
    chapters:
      - glob: notebooks/1[7-9]-*
  - caption: Reference
    chapters:
      - file: book/reference/troubleshooting
      - file: book/reference/cheat-sheet
      - file: book/reference/glossary
      - file: book/reference/recipes
      - file: book/reference/cases
      - file: book/reference/systems
      - file: book/reference/audit
      - file: book/reference/audit-files
      - file: book/reference/commands
      - file: book/reference/api
      - file: book/reference/web-pages
      - file: book/reference/formats
      - file: book/reference/storage
      - file: book/reference/speed
  - caption: For instructors
    chapters:
      - file: book/instructors/overview
      - file: book/instructors/pack
      - file: book/instructors/slides
      - file: book/instructors/run-sheets
      - file: book/instructors/notes
      - file: book/instructors/setup
      - file: book/instructors/hosting
      - file: book/instructors/helper-key
      - file: book/instructors/paper-ruler
      - file: book/instructors/grading
  - caption: About the course
    chapters:
      - file: book/contributing
      - file: book/writing-exercises
      - file: book/writing-explorers
      - file: book/publishing
      - file: book/credits
