import { describe, test } from "bun:test"
import { checkCalls } from "../../support/fixture"

const PETS = `
    // file: pets.ts
    export class Pet { /*def:pet*/speak() {} }
    export class /*def:Cat*/Cat extends Pet { kind = "cat" as const; /*def:cat*/speak() {} }
    export class /*def:Dog*/Dog extends Pet { /*def:dog*/speak() {} }
    // file: main.tsx
    import { Cat, Dog, Pet } from "./pets"
    declare const cat: Cat, cats: Cat[]`

const CASES = {
  "a parameter, a later local and a catch variable shadow": `
    function /*def:f*/f() {}
    const a = (f) => /*call:none*/f()
    function b() {
      const early = () => /*call:none*/f()
      const f = JSON.parse("")
    }
    try {} catch (f) { /*call:none*/f() }
    /*call:f*/f()`,
  "local functions are hoisted": `
    function outer() {
      /*call:late*/late()
      function /*def:late*/late() { below./*call:cat*/speak() }
      const below = cat
    }`,
  "a variable holds what was last assigned": `
    function f(dog: Dog) {
      let pet
      if (dog) pet = cat
      else pet = dog
      pet./*call:cat*//*call:dog*/speak()
      pet = dog
      pet./*call:dog*/speak()
    }`,
  "instanceof narrows, also past an early exit": `
    function f(pet: Pet, either: Cat | Dog, box: { pet: Pet }) {
      if (pet instanceof Cat) pet./*call:cat*/speak()
      pet./*call:pet*/speak()
      box.pet instanceof Dog && box.pet./*call:dog*/speak()
      if (either instanceof Cat) return
      either./*call:dog*/speak()
    }`,
  "predicates and assertions narrow": `
    declare function isCat(x: unknown): x is Cat
    declare function assertDog(x: unknown): asserts x is Dog
    function f(pet: Pet) {
      if (isCat(pet))
        pet./*call:cat*/speak()
      assertDog(pet)
      pet./*call:dog*/speak()
    }`,
  "a tag picks a member of a union": `
    type Event = { type: "cat"; pet: Cat } | { type: "dog"; pet: Dog }
    function f(event: Event) {
      switch (event.type) {
        case "cat": return event.pet./*call:cat*/speak()
      }
      if (event.type !== "cat") event.pet./*call:dog*/speak()
    }`,
  "casts and utility types": `
    const make = () => cat
    type Home = { pet: Dog } & { spare: Cat }
    function f(x: unknown, a: Partial<Home>, b: ReturnType<typeof make>, c: Home["spare"], d: Record<string, Dog>) {
      ;(x as Dog)./*call:dog*/speak()
      ;(cat as any)./*call:none*/speak()
      a.pet?./*call:dog*/speak()
      b./*call:cat*/speak()
      c./*call:cat*/speak()
      d.rex./*call:dog*/speak()
    }`,
  "inferred results pass through await and generics": `
    async function load() { return cat }
    function first<T>(items: T[]): T { return items[0] }
    declare function read<T>(): T
    class Box<T> { constructor(public item: T) {} }
    const a = await load(), b = first(cats), c = new Box(cat).item
    a./*call:cat*/speak()
    b./*call:cat*/speak()
    c./*call:cat*/speak()
    const dog = await read<Dog>()
    dog./*call:dog*/speak()`,
  "containers type loops, patterns and callbacks": `
    function f(byName: Map<string, Dog>, { pair: [, second] }: { pair: [Cat, Dog] }) {
      for (const [, dog] of byName) dog./*call:dog*/speak()
      cats.filter(Boolean).map((pet) => ({ pet })).forEach(({ pet }) => pet./*call:cat*/speak())
      ;[...byName.values()][0]./*call:dog*/speak()
      second./*call:dog*/speak()
    }`,
  "a class can be iterable": `
    class Litter<T> { *[Symbol.iterator](): Generator<T> {} }
    function f(litter: Litter<Cat>) { for (const each of litter) each./*call:cat*/speak() }`,
  "getters, statics, private names and this types": `
    class Shop {
      #params = cat
      get pet() { return this.#params }
      static /*def:static*/open() {}
      /*def:open*/open() { return this }
    }
    function f(shop: Shop) {
      Shop./*call:static*/open()
      shop./*call:open*/open().pet./*call:cat*/speak()
    }`,
  "super reaches the base's constructor and methods": `
    class A { /*def:new*/constructor() {} /*def:m*/m() {} }
    class B extends A {
      constructor() { /*call:new*/super() }
      /*overrides:m*/m() { super./*call:m*/m() }
    }`,
  "overloads and merged declarations are one symbol": `
    function pick(a: string): Cat
    function pick(a: number): Cat
    function /*def:pick*/pick(a: any): any {}
    /*call:pick*/pick(1)./*call:cat*/speak()
    interface Bus { /*def:on*/on(): void }
    class /*def:Bus*/Bus {}
    new /*call:Bus*/Bus()./*call:on*/on()`,
  "an object's methods are not in scope by name": `
    function /*def:free*/save() {}
    const api = {
      /*def:method*/save() { /*call:free*/save() },
      nested: { /*def:deep*/deep: () => api./*call:method*/save() },
      again() { this./*call:method*/save() },
    }
    api.nested./*call:deep*/deep()`,
  "a local that holds one function is its alias, and one of several a guess": `
    function /*def:up*/up() {}
    function /*def:down*/down() {}
    function f(flag: boolean, options: { hook: () => void }) {
      const alias = up, either = flag ? up : down, { hook } = options
      /*call:up*/alias()
      /*call:none*/either(hook())
      /*guess:up*//*guess:down*/either()
    }`,
  "an initializer's callbacks see the variable": `
    function f() {
      const kitten = new Cat(() =>
        kitten./*call:cat*/speak())
    }`,
  "call signatures, also inherited or without semicolons": `
    interface Maker {
      (name: string): Cat
      <T>(seed: T): Cat
    }
    interface Breeder extends Maker {}
    function f(breed: Breeder, spare?: Dog) {
      breed("tom")./*call:cat*/speak()
      return 1 - spare!./*call:dog*/speak()
    }`,
  "components and decorators are calls, and other mentions references": `
    const /*def:Card*/Card = () => <div />
    function /*def:logged*/logged() {}
    const page = <div></*call:Card*/Card /></div>
    class Service {
      @/*call:logged*/logged
      run() {}
    }
    const handlers = [/*reference:logged*/logged]
    let pet: /*reference:Dog*/Dog`,
}

