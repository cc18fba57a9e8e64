import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

test("a file that #[path] or an inline module loads knows its parent, its crate and its own modules", () =>
  checkCalls(`
    // file: Cargo.toml
    [package]
    name = "mill"
    edition = "2021"
    // file: src/lib.rs
    mod wheel;
    mod r#type;
    mod gears { mod cog; fn /*def:gears*/turn() {} }
    #[cfg_attr(windows, path = "os/windows.rs")]
    #[cfg_attr(unix, path = "os/unix.rs")]
    /*import:src/os/unix.rs*/mod os;
    fn /*def:root*/turn() {}
    // file: src/wheel.rs
    #[cfg(test)]
    #[path = "wheel_tests.rs"]
    mod tests;
    mod inner {
        #[path = "odd.rs"]
        /*import:src/wheel/inner/odd.rs*/mod odd;
    }
    mod main;
    fn /*def:wheel*/turn() {}
    // file: src/wheel_tests.rs
    fn f() { super::/*call:wheel*/turn(); }
    // file: src/wheel/inner/odd.rs
    // file: src/wheel/main.rs
    fn f() { crate::/*call:root*/turn(); }
    // file: src/type/mod.rs
    fn f() { super::/*call:root*/turn(); }
    // file: src/gears/cog.rs
    fn f() { super::/*call:gears*/turn(); }
    fn g() { crate::/*call:root*/turn(); }
    // file: src/os/windows.rs
    fn f() { super::/*call:root*/turn(); }
    // file: src/os/unix.rs
    /*import:src/os/pipe.rs*/mod pipe;
    fn /*def:unix*/turn() {}
    // file: src/os/unix/pipe.rs
    // file: src/os/pipe.rs
    fn f() { super::/*call:unix*/turn(); }
    fn g() { crate::/*call:root*/turn(); }
  `))

test("targets that Cargo finds by itself are crates, with the modules that they declare", () =>
  checkCalls(`
    // file: Cargo.toml
    [package]
    name = "mill"
    edition = "2021"
    [lib]
    name = "flour"
    [[bench]]
    name = "speed"
    path = "extra/speed.rs"
    // file: src/lib.rs
    pub fn /*def:lib*/turn() {}
    // file: src/bin/tool/main.rs
    mod part;
    fn main() {}
    fn /*def:tool*/turn() {}
    // file: src/bin/tool/part.rs
    fn f() { crate::/*call:tool*/turn(); }
    fn g() { flour::/*call:lib*/turn(); }
    // file: extra/speed.rs
    mod clock;
    fn /*def:bench*/turn() {}
    // file: extra/clock.rs
    fn f() { crate::/*call:bench*/turn(); }
    // file: tests/whole.rs
    mod common;
    fn /*def:test*/turn() {}
    // file: tests/common/mod.rs
    fn turn() { crate::/*call:test*/turn(); }
  `))

test("only a dependency is a crate in sight, and a patch must fit it", () =>
  checkCalls(`
    // file: root/Cargo.toml
    [workspace]
    members = ["../app"]
    [workspace.dependencies]
    gear = { path = "../gear" }
    [patch.crates-io]
    fork = { package = "itoa", path = "../itoa" }
    either = { path = "../either" }
    // file: app/Cargo.toml
    [package]
    name = "app"
    edition = "2021"
    workspace = "../root"
    [dependencies]
    gear.workspace = true
    itoa = "1"
    either = "1.2"
    // file: app/src/lib.rs
    mod either { pub fn for_both() {} }
    mod user;
    // file: app/src/user.rs
    use either::for_both;
    fn f() {
        gear::/*call:gear*/turn();
        itoa::/*call:itoa*/turn();
        /*call:none*/for_both();
        core::hint::/*call:none*/spin_loop();
    }
    // file: gear/Cargo.toml
    [package]
    name = "gear"
    // file: gear/src/lib.rs
    pub fn /*def:gear*/turn() {}
    // file: itoa/Cargo.toml
    [package]
    name = "itoa"
    version = "1.9.0"
    // file: itoa/src/lib.rs
    pub fn /*def:itoa*/turn() {}
    // file: either/Cargo.toml
    [package]
    name = "either"
    version = "2.0.0"
    // file: either/src/lib.rs
    pub fn for_both() {}
    // file: core/Cargo.toml
    [package]
    name = "core"
    // file: core/src/lib.rs
    pub mod hint { pub fn spin_loop() {} }
  `))

test("files that load each other by #[path] are still resolved", () =>
  checkCalls(`
    // file: a.rs
    mod inner { #[path = "../b.rs"] mod b; }
    fn /*def:a*/a() { self::/*call:a*/a(); crate::gone(); }
    // file: b.rs
    mod inner { #[path = "../a.rs"] mod a; }
  `))
