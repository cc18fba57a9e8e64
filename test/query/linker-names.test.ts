import { expect, test } from "bun:test"
import { parseLinkerName } from "../../src/query/profiles/linker-names"

function summary(written) {
  const { name, path, trait, parameters, isClosure } = parseLinkerName(written)
  const parts = [
    [...path.slice(-1), name].join("."),
    trait && `as ${trait.at(-1)}`,
    parameters >= 0 && `/${parameters}`,
  ]
  return [...parts, isClosure && "closure"].filter(Boolean).join(" ")
}

// The Rust and C++ names are in the forms that `nm -C` prints for rustc, with both manglings, and for g++.
test.each([
  ["kiln::Pot<T>::fire::h7b6789e8a5f8d854", "Pot.fire"],
  ["kiln::Pot<T>::fire::{{closure}}", "Pot.fire closure"],
  ["<kiln::Pot<u8>>::fire::<kiln::main::{closure#0}>", "Pot.fire"],
  ["<kiln::Pot<u8>>::fire::<fn(u8) -> u8>::{closure#0}", "Pot.fire closure"],
  ["<&mut kiln::Pot<T> as kiln::Heat>::heat", "Pot.heat as Heat"],
  ["<[u8; 4] as kiln::Heat>::heat", "heat as Heat"],
  ["<kiln::Pot<T> as core::convert::From<alloc::vec::Vec<T>>>::from", "Pot.from as From"],
  ["kiln::inner::<impl kiln::Pot<u8>>::cool", "Pot.cool"],
  ["kiln::inner::<impl core::ops::drop::Drop for kiln::Kiln>::drop", "Kiln.drop as Drop"],
  ["core::ptr::drop_in_place<kiln::Kiln>", "ptr.drop_in_place"],
  ["_$LT$kiln..Pot$LT$T$GT$$u20$as$u20$core..fmt..Debug$GT$::fmt::h0123456789abcdef", "Pot.fmt as Debug"],
  ["(anonymous namespace)::hid()", "hid /0"],
  ["ns::Oven<std::vector<int, std::allocator<int> > >::~Oven()", "Oven.~Oven /0"],
  ["ns::Oven<int>::operator()(int)", "Oven.operator() /1"],
  ["bool ns::Oven<int>::operator<< <int>(int)", "Oven.operator<< /1"],
  ["ns::Oven<int>::operator->()", "Oven.operator-> /0"],
  ["ns::Oven<int>::operator bool() const", "Oven.operator bool /0"],
  ["ns::name[abi:cxx11]()", "ns.name /0"],
  [
    "std::vector<int, std::allocator<int> > ns::Oven<int>::fire<int>(std::map<int, int> const&, int) const",
    "Oven.fire /2",
  ],
  ["ns::Oven<int>::fire<int>(int) const::{lambda(int)#1}::operator()(int) const", "Oven.fire /1 closure"],
  ["unsigned long* ns::count<char>(void (*)(int, int)) [clone .isra.0]", "ns.count /1"],
  ["libkiln.so`glaze.part.0.cold+0x1f", "glaze"],
  ["example.com/x/srv.(*Server[...]).Serve.func1", "Server.Serve closure"],
  ["main.Map[go.shape.int]", "main.Map"],
  ["com/shop/Cart.<init>", "Cart.Cart"],
])("%s", (written, expected) => expect(summary(written)).toBe(expected))
