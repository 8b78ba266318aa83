"""Turns the LLVM code of kernels into machine code, and loads it.

Numba optimises and assembles every function by itself, and again within each function that calls
it, however indirectly. Here an inlined kernel stays LLVM code until a caller needs it, and any
other becomes one *unit* of machine code, which its callers name.
"""

import ctypes
from functools import cache
from typing import Any, NamedTuple

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.runtime.nrt import rtsys

CONTEXT: Any = cpu_target.target_context
_CODEGEN = CONTEXT.codegen()


class Unit(NamedTuple):
    symbol: str
    code: bytes
    """This is an object file."""
    callees: "tuple[Unit, ...]" = ()
    deferred: frozenset[bytes] = frozenset()
    """These are the requests that it may make for deferred kernels."""


LOADED: dict[str, Unit] = {}


def load(unit: Unit) -> None:
    if unit.symbol not in LOADED:
        for callee in unit.callees:
            load(callee)
        if b"NRT_" in unit.code:
            rtsys.initialize(CONTEXT)
        _engine().add_object_file(llvm.ObjectFileRef.from_data(unit.code))
        _engine().finalize_object()
        LOADED[unit.symbol] = unit


def address_of(symbol: str) -> int:
    return int(_engine().get_function_address(symbol))


@cache
def _engine() -> Any:
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)


class Library(JITCodeLibrary):
    """Numba writes one kernel into a library: its own module first, and then any wrapper."""

    def __init__(self, name: str, is_inlined: bool = False, units: tuple[Unit, ...] = ()) -> None:
        super().__init__(_CODEGEN, name)  # type: ignore[no-untyped-call]
        self._is_inlined = is_inlined
        self.units = units
        self._modules: list[Any] = []
        self._inlined: dict[Any, bool] = {}
        """These modules are to be linked in. Each says whether it is one of Numba's own."""
        self._callees: dict[Unit, None] = {}
        self.deferred: set[bytes] = set()
        self._finalized = bool(units)

    def add_ir_module(self, ir_module: Any) -> None:
        self._modules.append(llvm.parse_assembly(str(ir_module)))

    def add_linking_library(self, library: Any) -> None:
        library._ensure_finalized()
        if not isinstance(library, Library):
            self._inlined[library._get_module_for_linking()] = True
        elif library._is_inlined:
            self._inlined |= library._inlined | dict.fromkeys(library._modules, False)
            self._callees |= library._callees
            self.deferred |= library.deferred
        else:
            self._callees[library.units[0]] = None

    def finalize(self) -> None:
        own, *wrappers = self._modules
        self._finalized = True
        if self._is_inlined:
            _simplify(own)
            return
        symbol = next(each.name for each in own.functions if not each.is_declaration)
        unit = LOADED.get(symbol) or Unit(
            symbol, self._assemble(own, symbol), tuple(self._callees), frozenset(self.deferred)
        )
        self.units = (unit, *(Unit(f"{symbol}.wrapper", _emit(_simplify(w))) for w in wrappers))

    def _assemble(self, module: Any, symbol: str) -> bytes:
        _simplify(module)
        # Numba's go last, since LLVM takes from them only what is wanted by then.
        for inlined in sorted(self._inlined, key=self._inlined.__getitem__):
            module.link_in(inlined, preserve=True)
        for value in (*module.functions, *module.global_variables):
            if not value.is_declaration and value.name != symbol and value.name[:5] != "llvm.":
                value.linkage = "internal"
        builder = _CODEGEN._pass_builder()
        builder.getModulePassManager().run(module, builder)
        # Numba refers to a large constant by its address, which another process would not share.
        assert not any(each.name.startswith("numba.dynamic") for each in module.global_variables)
        return _emit(module)

    # Numba makes a Python function of a library through the next three.

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()  # type: ignore[no-untyped-call]
        for unit in self.units:
            load(unit)
        return address_of(name) if len(self.units) > 1 else 0

    @property
    def codegen(self) -> Any:
        return self

    def set_env(self, name: str, environment: Any) -> None:
        if len(self.units) > 1:
            address = _engine().get_global_value_address(name)
            ctypes.c_void_p.from_address(address).value = id(environment)


def _simplify(module: Any) -> Any:
    """Run the few cheap passes that remove most of what Numba writes."""
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_simplify_cfg_pass()
    passes.add_instruction_combine_pass()
    passes.run(module, _CODEGEN._pass_builder())
    return module


def _emit(module: Any) -> bytes:
    module.verify()
    return bytes(_CODEGEN._tm.emit_object(module))
