import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

const PETS = `
    // file: pets.py
    class Pet:
        def /*def:pet*/speak(self): ...
    class /*def:Cat*/Cat(Pet):
        def /*def:cat*/speak(self): ...
    class /*def:Dog*/Dog(Pet):
        def /*def:dog*/speak(self): ...
    // file: main.py
    import typing as t
    from contextlib import contextmanager
    from typing import Dict, Generic, Iterator, List, NamedTuple, Optional, Self, Type, TypedDict, TypeVar, Union
    from pets import Cat, Dog, Pet
    T = TypeVar("T")`

const CASES = {
  "locals shadow, and methods do not see their class's names": `
    def /*def:free*/save(): ...
    def f(save):
        /*call:none*/save()
    class A:
        def save(self):
            /*call:free*/save()
    [/*call:none*/save() for save in []]
    def outer():
        def one(): /*call:two*/two()
        def /*def:two*/two(): ...`,
  "annotations may be strings, unions and aliases": `
    Pets = t.Sequence[Union[Cat, Dog]]
    def f(a: "Optional[Cat]", b: Dog | None, c: Pets, d: object):
        a./*call:cat*/speak()
        b./*call:dog*/speak()
        c[0]./*call:cat*//*call:dog*/speak()
        t.cast(Dog, d)./*call:dog*/speak()`,
  "isinstance, guards and match narrow": `
    def is_cat(x) -> t.TypeGuard[Cat]: ...
    def f(pet: Pet, either: Cat | Dog):
        if isinstance(pet, Dog):
            pet./*call:dog*/speak()
        elif is_cat(pet):
            pet./*call:cat*/speak()
        pet./*call:pet*/speak()
        match pet:
            case Dog():
                pet./*call:dog*/speak()
        if isinstance(either, Cat):
            return
        either./*call:dog*/speak()`,
  "branches join what they assign": `
    def f(flag, names):
        if flag:
            pet = Cat()
        else:
            pet = Dog()
        pet./*call:cat*//*call:dog*/speak()
        found = None
        for name in names:
            if name:
                found = Dog()
                break
        found./*call:dog*/speak()`,
  "fields come from assignments, annotations and properties": `
    class Home:
        def use(self):
            self.cat./*call:cat*/speak()
            self.dog./*call:dog*/speak()
            self.best./*call:cat*/speak()
        def __init__(self, cat: Cat):
            self.cat = cat
        dog: Dog
        @property
        def best(self):
            return self.cat`,
  "containers type loops, comprehensions and lambdas": `
    def f(cats: List[Cat], dogs: Dict[str, Dog]):
        for at, cat in enumerate(sorted(cats, key=lambda each: each./*call:cat*/speak())):
            cat./*call:cat*/speak()
        [dog./*call:dog*/speak() for name, dog in dogs.items()]
        dogs.get("rex")./*call:dog*/speak()
        cats./*call:none*/speak()`,
  "named tuples unpack and typed dicts are indexed": `
    class Pair(NamedTuple):
        cat: Cat
        dog: Dog
    class Row(TypedDict):
        pet: Cat
    def f(pair: Pair, row: Row):
        _, dog = pair
        dog./*call:dog*/speak()
        row["pet"]./*call:cat*/speak()`,
  "generics, classes as values and Self": `
    class Box(Generic[T]):
        item: T
        def __getitem__(self, at) -> T: ...
        def __iter__(self) -> Iterator[T]: ...
        def same(self) -> Self: ...
    def make(kind: Type[T]) -> T: ...
    def f(box: Box[Cat]):
        copy, made = box.same(), make(Dog)
        copy.item./*call:cat*/speak()
        box[0]./*call:cat*/speak()
        made./*call:dog*/speak()
        for each in box: each./*call:cat*/speak()`,
  "with, await and generators": `
    class Door:
        def __enter__(self): return self
        def /*def:shut*/shut(self): ...
    @contextmanager
    def borrowed():
        yield Cat()
    async def fetch() -> Dog: ...
    async def f():
        with Door() as door, borrowed() as cat:
            door./*call:shut*/shut()
            cat./*call:cat*/speak()
        dog = await fetch()
        dog./*call:dog*/speak()`,
  "super searches every base, and constructors are targets": `
    class /*def:Mixin*/Mixin:
        def /*def:init*/__init__(self): ...
    class Tabby(Mixin, /*extends:Cat*//*extends:Mixin*/Cat):
        def __init__(self):
            super()./*call:init*/__init__()
            super()./*call:cat*/speak()
    /*call:init*/Mixin()`,
  "overloads are one symbol, and decorators are calls": `
    def /*def:mark*/mark(f): return f
    @t.overload
    def pick(a: int) -> Cat: ...
    @/*call:mark*/mark
    def /*def:pick*/pick(a): ...
    /*call:pick*/pick(1)./*call:cat*/speak()
    handlers = [/*reference:mark*/mark]
    pet: "/*reference:Dog*/Dog"`,
  "a function that each branch defines is called in both forms": `
    def f(flag):
        if flag:
            def /*def:one*/trim(): ...
        else:
            def /*def:two*/trim(): ...
        /*call:one*//*call:two*/trim()`,
  "a computed function keeps its own callers, and an alias passes them on": `
    def /*def:plain*/plain(): ...
    def lazy(f):
        def wrapper(): ...
        return wrapper
    /*def:deferred*/deferred = lazy(plain)
    alias = plain
    /*call:deferred*/deferred()
    /*call:plain*/alias()
    /*call:Cat*/Cat[int]()`,
  "a bound method can be kept in a local": `
    def f(cat: Cat):
        say = cat.speak
        /*call:cat*/say()`,
}

for (const [rule, code] of Object.entries(CASES)) test(rule, () => checkCalls(PETS + code))
