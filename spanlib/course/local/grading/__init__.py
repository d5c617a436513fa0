"""Run a class's hand-ins again and report on them, for ``spanlib grade``.

download.py lists the files, work.py finds those that can be marked, and handins.py decides whose
they are, with lms.py. plan.py picks what to run. runner.py follows each file through a process that
launcher.py starts, confinement.py confines and worker.py takes over. results.py adds up the class,
and table.py, page.py and feedback.py show it.
"""
