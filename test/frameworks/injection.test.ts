import { test } from "bun:test"
import { checkCalls } from "../support/fixture"

test("Angular's inject gives an instance", () =>
  checkCalls(`
    // file: kitchen.ts
    import { inject } from "@angular/core"
    class Pantry { /*def:count*/count() {} }
    class Kitchen {
      private pantry = inject(Pantry)
      jars() {
        this.pantry.count() /*call:count*/
        TestBed.inject<Pantry>(TOKEN).count() /*call:count*/
      }
    }`))

test("a Pinia store has its actions, or what its setup returns", () =>
  checkCalls(`
    // file: stores.ts
    import { defineStore } from "pinia"
    export const useBasket = defineStore("basket", {
      actions: { /*def:pick*/pick() {} },
    })
    export const useCart = defineStore("cart", () => {
      function /*def:push*/push() {}
      return { push }
    })
    // file: harvest.ts
    import { mapActions } from "pinia"
    import { useBasket, useCart } from "./stores"
    const basket = useBasket()
    const cart = useCart()
    basket.pick() /*call:pick*/
    cart.push() /*call:push*/
    basket.$reset() /*call:none*/
    mapActions(useBasket, [
      "pick", /*reference:pick*/
    ])`))

test("FastAPI runs what a handler depends on", () =>
  checkCalls(`
    // file: main.py
    from typing import Annotated
    from fastapi import Depends
    def /*def:ledger*/ledger(): pass
    Book = Annotated[list, Depends(ledger)] /*call:ledger*/
    def debts(book=Depends(ledger)): pass /*call:ledger*/
    def loans(book: Annotated[list, Depends(ledger)]): pass /*call:ledger*/`))

test("pytest gives a parameter the nearest fixture of its name, with its type", () =>
  checkCalls(`
    // file: lantern.py
    class Lantern:
        def /*def:light*/light(self): pass
    // file: shared.py
    import pytest
    @pytest.fixture
    def /*def:match*/match(): pass
    // file: conftest.py
    import pytest
    from lantern import Lantern
    pytest_plugins = ["shared"]
    @pytest.fixture(name="lantern")
    def /*def:lantern*/make_lantern():
        yield Lantern()
    @pytest.fixture
    def /*def:outer oil*/oil(): pass
    def helper(): pass
    // file: tests/conftest.py
    import pytest
    @pytest.fixture
    def /*def:oil*/oil(oil): pass /*reference:outer oil*/
    // file: tests/test_lantern.py
    import pytest
    def test_lights(lantern): /*reference:lantern*/
        lantern.light() /*call:light*/
    def test_soaks(oil, match, helper, tmp_path): pass /*reference:oil*/ /*reference:match*/
    @pytest.mark.parametrize("oil, size", [])
    def test_given(oil, size): pass /*reference:none*/
    def not_a_test(oil): pass /*reference:none*/
    @pytest.mark.usefixtures("oil") /*reference:oil*/
    class TestWick:
        @pytest.fixture
        def /*def:own oil*/oil(self): pass
        def test_own(self, oil): pass /*reference:own oil*/`))

test("Rails' callbacks, scopes, associations, finders, jobs and mailers", () =>
  checkCalls(`
    // file: app/models/berth.rb
    class Berth < ApplicationRecord
      scope /*def:vacant*/:vacant, -> { where(boat: nil) }
      belongs_to /*def:dock*/:dock, class_name: "Harbour"
      before_save :measure, if: :wet? /*call:measure*/ /*call:wet*/
      def /*def:measure*/measure; end
      def /*def:wet*/wet?; end
    end
    // file: app/models/harbour.rb
    class Harbour < ApplicationRecord
      has_many /*def:berths*/:berths
      def /*def:close*/close; end
    end
    // file: app/jobs/mooring_job.rb
    class MooringJob < ApplicationJob
      def /*def:perform*/perform
        Harbour.find(1).berths.vacant /*call:berths*/ /*call:vacant*/
        Berth.where(id: 1).first.dock.close /*call:dock*/ /*call:close*/
        MooringJob.set(wait: 1).perform_later /*call:perform*/
        DockMailer.welcome.deliver_later /*call:welcome*/
      end
    end
    // file: app/mailers/dock_mailer.rb
    class DockMailer < ApplicationMailer
      def /*def:welcome*/welcome; end
    end`))
