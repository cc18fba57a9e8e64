import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

const PETS = `
    // file: zoo/Pet.java
    package zoo;
    public interface /*def:Pet*/Pet { void /*def:pet*/speak(); }
    // file: zoo/Cat.java
    package zoo;
    public class /*def:Cat*/Cat implements Pet {
      public /*def:plain*/Cat() {}
      public /*def:named*/Cat(String name) {}
      public void /*def:cat*/speak() {}
      public static Cat /*def:stray*/stray() { return null; }
      public static class Toy { public void /*def:squeak*/squeak() {} }
    }
    // file: app/Main.java
    package app;
    import java.util.*;
    import java.util.concurrent.CompletableFuture;
    import zoo.*;`

const CASES = {
  "overloads go by literal, widening, subtype and varargs": `
    class Main {
      void /*def:long*/feed(long grams) {}
      void /*def:text*/feed(String food) {}
      void /*def:any*/feed(Object thing) {}
      void /*def:one*/feed(Pet pet) {}
      void /*def:many*/feed(Pet... pets) {}
      void run(Cat cat, List<Cat> all) {
        /*call:long*/feed(1);
        /*call:text*/feed("fish" + 1);
        /*call:one*/feed(cat);
        /*call:many*/feed(cat, cat);
        /*call:any*/feed(all);
      }
    }`,
  "an unknown argument leaves overloads as guesses, abstract or not": `
    abstract class Main {
      void /*def:a*/feed(Cat cat) {}
      abstract void /*def:b*/feed(String food);
      void run() { /*guess:a*//*guess:b*/feed(Library.make()); }
    }`,
  "overloads are inherited, from a library too": `
    class Base extends Thread { void /*def:base*/feed(Cat cat) {} }
    class Main extends Base {
      void feed(String food) {}
      void join(Cat cat) {}
      void go(Cat cat) {
        /*call:base*/feed(cat);
        /*call:none*/join();
        /*call:none*/join(100);
      }
    }`,
  "a collection's factory gives its own kind": `
    class Main {
      void /*def:list*/feed(List<Cat> cats) {}
      void /*def:set*/feed(Set<Cat> cats) {}
      void run(Cat cat) {
        /*call:list*/feed(List.of(cat));
        /*call:set*/feed(Set.of(cat));
      }
    }`,
  "constructors, this and super": `
    class Main extends /*extends:Cat*/Cat {
      /*def:own*/Main(int age) { /*call:named*/super("Tom"); }
      Main() { /*call:own*/this(1); }
      public void /*overrides:cat*/speak() { super./*call:cat*/speak(); }
      void speak(int times) { /*overrides:none*/new /*call:plain*/Cat(); }
    }`,
  "static imports, nested classes and full names": `
    import static zoo.Cat.stray;
    class Main {
      void run(Cat.Toy toy, zoo.Cat cat) {
        /*call:stray*/stray()./*call:cat*/speak();
        toy./*call:squeak*/squeak();
        cat./*call:cat*/speak();
        zoo.Cat./*call:stray*/stray();
      }
    }`,
  "a field, a local and a method may share a name": `
    class Main {
      Pet friend;
      Cat /*def:friend*/friend() { return null; }
      void run() {
        friend./*call:pet*/speak();
        int friend = 0;
        /*call:friend*/friend()./*call:cat*/speak();
      }
    }`,
  "lambdas take their types from containers and functional interfaces": `
    interface Visitor<T> { void visit(T item); }
    class Main {
      <T> void /*def:each*/each(List<T> all, Visitor<T> visitor) {}
      void run(List<Cat> cats, Map<String, Pet> pets, CompletableFuture<Cat> later) {
        cats.stream().map(c -> new Cat.Toy())
          .forEach(toy -> toy./*call:squeak*/squeak());
        for (var entry : pets.entrySet()) entry.getValue()./*call:pet*/speak();
        later.thenAccept(c -> c./*call:cat*/speak());
        /*call:each*/each(cats, c -> c./*call:cat*/speak());
      }
    }`,
  "anonymous classes, records, enums and patterns": `
    record Home(Cat /*def:accessor*/cat) {}
    enum Mood { CALM; void /*def:show*/show() {} }
    class Main {
      void /*def:outer*/purr() {}
      void run(Home home, Object thing) {
        new Pet() {
          public void /*overrides:pet*/speak() { /*call:outer*/purr(); }
        };
        home./*call:accessor*/cat()./*call:cat*/speak();
        for (var mood : Mood.values()) mood./*call:show*/show();
        if (thing instanceof Cat cat) cat./*call:cat*/speak();
      }
    }`,
}

test.each(Object.entries(CASES))("%s", (_, source) => checkCalls(PETS + source))

test("what Lombok generates stands for its field", () =>
  checkCalls(`
    // file: Pen.java
    import lombok.*;
    @Data @Builder
    class Pen {
      private Keeper /*def:keeper*/keeper;
      private boolean /*def:open*/open;
      @Getter(AccessLevel.NONE) private int secret;
      void /*def:sweep*/sweep() {}
    }
    class Keeper { void /*def:page*/page() {} }
    // file: Round.java
    class Round {
      void walk(Pen pen) {
        /*call:keeper*//*call:page*/pen.getKeeper().page();
        /*call:open*/pen.setOpen(pen.isOpen());
        /*call:keeper*//*call:sweep*/Pen.builder().keeper(null).build().sweep();
        /*call:none*/pen.getSecret();
      }
    }
  `))