describe("TypeScript", () => {
  for (const [rule, code] of Object.entries(CASES)) test(rule, () => checkCalls(PETS + code))
})

test("JavaScript: prototypes make a class, and assignments its fields", () =>
  checkCalls(`
    // file: main.js
    function Wheel() {}
    Wheel.prototype = { /*def:spin*/spin() {} }
    function /*def:Cart*/Cart() { this.wheel = new Wheel() }
    Cart.prototype./*def:roll*/roll = function () { this.wheel./*call:spin*/spin() }
    function Wagon() {}
    Wagon.prototype = Object.create(Cart.prototype)
    const wagon = new Wagon()
    wagon./*call:roll*/roll()
    function tool() {}
    tool./*def:extra*/extra = () => new /*call:Cart*/Cart()
    tool./*call:extra*/extra()
  `))

test("JavaScript: doc comments give types", () =>
  checkCalls(`
    // file: lamp.js
    export class Lamp { /*def:light*/light() {} }
    // file: main.js
    /** @typedef {import("./lamp").Lamp} Lamp */
    /**
     * @param {Lamp[]} lamps
     * @param {?import("./lamp.js").Lamp} [spare]
     */
    export function f(lamps, spare) {
      lamps[0]./*call:light*/light()
      spare./*call:light*/light()
    }
  `))

test("a store's actions, a component's options, and members named like keywords", () =>
  checkCalls(`
    // file: store.ts
    import { create } from "zustand"
    export const /*def:hook*/useBasket = create(persist(() => ({ /*def:add*/add: () => {} })))
    export interface Valve<in T> {
      out: number
      in: number
      /*def:shut*/shut(): void
    }
    export function run(valve: Valve<1>) {
      /*call:add*/useBasket.getState().add()
      const add = /*call:hook*/useBasket((state) => state.add)
      /*call:add*/add()
      for (using each of []) /*call:shut*/valve.shut()
    }
    // file: Pen.vue
    <script>
    export default {
      mounted() { /*call:write*/this.write() },
      watch: { ink() { /*call:write*/this.write() } },
      methods: { /*def:write*/write() {} },
    }
    </script>
  `))
