import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

const TANK = `
    // file: src/tank.rs
    #[derive(Clone)]
    pub struct Tank;
    impl Tank {
      pub fn /*def:new*/new() -> Self { Tank }
      pub fn /*def:fill*/fill(&self) {}
      pub fn len(&self) {}
    }
    // file: src/main.rs
    mod tank;
    use tank::Tank;`

test("types flow through ?, await, wrappers, containers, loops and closures", () =>
  checkCalls(`${TANK}
    use std::collections::HashMap;
    type Outcome<T> = Result<T, ()>;
    fn open() -> Outcome<Tank> { Ok(Tank::/*call:new*/new()) }
    async fn later() -> Tank { Tank }
    fn run(all: &[Tank], named: HashMap<u8, Box<Tank>>, shared: std::cell::RefCell<Tank>) {
      let (tank, waited) = (open()?, later().await);
      tank.clone()./*call:fill*/fill();
      waited./*call:fill*/fill();
      for (_, each) in all.iter().enumerate() { each./*call:fill*/fill(); }
      all.iter().for_each(|each| each./*call:fill*/fill());
      if let Some(found) = named.get(&1) { found./*call:fill*/fill(); }
      shared.borrow()./*call:fill*/fill();
      all./*call:none*/len();
    }
  `))

test("patterns take variants and structs apart", () =>
  checkCalls(`${TANK}
    enum Slot { Pair(u8, Tank), Named { tank: Tank }, Empty }
    struct Wrapper(Tank);
    fn run(slot: Slot, Wrapper(inner): Wrapper) {
      match slot {
        Slot::Pair(_, ref tank) => tank./*call:fill*/fill(),
        Slot::Named { tank: it } => it./*call:fill*/fill(),
        Slot::Empty => inner./*call:fill*/fill(),
      }
    }
  `))

test("traits: bounds, objects, defaults, foreign types, Deref, and inherent methods first", () =>
  checkCalls(`${TANK}
    trait /*def:Drain*/Drain {
      fn /*def:drain*/drain(&self);
      fn /*def:twice*/twice(&self) { self./*call:drain*/drain(); }
      fn fill(&self);
    }
    impl Drain for /*implements:Drain*/Tank {
      fn /*def:own*//*overrides:drain*/drain(&self) {}
      fn fill(&self) {}
    }
    impl Drain for str { fn /*def:text*/drain(&self) {} }
    struct Guard(Tank);
    impl std::ops::Deref for Guard { type Target = Tank; }
    fn run<T>(bounded: T, object: &dyn Drain, tank: Tank, text: &str, guard: Guard) where T: Drain + Clone {
      bounded./*call:drain*/drain();
      object./*call:drain*/drain();
      tank./*call:own*/drain();
      tank./*call:twice*/twice();
      tank./*call:fill*/fill();
      text./*call:text*/drain();
      guard./*call:fill*/fill();
    }
  `))

test("calls inside macro arguments, and named closures", () =>
  checkCalls(`${TANK}
    macro_rules! /*def:check*/check { ($e:expr) => { $e } }
    fn run(tank: Tank) {
      assert_eq!(Tank::/*call:new*/new()./*call:fill*/fill(), ());
      /*call:check*/check!(vec![tank./*call:fill*/fill()]);
      println!("{}", other(|tank| tank./*call:none*/fill()));
      let /*def:make*/make = || Tank;
      /*call:make*/make()./*call:fill*/fill();
    }
  `))

test("methods that a macro of the same file declares", () =>
  checkCalls(`
    // file: src/lib.rs
    macro_rules! flag {
        ($bit:expr, $get:ident) => { fn $get(&self) -> Self { todo!() } };
    }
    struct Info;
    impl Info {
        flag!(1 + 1, /*def:open*/opened);
        fn /*def:show*/show(&self) {}
    }
    fn run(info: Info) { /*call:open*//*call:show*/info.opened().show(); }
  `))
