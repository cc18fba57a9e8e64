import { expect, test } from "bun:test"
import { analyzeFiles, checkCalls } from "../support/fixture"

test("a Vue template sees its script setup, through loops and slots, and its tags call components", () =>
  checkCalls(`
    // file: Kiosk.vue
    <template>
      /*call:packet*/<seed-packet v-for="(item, ring) in stock" :key="/*call:price*/item.price()" #row="{ total }">
        {{ /*call:none*/ring() + total() }}
      </seed-packet>
      /*call:packet*/<SeedPacket @click="/*call:ring*/ring(); count++" />
      <p v-pre>{{ /*call:none*/ring() }}</p>
      <p v-focus/*reference:focus*/>ring()</p>
      /*guess:badge*/<the-badge />
    </template>
    <script setup lang="ts">
    import SeedPacket from "./seed-packet.vue"
    class Item { /*def:price*/price() {} }
    defineProps<{ stock: Item[] }>()
    function /*def:ring*/ring() {}
    function total() {}
    const /*def:focus*/vFocus = {}
    </script>
    // file: seed-packet.vue
    /*def:packet*/<template><p>Beans</p></template>
    // file: TheBadge.vue
    /*def:badge*/<template><p>New</p></template>
  `))

test("without script setup, a Vue template sees only the options", () =>
  checkCalls(`
    // file: Till.vue
    <template>
      <p>{{ /*call:pay*/pay() }}</p>
      <p>{{ /*call:none*/hidden() }}</p>
      /*call:coin*/<gold-coin />
    </template>
    <script>
    import Coin from "./Coin.vue"
    function pay() {}
    function hidden() {}
    export default defineComponent({
      components: { GoldCoin: Coin },
      methods: { /*def:pay*/pay() {} },
    })
    </script>
    // file: Coin.vue
    /*def:coin*/<template><p>1</p></template>
  `))

test("Nuxt knows a component by its path", () =>
  checkCalls(`
    // file: nuxt.config.ts
    export default {}
    // file: pages/index.vue
    <template>
      /*call:field*/<LazyBaseFormField />
      /*call:none*/<FormField />
    </template>
    // file: components/base/form/FormField.vue
    /*def:field*/<template><input></template>
  `))

test("Svelte's blocks bind names, and its directives and snippets are calls", () =>
  checkCalls(`
    // file: Post.svelte
    <script lang="ts">
      class Sign { /*def:read*/read() {} }
      let signs: Sign[] = []
      function /*def:turn*/turn() {}
      function /*def:tip*/tip() {}
    </script>
    {#each signs as sign, turn (sign)}
      <p class="a {/*call:read*/sign.read()}" onclick={() => { if (1 > 0) turn() }}>It's turn()</p>
    {:else}
      <p use:tip/*call:tip*/>{/*call:turn*/turn()}</p>
    {/each}
    {#await signs then tip}{/*call:none*/tip()}{:catch}{/await}
    {@render /*call:row*/row(1)}
    {#snippet /*def:row*/row(n)}<b>{n}</b>{/snippet}
    <style>p { color: turn() }</style>
  `))

test("Angular's templates see their component, its elements' types, pipes and selectors", () =>
  checkCalls(`
    // file: lift.ts
    import { Component, Pipe } from "@angular/core"
    class Floor { /*def:name*/name() {} }
    @Component({ selector: "app-lift", templateUrl: "./panel.html" })
    export class /*def:lift*/Lift {
      floors: Floor[] = []
      /*def:summon*/summon() {}
    }
    @Component({
      template: \`
        <app-lift/*reference:lift*/ />
        <p (click)="/*call:wave*/summon($event)">summon()</p>\`,
    })
    export class Porter { /*def:wave*/summon() {} }
    @Pipe({ name: "loud" })
    export class Loud { /*def:loud*/transform() {} }
    // file: panel.html
    <p *ngFor="let floor of floors; index as summon">{{ /*call:name*/floor.name() + summon() }}</p>
    @for (floor of floors; track floor) {
      <b title="{{ /*call:name*//*call:loud*/floor.name() | loud }}"></b>
    }
    <p (click)="/*call:summon*/summon()">{{ floor.name() }}</p>
    <!-- {{ /*call:none*/summon() }} -->
  `))

test("a Django template uses the libraries that it loads, and what its view passes", () =>
  checkCalls(`
    // file: sea/templatetags/nautical.py
    @register.filter(name="deep")
    def /*def:deep*/fathoms(feet): pass
    def /*def:tide*/tide(): pass
    register.simple_tag(tide, name="next_tide")
    // file: land/templatetags/mining.py
    @register.filter
    def deep(feet): pass
    // file: sea/views.py
    class Chart:
        def /*def:scale*/scale(self): pass
    def show(request):
        chart = Chart()
        return render(request, "sea/chart.html", {"chart": chart})
    // file: sea/templates/sea/chart.html
    {% load nautical %}/*import:sea/templatetags/nautical.py*/
    {{ 3|/*call:deep*/deep }}
    {% /*call:tide*/next_tide as when %}
    {% comment %}{% /*call:none*/next_tide %}{% endcomment %}
    {% with map=chart %}
    {{ map./*reference:scale*/scale }}
    {% endwith %}
  `))

test("a Jinja template imports macros, and uses the environment's filters and globals", () =>
  checkCalls(`
    // file: app.py
    def /*def:money*/money(x): pass
    def /*def:url*/url(x): pass
    app.jinja_env.filters["cash"] = money
    app.jinja_env.globals.update(link=url)
    // file: templates/forms.html
    {% macro /*def:field*/field(link) %}
    {{ /*call:none*/link() }}
    {% endmacro %}
    // file: templates/page.html
    {% from "forms.html" import field as input %}{% import "forms.html" as forms %}
    {{ /*call:field*/input(1) }}
    {{ /*call:field*/forms.field(2 | /*call:money*/cash) }}
    {{ /*call:url*/link("a|cash") }}
  `))

test("a translated name keeps its own place and spelling, and the text around it is no code", async () => {
  const { facts } = await analyzeFiles({ "A.vue": "<template>\n  é <seed-packet />\n</template>\n" })
  const { occurrences, layout } = facts.get("A.vue")
  expect(occurrences).toMatchObject([{ name: "seed-packet", line: 2, column: 5, role: "call", source: 0 }])
  expect(layout.spans.map(({ start, end }) => [start.line, start.column, end.line, end.column])).toEqual([
    [1, 0, 2, 5],
    [2, 16, 4, 0],
  ])
})
