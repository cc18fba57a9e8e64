import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

test("finds packages through go.mod, replace, other modules and their own names", () =>
  checkCalls(`
    // file: app/go.mod
    module example.com/app
    replace example.com/old => ../fork
    // file: fork/fork.go
    package old
    func /*def:fork*/Run() {}
    // file: lib/go.mod
    module example.com/lib/v2
    // file: lib/tool-box/box.go
    package box
    func /*def:box*/Run() {}
    // file: app/main.go
    package main
    import (
      /*import:lib/tool-box*/"example.com/lib/v2/tool-box"
      "example.com/old"
      "os/exec"
    )
    func main() {
      box./*call:box*/Run()
      old./*call:fork*/Run()
      exec.Command("")./*call:none*/Run()
    }
  `))

test("types flow through embedding, containers, results, switches, generics and closures", () =>
  checkCalls(`
    // file: a.go
    package a
    type Base struct{}
    func (b *Base) /*def:drain*/Drain() {}
    type Tank struct{ *Base }
    type Alias = Tank
    type Box[T any] struct{ item T }
    func (b Box[U]) Get() U { return b.item }
    func First[T any](all []T) T { return all[0] }
    func open() (*Tank, error) { return nil, nil }
    func run(all []Alias, named map[string]*Tank, box Box[Tank], any interface{}, feed chan Tank) {
      tank, _ := open()
      tank./*call:drain*/Drain()
      tank.Base./*call:drain*/Drain()
      for _, each := range all[1:] { each./*call:drain*/Drain() }
      if found, ok := named["a"]; ok { found./*call:drain*/Drain() }
      (<-feed)./*call:drain*/Drain()
      switch it := any.(type) {
      case *Tank: it./*call:drain*/Drain()
      default: it./*call:none*/Drain()
      }
      boxed, first := box.Get(), First(all)
      boxed./*call:drain*/Drain()
      first./*call:drain*/Drain()
      /*def:open*/open := func() {}
      /*call:open*/open()
    }
  `))

test("a type implements the interfaces whose methods it has, signatures included", () =>
  checkCalls(`
    // file: a.go
    package a
    type /*def:Store*/Store interface {
      /*def:get*/Get(key string) ([]byte, error)
      error
    }
    // file: b.go
    package a
    type /*implements:Store*/Disk struct{}
    func (d Disk) /*overrides:get*/Get(key string) ([]uint8, error) { return nil, nil }
    func (d Disk) Error() string { return "" }
    type /*implements:none*/ByNumber struct{}
    func (n ByNumber) /*overrides:none*/Get(key int) ([]byte, error) { return nil, nil }
    func (n ByNumber) Error() string { return "" }
    func use(store Store) { store./*call:get*/Get("") }
  `))

test("of twins, a call goes to its own platform's, and else to the default build's", () =>
  checkCalls(`
    // file: open_windows.go
    package a
    func /*def:windows*/open() {}
    // file: open_posix.go
    //go:build (linux || darwin) && !purego
    package a
    func /*def:posix*/open() {}
    // file: open_other.go
    //go:build !linux && !darwin && !windows
    package a
    func open() {}
    // file: main.go
    package a
    func main() { /*call:posix*/open() }
    // file: more_windows.go
    package a
    func more() { /*call:windows*/open() }
  `))
