// A name that a template binds, or that its caller passes, hides whatever else has that name.
import { expect, test } from "bun:test"
import { analyzeFiles, checkCalls } from "../support/fixture"

test("a partial's locals hide the helpers of their names", () =>
  checkCalls(`
    // file: app/helpers/ferries_helper.rb
    module FerriesHelper
      def /*def:fare*/fare(rider = nil); end
      def /*def:deck*/deck; end
      def /*def:berth*/berth; end
      def /*def:rider*/rider; end
      def rider_counter; end
      def /*def:tide*/tide; end
      def wind; end
    end
    // file: app/controllers/ferries_controller.rb
    class FerriesController
      include Crew
      def show = render(:show, locals: { deck: 2 })
      def board = turbo_stream.append("list", partial: "docks/row", locals: { berth: })
    end
    // file: app/controllers/concerns/crew.rb
    module Crew
      included { helper_method :captain }
      def /*def:captain*/captain; end
    end
    // file: app/views/ferries/show.html.erb
    <%= /*call:none*/deck %>
    <%= /*call:fare*/fare %> <%= /*call:captain*/captain %>
    <%= render "docks/row", fare: 3 %>
    <%= render :partial => "docks/row", :collection => @riders, :as => :rider %>
    <%= render @docks, tide: 1 %> <%= render "notice", **options %>
    // file: app/views/docks/_row.html.erb
    <%= /*call:none*/[fare, berth, rider, rider_counter] %>
    <%= /*call:fare*/fare(1) %> <%= /*call:deck*/deck %>
    <%= /*call:none*//*guess:tide*/tide %>
    <%= /*call:none*/wind if local_assigns[:wind] %>
    // file: app/views/ferries/_notice.html.erb
    <%= /*call:none*//*guess:berth*/berth %>
  `))

test("what a view, an include or a child template passes hides a Jinja global, and has its type", () =>
  checkCalls(`
    // file: app.py
    class Boat:
        def /*def:sail*/sail(self): pass
    def /*def:flag*/flag(): pass
    def /*def:mast*/mast(): pass
    def keel(): pass
    app.jinja_env.globals.update(flag=flag, mast=mast, keel=keel)
    def show():
        context = {"boat": Boat()}
        context["flag"] = 1
        return render_template("page.html", **context)
    class Harbour(TemplateView):
        template_name = "harbour.html"
        def get_context_data(self, **kwargs):
            context = super().get_context_data(**kwargs)
            context["pilot"] = Boat()
            return context
    // file: templates/page.html
    {% extends "base.html" %}{% set mast = 1 %}
    {{ /*call:sail*/boat.sail() }} {{ flag() }}
    {% for keel in keels %}{% include "row.html" with tender=boat %}{% endfor %}
    {% trans keel=1 %}{{ /*call:none*/keel() }}{% endtrans %}
    // file: templates/base.html
    {% block body %}{{ /*call:none*/mast() }}{% endblock %}
    // file: templates/row.html
    {% if 1 %}{{ /*call:sail*/tender.sail() }} {{ keel() }}{% endif %}
    {{ /*call:none*//*guess:flag*/flag() }}
    // file: templates/harbour.html
    {% if 1 %}{{ /*call:sail*/pilot.sail() }} {{ /*call:mast*/mast() }}{% endif %}
  `))

test("a Blade view has what its controller gives it", () =>
  checkCalls(`
    // file: app/Boats.php
    <?php
    class Boat { function /*def:sail*/sail() {} function /*def:moor*/moor() {} }
    class Boats {
      function show(Boat $boat, Boat $tug) { return view("boats.show", compact("boat"))->with("pilot", $tug); }
      function edit(Boat $boat) { return view("boats/edit", ["hull" => $boat]); }
    }
    // file: resources/views/boats/show.blade.php
    {{ /*call:sail*/$boat->sail() }}
    {{ /*call:moor*/$pilot->moor() }}
    {{ /*call:none*/$hull->moor() }}
    @foreach ($others as $boat) {{ /*call:none*/$boat->sail() }} @endforeach
    // file: resources/views/boats/edit.blade.php
    {{ /*call:moor*/$hull->moor() }}
  `))

test("a Blade directive may name several views", async () => {
  const { edges } = await analyzeFiles({
    "resources/views/row.blade.php": "<p></p>",
    "resources/views/none.blade.php": "<p></p>",
    "resources/views/a.blade.php": "@includeFirst(['gone', 'row'])\n@each('row', $jobs, 'job', 'none')",
  })
  const imports = edges.get("resources/views/a.blade.php").filter(({ kind, target }) => kind === "import" && target)
  expect(imports.map(({ line, target }) => `${line} ${target}`)).toEqual([
    "1 resources/views/row.blade.php",
    "2 resources/views/row.blade.php",
    "2 resources/views/none.blade.php",
  ])
})

