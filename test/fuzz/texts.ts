import fc from "fast-check"

const MAX_LENGTH = 1_000_000
const ODD = [
  "\0",
  "\r",
  "\n",
  "\t",
  " ",
  "\\",
  '"',
  "%",
  "\u2028",
  "é",
  "😀",
  "\uFEFF",
  "constructor",
  "__proto__",
  "-1",
]

/** A text as runs of `[piece, times]`, which keeps a finding of a megabyte short enough to read. */
export function textOf(runs) {
  const text = runs
    .map(([piece, times = 1]) => piece.repeat(Math.min(times, MAX_LENGTH / (piece.length || 1))))
    .join("")
  return text.slice(0, MAX_LENGTH).toWellFormed()
}

/** Texts made of a format's own tokens and of cuts from its samples, now and then repeated thousands of times. */
export function hostileTexts(tokens, samples) {
  const cut = fc
    .tuple(fc.constantFrom(...samples), fc.noBias(fc.nat()), fc.noBias(fc.nat(200)))
    .map(([sample, at, length]) => sample.slice(at % sample.length).slice(0, length))
  const words = new Set(samples.flatMap((sample) => sample.match(/\w+\W?/g) ?? []))
  const token = fc.noBias(fc.oneof(fc.constantFrom(...tokens, ...ODD), fc.constantFrom(...words)))
  const piece = fc.oneof(
    cut,
    token,
    fc.array(token, { minLength: 2, maxLength: 4 }).map((parts) => parts.join("")),
  )
  const times = fc.oneof({ weight: 40, arbitrary: fc.constant(1) }, fc.constantFrom(3, 30, 300, 50_000))
  const runs = fc.array(fc.tuple(piece, times), { maxLength: 8 })
  const damaged = fc
    .tuple(fc.constantFrom(...samples), fc.noBias(fc.nat()), fc.nat(8), runs)
    .map(([sample, at, lost, inserted]) => {
      const cutAt = at % (sample.length + 1)
      return [[sample.slice(0, cutAt)], ...inserted.slice(0, 2), [sample.slice(cutAt + lost)]]
    })
  // What shows a quadratic scan: something short, many times over, in the middle of something sound.
  const pumped = fc
    .tuple(
      fc.constantFrom(...samples),
      fc.noBias(fc.nat()),
      fc.noBias(fc.nat(12)),
      fc.noBias(fc.option(piece, { freq: 2 })),
      token,
    )
    .map(([sample, at, length, other, last]) => {
      const cutAt = at % (sample.length + 1)
      return [[sample.slice(0, cutAt)], [other ?? sample.slice(cutAt, cutAt + length), 50_000], [last]]
    })
  return fc.noBias(fc.oneof({ weight: 4, arbitrary: runs }, { weight: 4, arbitrary: damaged }, pumped))
}
