"""From a text and its spans to a finding for each span. Start at ``decide``.

``causes`` is the table of ways to miscount, and a convention is a set of its rows. ``survey``
learns from a sample which conventions a file has. ``weigh`` and ``align`` place the spans of a
text that none fits, at the prices in ``costs``, and ``support`` says what the neighbours bear out.
``unquoted`` judges spans that have only edges.
"""
