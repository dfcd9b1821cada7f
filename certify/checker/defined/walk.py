"""The one walk over a definition's syntax. It refuses all that it does not list, and turns the rest into steps.

A step is a function of no arguments. There is no recursion, so each name has one cell that holds its value.
"""

import ast
from collections.abc import Callable
from functools import partial
from operator import getitem
from typing import NoReturn

from ..core.syntax import read_number
from .operations import Operations, TooManySteps
from .values import Branch, Mistake, Refusal, Set, Truth, Value, spelled

Step = Callable[[], Value]
Names = dict[str, list[Value]]  # the cell of each name
Choose = Callable[[str, Value, bool], Value]  # given its place, its options, and whether it is a subset
MAX_ROUNDS, MAX_NODES = 10**9, 100_000
ARRANGEMENTS = ("product", "combinations", "permutations")
AGGREGATES = ("all", "any", "sum", "min", "max")
FUNCTIONS = (*AGGREGATES, *ARRANGEMENTS, "len", "abs", "comb", "range", "subsets", "choose", "subset")
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**"}
_SIGNS |= {ast.BitAnd: "&", ast.BitOr: "|"}
_ATOMS = {int, bool, str, type(None)}  # any two of these can be compared, as Python does


class Walk:
    def __init__(self, text: str, helpers: list[ast.FunctionDef], ops: Operations, choose: Choose) -> None:
        self.text, self.ops, self.choose = text, ops, choose
        self.sets: Names = {name: [None] for name in "XHY"}
        self.helpers = {helper.name: helper for helper in helpers}
        self._walked: dict[str, Callable[..., Value] | None] = {}
        self._place: list[str] = []  # of the choice being made, such as T[h3]
        self._rounds = 1  # the product of the lengths of the loops that are running
        self._nodes = 0  # a default, and the middle of a chain of comparisons, are walked more than once
        self.stuck = False  # there was nothing to choose

    def refuse(self, node: ast.AST, complaint: str = "") -> NoReturn:
        from .advice import advice

        self.ops.line = getattr(node, "lineno", self.ops.line)
        raise Refusal(complaint or advice(node, [*FUNCTIONS, *self.helpers]))

    def function(self, node: ast.FunctionDef, choices: bool) -> Callable[..., Value]:
        """It takes its arguments by name."""
        names = self.sets | {parameter.arg: [None] for parameter in node.args.args}
        cells, assignments = dict(names), []
        *statements, last = node.body[ast.get_docstring(node) is not None :] or [node]
        for statement in statements:
            if not isinstance(statement, ast.Assign) or len(statement.targets) != 1:
                self.refuse(statement)
            assignments.append(self.assignment(statement, names, choices))
        if not isinstance(last, ast.Return) or last.value is None:
            self.refuse(last)
        result = self.located(last.value, names)
        if choices:
            result = self.located(ast.copy_location(ast.UnaryOp(ast.Not(), last.value), last), names)

        def run(arguments: dict[str, Value]) -> Value:
            self.ops.spend(1 + len(assignments))
            for name, value in arguments.items():
                cells[name][0] = value
            for assignment in assignments:
                assignment()
                if choices and self.stuck:
                    return False
            return self.ops.negate(result()) if choices else result()

        return run

    def assignment(self, node: ast.Assign, names: Names, choices: bool) -> Step:
        step = self.located(node.value, names, choices)
        assign = self.target(node.targets[0], names, {*names, *FUNCTIONS, *self.helpers})
        place = ast.unparse(node.targets[0])

        def run() -> None:
            if choices:
                self._place = [place]
            value = step()
            if not (choices and self.stuck):
                assign(value)

        return self.at(node.lineno, run)

    def target(self, node: ast.expr, names: Names, taken: set[str]) -> Callable[[Value], None]:
        """Give the target's names new cells, and return what fills them."""
        if isinstance(node, ast.Tuple | ast.List):
            parts = [self.target(part, names, taken) for part in node.elts]

            def fitted(value: Value) -> Value:
                if type(value) not in (tuple, list, range) or len(value) != len(parts):
                    raise Mistake(f"only a tuple or list of {len(parts)} can be unpacked here; a set has no order")
                return tuple(value)

            def unpack(value: Value) -> None:
                for assign, part in zip(parts, self.ops.apply(fitted, value)):
                    assign(part)

            return unpack
        if not isinstance(node, ast.Name) or node.id in taken:
            self.refuse(node, f"{ast.unparse(node)} is not a new name; write one that is not in use")
        cell: list[Value] = [None]
        names.pop(node.id, None)
        if node.id != "_":
            names[node.id] = cell
            taken.add(node.id)
        return partial(cell.__setitem__, 0)

    def located(self, node: ast.expr, names: Names, choices: bool = False) -> Step:
        outer, self.ops.line = self.ops.line, node.lineno
        step, self.ops.line = self.step(node, names, choices), outer
        return self.at(node.lineno, step)

    def at(self, line: int, step: Step) -> Step:
        """While the step runs, and after it has raised, `ops.line` is its line."""
        ops = self.ops

        def run() -> Value:
            outer, ops.line = ops.line, line
            value, ops.line = step(), outer
            return value

        return run

    def step(self, node: ast.expr, names: Names, choices: bool = False) -> Step:
        """With `choices`, the node is assigned, or is an entry of what is."""
        ops = self.ops
        if node.lineno != ops.line:
            return self.located(node, names, choices)
        self._nodes += 1
        if self._nodes > MAX_NODES:
            self.refuse(node, f"written out, it has more parts than the limit of {MAX_NODES:,}; assign some to names")
        match node:
            case ast.Constant(value) if value is None or type(value) in (bool, str, int, float):
                constant = (
                    read_number(node, self.text)
                    if type(value) is float or (type(value) is int and value > 10**9)
                    else value
                )
                return lambda: constant
            case ast.Name(name) if name in names:
                return partial(getitem, names[name], 0)
            case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts):
                steps = [self.placed(self.step(part, names, choices), i, choices) for i, part in enumerate(parts)]
                return self.display(type(node), steps)
            case ast.ListComp() | ast.SetComp() | ast.DictComp():
                return self.collection(node, names, choices)
            case ast.Subscript(container, ast.Slice(start, stop, stride)):
                ends = [self.step(end, names) if end else lambda: None for end in (start, stop, stride)]
                return self.applied(ops.sliced, self.step(container, names), *ends)
            case ast.Subscript(container, key):
                return self.applied(ops.index, self.step(container, names), self.step(key, names))
            case ast.Call(ast.Name(name)) if name not in names:
                return self.helper(node, name, names) if name in self.helpers else self.call(node, name, names, choices)
            case ast.Call(function, [argument], []):
                h, x, label = self.step(function, names), self.step(argument, names), ops.label
                return lambda: label(h(), x())
        return self.operation(node, names)

    def display(self, kind: type[ast.expr], steps: list[Step]) -> Step:
        def run() -> Value:
            self.ops.spend(len(steps))
            if kind is ast.Set:
                return self.ops.gather([(step(), True) for step in steps])
            return (tuple if kind is ast.Tuple else list)([step() for step in steps])

        return run

    def applied(self, function: Callable[..., Value], *steps: Step) -> Step:
        return lambda: self.ops.apply(function, *[step() for step in steps])

    def placed(self, step: Step, index: Value, choices: bool) -> Step:
        def run() -> Value:
            self.ops.weigh(index)
            self._place.append(f"[{spelled(index)}]")
            value, _ = step(), self._place.pop()
            return value

        return run if choices else step

    def operation(self, node: ast.expr, names: Names) -> Step:
        ops, walk = self.ops, partial(self.step, names=names)
        match node:
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                a, b, combine = walk(left), walk(right), partial(ops.combine, _SIGNS[type(sign)])
                return lambda: combine(a(), b())
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                a, combine = walk(operand), partial(ops.combine, "-" if isinstance(sign, ast.USub) else "+")
                return lambda: combine(0, a())
            case ast.UnaryOp(ast.Not(), operand):
                a = walk(operand)
                return lambda: ops.negate(ops.truth(a()))
            case ast.IfExp(test, body, otherwise):
                a, b, c = walk(test), walk(body), walk(otherwise)
                return lambda: self.either(ops.truth(a()), b, c)
            case ast.BoolOp(sign, operands):
                return self.chain([*map(walk, operands)], isinstance(sign, ast.And))
            case ast.Compare(first, signs, others):
                return self.chain([*map(partial(self.comparison, names), [first, *others], signs, others)], True)
        return self.refuse(node)

    def either(self, truth: Truth, first: Step, second: Step) -> Value:
        if type(truth) is bool:
            return first() if truth else second()
        return self.ops.merge(
            [(self.ops.under(g, s), g) for s, g in ((first, truth), (second, self.ops.negate(truth)))]
        )

    def chain(self, steps: list[Step], conjunction: bool) -> Step:
        """`and` or `or`, whose value is that of the last operand to be reached."""
        if len(steps) == 1:
            return steps[0]
        first, rest, ops = steps[0], self.chain(steps[1:], conjunction), self.ops

        def run() -> Value:
            truth = ops.truth(value := first())
            return self.either(truth if conjunction else ops.negate(truth), rest, lambda: value)

        return run

    def comparison(self, names: Names, left: ast.expr, sign: ast.cmpop, right: ast.expr) -> Step:
        ops, a, inside = self.ops, self.step(left, names), isinstance(sign, ast.In | ast.NotIn)
        b, equal, negate = (self.iterable if inside else self.step)(right, names), ops.equal, ops.negate
        if isinstance(sign, ast.Is | ast.IsNot) and ast.unparse(right) != "None":
            self.refuse(right, "`is` takes only None; write == or !=")
        if isinstance(sign, ast.Gt | ast.GtE):
            a, b = b, a
        if inside:
            return (lambda: ops.contains(b(), a())) if type(sign) is ast.In else lambda: negate(ops.contains(b(), a()))
        if isinstance(sign, ast.Lt | ast.Gt | ast.LtE | ast.GtE):
            order = ops.less if isinstance(sign, ast.Lt | ast.Gt) else ops.at_most
            return lambda: order(a(), b())
        denied = isinstance(sign, ast.NotEq | ast.IsNot)

        def run() -> Truth:
            p, q = a(), b()
            if type(p) in _ATOMS and type(q) in _ATOMS:
                return (p == q) != denied
            return negate(equal(p, q)) if denied else equal(p, q)

        return run

    def iterable(self, node: ast.expr, names: Names) -> Step:
        """Python's arrangements can be run through only once, so they stand only where that happens."""
        match node:
            case ast.Call(ast.Name(name), arguments, keywords) if name in ARRANGEMENTS and name not in names:
                named, pools = {keyword.arg: keyword.value for keyword in keywords}, [*arguments]
                size = named.pop("repeat" if name == "product" else "r", None)
                if name != "product" and len(pools) == 2 and not size:
                    size = pools.pop()
                if named or not pools or (name != "product" and pools[1:]) or (name == "combinations" and not size):
                    self.refuse(node)
                steps, ops = [self.iterable(pool, names) for pool in pools], self.ops
                default: Step = (lambda: 1) if name == "product" else lambda: ops.length(steps[0]())
                return self.applied(
                    partial(ops.arrangements, name), self.step(size, names) if size else default, *steps
                )
        return self.step(node, names)

    def call(self, node: ast.Call, name: str, names: Names, choices: bool) -> Step:
        ops, walk = self.ops, partial(self.step, names=names)
        match name, [] if node.keywords else node.args:
            case "choose" | "subset", [options] if choices:
                a = self.iterable(options, names)
                return lambda: self.choose("".join(self._place), a(), name == "subset")
            case _, [argument] if name in AGGREGATES:
                if isinstance(argument, ast.GeneratorExp):
                    a = self.loops(argument.generators, argument.elt, names)
                    return lambda: ops.aggregate(name, a())
                a = self.iterable(argument, names)
                return lambda: ops.aggregate(name, ops.members(a()))
            case "min" | "max", [_, _, *_]:
                steps = [*map(walk, node.args)]
                return lambda: ops.aggregate(name, [(step(), True) for step in steps])
            case "len", [argument]:
                return self.applied(ops.length, walk(argument))
            case "abs", [argument]:
                return self.applied(lambda value: ops.combine("+", 0, abs(ops.number(value))), walk(argument))
            case "comb", [n, r]:
                a, b = walk(n), walk(r)
                return lambda: ops.combine("comb", a(), b())
            case ("range", [_] | [_, _] | [_, _, _]) | ("subsets", [_] | [_, _]):
                return self.applied(getattr(ops, name), *map(walk, node.args))
        return self.refuse(node)

    def helper(self, node: ast.Call, name: str, names: Names) -> Step:
        definition = self.helpers[name]
        if name not in self._walked:
            self._walked[name] = None
            self._walked[name] = self.function(definition, choices=False)
        if (function := self._walked[name]) is None:
            self.refuse(node, f"{name} calls itself, and a definition cannot recurse; write all(...) or any(...)")
        parameters = [parameter.arg for parameter in definition.args.args]
        given = [*zip(parameters, node.args), *((str(keyword.arg), keyword.value) for keyword in node.keywords)]
        steps = {
            key: self.located(value, self.sets) for key, value in zip(parameters[::-1], definition.args.defaults[::-1])
        }
        steps |= {key: self.step(value, names) for key, value in given}
        if steps.keys() != set(parameters) or len(dict(given)) != len(node.args) + len(node.keywords):
            self.refuse(node, f"the arguments do not fit {name}({', '.join(parameters)})")
        return lambda: function({key: step() for key, step in steps.items()})

    def collection(self, node: ast.ListComp | ast.SetComp | ast.DictComp, names: Names, choices: bool) -> Step:
        ops = self.ops
        if isinstance(node, ast.DictComp):
            bound = sorted(name for loop in node.generators for name in _names_in(loop.target))
            if sorted(_names_in(node.key)) != bound:
                self.refuse(node, f"a dict's key must be exactly its loop variables: ({', '.join(bound)})")
            pairs = self.loops(node.generators, node.value, names, choices, key=node.key)
            return lambda: ops.dictionary(pairs())
        branches = self.loops(node.generators, node.elt, names, choices, isinstance(node, ast.ListComp))
        return lambda: ops.listed(branches()) if isinstance(node, ast.ListComp) else ops.gather(branches())

    def loops(
        self,
        loops: list[ast.comprehension],
        element: ast.expr,
        outer: Names,
        choices: bool = False,
        ordered: bool = False,
        key: ast.expr | None = None,
    ) -> Callable[[], list[Branch]]:
        """Each value of the element, with the truth that the loops and filters reach it."""
        ops, taken = self.ops, set[str]()
        choices = choices and any(getattr(part, "id", "") in ("choose", "subset") for part in ast.walk(element))
        # As in Python, only the first loop's source sees the outer meanings of the loop variables.
        own = {name for loop in loops for name in _names_in(loop.target)}
        names = {name: cell for name, cell in outer.items() if name not in own}
        if own & {*FUNCTIONS, *self.helpers}:
            self.refuse(element, "a loop variable has the name of a function; write another")

        def level(depth: int) -> Callable[[], list[Branch]]:
            loop, last = loops[depth], depth == len(loops) - 1
            if loop.is_async:
                self.refuse(loop.target, "write for, not async for")
            source = self.iterable(loop.iter, names if depth else outer)
            assign = self.target(loop.target, names, taken)
            simple = isinstance(loop.target, ast.Name)  # so assigning cannot raise
            tests = [self.step(test, names) for test in loop.ifs]
            inner = self.step(element, names, choices) if last else level(depth + 1)
            if last and key:
                name, value = self.step(key, names), inner
                inner = lambda: (name(), value())  # noqa: E731
            test = self.chain(tests, True) if tests else None

            def run() -> list[Branch]:
                found, whole, rounds = [], source(), self._rounds
                try:
                    for position, (member, guard) in enumerate(self.entered(whole, ordered)):
                        if guard is True or simple:
                            assign(member)
                        else:
                            ops.under(guard, partial(assign, member))
                        if test:
                            guard = ops.both(guard, ops.under(guard, lambda: ops.truth(test())) or False)
                        if guard is False:
                            continue
                        if not choices:
                            found.append((inner() if guard is True else ops.under(guard, inner), guard))
                        elif guard is True:
                            index = member if isinstance(whole, Set) else position
                            found.append((self.placed(inner, index, True)(), True))
                        else:
                            raise Refusal("a comprehension of choices must depend on none; run through all of X or H")
                finally:
                    self._rounds = rounds
                return found if last else ops.flattened(found)

            return run

        return level(0)

    def entered(self, whole: Value, ordered: bool) -> list[Branch]:
        """The members of a loop, unless it is plain at once that they are too many."""
        members = self.ops.members(whole, ordered)
        self._rounds *= len(members)
        if self._rounds > MAX_ROUNDS:
            raise TooManySteps(f"the lengths of its nested loops multiply to more than the limit of {MAX_ROUNDS:,}")
        return members


def _names_in(node: ast.expr) -> list[str]:
    if isinstance(node, ast.Tuple | ast.List):
        return [name for part in node.elts for name in _names_in(part)]
    return [node.id if isinstance(node, ast.Name) else ""]
