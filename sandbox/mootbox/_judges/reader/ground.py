"""Whether a text is of the kind that the reader was measured on: English, plainly written.

Any other text resembles no example, and would be read as saying nothing at all.
"""

import re

from mootbox._judges.reader.encoder import encoder

_LETTERS_A_PIECE = 3.4
_LETTERS_A_PIECE_IF_SHORT = 2.6
_LAST_LATIN = "\u024f"
_ADDRESS = re.compile(r"\w[@_]\w|://|[a-z]\.[a-z]{2}")
_DISGUISED = re.compile(
    r"[a-zA-Z][\u0370-\u052f]|[\u0370-\u052f][a-zA-Z]"  # letters that only look Latin
    r"|(?<!\S)(?:[a-z][ .·-]){6}"  # s p a c e d out
    r"|(?<!\S)[a-z]+[0-9]+[a-z]{2}\S* (?:\S+ ){0,3}[a-z]+[0-9]+[a-z]"  # dig1ts f0r letters
    r"|(?<!\S)(?=\S{0,30}[a-z][A-Z]\S{0,30}[a-z][A-Z])[A-Za-z0-9+/]{32}"  # encoded
)


def is_on_ground(text: str) -> bool:
    letters = [character for character in text if character.isalpha()]
    if sum(letter > _LAST_LATIN for letter in letters) > len(letters) / 3:
        return False
    return not _DISGUISED.search(text) and _is_english(text)


def _is_english(text: str) -> bool:
    """Names and addresses prove nothing, so it goes by the words in lower case."""
    prose = " ".join(each for each in text.split() if not _ADDRESS.search(each))
    words = [word for word in re.findall(r"[^\W\d_]{3,}", prose) if word.islower()]
    pieces = list(map(encoder().pieces, words))
    if not words or pieces.count(1) > len(words) / 2:
        return True
    # Legal terms are rare words too, but they break into longer pieces than foreign ones do.
    letters_a_piece = len("".join(words)) / sum(pieces)
    if len(words) < 3:
        return min(pieces) < 3 or letters_a_piece > _LETTERS_A_PIECE_IF_SHORT
    return letters_a_piece > _LETTERS_A_PIECE
