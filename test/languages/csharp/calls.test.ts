import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

test("namespaces and every form of using", () =>
  checkCalls(`
    // file: Lib.cs
    namespace Shop.Tax { public static class Rate { public static int /*def:tax*/Of() => 1; } }
    namespace Shop.Bank { public static class Rate { public static int /*def:bank*/Of() => 2; } }
    namespace Tools { public class Log { public static void /*def:say*/Say() {} } }
    // file: Globals.cs
    global using Tools;
    // file: Till.cs
    using Shop.Tax;
    using Interest = Shop.Bank.Rate;
    using static Tools.Log;
    namespace Shop.Front;
    class Till {
      void Run() {
        /*import:Lib.cs*/Rate./*call:tax*/Of();
        Interest./*call:bank*/Of();
        Bank.Rate./*call:bank*/Of();
        global::Shop.Tax.Rate./*call:tax*/Of();
        Log./*call:say*/Say();
        /*call:say*/Say();
        System.Console./*call:none*/Say();
      }
    }
  `))

test("partial classes, inheritance, properties, records and constructors", () =>
  checkCalls(`
    // file: A.cs
    interface /*def:IRun*/IRun { void /*def:contract*/Run(); }
    class Base {
      public /*def:base*/Base(int size) {} protected virtual void /*def:stop*/Stop() {}
    }
    record /*def:Order*/Order(Worker Worker);
    partial class /*implements:IRun*/Worker : Base, IRun { public void /*def:run*//*overrides:contract*/Run() {} }
    // file: B.cs
    partial class Worker {
      public /*def:new*/Worker() : /*call:base*/base(1) {}
      Order Current { get; set; }
      Worker this[int at] => this;
      void Go(IRun other) {
        /*call:run*/Run();
        base./*call:stop*/Stop();
        Current?.Worker./*call:run*/Run();
        this[0]./*call:run*/Run();
        other./*call:contract*/Run();
        Worker made = /*call:new*/new();
        /*call:local*/Later();
        void /*def:local*/Later() {}
      }
    }
  `))

test("overloads and extension methods", () =>
  checkCalls(`
    // file: Text.cs
    namespace Text;
    public class Pen {
      public void /*def:int*/Put(int value) {}
      public void /*def:string*/Put(string value, int times = 1) {}
      public void /*def:many*/Put(Pen first, params Pen[] rest) {}
    }
    public static class More {
      public static Pen /*def:pen*/Trim(this Pen pen) => pen;
      public static string /*def:text*/Shout(this string text) => text;
    }
    // file: Use.cs
    using Text;
    class Use {
      void Run(Pen pen, string text) {
        pen./*call:int*/Put(1);
        pen./*call:string*/Put("a");
        pen./*call:many*/Put(pen, pen, pen);
        pen./*call:pen*/Trim()./*call:int*/Put(1);
        text./*call:none*/Trim();
        text./*call:text*/Shout();
        More./*call:pen*/Trim(pen);
      }
    }
    // file: Unaware.cs
    class Unaware { void Run(string text) => text./*call:none*/Shout(); }
  `))

test("generics, var, await, foreach, patterns and LINQ carry types", () =>
  checkCalls(`
    // file: Jobs.cs
    class Job { public bool /*def:run*/Run() => true; public Job Next; }
    class Box { public void Get() {} }
    class Box<T> { public T /*def:get*/Get() => default; }
    class Jobs {
      Task<List<Job>> Load() => null;
      T /*def:make*/Make<T>() => default;
      async Task All<T>(Box<Job> box, Dictionary<int, Job> byId, object any, T bound) where T : Job {
        var jobs = await Load();
        foreach (var job in jobs) job./*call:run*/Run();
        jobs.Where(job => job./*call:run*/Run());
        jobs.Select(job => job.Next).First()./*call:run*/Run();
        var ready = from job in jobs where job./*call:run*/Run() select job;
        box./*call:get*/Get()./*call:run*/Run();
        if (byId.TryGetValue(1, out var found)) found./*call:run*/Run();
        if (any is Job matched) matched./*call:run*/Run();
        bound./*call:run*/Run();
        /*call:make*/Make<Job>()./*call:run*/Run();
      }
    }
  `))

test("sees every branch of #if", () =>
  checkCalls(`
    // file: Port.cs
    class Port {
    #if MODERN
      void /*def:fast*/Fast() {}
      void Open(int size) {
        /*call:fast*/Fast();
    #else
      void /*def:slow*/Slow() {}
      void Open() {
        /*call:slow*/Slow();
    #endif
      }
    }
  `))

test("top-level statements, tuples, switch expressions and nullable overloads", () =>
  checkCalls(`
    // file: Program.cs
    var (pen, count) = /*call:open*/Open();
    var chosen = count switch { 0 => throw new Exception(), _ => pen };
    chosen./*call:maybe*/Put(count);
    pen./*call:sure*/Put(count.Value);
    (Pen, int?) /*def:open*/Open() => default;
    class Pen {
      public void /*def:sure*/Put(int value) {}
      public void /*def:maybe*/Put(int? value) {}
    }
  `))

test("a property named like its type, and overloads of an extension", () =>
  checkCalls(`
    // file: a.cs
    class Color {
      public static Color /*def:parse*/Parse(string text) => null;
      public void /*def:mix*/Mix() {}
    }
    static class Sugar {
      public static void /*def:byInt*/Tint(this Color color, int amount) {}
      public static void /*def:byName*/Tint(this Color color, string name) {}
    }
    class Pen {
      Color Color { get; set; }
      void Run() {
        /*call:parse*/Color.Parse("a");
        /*call:mix*/Color.Mix();
        /*call:byInt*/Color.Tint(1);
        /*call:byName*/Color?.Tint("a");
      }
    }
  `))

test("a qualified constant after is", () =>
  checkCalls(`
    // file: a.cs
    enum /*def:moon*/Moon { /*def:waxing*/Waxing }
    class Planner {
      int Rows(object moon) => /*reference:moon*//*reference:waxing*/moon is Moon.Waxing ? 2 : 1;
    }
  `))
