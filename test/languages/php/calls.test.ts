import { expect, test } from "bun:test"
import { analyzeFiles, checkCalls } from "../../support/fixture"

test("follows grouped, renamed and function imports, and falls back to global functions", () =>
  checkCalls(`
    // file: shop.php
    <?php namespace Shop;
    class Cart { static function /*def:open*/open() {} }
    class Till { static function /*def:ring*/ring() {} }
    function /*def:tax*/tax() {}
    function strlen() {}
    // file: global.php
    <?php function /*def:help*/help() {}
    class Cart { static function /*def:global*/open() {} }
    // file: app/main.php
    <?php namespace App;
    require_once /*import:global.php*/__DIR__ . '/../global.php';
    use /*import:shop.php*/Shop\\{Cart, Till as Register};
    use function Shop\\tax;
    Cart::/*call:open*/open();
    \\Cart::/*call:global*/open();
    Register::/*call:ring*/ring();
    Till::/*call:none*/ring();
    /*call:tax*/tax();
    /*call:help*/help();
    /*call:none*/strlen("");
  `))

test("searches traits, then the parent, and understands self, static and parent", () =>
  checkCalls(`
    // file: a.php
    <?php
    interface /*def:Runs*/Runs { function run(); }
    trait /*def:Logs*/Logs { function /*def:log*/log() {} }
    class /*def:Base*/Base {
      function /*def:new*/__construct() {}
      function log() {}
      function /*def:save*/save() {}
      static function /*def:make*/make(): static {}
    }
    class /*extends:Base*//*implements:Runs*//*implements:Logs*/Job extends Base implements Runs {
      use Logs;
      function /*overrides:save*/save() { parent::/*call:save*/save(); }
      function /*def:run*/run() {
        $this->/*call:log*/log();
        static::/*call:make*/make()->/*call:run*/run();
        new /*call:new*/Base();
      }
    }
  `))

test("types receivers by properties, parameters, docblocks and instanceof", () =>
  checkCalls(`
    // file: a.php
    <?php
    class Pen { function /*def:write*/write() {} }
    class Desk {
      private ?Pen $typed;
      /** @var Pen[] */
      private array $many;
      private $assigned;
      function __construct(private Pen $promoted, Pen $given) { $this->assigned = $given; }
      /** @return array<string, Pen> */
      function /*def:all*/all(): array {}
      function work($any, \\DateTime $date) {
        $this->typed?->/*call:write*/write();
        $this->promoted->/*call:write*/write();
        $this->assigned->/*call:write*/write();
        $this->many[0]->/*call:write*/write();
        foreach ($this->/*call:all*/all() as $name => $pen) $pen->/*call:write*/write();
        array_filter($this->many, fn($one) => $one->/*call:write*/write());
        function () { $pen->/*call:none*/write(); };
        if ($any instanceof Pen) $any->/*call:write*/write();
        $any->/*call:none*/write();
        $date->/*call:none*/write();
        /** @var Pen $found */
        $found = lookup();
        $found->/*call:write*/write();
        if (!$any instanceof Pen) return;
        $any->/*call:write*/write();
      }
    }
  `))

test("records signatures, doc comments and visibility", async () => {
  const source = "<?php class A {\n  /** Adds. */\n  private function add(int $a): int {}\n}\n"
  const { decls } = (await analyzeFiles({ "a.php": source })).facts.get("a.php")
  expect(decls[1]).toMatchObject({ signature: "private function add(int $a): int", doc: "Adds.", flags: 0 })
})

test("callables in arrays, and in strings that are given as callbacks", () =>
  checkCalls(`
    // file: a.php
    <?php
    function /*def:order*/by_height($a, $b) {}
    class /*def:queue*/Queue {
      function arrange($people) {
        /*reference:order*/usort($people, 'by_height');
        /*reference:greet*/listen([$this, 'greet']);
        /*reference:awake*//*reference:queue*/listen([Queue::class, 'awake']);
        /*reference:awake*/array_map('Queue::awake', $people);
        /*reference:none*/listen('by_height', [$people, 'greet']);
      }
      function /*def:greet*/greet() {}
      static function /*def:awake*/awake() {}
    }
  `))
