import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

const PETS = `
    // file: pets.go
    package app
    type /*def:Cat*/Cat struct{}
    func (c *Cat) /*def:cat*/Speak() {}
    type Dog struct{}
    func (d Dog) /*def:dog*/Speak() {}
    // file: main.go
    package app`

const CASES = {
  "a type switch narrows its variable": `
    func f(pet any) {
      switch p := pet.(type) {
      case *Cat: p./*call:cat*/Speak()
      case Dog: p./*call:dog*/Speak()
      default: p./*call:none*/Speak()
      }
    }`,
  "an embedded field has its type's name, and the shallowest method wins": `
    type Inner struct{ Cat }
    type Outer struct { Inner; Dog }
    func f(o Outer) {
      o./*call:dog*/Speak()
      o.Inner.Cat./*call:cat*/Speak()
    }`,
  "type arguments are written out or inferred, and a receiver may rename them": `
    type Box[T any] struct{ item T }
    func (b *Box[E]) /*def:get*/Get() E { return b.item }
    func /*def:first*/First[T any](all []T) T { return all[0] }
    func /*def:zero*/Zero[T any]() (t T) { return }
    func f(box Box[Cat], dogs []Dog) {
      box./*call:get*/Get()./*call:cat*/Speak()
      /*call:first*/First(dogs[1:])./*call:dog*/Speak()
      /*call:first*/First[Cat](nil)./*call:cat*/Speak()
      /*call:first*/First[Dog](dogs)./*call:dog*/Speak()
      /*call:zero*/Zero[Dog]()./*call:dog*/Speak()
    }`,
  "a conversion mentions a type and calls nothing": `
    func f(d Dog) {
      c := /*call:none*//*reference:Cat*/Cat(d)
      c./*call:cat*/Speak()
    }`,
  "a named closure is a function, and another variable proves nothing": `
    func start() {}
    func f() {
      /*def:make*/adopt := func() Dog { return Dog{} }
      /*call:make*/adopt()./*call:dog*/Speak()
      state := start
      /*call:none*/state()
    }`,
  "loops know tables, maps and iterator functions": `
    func cats(yield func(*Cat) bool) {}
    func f(byName map[string]Dog) {
      for _, row := range []struct{ pet Dog }{{}} { row.pet./*call:dog*/Speak() }
      for c := range cats { c./*call:cat*/Speak() }
      if d, ok := byName[""]; ok { d./*call:dog*/Speak() }
    }`,
  "a constant repeats the type before it": `
    type Mood int
    func (m Mood) /*def:string*/String() string { return "" }
    const (
      Calm Mood = iota
      Angry
    )
    var name = Angry./*call:string*/String()`,
}

test.each(Object.entries(CASES))("%s", (_, source) => checkCalls(PETS + source))

test("a type implements an interface by its methods' signatures, wherever they are declared", () =>
  checkCalls(`
    // file: store/store.go
    package store
    type /*def:closer*/Closer interface { /*def:close*/Close() error }
    type /*def:store*/Store interface {
      Closer
      /*def:load*/Load(key string) ([]byte, error)
    }
    // file: disk/disk.go
    package disk
    type /*implements:store*//*implements:closer*/Disk struct{}
    type /*implements:none*/Tape struct{}
    // file: disk/methods.go
    package disk
    func (d *Disk) /*overrides:load*/Load(key string) ([]byte, error) { return nil, nil }
    func (d *Disk) /*overrides:close*/Close() error { return nil }
    func (t *Tape) /*overrides:none*/Load(key string) ([]byte, error) { return nil, nil }
    func (t *Tape) Close() {}
  `))

test("twins for several platforms go by the caller's platform", () =>
  checkCalls(`
    // file: pipe.go
    //go:build !windows && (linux || darwin)
    package app
    func /*def:unix*/pipe() {}
    // file: pipe_windows.go
    package app
    func /*def:windows*/pipe() {}
    // file: pipe_other.go
    // +build plan9 js,wasm
    package app
    func pipe() {}
    // file: main.go
    package app
    func main() { /*call:unix*/pipe() }
    // file: main_windows.go
    package app
    func start() { /*call:windows*/pipe() }
  `))

test("imports follow modules, replacements and a package's own name", () =>
  checkCalls(`
    // file: app/go.mod
    module example.com/app
    replace example.com/upstream v1.0.0 => ../fork
    // file: fork/go.mod
    module example.com/fork
    // file: fork/fork.go
    package upstream
    func /*def:forked*/Run() {}
    // file: app/disk-io/io.go
    package files
    func /*def:files*/Run() {}
    // file: app/main.go
    package main
    import (
      "os/exec"
      "example.com/app/disk-io"
      "example.com/upstream"
    )
    func main() {
      upstream./*call:forked*/Run()
      files./*call:files*/Run()
      exec./*call:none*/Run()
    }
  `))
