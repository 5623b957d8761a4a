"""Find where a phrase that is given as a string stands in its sentence."""

from kgbuild.core.statements import Language, Piece
from kgbuild.core.words import word_spans


def locate(phrase: str, text: str, lang: Language, near: int) -> tuple[Piece, ...]:
    """Cover a phrase with the longest runs of the sentence's words; the rest is unstated."""
    spans = word_spans(text, lang)
    words = [text[start:end].casefold() for start, end in spans]
    wanted = [phrase[start:end] for start, end in word_spans(phrase, lang)]
    pieces: list[Piece] = []
    while wanted:
        for size in range(len(wanted), 0, -1):
            run = [word.casefold() for word in wanted[:size]]
            if starts := [i for i in range(len(words)) if words[i : i + size] == run]:
                first = min(starts, key=lambda i: abs(spans[i][0] - near))
                near = spans[first + size - 1][1]
                pieces.append((spans[first][0], near))
                break
        else:
            before = [str(pieces.pop())] if pieces and isinstance(pieces[-1], str) else []
            pieces.append((" " if lang == "en" else "").join([*before, wanted[0]]))
        wanted = wanted[size:]
    return tuple(pieces)
