import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

test("follows mod, use trees, renames, globs, self, super and crate", () =>
  checkCalls(`
    // file: src/lib.rs
    /*import:src/net/mod.rs*/mod net;
    #[path = "odd/place.rs"]
    mod moved;
    pub use net::tcp::{self, dial as connect};
    fn /*def:root*/root() {
      /*call:dial*/connect();
      tcp::/*call:dial*/dial();
      moved::/*call:far*/far();
    }
    // file: src/odd/place.rs
    pub fn /*def:far*/far() {}
    // file: src/net/mod.rs
    pub mod tcp;
    pub fn /*def:up*/up() {}
    // file: src/net/tcp.rs
    pub fn /*def:dial*/dial() {
      super::/*call:up*/up();
      crate::/*call:root*/root();
      super::super::/*call:root*/root();
    }
    mod sealed { fn f() { /*call:none*/dial(); } }
    mod tests {
      use super::*;
      fn f() {
        /*call:dial*/dial();
        use crate::net;
        net::/*call:up*/up();
      }
    }
  `))

test("a workspace's crates are found by name, and others link to nothing", () =>
  checkCalls(`
    // file: util/Cargo.toml
    [package]
    name = "my-util"
    // file: util/src/lib.rs
    pub fn /*def:parse*/parse() {}
    // file: app/src/main.rs
    use my_util::parse;
    fn main() {
      /*call:parse*/parse();
      serde_json::/*call:none*/parse();
    }
    // file: util/tests/it.rs
    fn check() { my_util::/*call:parse*/parse(); }
  `))

test("modules, values and fields that share a name are told apart, and a local shadows", () =>
  checkCalls(`
    // file: src/main.rs
    mod parse;
    use parse::parse;
    struct Size { len: Inner }
    struct Inner;
    impl Inner { fn /*def:inner*/get(&self) {} }
    impl Size { fn /*def:len*/len(&self) { self.len./*call:inner*/get(); } }
    fn main(size: Size, run: fn()) {
      /*call:parse*/parse();
      size./*call:len*/len();
      let parse = run;
      /*call:none*/parse();
    }
    // file: src/parse.rs
    pub fn /*def:parse*/parse() {}
  `))

test("of twins under cfg, the usual build's is the target", () =>
  checkCalls(`
    // file: main.rs
    #[cfg(windows)]
    fn open() {}
    #[cfg(unix)]
    fn /*def:unix*/open() {}
    fn main() { /*call:unix*/open(); }
  `))
