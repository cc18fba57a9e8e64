import { expect, test } from "bun:test"
import { Flag } from "../../../src/ir/facts"
import { analyzeFiles, checkCalls } from "../../support/fixture"

test("follows packages and imports, and keeps private functions in their file", () =>
  checkCalls(`
    // file: disk/a.kt
    package disk
    fun /*def:save*/save() {}
    fun /*def:load*/load() {}
    private fun wipe() {}
    // file: net/a.kt
    package net
    fun /*def:send*/send() {}
    fun save() {}
    // file: disk/b.kt
    package disk
    fun again() = /*call:none*/wipe()
    fun copy() = /*call:load*/load()
    // file: main.kt
    import /*import:disk/a.kt*/disk.save as keep
    import net.*
    fun main(load: () -> Unit) {
      /*call:save*/keep()
      /*call:send*/send()
      /*call:none*/load()
    }
  `))

test("finds objects, companions, constructors, overloads and inherited members", () =>
  checkCalls(`
    // file: a.kt
    open class /*def:Base*/Base {
      open fun /*def:base*/run() {}
      fun /*def:text*/put(text: String) {}
      fun /*def:number*/put(number: Int) {}
    }
    object Log {
      fun /*def:warn*/warn() {}
    }
    class /*extends:Base*/Job(val id: Int) : Base() {
      /*def:second*/constructor() : this(1)
      override fun /*def:run*//*overrides:base*/run() = super./*call:base*/run()
      companion object {
        fun /*def:create*/create() = /*call:second*/Job()
      }
    }
    fun main() {
      Job./*call:create*/create()./*call:run*/run()
      Log./*call:warn*/warn()
      val job: Job? = null
      job?./*call:text*/put("a")
      job!!./*call:number*/put(1)
    }
  `))

test("picks an overload by how many parameters a lambda names, or by its type arguments", () =>
  checkCalls(`
    // file: a.kt
    fun on(body: () -> Unit) {}
    fun /*def:two*/on(body: (Int, Int) -> Unit) {}
    fun <A> types() {}
    fun <A, B> /*def:pair*/types() {}
    fun main() = /*call:two*/on { a, b -> /*call:pair*/types<Int, Int>() }
  `))

test("picks an extension by its receiver", () =>
  checkCalls(`
    // file: a.kt
    class Pen {
      fun /*def:write*/write() {}
    }
    fun Pen./*def:pen*/describe() = /*call:write*/write()
    fun String./*def:string*/describe() = length
    fun <T> List<T>./*def:second*/second(): T = this[1]
    fun main(pens: List<Pen>, file: java.io.File) {
      pens./*call:second*/second()./*call:pen*/describe()
      "a"./*call:string*/describe()
      file./*call:none*/describe()
      file./*call:none*/write()
    }
  `))

test("types lambdas, scope functions, builders, properties and smart casts", () =>
  checkCalls(`
    // file: a.kt
    class Pen {
      fun /*def:write*/write() {}
    }
    fun /*def:draw*/draw(size: Int = 1, block: Pen.() -> Unit) {}
    class Desk(private val pen: Pen) {
      val spare by lazy { Pen() }
      val named = mutableMapOf<String, Pen>()
      fun /*def:own*/write() {}
      fun use(pens: List<Pen>, any: Any) {
        pens.forEach { it./*call:write*/write() }
        pens.forEach { /*call:own*/write() }
        pen.let { one -> one./*call:write*/write() }
        pen.apply { /*call:write*/write() }
        with(spare) { /*call:write*/write() }
        /*call:draw*/draw { /*call:write*/write() }
        for ((name, one) in named) one./*call:write*/write()
        if (any is Pen) any./*call:write*/write()
        any./*call:none*/write()
      }
    }
  `))

test("records signatures, doc comments and visibility", async () => {
  const source = "class A {\n  /** Adds. */\n  internal fun add(a: Int): Int {\n    return a\n  }\n}\n"
  const { decls } = (await analyzeFiles({ "a.kt": source })).facts.get("a.kt")
  expect(decls[1]).toMatchObject({ signature: "internal fun add(a: Int): Int", doc: "Adds." })
  expect(decls[1].flags & (Flag.exported | Flag.private)).toBe(0)
})

test("parses the valid forms that the grammar alone misreads", async () => {
  const source = [
    "class A { fun a() {} }",
    '@Suppress("X")',
    "annotation class B",
    "class C",
    "@JvmOverloads",
    "private constructor(val dynamic: Int) {",
    "  fun c() = dynamic.inc()",
    "}",
  ].join("\n")
  const { facts, incomplete } = await analyzeFiles({ "a.kt": `${source}\n` })
  expect(incomplete.get("a.kt")).toBeUndefined()
  const found = facts.get("a.kt").decls.map(({ name, line }) => `${name}:${line}`)
  expect(found).toEqual(["A:1", "a:1", "B:3", "C:4", "dynamic:6", "C:4", "c:7"])
})

test("links to Java and back", () =>
  checkCalls(`
    // file: app/Store.java
    package app;
    public class Store {
      public Item /*def:getItem*/getItem() { return null; }
      void sell(Item item) { item./*call:price*/price(); }
    }
    // file: app/Item.kt
    package app
    class Item {
      fun /*def:price*/price() = 1
      fun from(store: Store) {
        store./*call:getItem*/getItem()
        store.item./*call:price*/price()
      }
    }
  `))

test("picks among Java's overloads with Kotlin's types", () =>
  checkCalls(`
    // file: Box.java
    public class Box {
      public void /*def:int*/put(int value) {}
      public void /*def:long*/put(long value) {}
      public void /*def:text*/put(String value) {}
      public void put(Object value) {}
    }
    // file: main.kt
    fun main(box: Box, text: String) {
      box./*call:int*/put(1)
      box./*call:long*/put(1L)
      box./*call:text*/put(text)
    }
  `))

test("a name with its package, and a guard in when", () =>
  checkCalls(`
    // file: ui.kt
    package org.shop.ui
    fun /*def:page*/page(): Boolean = true
    class Cat { fun /*def:purrs*/purrs(): Boolean = true }
    // file: nav.kt
    package org.shop.nav
    import org.shop.ui.Cat
    fun go(pet: Any): Int = when (pet) {
        is Cat if /*call:purrs*/pet.purrs() -> 1
        else if /*call:page*/org.shop.ui.page() -> 2
        else -> 3
    }
  `))
