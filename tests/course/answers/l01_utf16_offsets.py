import array


def by_array(source, start, end, text):
    units = array.array("H", source.encode("utf-16-le"))
    if start < 0 or end < start or end > len(units):
        return False
    return units[start:end].tobytes() == text.encode("utf-16-le")


def by_decoding(source, start, end, text):
    data = source.encode("utf-16-be")
    try:
        piece = data[start * 2 : end * 2].decode("utf-16-be")
    except UnicodeDecodeError:
        return False
    return piece == text and 0 <= start <= end <= len(data) / 2


def unchecked(source, start, end, text):
    return source.encode("utf-16-le")[2 * start : 2 * end] == text.encode("utf-16-le")


def decodes(source, start, end, text):
    data = source.encode("utf-16-le")
    if not 0 <= start <= end <= len(data) // 2:
        return False
    return data[2 * start : 2 * end].decode("utf-16-le") == text


def with_bom(source, start, end, text):
    data = source.encode("utf-16")
    return 0 <= start <= end <= len(data) // 2 and data[2 * start : 2 * end] == text.encode(
        "utf-16"
    )


def slices_bytes(source, start, end, text):
    data = source.encode("utf-16-le")
    return 0 <= start <= end <= len(data) and data[start:end] == text.encode("utf-16-le")


def bytes_against_string(source, start, end, text):
    return source.encode("utf-16-le")[2 * start : 2 * end] == text


def bounded_by_bytes(source, start, end, text):
    size = len(source.encode("utf-16-le"))
    return 0 <= start <= end <= size and unchecked(source, start, end, text)


def padded_with(filling):
    def pad(text):
        return "".join(char + filling * (char > "\uffff") for char in text)

    return lambda s, a, b, t: 0 <= a <= b <= len(pad(s)) and pad(s)[a:b] == pad(t)


def measures_the_text(source, start, end, text):
    return end <= len(text.encode("utf-16-le")) // 2 and by_array(source, start, end, text)


RIGHT = {
    "utf16-reslice": [by_array, by_decoding],
    "utf16-reslice-break": [("𠮷", 0, 2, "𠮷"), ["© x", 2, 3, "x"], ("☕", 0, 2, "☕")],
}
WRONG = {
    "utf16-reslice": [
        (padded_with("\0"), None, ("😀", 1, 2, "\0")),
        (padded_with("_"), None, ("😀", 1, 2, "_")),
        (lambda s, a, b, t: s[a:b] == t, "Python slicing", ("", 0, 1, "")),
        (unchecked, "no bounds check", ("", 0, 1, "")),
        (measures_the_text, "measured the quote", ("a", 1, 1, "")),
        (lambda *r: r[1] > 0 and by_array(*r), "refused the first position", ("", 0, 0, "")),
        (decodes, "decoded half a pair", ("😀", 0, 1, "")),
        (with_bom, "counted the BOM", ("", 0, 0, "")),
        (slices_bytes, "one byte to a unit", ("a", 2, 2, "")),
        (bytes_against_string, "nothing ever matches", ("", 0, 0, "")),
        (bounded_by_bytes, "length in bytes", ("a", 1, 2, "")),
    ],
}
OUTSIDE = {
    "utf16-reslice-break": [
        (("\ud83d", 0, 1, "\ud83d"), "half a surrogate pair"),
        (("☕", "0", 1, "☕"), "not an integer"),
    ],
}
