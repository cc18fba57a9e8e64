import { expect } from "bun:test"
import { analyzeFiles, parseFixture } from "../support/fixture"

const nameOf = (handler) => (handler && handler.decl.kind !== "route" ? handler.decl.name : "")

export const describeRoute = ({ method, path, handler }) => `${method} ${path} ${nameOf(handler)}`.trim()

/** `expected` has a line `METHOD PATH [HANDLER]` for each route, in any order. */
export async function checkRoutes(framework, fixture, expected) {
  const { routes } = await analyzeFiles(parseFixture(fixture).files)
  const found = routes.map(describeRoute)
  const wanted = expected.split("\n").map((line) => line.trim())
  expect(found.sort()).toEqual(wanted.filter(Boolean).sort())
  expect([...new Set(routes.map((route) => route.framework))]).toEqual(routes.length > 0 ? [framework] : [])
}
