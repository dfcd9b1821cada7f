"""The threshold dimension by brute force. Rows are tuples of 0 and 1."""

from .good import set_splits


def threshold(rows, eps=None):
    """With `eps`, over the eps-good sets."""
    columns = set(zip(*rows)) if eps is None else set_splits(rows, eps)

    def is_ladder(chosen):
        words = {tuple(column[h] for h in chosen) for column in columns}
        return all(tuple(int(i < j) for j in range(len(chosen))) in words for i in range(len(chosen)))

    # The first hypotheses of a ladder are a ladder, so they can be grown one at a time.
    ladders, length = [()], 0
    while ladders := [(*old, h) for old in ladders for h in range(len(rows)) if is_ladder((*old, h))]:
        length += 1
    return length
