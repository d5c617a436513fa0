"""From files and records to texts with spans, and from a repair back to the input.

1. ``sources`` gives the values in a file or a frame.
2. ``formats`` gives a reader for each record, which finds spans by the ``names`` of its fields.
3. ``choice`` settles what names leave open, once for the whole input.
4. ``documents`` reads every record by that choice. If none can be read, ``refusal`` says why.
"""
