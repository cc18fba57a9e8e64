import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

test("fields, parameters, locals, cascades and constructors carry types", () =>
  checkCalls(`
    // file: lib/pump.dart
    class /*def:pump*/Pump {
      /*def:new*/Pump({this.size = 1});
      factory Pump./*def:small*/small() => Pump();
      static Pump /*def:spare*/spare() => Pump();
      final int /*def:size*/size;
      Pump get /*def:twin*/twin => this;
      void /*def:prime*/prime() {}
    }
    // file: lib/well.dart
    import 'pump.dart';
    import 'pump.dart' as p;
    class Well extends Base {
      Well(this.pump) : /*call:named*/super.named();
      final Pump? pump;
      Future<Pump> later() async => Pump();
      void draw(Pump other, List<Pump> all, Map<String, p.Pump> byName, Object any, dynamic loose) async {
        /*call:prime*/pump?.prime();
        /*call:prime*//*reference:twin*/other.twin.prime();
        final made = /*call:new*//*reference:size*//*reference:pump*/Pump(size: 2);
        /*call:prime*/made.prime();
        /*call:small*//*call:prime*/Pump.small().prime();
        /*call:spare*//*call:prime*/p.Pump.spare().prime();
        /*call:prime*/other..twin..prime();
        for (final each in all) /*call:prime*/each.prime();
        /*call:prime*/all.where((each) => true).forEach((each) => each.prime());
        /*call:prime*/byName['a']!.prime();
        final awaited = await later();
        /*call:prime*/awaited.prime();
        if (any is Pump) /*call:prime*/any.prime();
        switch (any) { case Pump(:final twin): /*call:prime*/twin.prime(); }
        /*call:none*/loose.prime();
        /*call:mixed*/mixed();
      }
    }
    class Base with Mixed { Base./*def:named*/named(); }
    mixin Mixed { void /*def:mixed*/mixed() {} }
  `))

test("extensions, exports, hide, private names and parts", () =>
  checkCalls(`
    // file: pubspec.yaml
    name: shop
    // file: lib/shop.dart
    export 'src/cart.dart' hide secret;
    export 'src/sugar.dart' show Sugar;
    // file: lib/src/cart.dart
    part 'lines.dart';
    class Cart {}
    void secret() {}
    void /*def:hidden*/_hidden() {}
    // file: lib/src/lines.dart
    part of 'cart.dart';
    void /*def:line*/line() => /*call:hidden*/_hidden();
    // file: lib/src/sugar.dart
    import 'cart.dart';
    extension Sugar on Cart {
      Cart /*def:wrap*/wrap() => this;
      void twice() => /*call:wrap*/wrap();
    }
    extension Unseen on Cart { void burn() {} }
    // file: bin/main.dart
    import 'package:shop/shop.dart';
    extension on String { void /*def:shout*/shout() {} }
    void main(Cart cart, String name) {
      /*call:wrap*/cart.wrap();
      /*call:shout*/name.shout();
      /*call:none*/cart.burn();
      /*call:line*/line();
      /*call:none*/secret();
      /*call:none*/_hidden();
    }
  `))
