import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

test("values, companions, patterns and lambdas carry types", () =>
  checkCalls(`
    // file: port/Ship.scala
    package org.port
    case class Ship(name: String, crew: Crew) {
      def /*def:sail*/sail(): Ship = this
      def /*def:chief*/chief: Crew = crew
      def /*def:plus*/+(other: Ship): Ship = this
      def /*def:load*/load(tons: Int)(each: Crew => Unit): Unit = ()
    }
    object Ship extends Yard { def /*def:apply*/apply(name: String): Ship = null }
    trait Yard { def /*def:launch*/launch: Ship = null }
    class Crew { def /*def:row*/row(): Unit = () }
    // file: town/Quay.scala
    package org.town
    import org.port.{Ship => Boat, _}
    class Quay(first: Boat, all: List[Boat], spare: Option[Boat], any: Any) {
      def work(): Unit = {
        /*call:sail*/first.sail()
        /*call:chief*//*call:row*/first.chief.row()
        val made = /*call:apply*/Boat("a")
        /*call:row*/made.crew.row()
        /*call:port/Ship.scala:Ship*//*call:sail*/Boat("a", null).copy(name = "b").sail()
        /*call:launch*//*call:sail*/org.port.Ship.launch.sail()
        /*call:plus*/first + made
        /*call:load*//*call:row*/first.load(1) { crew => crew.row() }
        /*call:row*/all.map(_.crew).foreach(_.row())
        for (ship <- spare) /*call:sail*/ship.sail()
        any match {
          case Boat(_, crew) => /*call:row*/crew.row()
          case crew: Crew => /*call:row*/crew.row()
          case other => /*call:none*/other.row()
        }
        /*call:java*//*call:tug*/new org.port.Tug().pull()
      }
    }
    // file: port/Tug.java
    package org.port;
    public class /*def:tug*/Tug { public void /*def:java*/pull() {} }
  `))

test("extensions, implicit classes, exports and package objects", () =>
  checkCalls(`
    // file: a.scala
    package shed
    class Spade { def /*def:dig*/dig(): Unit = () }
    object Spade:
      extension (spade: Spade) def /*def:oil*/oil(): Spade = spade
    object Tricks:
      extension (spade: Spade)
        def /*def:toss*/toss(): Unit = /*call:dig*/spade.dig()
      implicit class Rich(spade: Spade) { def /*def:spin*/spin(): Unit = () }
    class Gardener(val spade: Spade):
      export spade.dig
    private enum Soil:
      case Clay
    // file: package.scala
    package object shed { def /*def:rest*/rest(): Unit = () }
    // file: b.scala
    package shed
    def without(spade: Spade, gardener: Gardener) = {
      /*call:oil*/spade.oil()
      /*call:none*/spade.toss()
      /*call:none*/spade.spin()
      /*call:dig*/gardener.dig()
      /*call:rest*/rest()
    }
    object Work {
      import Tricks._
      def run(spade: Spade) = {
        /*call:toss*/spade.toss()
        /*call:spin*/spade.spin()
      }
    }
  `))
