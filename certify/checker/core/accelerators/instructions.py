"""Operations for which processors have instructions. Each has its meaning in Python, and a form for the compiler.

*Lanes* are 16 numbers that are worked on at once. numba's own loops do that only when they are long.
"""

from collections.abc import Callable
from functools import cache
from typing import SupportsInt, TypeVar

import numpy as np
from numpy.typing import NDArray

LANES = 16
Lanes = NDArray[np.int64]
Integer = int | np.integer  # An unsigned index is quicker: compiled code need not test whether it is negative.
Arrays = TypeVar("Arrays", bound=tuple[object, ...])


def popcount(word: SupportsInt) -> int:
    """The number of ones in a 64-bit word."""
    return (int(word) & 0xFFFFFFFFFFFFFFFF).bit_count()


def borrowed(arguments: Arrays) -> Arrays:
    """A kernel's tuple of arrays, without the reference counts that each helper would update. Return no part of it."""
    return arguments


def no_counts() -> Lanes:
    return np.zeros(LANES, np.int64)


def tally(counts: Lanes, words: Lanes, mask: int) -> Lanes:
    """Each count, plus the number of ones that its word shares with the mask."""
    return counts + np.bitwise_count((words & mask).view(np.uint64))


def between(counts: Lanes, least: int, most: int) -> int:
    """Binary digit i says whether least <= counts[i] <= most."""
    return int.from_bytes(np.packbits((least <= counts) & (counts <= most), bitorder="little"), "little")


def shift_in(targets: Lanes, words: Lanes, bit: int) -> None:
    """Each target moves up one place, and gets that bit of its word as its lowest."""
    targets[:] = targets << 1 | words >> bit & 1


@cache
def teach() -> None:
    """Give numba the compiled forms. LLVM makes them from narrower instructions where it must."""
    import numba
    from llvmlite import ir
    from llvmlite.ir import IRBuilder, Value
    from numba import extending
    from numba.core import cgutils
    from numba.core.base import BaseContext
    from numba.core.typing import Signature, templates

    word, vector, number = ir.IntType(64), ir.VectorType(ir.IntType(64), LANES), numba.int64

    class Counts(numba.types.Type):
        """Lanes that are kept in registers."""

    lanes = Counts("lanes")
    extending.register_model(Counts)(lambda models, kind: extending.models.PrimitiveModel(models, kind, vector))

    def instruction(function: Callable[..., object], signature: Signature, emit: Callable[..., object]) -> None:
        template = {"key": function, "cases": [signature]}
        templates.infer_global(function)(type("Template", (templates.ConcreteTemplate,), template))
        extending.lower_builtin(function, *signature.args)(
            lambda context, builder, _, values: emit(context, builder, *values)
        )

    def everywhere(builder: IRBuilder, value: Value) -> Value:
        first = builder.insert_element(vector(None), value, word(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    def address(context: BaseContext, builder: IRBuilder, words: Value) -> Value:
        array = context.make_array(number[::1])(context, builder, words)
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, word(LANES - 1), array.nitems, 0)
        return builder.bitcast(array.data, vector.as_pointer())

    def emit_tally(context: BaseContext, builder: IRBuilder, counts: Value, words: Value, mask: Value) -> Value:
        loaded = builder.load(address(context, builder, words), align=8)
        ones = builder.module.declare_intrinsic(f"llvm.ctpop.v{LANES}i64", (), ir.FunctionType(vector, [vector]))
        return builder.add(counts, builder.call(ones, [builder.and_(loaded, everywhere(builder, mask))]))

    def emit_shift_in(context: BaseContext, builder: IRBuilder, targets: Value, words: Value, bit: Value) -> Value:
        place, one = address(context, builder, targets), everywhere(builder, word(1))
        lowest = builder.lshr(builder.load(address(context, builder, words), align=8), everywhere(builder, bit))
        builder.store(builder.or_(builder.shl(builder.load(place, align=8), one), builder.and_(lowest, one)), place, 8)
        return context.get_dummy_value()

    def emit_between(context: BaseContext, builder: IRBuilder, counts: Value, least: Value, most: Value) -> Value:
        above = builder.icmp_signed(">=", counts, everywhere(builder, least))
        below = builder.icmp_signed("<=", counts, everywhere(builder, most))
        return builder.zext(builder.bitcast(builder.and_(above, below), ir.IntType(LANES)), word)

    def emit_borrowed(context: BaseContext, builder: IRBuilder, signature: Signature, values: list[Value]) -> Value:
        result = values[0]
        for i, kind in enumerate(signature.args[0]):
            if isinstance(kind, numba.types.Array):
                array = context.make_array(kind)(context, builder, builder.extract_value(result, i))
                array.meminfo = cgutils.get_null_value(array.meminfo.type)
                result = builder.insert_value(result, array._getvalue(), i)
        return result

    extending.type_callable(borrowed)(lambda context: lambda arguments: arguments)
    extending.lower_builtin(borrowed, numba.types.BaseTuple)(emit_borrowed)
    instruction(popcount, number(number), lambda context, builder, value: builder.ctpop(value))
    instruction(no_counts, lanes(), lambda context, builder: vector(None))
    instruction(tally, lanes(lanes, number[::1], number), emit_tally)
    instruction(shift_in, numba.void(number[::1], number[::1], number), emit_shift_in)
    instruction(between, number(lanes, number, number), emit_between)
