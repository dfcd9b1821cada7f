"""Independent pieces of one search."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any

from .options import Options


def run_pieces(
    function: Callable[[Any, Any], Any], shared: Any, pieces: Sequence[Any], options: Options, threads: bool
) -> Iterator[tuple[int, Any]]:
    """Yield (i, function(shared, pieces[i])) as the pieces finish. Closing the iterator abandons the rest.

    `function` is module-level. `shared`, the pieces and the results are built from JSON values, tuples, bytes, numpy
    arrays and Blobs. `threads` says that the function releases the GIL.
    """
    with ThreadPoolExecutor(options.jobs) as pool:
        numbers = {pool.submit(function, shared, piece): number for number, piece in enumerate(pieces)}
        try:
            for future in as_completed(numbers):
                yield numbers[future], future.result()
        finally:
            pool.shutdown(cancel_futures=True)