test("a Razor component's Context hides a member while its element is open", () =>
  checkCalls(`
    // file: Fleet.razor
    <Grid Context="boat"><Grid></Grid>
      @/*call:none*/boat.Sail()
    </Grid>
    <Grid Context="boat" />
    @/*call:sail*/boat.Sail()
    @code {
      class Boat { public int /*def:sail*/Sail() => 1; }
      Boat boat = new();
    }
  `))

test("every way in which Angular binds a name", () =>
  checkCalls(`
    // file: quay.ts
    import { Component } from "@angular/core"
    @Component({ templateUrl: "./quay.html" })
    export class Quay { /*def:a*/a() {} b() {} c() {} /*def:all*/all() {} /*def:key*/key() {} }
    // file: quay.html
    <p *ngFor="let x of all(), let a = index">{{ /*call:all*/a() }}</p>
    <p *ngFor="let x of all(); index as a, first as b">{{ /*call:all*/a() + b() }}</p>
    <p *ngFor="let x of all() as a; trackBy: key">{{ /*call:all*/a() }}</p>
    <p *ngFor="let x of all() let a = index">{{ /*call:all*/a() }}</p>
    <p *ngIf="all() as a; else other">{{ /*call:all*/a() }}</p>
    <p *ngIf="all(); let a">{{ /*call:all*/a() }}</p>
    <p *matCellDef="let a; let b = index">{{ /*call:none*/a() + b() }}</p>
    <ng-template let-a let-b="item">{{ /*call:none*/a() + b() }}</ng-template>
    <input ref-c>{{ /*call:none*/c() }}
    @if (all(); as a) { {{ /*call:all*/a() }} } @else if (all(); as b) { {{ b() }} }
    @for (a of all(); track a; let b = $index, c = $even) { {{ /*call:all*/a() + b() + c() }} } @empty {
      {{ /*call:a*/a() }} }
    @switch (1) { @case (2) { @let a = 1; {{ /*call:none*/a() }}
      {{ /*call:a*/this.a() }} }
      @default { {{ /*call:a*/a() }} } }
    @defer (on viewport; when /*call:all*/all()) { } @placeholder (minimum 500ms) { } @loading { }
    {{ /*call:a*/a() }}
  `))

test("every way in which Vue binds a name", () =>
  checkCalls(`
    // file: Setup.vue
    <script setup>
    function /*def:a*/a() {}
    function b() {}
    </script>
    <template>
      <p v-for="{ a, c: [b] } in rows">{{ /*call:none*/a() + b() }}</p>
      <p v-for="({ a }, key, b) of rows">{{ /*call:none*/a() + b() }}</p>
      <Grid v-slot="a">{{ /*call:none*/a() }}</Grid>
      <Grid><template #[name]="{ row: a = 1, ...b }">{{ /*call:none*/a() + b() }}</template></Grid>
      <Grid><template v-slot:row.x="{ a }">{{ /*call:none*/a() }}</template></Grid>
      <p @click="(a) => /*call:none*/a()" />
      <p>{{ /*call:a*/a() }}</p>
    </template>
    // file: Options.vue
    <script>
    const shared = { methods: { format() {}, /*def:trim*/trim() {} } }
    export default { mixins: [shared], props: ["format"] }
    </script>
    <template>
      <p>{{ /*call:trim*/trim() }}</p>
    </template>
  `))

test("every way in which Svelte binds a name", () =>
  checkCalls(`
    // file: Quay.svelte
    <script>
      function /*def:a*/a() {}
      function b() {}
    </script>
    {#each rows as { a, c: [b] }, i (i)}{/*call:none*/a() + b()}{/each}
    {#each rows as [a, b]}{/*call:none*/a() + b()}{/each}
    {#each rows, a}{/*call:none*/a()}{/each}
    {#await rows}{:then { a }}{/*call:none*/a()}{:catch b}{b()}{/await}
    {#if rows}{@const a = 1}{/*call:none*/a()}{/if}
    {#snippet row({ a }, b = 1)}{/*call:none*/a() + b()}{/snippet}
    <Grid let:a let:row={{ b }}>{/*call:none*/a() + b()}</Grid>
    <Grid>{#snippet a()}{/snippet}{@render /*call:inner*/inner()}{#snippet /*def:inner*/inner()}{/snippet}</Grid>
    {/*call:a*/a()}
  `))
