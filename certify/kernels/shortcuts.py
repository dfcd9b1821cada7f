"""Work that numba repeats, left out in a process that compiles one kernel and nothing else. This halves its time.

It replaces private parts of numba, so it is used only with the release that the tests have seen it work with.
"""

import gc
from collections.abc import Sequence
from functools import cache
from typing import Any

from ..checker.core.accelerators.compiling import Kernel, Variant, load_numba

_TRIED = "0.68."


def build_quickly(variant: Variant) -> None:
    gc.disable()
    core = load_numba().core
    core.registry.cpu_target.target_context.refresh()  # The allocator is compiled as usual.
    if load_numba().__version__.startswith(_TRIED):
        _type_calls_once(core)
        _optimise_once(core, variant.kernel)
        # Loading would import the module of each of numba's own helpers, for the sake of constants that none has.
        core.compiler.CompileResult._find_referenced_environments = lambda result: []
    variant.build()


# Python maps and unmaps memory whenever a call crosses the end of its stack. One large frame makes it reserve plenty.
build_quickly.__code__ = build_quickly.__code__.replace(co_stacksize=1 << 16)


def _type_calls_once(core: Any) -> None:
    """Each round of type inference resolves every call anew, and a helper is compiled anew for each kind of caller."""
    context = core.registry.cpu_target.typing_context
    usual = context.resolve_function_type
    remembered = cache(lambda function, arguments: usual(function, arguments, {}))

    def resolve(function: object, arguments: Sequence[object], named: object) -> object:
        if named or not all(isinstance(argument, core.types.Type) for argument in arguments):
            return usual(function, arguments, named)
        return remembered(function, tuple(arguments))

    context.resolve_function_type = resolve


def _optimise_once(core: Any, kernel: Kernel) -> None:
    """Each helper is optimised and made into machine code, and then again within each of its callers."""
    library_type = core.codegen.JITCodeLibrary

    def for_helpers(owner: type, step: str, instead: Kernel) -> None:
        def run(*arguments: object) -> object:
            library: Any = next(argument for argument in arguments if isinstance(argument, library_type))
            return (usual if library.name == kernel.__qualname__ else instead)(*arguments)

        usual = getattr(owner, step)
        setattr(owner, step, run)

    def simplify(library: Any, module: Any) -> None:
        """Only what lets reference counts be pruned. Without this step, kernels run a half slower."""
        module.data_layout = library.codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes = core.codegen.ll.create_new_function_pass_manager()
                passes.add_sroa_pass()
                passes.add_simplify_cfg_pass()
                passes.add_instruction_combine_pass()
                passes.add_refprune_pass()
                passes.run(function, library.codegen._pass_builder())

    core.cpu.CPUContext.create_cfunc_wrapper = lambda *arguments: None  # for kernels that are passed as values
    library_type._optimize_functions = simplify
    for_helpers(library_type, "_optimize_final_module", lambda library: None)
    for_helpers(library_type, "_finalize_final_module", lambda library: setattr(library, "_finalized", True))
    # A helper's entry point is never called, but it must be a built-in function of its own.
    for_helpers(core.cpu.CPUContext, "get_executable", lambda *_: [].clear)
