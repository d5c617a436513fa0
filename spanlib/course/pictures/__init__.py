"""Rulers and explorers, as HTML and JSON. The JavaScript in ``static`` shows them."""
